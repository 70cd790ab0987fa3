//! A mixture with a record of its forecasts at each horizon.

use std::ops::RangeInclusive;

use sigmode_core::{Error, Predictor, Result, check};

use super::horizon::{Due, ERRORS, FALLBACKS, Horizon};
use crate::catalogue::Model;
use crate::design::{OPENING, Settings};
use crate::history::{History, WINDOW};
use crate::mixture::Mixture;
use crate::models::linear::LinearFilter;
use crate::online::OnlinePredictor;

/// The samples in the recent mean. The long-run mean has the whole history.
const RECENT: usize = 100;

/// The samples after which the history's mean and bounds are renewed.
const SURVEYS: usize = 16;

/// Forecasts several steps ahead, with intervals and baselines.
///
/// A model that is fed its own predictions is good for some steps and then worse than useless. So
/// for each horizon that it [tracks](Self::track), the forecaster scores every expert's past
/// forecasts beside the last sample and two running means, and blends them by their errors. It
/// draws the blend towards the mean as far as past blends overshot, so far ahead it gives the mean.
/// One step ahead it gives the model's own prediction.
///
/// ```
/// use sigmode_prnn::{Auto, Forecaster};
///
/// let wave = |k: u32| 20.0 + (0.3 * f64::from(k)).sin();
/// let mut forecaster = Forecaster::new(Auto::new().start(0)?);
/// forecaster.track(1..=10)?;
/// for k in 0..500 {
///     forecaster.observe(wave(k), &[])?;
/// }
/// let forecast = forecaster.forecast(10, 0.9)?;
/// assert!((forecast.values[9] - wave(509)).abs() < 0.05);
/// assert!(forecast.upper[9] - forecast.lower[9] < 0.1);
/// # Ok::<(), sigmode_prnn::Error>(())
/// ```
#[derive(Debug)]
pub struct Forecaster {
    pub(super) mixture: Mixture,
    pub(super) settings: Option<Settings>,
    pub(super) linear: OnlinePredictor,
    pub(super) history: History,
    pub(super) observed: usize,
    /// In order of their steps. The first is always one step ahead.
    pub(super) horizons: Vec<Horizon>,
    /// Each expert's path to the furthest horizon, and then the linear baseline's.
    paths: Vec<f64>,
    candidates: Vec<f64>,
    scratch: Vec<f64>,
}

/// The samples past the end of a series, each with a prediction interval.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Forecast {
    /// The forecasts, from one step ahead on.
    pub values: Vec<f64>,
    /// The lower end of each interval.
    pub lower: Vec<f64>,
    /// The upper end of each interval.
    pub upper: Vec<f64>,
    /// The fraction of samples that the intervals are meant to hold.
    pub coverage: f64,
}

impl Forecaster {
    /// The samples that our models observe before their first prediction, with their defaults.
    pub const WARM_UP: usize = OPENING;

    /// The furthest horizon that can be tracked.
    pub const MOST_STEPS: usize = 1_000_000;

    /// The furthest horizon up to which all can be tracked together. Memory grows as its square.
    pub const MOST_FORECAST: usize = 1000;

    /// The coverages that an interval can have. A wider one would need more errors than are kept.
    pub const COVERAGES: RangeInclusive<f64> = 0.01..=0.998;

    /// The samples after which a newly tracked horizon has all the errors that its interval uses,
    /// from forecasts whose weights had settled.
    pub const SETTLING: usize = 4 * ERRORS;

    /// A forecaster that tracks one step ahead. For a single predictor, make a mixture of one.
    pub fn new(mixture: Mixture) -> Self {
        let candidates = mixture.experts.len() + FALLBACKS;
        let mut forecaster = Self {
            mixture,
            settings: None,
            linear: LinearFilter::rls().start().expect("the default settings are valid"),
            history: History::new(),
            observed: 0,
            horizons: vec![Horizon::new(1, candidates)],
            paths: Vec::new(),
            candidates: vec![0.0; candidates],
            scratch: vec![0.0; WINDOW],
        };
        forecaster.look_ahead(false);
        forecaster
    }

    /// A forecaster on a fresh predictor of a model, which remembers the model's settings.
    ///
    /// # Errors
    /// Those of [`Model::start`].
    pub fn start(model: &Model, seed: u64) -> Result<Self> {
        Ok(Self { settings: model.settings(), ..Self::new(model.start(seed)?) })
    }

    /// The mixture, which shows its experts' weights.
    pub fn mixture(&self) -> &Mixture {
        &self.mixture
    }

    /// The settings of the [`Model`] that it was started from, if that has any.
    pub fn settings(&self) -> Option<Settings> {
        self.settings
    }

    /// From now on, also makes and scores forecasts at these horizons. The time for a sample grows
    /// with the furthest.
    ///
    /// # Errors
    /// [`Error::Parameter`] for a single horizon beyond a million steps, or a range beyond 1,000.
    pub fn track(&mut self, steps: RangeInclusive<usize>) -> Result<()> {
        let most =
            if steps.start() == steps.end() { Self::MOST_STEPS } else { Self::MOST_FORECAST };
        check::in_range("steps", *steps.start(), 1..=most)?;
        check::in_range("steps", *steps.end(), 1..=most)?;
        let known = self.horizons.len();
        for steps in steps {
            if let Err(place) = self.place(steps) {
                self.horizons.insert(place, Horizon::new(steps, self.candidates.len()));
            }
        }
        if self.horizons.len() > known {
            self.look_ahead(true);
        }
        Ok(())
    }

    fn place(&self, steps: usize) -> Result<usize, usize> {
        self.horizons.binary_search_by_key(&steps, |horizon| horizon.steps)
    }

