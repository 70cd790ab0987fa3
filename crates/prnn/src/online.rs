//! The running predictor of one stream.

use fearless_simd::{Level, dispatch};
use sigmode_core::{Error, Prediction, Predictor, Result, check};

use crate::design::{Design, Settings};
use crate::engine::{Engine, Number, Single};

/// The most steps of one forecast.
const MOST_STEPS: usize = 1_000_000;

/// A running [`Prnn`](crate::Prnn) or [`LinearFilter`](crate::LinearFilter).
///
/// Samples go in and predictions come out in your own units, and no prediction depends on a later
/// sample. [`predict`](Predictor::predict) and [`observe`](Predictor::observe) allocate nothing.
///
/// ```
/// use sigmode_prnn::{Predictor, Prnn};
///
/// let mut predictor = Prnn::kalman().start(0)?;
/// let pressure = |k: u32| 1013.0 + 5.0 * (0.3 * f64::from(k)).sin();
/// for k in 0..500 {
///     predictor.observe(pressure(k))?;
/// }
/// assert!((predictor.predict().unwrap() - pressure(500)).abs() < 0.05);
/// # Ok::<(), sigmode_prnn::Error>(())
/// ```
///
/// # Divergence
/// A model has diverged when a neuron's net input or the filter's output passes 10,000 times the
/// size of the samples, or is not finite. From then on it predicts nothing, and each call gives
/// [`Error::Diverged`] with the index, in the whole stream, of the sample at which it happened.
#[derive(Debug, Clone)]
pub struct OnlinePredictor {
    level: Level,
    pub(crate) design: Design,
    /// The samples of the warm-up, as far as they have come.
    pub(crate) opening: Vec<f64>,
    pub(crate) engine: Engine<f64>,
    pub(crate) observed: usize,
    diverged: Option<usize>,
    /// Room for the signals that an extrapolation must put back.
    spare: Vec<f64>,
}

impl OnlinePredictor {
    pub(crate) fn new(level: Level, design: Design, weights: Vec<f64>) -> Self {
        let engine = dispatch!(level, simd => Engine::new(Single(simd), &design, weights));
        let opening = vec![0.0; design.warm_up()];
        Self { level, design, opening, engine, observed: 0, diverged: None, spare: Vec::new() }
    }

    /// The main settings that it was started with.
    pub fn settings(&self) -> Settings {
        self.design.settings()
    }

    /// The samples that it observes before its first prediction.
    pub fn warm_up(&self) -> usize {
        self.opening.len()
    }

    /// The samples observed so far.
    pub fn observed(&self) -> usize {
        self.observed
    }

    /// Each module's output in your units: module `i` (from 0) estimates the sample `i` before the
    /// next one. There are none for a linear filter, or while there is no prediction.
    ///
    /// ```
    /// use sigmode_prnn::{Predictor, Prnn};
    ///
    /// let mut predictor = Prnn::new().modules(5).start(0)?;
    /// predictor.run(&[1.0, 3.0, 2.0, 5.0].repeat(10))?;
    /// assert_eq!(predictor.module_outputs().count(), 5);
    /// assert_eq!(predictor.module_outputs().next(), predictor.predict());
    /// # Ok::<(), sigmode_prnn::Error>(())
    /// ```
    pub fn module_outputs(&self) -> impl Iterator<Item = f64> {
        let network = self.engine.network().filter(|_| self.predict().is_some());
        network.into_iter().flat_map(|network| {
            (0..network.design.modules).map(|module| network.frame.undo(network.estimate(module)))
        })
    }

    /// The next `steps` samples. Each prediction stands in for its sample in the one after, and
    /// nothing is learnt from it. A model that is fed its own predictions can run away, so unless
    /// scaling is off they are kept within half its width of the range of the samples seen. Far
    /// ahead, a [`Forecaster`](crate::Forecaster) does better, and gives intervals too.
    ///
    /// ```
    /// use sigmode_prnn::{LinearFilter, Predictor};
    ///
    /// let mut predictor = LinearFilter::rls().start()?;
    /// predictor.run(&[1.0, 3.0, 2.0, 5.0].repeat(100))?;
    /// let rounded: Vec<f64> = predictor.forecast(5)?.into_iter().map(f64::round).collect();
    /// assert_eq!(rounded, [1.0, 3.0, 2.0, 5.0, 1.0]);
    /// # Ok::<(), sigmode_prnn::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Parameter`] unless `steps` is from 1 to a million, [`Error::TooShort`] during the
    /// warm-up, or [`Error::Diverged`] if the predictor has diverged or the forecast does.
    pub fn forecast(&self, steps: usize) -> Result<Vec<f64>> {
        check::in_range("steps", steps, 1..=MOST_STEPS)?;
        let mut values = vec![0.0; steps];
        self.clone().extrapolate(&mut values)?;
        Ok(values)
    }

