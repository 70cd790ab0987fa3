//! iAAFT above a slow trend.

use sigmode_core::{NullHypothesis, Preparation, Signal, SurrogateMethod};

use super::{DEFAULT_CUTOFF, Iaaft, Prepared, kept_bins};

/// Keeps what [`Iaaft`] does, and the phases of the lowest frequencies. Null hypothesis: a linear
/// Gaussian process on top of a slow trend, seen through a static monotonic function.
///
/// Every round restores those phases along with the amplitudes. Source: Nakamura, Small and Hirata
/// (Phys. Rev. E 74, 2006).
///
/// ```
/// use sigmode_surrogates::{Surrogates, TruncatedIaaft};
///
/// let hump: Vec<f64> = (0..400).map(|k| f64::from(k * (400 - k)) / 4000.0).collect();
/// let made = Surrogates::new(&TruncatedIaaft::new().cutoff(0.05)).run(&hump)?;
/// assert!((made[0].samples[200] - hump[200]).abs() < 0.5);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TruncatedIaaft {
    cutoff: f64,
    iaaft: Iaaft,
}

impl Default for TruncatedIaaft {
    fn default() -> Self {
        Self { cutoff: DEFAULT_CUTOFF, iaaft: Iaaft::new() }
    }
}

impl TruncatedIaaft {
    /// Surrogates that keep the lowest 2% of the frequencies: periods of 100 samples and more.
    pub fn new() -> Self {
        Self::default()
    }

    /// The fraction of the frequencies, from the lowest, whose phases are kept: from 0 to 0.9.
    #[must_use]
    pub fn cutoff(self, cutoff: f64) -> Self {
        Self { cutoff, ..self }
    }

    /// The rounds after which to stop even if the spectrum still improves. The default is 1,000.
    #[must_use]
    pub fn max_rounds(self, max_rounds: usize) -> Self {
        Self { iaaft: self.iaaft.max_rounds(max_rounds), ..self }
    }
}

impl SurrogateMethod for TruncatedIaaft {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        let kept = kept_bins(self.cutoff, signal)?;
        Ok(Box::new(self.iaaft.iteration(signal)?.keeping_phases(kept)))
    }

    fn preparation(&self) -> Preparation {
        Preparation::MatchEnds
    }

    fn null_hypothesis(&self) -> NullHypothesis {
        NullHypothesis::linearity(
            "a linear Gaussian process on top of a slow trend, \
             perhaps seen through a static monotonic function",
        )
    }
}
