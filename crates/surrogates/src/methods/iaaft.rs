//! Iterated amplitude-adjusted phase randomisation.

use sigmode_core::{NullHypothesis, Result, Signal, SurrogateMethod, check};

use super::Prepared;
use super::iteration::Iteration;

/// Keeps the values exactly, and the spectra and cross-spectra closely. Null hypothesis: a linear
/// Gaussian process seen through a static monotonic function.
///
/// iAAFT starts from a permutation and imposes in turn the amplitude spectrum and the values. With
/// several channels, each frequency of the original is turned by the one angle that brings it nearest
/// to the current series Y: arg Σ conj(X(f))·Y(f), summed over standardised channels. Sources:
/// Schreiber and Schmitz (Phys. Rev. Lett. 77, 1996; Physica D 142, 2000).
///
/// Unlike the paper, the rounds have momentum. After k rounds, the phases come from
/// Yₖ + β·(Yₖ − Yₖ₋₁), with β = k/(k + 4) up to 0.9. The rounds stop when two of them lower the
/// spectral error by less than 2%. This takes about a third of the rounds that the paper's algorithm
/// needs to stop changing, and usually ends nearer to the spectrum.
///
/// Any length works and is kept. A round takes n log n at worst.
///
/// ```
/// use sigmode_core::Convergence;
/// use sigmode_surrogates::{Iaaft, Surrogates};
///
/// let x: Vec<f64> = (0..997).map(|k| (0.001 * f64::from(k * k)).sin()).collect();
/// let made = Surrogates::new(&Iaaft::new()).run(&x)?;
/// assert!(matches!(made[0].convergence, Convergence::Converged { .. }));
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Iaaft {
    max_rounds: usize,
}

impl Default for Iaaft {
    fn default() -> Self {
        Self { max_rounds: 1000 }
    }
}

impl Iaaft {
    /// iAAFT of at most 1,000 rounds.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rounds after which to stop even if the spectrum still improves.
    #[must_use]
    pub fn max_rounds(self, max_rounds: usize) -> Self {
        Self { max_rounds }
    }

    pub(super) fn iteration(&self, signal: &Signal) -> Result<Iteration> {
        check::at_least("max_rounds", self.max_rounds, 1)?;
        signal.check(3, "an iAAFT surrogate")?;
        Ok(Iteration::new(signal, self.max_rounds))
    }
}

impl SurrogateMethod for Iaaft {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        Ok(Box::new(self.iteration(signal)?))
    }

    fn null_hypothesis(&self) -> NullHypothesis {
        NullHypothesis::DISTORTED_LINEAR_GAUSSIAN
    }
}
