//! A predictor of one stream, and what it makes of a series.

use std::collections::BTreeMap;

use crate::{Error, Result, check};

/// Predicts a series one sample at a time, in the series' own units.
///
/// Predicting and observing are separate calls, so the target cannot leak into its prediction.
/// Those two are all that a predictor of your own needs:
///
/// ```
/// use sigmode_core::{Predictor, Result};
///
/// /// Expects every sample to repeat the one before.
/// struct Persistence(Option<f64>);
///
/// impl Predictor for Persistence {
///     fn predict(&self) -> Option<f64> {
///         self.0
///     }
///     fn observe(&mut self, sample: f64) -> Result<()> {
///         self.0 = Some(sample);
///         Ok(())
///     }
/// }
///
/// let prediction = Persistence(None).run(&[3.0, 1.0, 4.0, 1.0])?;
/// assert_eq!((prediction.first, prediction.values), (1, vec![3.0, 1.0, 4.0]));
/// # Ok::<(), sigmode_core::Error>(())
/// ```
pub trait Predictor {
    /// The prediction of the next sample, or `None` until enough samples have been observed.
    fn predict(&self) -> Option<f64>;

    /// Takes in the next sample, and learns from it.
    ///
    /// # Errors
    /// [`Error::Diverged`] if the predictor cannot go on.
    fn observe(&mut self, sample: f64) -> Result<()>;

    /// Predicts and then observes each sample in turn, going on from what was observed before.
    ///
    /// # Errors
    /// [`Error::NotFinite`] before anything is observed, [`Error::Diverged`] at the first
    /// prediction that is not finite or is missing after an earlier one was made, or the error of
    /// [`observe`](Self::observe).
    fn run(&mut self, series: &[f64]) -> Result<Prediction> {
        check::finite(series)?;
        let mut values = Vec::with_capacity(series.len());
        for (index, &sample) in series.iter().enumerate() {
            match self.predict() {
                Some(value) if value.is_finite() => values.push(value),
                None if values.is_empty() => {}
                _ => return Err(Error::Diverged { sample: index }),
            }
            self.observe(sample)?;
        }
        Ok(Prediction::new(series.len() - values.len(), values))
    }

    /// The number of further channels that [`observe_with`](Self::observe_with) reads. The default
    /// is none.
    fn input_channels(&self) -> usize {
        0
    }

    /// [`observe`](Self::observe), with the simultaneous sample of each further channel. The
    /// default ignores them.
    ///
    /// # Errors
    /// Those of [`observe`](Self::observe), or [`Error::LengthMismatch`] if a channel is missing.
    fn observe_with(&mut self, sample: f64, _inputs: &[f64]) -> Result<()> {
        self.observe(sample)
    }

    /// Fills `path` with the next samples, each prediction standing in for its sample in the one
    /// after. The predictor must be left as it was found. The default repeats the next prediction.
    ///
    /// # Errors
    /// [`Error::Empty`] while there is no prediction, or [`Error::Diverged`].
    fn extrapolate(&mut self, path: &mut [f64]) -> Result<()> {
        path.fill(self.predict().ok_or(Error::Empty { what: "predictions yet" })?);
        Ok(())
    }

    /// The predictor's settings and whole state, from which it can be resumed.
    ///
    /// # Errors
    /// By default [`Error::Unsuitable`], for a predictor that cannot be saved.
    fn to_bytes(&self) -> Result<Vec<u8>> {
        let reason = "the predictor does not implement `to_bytes`".into();
        Err(Error::Unsuitable { method: "saving", reason })
    }
}

impl<P: Predictor + ?Sized> Predictor for Box<P> {
    fn predict(&self) -> Option<f64> {
        (**self).predict()
    }

    fn observe(&mut self, sample: f64) -> Result<()> {
        (**self).observe(sample)
    }

    fn run(&mut self, series: &[f64]) -> Result<Prediction> {
        (**self).run(series)
    }

    fn input_channels(&self) -> usize {
        (**self).input_channels()
    }

    fn observe_with(&mut self, sample: f64, inputs: &[f64]) -> Result<()> {
        (**self).observe_with(sample, inputs)
    }

    fn extrapolate(&mut self, path: &mut [f64]) -> Result<()> {
        (**self).extrapolate(path)
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        (**self).to_bytes()
    }
}

/// The predictions of a series, from the first predicted sample to the last.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Prediction {
    /// The index of the first predicted sample. If the series ended before it, the index that it
    /// would have had where the predictor knows that, and otherwise the series' length.
    pub first: usize,
    /// `values[k]` is the prediction of `series[first + k]`.
    pub values: Vec<f64>,
    /// Further figures of the run that the predictor reports, by name. Most predictors have none.
    pub diagnostics: BTreeMap<String, Vec<f64>>,
}

impl Prediction {
    /// The predictions of `series[first..]`, with no diagnostics.
    pub fn new(first: usize, values: Vec<f64>) -> Self {
        Self { first, values, diagnostics: BTreeMap::new() }
    }

    /// The [diagnostics](Self::diagnostics) of this name, or an empty list if there are none.
    pub fn diagnostic(&self, name: &str) -> &[f64] {
        self.diagnostics.get(name).map_or(&[], Vec::as_slice)
    }

    /// The samples of the series that were predicted, aligned with [`values`](Self::values).
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] if this is not a prediction of a series of that length, or
    /// [`Error::TooShort`] if fewer than two samples were predicted, too few to judge.
    pub fn targets<'a>(&self, series: &'a [f64]) -> Result<&'a [f64]> {
        let covered = self.first.saturating_add(self.values.len());
        if !self.values.is_empty() {
            check::same_length(("the series", series.len()), ("the predicted series", covered))?;
        }
        let needed = self.first.max(series.len() - self.values.len()).saturating_add(2);
        check::length(series.len(), needed, "judging this predictor")?;
        Ok(&series[self.first..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives the listed predictions in turn.
    struct Scripted(&'static [Option<f64>]);

    impl Predictor for Scripted {
        fn predict(&self) -> Option<f64> {
            self.0[0]
        }

        fn observe(&mut self, _: f64) -> Result<()> {
            self.0 = &self.0[1..];
            Ok(())
        }
    }

    #[test]
    fn a_prediction_that_fails_is_an_error_naming_its_sample() {
        for script in [&[None, Some(1.0), Some(f64::NAN)], &[None, Some(1.0), None]] {
            assert_eq!(Scripted(script).run(&[1.0; 3]), Err(Error::Diverged { sample: 2 }));
        }
    }

    #[test]
    fn targets_are_aligned_with_the_values() {
        let prediction = Scripted(&[None, Some(1.0), Some(2.0)]).run(&[5.0, 6.0, 7.0]).unwrap();
        assert_eq!(prediction.targets(&[5.0, 6.0, 7.0]), Ok(&[6.0, 7.0][..]));
        assert!(matches!(prediction.targets(&[5.0, 6.0]), Err(Error::LengthMismatch { .. })));
    }
}
