//! The two measures of a processed signal: how close it is, and how alike in nature.

use sigmode_core::{Curve, Result, Signature, check};
use sigmode_numerics::moments::Scaling;

pub(super) const ORIGINAL: &str = "the original";
pub(super) const PROCESSED: &str = "the processed signal";

/// The prediction gain in dB: 10·log₁₀(var s / var e), where e is `original − processed`.
///
/// It is 0 for a constant guess, and +∞ where the error is constant.
///
/// ```
/// use sigmode_eval::prediction_gain;
///
/// let gain = prediction_gain(&[10.0, -10.0, 10.0, -10.0], &[9.0, -9.0, 9.0, -9.0])?;
/// assert!((gain - 20.0).abs() < 1e-12);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
///
/// # Errors
/// If the lengths differ, a sample is not finite, or the original is constant or has one sample.
pub fn prediction_gain(original: &[f64], processed: &[f64]) -> Result<f64> {
    check_pair(original, processed)?;
    // Halved, so that no difference overflows.
    let errors: Vec<f64> = original.iter().zip(processed).map(|(a, b)| a / 2.0 - b / 2.0).collect();
    if errors.iter().all(|&error| error == errors[0]) {
        return Ok(f64::INFINITY);
    }
    Ok(decibels(Scaling::of(original).std / 2.0, Scaling::of(&errors).std))
}

/// ε: the RMS difference of two signals' curves, over the points valid in both.
///
/// With DVV as the signature, this is how far processing has changed the signal's nature (Chen,
/// Gautama and Mandic, 2008). [`Assessor`](crate::Assessor) also says how large is large.
///
/// ```
/// use sigmode_core::Signal;
///
/// let peak = |signal: &Signal| signal.samples().iter().copied().fold(f64::MIN, f64::max);
/// assert_eq!(sigmode_eval::epsilon(&peak, &[1.0, 5.0, 2.0], &[1.0, 3.0, 2.0])?, 2.0);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
///
/// # Errors
/// Those of [`prediction_gain`] and of the signature, which say which signal is at fault, or
/// [`Error::NoValidPoint`](sigmode_core::Error::NoValidPoint).
pub fn epsilon(signature: &dyn Signature, original: &[f64], processed: &[f64]) -> Result<f64> {
    check_pair(original, processed)?;
    curve(signature, original, ORIGINAL)?.distance(&curve(signature, processed, PROCESSED)?)
}

pub(super) fn curve(signature: &dyn Signature, series: &[f64], name: &str) -> Result<Curve> {
    signature.of(&series.into()).map_err(|error| error.within(name))
}

pub(super) fn decibels(signal_std: f64, error_std: f64) -> f64 {
    20.0 * (signal_std / error_std).log10()
}

fn check_pair(original: &[f64], processed: &[f64]) -> Result<()> {
    check::same_length((ORIGINAL, original.len()), (PROCESSED, processed.len()))?;
    check::varying(original).map_err(|error| error.within(ORIGINAL))?;
    check::finite(processed).map_err(|error| error.within(PROCESSED))
}