    /// Takes in the next sample and the simultaneous one of each further channel.
    ///
    /// # Errors
    /// Those of [`Predictor::observe_with`].
    pub fn observe(&mut self, sample: f64, inputs: &[f64]) -> Result<()> {
        self.mixture.observe_with(sample, inputs)?;
        // A baseline that diverges predicts nothing more, and persistence stands in for it.
        let _ = self.linear.observe(sample);
        self.history.set(self.observed, sample);
        self.horizons.iter_mut().for_each(|horizon| horizon.score(self.observed, &self.history));
        self.observed += 1;
        self.look_ahead(false);
        Ok(())
    }

    /// The last sample, the recent mean and the long-run mean, of which artefacts move only the first.
    fn fallbacks(&mut self, renew: bool) -> [f64; FALLBACKS] {
        let (history, now) = (&mut self.history, self.observed);
        let last = history.at(now - 1);
        if renew || now <= SURVEYS || now.is_multiple_of(SURVEYS) || history.is_wild(last) {
            history.frame = history.survey(now, &mut self.scratch);
        }
        let count = RECENT.min(now);
        let recent = (now - count..now).map(|index| history.standardise(history.at(index)));
        [last, history.restore(recent.sum::<f64>() / count as f64), history.restore(0.0)]
    }

    /// Records the forecast at each horizon from the samples so far.
    fn look_ahead(&mut self, renew: bool) {
        let Some(next) = self.mixture.predict() else { return };
        // A predictor that was trained elsewhere predicts before the forecaster has seen a sample.
        let last = self.observed.checked_sub(1).map_or(next, |index| self.history.at(index));
        let linear = self.linear.predict().unwrap_or(last);
        self.horizons[0].record(self.observed, Due { forecast: next, persistence: last, linear });
        let furthest = self.horizons[self.horizons.len() - 1].steps;
        if furthest == 1 {
            return;
        }

        let experts = self.mixture.experts.len();
        let fallbacks = if self.observed > 0 { self.fallbacks(renew) } else { [next; FALLBACKS] };
        self.candidates[experts..].copy_from_slice(&fallbacks);
        self.paths.resize(furthest * (experts + 1), 0.0);
        let (paths, linear) = self.paths.split_at_mut(furthest * experts);
        for (expert, path) in self.mixture.experts.iter_mut().zip(paths.chunks_mut(furthest)) {
            let made = expert.as_mut().is_some_and(|expert| expert.extrapolate(path).is_ok());
            if !made || !path.iter().all(|value| value.is_finite()) {
                path.fill(f64::NAN);
            }
        }
        if self.linear.extrapolate(linear).is_err() {
            linear.fill(last);
        }
        let [low, high] = if self.observed > 0 { self.history.bounds } else { [next; 2] };
        for horizon in &mut self.horizons[1..] {
            let step = horizon.steps - 1;
            for (candidate, path) in self.candidates.iter_mut().zip(paths.chunks(furthest)) {
                *candidate = path[step];
            }
            for candidate in self.candidates.iter_mut().filter(|candidate| !candidate.is_nan()) {
                *candidate = candidate.max(low).min(high);
            }
            horizon.record_blend(self.observed + step, &self.candidates, last, linear[step]);
        }
    }

    /// What was forecast for the next sample `steps` before it, if that horizon was tracked then.
    pub fn due(&self, steps: usize) -> Option<Due> {
        self.horizons[self.place(steps).ok()?].due(self.observed)
    }

    /// The forecast of the sample `steps` past the last, if that horizon is tracked and the
    /// predictor has seen enough samples.
    pub fn predict(&self, steps: usize) -> Option<f64> {
        Some(self.horizons[self.place(steps).ok()?].due(self.observed + steps - 1)?.forecast)
    }

    /// The next `steps` samples, with intervals that hold the fraction `coverage` of the
    /// forecaster's own recent errors at each horizon. They assume no distribution, but they do
    /// assume that the future will be as predictable as the last thousand samples were.
    ///
    /// # Errors
    /// [`Error::Parameter`] if a horizon up to `steps` is not tracked or the coverage is not
    /// among [`COVERAGES`](Self::COVERAGES), or [`Error::TooShort`] if too few forecasts have been scored.
    pub fn forecast(&self, steps: usize, coverage: f64) -> Result<Forecast> {
        check::in_range("coverage", coverage, Self::COVERAGES)?;
        if steps == 0 || self.place(steps) != Ok(steps - 1) {
            return Err(Error::parameter("steps", steps, "a horizon up to which all are tracked"));
        }
        let (values, lower, upper) = Default::default();
        let mut forecast = Forecast { values, lower, upper, coverage };
        // With n errors, a new one lies below the kth least with probability k / (n + 1).
        let tail = (1.0 - coverage) / 2.0;
        let needed = (tail.recip().round() as usize - 1).max(2);
        // The furthest horizon has the fewest errors, so it says how many samples are missing.
        for horizon in self.horizons[..steps].iter().rev() {
            let mut errors = horizon.recent_errors(needed);
            let (Some(value), true) = (self.predict(horizon.steps), errors.len() >= needed) else {
                let (length, missing) = (self.observed, needed.saturating_sub(errors.len()));
                let needed = (length + missing).max(OPENING + horizon.steps - 1 + needed);
                let purpose = format!("an interval {} steps ahead", horizon.steps);
                return Err(Error::TooShort { length, needed, purpose });
            };
            errors.sort_by(f64::total_cmp);
            let rank = ((tail * (errors.len() + 1) as f64).round() as usize).max(1);
            forecast.values.push(value);
            forecast.lower.push(value + errors[rank - 1].min(0.0));
            forecast.upper.push(value + errors[errors.len() - rank].max(0.0));
        }
        for list in [&mut forecast.values, &mut forecast.lower, &mut forecast.upper] {
            list.reverse();
        }
        Ok(forecast)
    }
}
