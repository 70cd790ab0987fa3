//! Many independent runs of one kind of predictor.

use super::{Prediction, Predictor};
use crate::Result;

/// One series for a fresh predictor, and that predictor's seed.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Trial<'a> {
    /// The series to predict.
    pub series: &'a [f64],
    /// The seed of the predictor's random start.
    pub seed: u64,
    /// Whether the experiment has already scaled the series to [0, 1], so that a predictor that
    /// works in that range need not scale it again.
    pub in_unit_range: bool,
}

impl<'a> Trial<'a> {
    /// A trial on a series in its own units.
    pub fn new(series: &'a [f64], seed: u64) -> Self {
        Self { series, seed, in_unit_range: false }
    }

    /// Says that the series has been scaled to [0, 1].
    #[must_use]
    pub fn in_unit_range(self) -> Self {
        Self { in_unit_range: true, ..self }
    }
}

/// The settings of a predictor: makes a fresh one for each trial of an experiment.
///
/// A closure from a seed to a [`Predictor`] is a family:
///
/// ```
/// use sigmode_core::{Predictor, PredictorFamily, Result, Trial};
///
/// struct Smoother {
///     level: f64,
/// }
///
/// impl Predictor for Smoother {
///     fn predict(&self) -> Option<f64> {
///         Some(self.level)
///     }
///     fn observe(&mut self, sample: f64) -> Result<()> {
///         self.level += 0.5 * (sample - self.level);
///         Ok(())
///     }
/// }
///
/// let family = |_seed| Smoother { level: 0.0 };
/// let mut runs = family.run_many(&[Trial::new(&[4.0, 4.0, 4.0], 0)]);
/// assert_eq!(runs.remove(0)?.values, [0.0, 2.0, 3.0]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
pub trait PredictorFamily: Sync {
    /// A predictor that has observed nothing, and whose random start depends on `seed` alone.
    ///
    /// # Errors
    /// If a setting is impossible.
    fn predictor(&self, seed: u64) -> Result<Box<dyn Predictor + '_>>;

    /// [Runs](Predictor::run) a fresh predictor on each trial, and gives one result for each.
    ///
    /// Override it where trials are cheaper together, as in the lanes of a vector. A trial's
    /// result must not depend on the others.
    fn run_many(&self, trials: &[Trial]) -> Vec<Result<Prediction>> {
        trials.iter().map(|trial| self.predictor(trial.seed)?.run(trial.series)).collect()
    }
}

impl<P: Predictor + 'static, F: Fn(u64) -> P + Sync> PredictorFamily for F {
    fn predictor(&self, seed: u64) -> Result<Box<dyn Predictor + '_>> {
        Ok(Box::new(self(seed)))
    }
}

/// So that one list can hold families of different types.
impl PredictorFamily for Box<dyn PredictorFamily + '_> {
    fn predictor(&self, seed: u64) -> Result<Box<dyn Predictor + '_>> {
        (**self).predictor(seed)
    }

    fn run_many(&self, trials: &[Trial]) -> Vec<Result<Prediction>> {
        (**self).run_many(trials)
    }
}
