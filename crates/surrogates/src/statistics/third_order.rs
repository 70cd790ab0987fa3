//! Third-order autocovariance.

use sigmode_core::{Curve, Result, Signal, Signature};

use super::lagged_mean::{LaggedMean, Number};

/// Third-order autocovariance: the mean of x(k)·x(k−τ)·x(k−2τ) for the standardised series.
///
/// It is near 0 for a linear Gaussian process, and finds quadratic terms in the dynamics.
///
/// The curve has one point for each channel. Source: Schreiber and Schmitz (Phys. Rev. E 55, 1997).
///
/// ```
/// use sigmode_core::{Signal, Signature};
/// use sigmode_surrogates::ThirdOrderAutocovariance;
///
/// let x = [2.0, -1.0, -1.0];
/// let skew = ThirdOrderAutocovariance::new().of(&Signal::from(&x))?.values[0];
/// assert!(skew.is_some_and(|value| (value - 2.0 / 3.0_f64.powf(1.5)).abs() < 1e-12));
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ThirdOrderAutocovariance {
    delay: usize,
}

impl Default for ThirdOrderAutocovariance {
    fn default() -> Self {
        Self { delay: 1 }
    }
}

impl ThirdOrderAutocovariance {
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

impl Signature for ThirdOrderAutocovariance {
    fn of(&self, signal: &Signal) -> Result<Curve> {
        Self::curve(signal, "third-order autocovariance", self.delay)
    }

    fn name(&self) -> String {
        "third-order".into()
    }
}

impl LaggedMean<3> for ThirdOrderAutocovariance {
    #[inline(always)]
    fn term<T: Number>([now, before, earlier]: [T; 3]) -> T {
        now * before * earlier
    }
}
