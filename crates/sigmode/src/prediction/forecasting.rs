//! A forecaster over a whole series: its gain, two baselines, and the samples past the end.

use sigmode_core::{Error, Observer, Prediction, Predictor, Result, Silent, check};
use sigmode_eval::prediction_gain;
use sigmode_prnn::{Auto, Forecast, Forecaster};

/// The samples between two steps of progress.
const STRIDE: usize = 256;

const PURPOSE: &str = "judging this predictor";

/// Predicts each sample of a series from those before it, with [`Auto`].
///
/// ```
/// let outcome = sigmode::prediction::predict(&sigmode::signals::Benchmark::Henon.generate(1000, 0))?;
/// assert!(outcome.gain_db.unwrap() > outcome.linear_gain_db.unwrap() + 10.0);
/// # Ok::<(), sigmode::Error>(())
/// ```
///
/// # Errors
/// Those of [`Forecasting::run`].
pub fn predict(series: &[f64]) -> Result<ForecastingOutcome> {
    Forecasting::new().run(&mut Forecaster::new(Auto::new().start(0)?), series, &[])
}

/// Runs a [`Forecaster`] over a series, or over the [next piece](Self::whole) of a stream.
///
/// ```
/// use sigmode::prediction::Forecasting;
/// use sigmode::prnn::{Auto, Forecaster};
///
/// let series = sigmode::signals::Benchmark::Ar4.generate(1000, 0);
/// let mut forecaster = Forecaster::new(Auto::new().start(0)?);
/// let outcome = Forecasting::new().ahead(3).forecast(12).run(&mut forecaster, &series, &[])?;
/// assert!(outcome.gain_db > outcome.persistence_gain_db);
/// assert_eq!(outcome.next, Some(outcome.forecast.unwrap().values[2]));
/// # Ok::<(), sigmode::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Forecasting {
    ahead: usize,
    burn_in: usize,
    forecast: Option<usize>,
    coverage: f64,
    whole: bool,
}

/// What [`Forecasting`] found. The gains are in dB, on the same samples and at the same horizon.
/// They are `None` if the measured samples are fewer than two or constant.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ForecastingOutcome {
    /// Every prediction, those of the burn-in included.
    pub prediction: Prediction,
    /// The predictions after the burn-in, which are those that the gains measure.
    pub measured: Prediction,
    /// The forecaster's [gain](prediction_gain).
    pub gain_db: Option<f64>,
    /// The gain of repeating the last known sample.
    pub persistence_gain_db: Option<f64>,
    /// The gain of a linear predictor: RLS with its defaults.
    pub linear_gain_db: Option<f64>,
    /// The forecast of the sample that lies [`ahead`](Forecasting::ahead) steps past the last one.
    pub next: Option<f64>,
    /// The samples past the end, if they were [asked for](Forecasting::forecast).
    pub forecast: Option<Forecast>,
}

impl Default for Forecasting {
    fn default() -> Self {
        Self::new()
    }
}

impl Forecasting {
    /// One step ahead, with no burn-in and no forecast past the end.
    pub fn new() -> Self {
        Self { ahead: 1, burn_in: 0, forecast: None, coverage: 0.9, whole: true }
    }

    /// Predicts each sample from this many samples before it, up to a million.
    #[must_use]
    pub fn ahead(self, ahead: usize) -> Self {
        Self { ahead, ..self }
    }

    /// Leaves this many of the first predictions out of the gains, while the model still learns.
    #[must_use]
    pub fn burn_in(self, burn_in: usize) -> Self {
        Self { burn_in, ..self }
    }

    /// Also forecasts this many samples past the end, up to 1,000, each with an interval.
    #[must_use]
    pub fn forecast(self, steps: impl Into<Option<usize>>) -> Self {
        Self { forecast: steps.into(), ..self }
    }

    /// The fraction of samples that the intervals should hold, up to 0.998. The default is 0.9.
    #[must_use]
    pub fn coverage(self, coverage: f64) -> Self {
        Self { coverage, ..self }
    }

    /// Whether the series is a whole recording, as is the default, which is refused if it is
    /// constant or too short to measure. A piece of a longer stream may be either.
    #[must_use]
    pub fn whole(self, whole: bool) -> Self {
        Self { whole, ..self }
    }

