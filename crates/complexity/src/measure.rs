//! What all measures have in common.

use sigmode_core::{Curve, Error, Result, Signal, Signature};

use crate::estimate::Estimate;

/// The name of a setting, as in its builder, and its value. `None` is chosen from each series.
pub type Setting = (&'static str, Option<f64>);

/// A measure of one channel that gives a fixed list of named values, as a table of results needs.
/// Its [`name`](Signature::name) is the one by which the command knows it.
///
/// ```
/// let x: Vec<f64> = (0..1000).map(|k| f64::from(k * k % 101)).collect();
/// for measure in sigmode_complexity::measures() {
///     assert_eq!(measure.values(&x)?.len(), measure.value_names().len());
/// }
/// # Ok::<(), sigmode_complexity::Error>(())
/// ```
pub trait Measure: Signature {
    /// A name for each of its values. By default there is one value, named as the measure is.
    fn value_names(&self) -> Vec<String> {
        vec![self.name()]
    }

    /// The values of a series, one for each of [`value_names`](Self::value_names).
    ///
    /// # Errors
    /// If the series is not finite, is constant or too short, or a setting is impossible.
    fn values(&self, series: &[f64]) -> Result<Vec<Estimate>>;

    /// Everything that a methods section needs to repeat the measurement.
    fn settings(&self) -> Vec<Setting>;
}

impl Signature for Box<dyn Measure> {
    fn of(&self, signal: &Signal) -> Result<Curve> {
        (**self).of(signal)
    }

    fn name(&self) -> String {
        (**self).name()
    }
}

/// The samples of a signal that has one channel.
pub fn only_channel<'a>(measure: &dyn Measure, signal: &'a Signal) -> Result<&'a [f64]> {
    if signal.channel_count() == 1 {
        return Ok(signal.samples());
    }
    let reason = "it takes one real channel; choose one, or take them one at a time".into();
    Err(Error::Unsuitable { method: "this measure", reason }.within(measure.name()))
}

/// The curve of one point.
pub fn scalar(estimate: Estimate) -> Curve {
    Curve { axis: vec![0.0], values: vec![estimate.value()] }
}

/// A setting that is a count.
pub fn count(name: &'static str, value: impl Into<Option<usize>>) -> Setting {
    (name, value.into().map(|value| value as f64))
}
