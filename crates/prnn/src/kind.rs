//! What the catalogue needs to know of each kind of model.

use sigmode_core::{Error, Predictor, PredictorFamily, Result, check};
use sigmode_storage::Reader;

use crate::design::Settings;
use crate::options::ModelOptions;

/// A predictor of any type, yours included.
pub type AnyPredictor = Box<dyn Predictor + Send>;

/// A kind of model that can be chosen by name.
#[derive(Debug)]
#[non_exhaustive]
pub struct ModelKind {
    /// Its name, as in `sigmode predict --model`.
    pub name: &'static str,
    /// What it is, in one line.
    pub summary: &'static str,
    /// The fields of [`ModelOptions`] that it reads. It refuses the others.
    pub options: &'static [&'static str],
    pub(crate) build: fn(&ModelOptions) -> Box<dyn Blueprint>,
    /// Reads the fields that were saved under this kind's name, if any are.
    pub(crate) read: Option<fn(&mut Reader) -> Result<AnyPredictor>>,
}

/// A model's settings, from which predictors are started.
pub(crate) trait Blueprint: PredictorFamily + Send {
    /// The predictors to mix, by name. Most models are a single one.
    fn experts(&self, seed: u64) -> Result<Vec<(&'static str, AnyPredictor)>>;

    /// The settings that a sweep can vary, if it has any.
    fn settings(&self) -> Option<Settings> {
        None
    }
}

/// Checks sample `index` of a stream and of its further channels.
pub(crate) fn check_samples(
    index: usize,
    sample: f64,
    inputs: &[f64],
    channels: usize,
) -> Result<()> {
    check::same_length(("the list of inputs", inputs.len()), ("the predictor's", channels))?;
    match [sample].iter().chain(inputs).find(|value| !value.is_finite()) {
        Some(&value) => Err(Error::NotFinite { index, value }),
        None => Ok(()),
    }
}