    /// Goes on from what the forecaster has observed. `inputs` holds one series for each further
    /// channel that it reads.
    ///
    /// # Errors
    /// [`Error::Parameter`] for an impossible setting; [`Error::NotFinite`] or
    /// [`Error::LengthMismatch`] before anything is observed; [`Error::Diverged`] if the model does;
    /// [`Error::TooShort`] if too few errors are known for the intervals; that or
    /// [`Error::Constant`] for a [whole](Self::whole) recording that cannot be measured.
    pub fn run(
        &self,
        forecaster: &mut Forecaster,
        series: &[f64],
        inputs: &[&[f64]],
    ) -> Result<ForecastingOutcome> {
        self.run_observed(forecaster, series, inputs, &Silent)
    }

    /// [`run`](Self::run), with one step of progress for each sample.
    ///
    /// # Errors
    /// Those of [`run`](Self::run), or [`Error::Cancelled`].
    pub fn run_observed(
        &self,
        forecaster: &mut Forecaster,
        series: &[f64],
        inputs: &[&[f64]],
        observer: &dyn Observer,
    ) -> Result<ForecastingOutcome> {
        self.check(forecaster, series, inputs)?;
        forecaster.track(self.ahead..=self.ahead)?;
        // Each horizon costs time at every sample, and only its last errors make the interval.
        let forecast_from = |steps| series.len().saturating_sub(Forecaster::SETTLING + steps);
        let (mut dues, mut row) = (Vec::with_capacity(series.len()), vec![0.0; inputs.len()]);
        observer.begin(series.len() as u64);
        for (index, &sample) in series.iter().enumerate() {
            if let Some(steps) = self.forecast.filter(|&steps| index == forecast_from(steps)) {
                forecaster.track(1..=steps)?;
            }
            match forecaster.due(self.ahead) {
                Some(due) => dues.push(due),
                None if dues.is_empty() => {}
                None => return Err(Error::Diverged { sample: index }),
            }
            row.iter_mut().zip(inputs).for_each(|(value, input)| *value = input[index]);
            forecaster.observe(sample, &row)?;
            if (index + 1).is_multiple_of(STRIDE) {
                observer.advance(STRIDE as u64);
                if observer.cancelled() {
                    return Err(Error::Cancelled);
                }
            }
        }
        observer.advance((series.len() % STRIDE) as u64);

        if self.whole {
            let first = if dues.is_empty() {
                Forecaster::WARM_UP + self.ahead - 1
            } else {
                series.len() - dues.len()
            };
            let needed = first.max(series.len() - dues.len()) + self.burn_in + 2;
            check::length(series.len(), needed, PURPOSE)?;
        }
        let tail = |skipped: usize, value: fn(&sigmode_prnn::Due) -> f64| {
            let values: Vec<f64> = dues.iter().skip(skipped).map(value).collect();
            Prediction::new(series.len() - values.len(), values)
        };
        let gain = |of: &Prediction| prediction_gain(&series[of.first..], &of.values).ok();
        let measured = tail(self.burn_in, |due| due.forecast);
        let forecast = self.forecast.map(|steps| forecaster.forecast(steps, self.coverage));
        Ok(ForecastingOutcome {
            prediction: tail(0, |due| due.forecast),
            gain_db: gain(&measured),
            measured,
            persistence_gain_db: gain(&tail(self.burn_in, |due| due.persistence)),
            linear_gain_db: gain(&tail(self.burn_in, |due| due.linear)),
            next: forecaster.predict(self.ahead),
            forecast: forecast.transpose()?,
        })
    }

    fn check(&self, forecaster: &Forecaster, series: &[f64], inputs: &[&[f64]]) -> Result<()> {
        check::in_range("ahead", self.ahead, 1..=Forecaster::MOST_STEPS)?;
        check::in_range("forecast", self.forecast.unwrap_or(1), 1..=Forecaster::MOST_FORECAST)?;
        check::in_range("coverage", self.coverage, Forecaster::COVERAGES)?;
        let channels = forecaster.mixture().input_channels();
        if inputs.len() != channels {
            let accepted = format!("{channels}, as when the predictor was started");
            return Err(Error::parameter("the number of input channels", inputs.len(), accepted));
        }
        check::finite(series)?;
        if self.whole {
            // No model predicts from less than one sample, and far horizons are slow to find out.
            let needed = self.ahead.saturating_add(self.burn_in).saturating_add(2);
            check::length(series.len(), needed, PURPOSE)?;
            check::varying(series)?;
        }
        inputs.iter().enumerate().try_for_each(|(index, input)| {
            check::same_length(("the series", series.len()), ("an input channel", input.len()))?;
            check::finite(input).map_err(|error| error.within(format!("input {}", index + 1)))
        })
    }
}