    /// Like [`run`](Predictor::run), but each sample is [forecast](Self::forecast) from `steps`
    /// samples before it.
    ///
    /// # Errors
    /// Those of [`run`](Predictor::run) and of [`forecast`](Self::forecast).
    pub fn run_ahead(&mut self, series: &[f64], steps: usize) -> Result<Prediction> {
        check::in_range("steps", steps, 1..=MOST_STEPS)?;
        if steps == 1 {
            return self.run(series);
        }
        check::finite(series)?;
        let first = self.warm_up().saturating_sub(self.observed) + steps - 1;
        let mut values = Vec::with_capacity(series.len());
        let mut path = vec![0.0; steps];
        for (index, &sample) in series.iter().enumerate() {
            if self.predict().is_some() && index + steps <= series.len() {
                self.extrapolate(&mut path)?;
                values.push(path[steps - 1]);
            }
            self.observe(sample)?;
        }
        Ok(Prediction::new(first, values))
    }

    pub(crate) fn check_alive(&self) -> Result<()> {
        self.diverged.map_or(Ok(()), |sample| Err(Error::Diverged { sample }))
    }
}

impl Predictor for OnlinePredictor {
    #[inline]
    fn predict(&self) -> Option<f64> {
        let ready = self.observed >= self.opening.len() && self.diverged.is_none();
        ready.then_some(self.engine.prediction)
    }

    /// A sample that is not finite is refused with [`Error::NotFinite`], and changes nothing.
    fn observe(&mut self, sample: f64) -> Result<()> {
        self.check_alive()?;
        let index = self.observed;
        if !sample.is_finite() {
            return Err(Error::NotFinite { index, value: sample });
        }
        self.observed += 1;
        if index < self.opening.len() {
            self.opening[index] = sample;
        }
        let margin = dispatch!(self.level, simd => {
            if self.observed > self.opening.len() {
                self.engine.observe(Single(simd), &sample);
            } else if self.observed == self.opening.len() {
                self.engine.start(Single(simd), &[&self.opening]);
            }
            self.engine.margin(Single(simd))
        });
        self.diverged = (!margin.all_at_least_zero()).then_some(index);
        self.check_alive()
    }

    fn extrapolate(&mut self, path: &mut [f64]) -> Result<()> {
        self.check_alive()?;
        check::length(self.observed, self.warm_up(), "a forecast")?;
        let Self { engine, spare, .. } = self;
        spare.clear();
        engine.visit_signals(|list| spare.extend_from_slice(list));
        let (mut value, mut outcome) = (engine.prediction, Ok(()));
        for (step, slot) in path.iter_mut().enumerate() {
            if step > 0 {
                let margin = dispatch!(self.level, simd => {
                    engine.advance(Single(simd), &value);
                    engine.margin(Single(simd))
                });
                if !margin.all_at_least_zero() {
                    outcome = Err(Error::Diverged { sample: self.observed + step });
                    break;
                }
                value = engine.bounded_prediction();
            }
            *slot = value;
        }
        let mut kept = &spare[..];
        engine.visit_signals(|list| {
            list.copy_from_slice(&kept[..list.len()]);
            kept = &kept[list.len()..];
        });
        outcome
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        Self::to_bytes(self)
    }

    fn run(&mut self, series: &[f64]) -> Result<Prediction> {
        check::finite(series)?;
        self.check_alive()?;
        let before = self.observed;
        let first = self.warm_up().saturating_sub(before);
        series.iter().take(first).try_for_each(|&sample| self.observe(sample))?;
        if series.len() <= first {
            return Ok(Prediction::new(first, Vec::new()));
        }
        let mut outcomes =
            dispatch!(self.level, simd => self.engine.run(Single(simd), &[series], first));
        self.observed = before + series.len();
        outcomes.swap_remove(0).map_err(|index| {
            (self.observed, self.diverged) = (before + index + 1, Some(before + index));
            Error::Diverged { sample: before + index }
        })
    }
}
