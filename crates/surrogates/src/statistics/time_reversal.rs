//! Time-reversal asymmetry.

use sigmode_core::{Curve, Result, Signal, Signature};

use super::lagged_mean::{LaggedMean, Number};

/// Time-reversal asymmetry: the mean of (x(k) − x(k−τ))³ for the standardised series.
///
/// A linear Gaussian process looks the same backwards, so this is near 0 for one. It is far from 0
/// for a signal that rises slowly and falls fast.
///
/// The curve has one point for each channel. Source: Schreiber and Schmitz (Phys. Rev. E 55, 1997).
///
/// ```
/// use sigmode_core::{Signal, Signature};
/// use sigmode_surrogates::TimeReversal;
///
/// let sawtooth = [0.0, 1.0, 2.0, 0.0, 1.0, 2.0, 0.0];
/// let asymmetry = TimeReversal::new().of(&Signal::from(&sawtooth))?.values[0];
/// assert!(asymmetry.is_some_and(|value| (value + 2.0 / (17.0_f64 / 21.0).powf(1.5)).abs() < 1e-12));
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimeReversal {
    delay: usize,
}

impl Default for TimeReversal {
    fn default() -> Self {
        Self { delay: 1 }
    }
}

impl TimeReversal {
    /// The statistic at a delay of 1.
    pub fn new() -> Self {
        Self::default()
    }

    /// The delay, τ.
    #[must_use]
    pub fn delay(self, delay: usize) -> Self {
        Self { delay }
    }
}

impl Signature for TimeReversal {
    fn of(&self, signal: &Signal) -> Result<Curve> {
        Self::curve(signal, "time-reversal asymmetry", self.delay)
    }

    fn name(&self) -> String {
        "time-reversal".into()
    }
}

impl LaggedMean<2> for TimeReversal {
    #[inline(always)]
    fn term<T: Number>([now, before]: [T; 2]) -> T {
        let step = now - before;
        step * step * step
    }
}
