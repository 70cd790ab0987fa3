//! Curves that describe a signal, and the contract of what computes them.

use crate::{Error, Result, Signal, check};

/// Describes a signal by a [`Curve`]. DVV is one; a scalar statistic is a curve of one point.
///
/// A closure from a `&Signal` to a number is a signature too:
///
/// ```
/// use sigmode_core::{Signal, Signature};
///
/// let peak = |signal: &Signal| signal.samples().iter().copied().fold(f64::MIN, f64::max);
/// assert_eq!(peak.of(&Signal::from(&[1.0, 8.0, 3.0]))?.values, [Some(8.0)]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
pub trait Signature: Send + Sync {
    /// The signal's curve. Its axis must be the same for every signal.
    ///
    /// # Errors
    /// If the signal is not finite, is constant or too short, or a setting is impossible.
    fn of(&self, signal: &Signal) -> Result<Curve>;

    /// What results call this statistic, such as `time-reversal`.
    fn name(&self) -> String {
        "statistic".into()
    }
}

impl<F: Fn(&Signal) -> f64 + Send + Sync> Signature for F {
    fn of(&self, signal: &Signal) -> Result<Curve> {
        Ok(Curve::scalar(self(signal)))
    }
}

/// Values along an axis, of which some may be invalid.
///
/// ```
/// use sigmode_core::Curve;
///
/// let a = Curve { axis: vec![0.0, 1.0], values: vec![None, Some(0.5)] };
/// let b = Curve { axis: vec![0.0, 1.0], values: vec![Some(0.1), Some(0.75)] };
/// assert_eq!(a.distance(&b)?, 0.25);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Curve {
    /// Where each value lies. For DVV, the standardised distance.
    pub axis: Vec<f64>,
    /// The value at each point of the axis, or `None` where it is invalid.
    pub values: Vec<Option<f64>>,
}

impl Curve {
    /// A curve of one point, which is invalid unless `value` is finite.
    pub fn scalar(value: f64) -> Self {
        Self { axis: vec![0.0], values: vec![value.is_finite().then_some(value)] }
    }

    /// The valid points, as (axis, value).
    pub fn valid_points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.axis.iter().zip(&self.values).filter_map(|(&at, value)| Some((at, (*value)?)))
    }

    /// The RMS difference over the points valid in both. Between DVV curves this is ε.
    ///
    /// Points are paired by their place, so both curves must come from the same settings.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] if the curves differ in length, [`Error::NoValidPoint`] if they
    /// share no valid point.
    pub fn distance(&self, other: &Self) -> Result<f64> {
        check::same_length(("one curve", self.values.len()), ("the other", other.values.len()))?;
        let pairs = self.values.iter().zip(&other.values).filter_map(|(a, b)| a.zip(*b));
        let (count, sum) =
            pairs.fold((0.0, 0.0), |(n, sum), (a, b)| (n + 1.0, sum + (a - b).powi(2)));
        if count == 0.0 { Err(Error::NoValidPoint) } else { Ok((sum / count).sqrt()) }
    }
}

/// A signal's curve beside those of its surrogates: what the DVV plot and scatter diagram draw.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CurveComparison {
    /// The signal's own curve.
    pub original: Curve,
    /// The surrogates' mean, valid where every surrogate's curve is.
    pub surrogate_mean: Curve,
    /// The surrogates' standard deviation (divisor n − 1), valid where their mean is.
    pub surrogate_std: Curve,
}

impl CurveComparison {
    /// A signal's curve beside the mean and the standard deviation of its surrogates' curves.
    pub fn new(original: Curve, surrogate_mean: Curve, surrogate_std: Curve) -> Self {
        Self { original, surrogate_mean, surrogate_std }
    }
}
