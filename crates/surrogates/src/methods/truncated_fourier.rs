//! Phase randomisation above a slow trend.

use sigmode_core::{NullHypothesis, Preparation, Signal, SurrogateMethod};

use super::{DEFAULT_CUTOFF, Prepared, fourier, kept_bins};

/// Keeps what [`Fourier`](crate::Fourier) does, and the phases of the lowest frequencies. Null
/// hypothesis: a linear Gaussian process on top of a slow trend.
///
/// Source: Nakamura, Small and Hirata (Phys. Rev. E 74, 2006).
///
/// ```
/// use sigmode_surrogates::{Surrogates, TruncatedFourier};
///
/// let hump: Vec<f64> = (0..400).map(|k| f64::from(k * (400 - k)) / 4000.0).collect();
/// let made = Surrogates::new(&TruncatedFourier::new().cutoff(0.05)).run(&hump)?;
/// assert!((made[0].samples[200] - hump[200]).abs() < 0.5);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TruncatedFourier {
    cutoff: f64,
}

impl Default for TruncatedFourier {
    fn default() -> Self {
        Self { cutoff: DEFAULT_CUTOFF }
    }
}

impl TruncatedFourier {
    /// Surrogates that keep the lowest 2% of the frequencies: periods of 100 samples and more.
    pub fn new() -> Self {
        Self::default()
    }

    /// The fraction of the frequencies, from the lowest, whose phases are kept: from 0 to 0.9.
    #[must_use]
    pub fn cutoff(self, cutoff: f64) -> Self {
        Self { cutoff }
    }
}

impl SurrogateMethod for TruncatedFourier {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        fourier::keeping(kept_bins(self.cutoff, signal)?, signal)
    }

    fn preparation(&self) -> Preparation {
        Preparation::MatchEnds
    }

    fn null_hypothesis(&self) -> NullHypothesis {
        NullHypothesis::linearity("a linear Gaussian process on top of a slow trend")
    }
}
