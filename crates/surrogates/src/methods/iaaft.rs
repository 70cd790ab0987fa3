//! Iterated amplitude-adjusted phase randomisation.

use fearless_simd::dispatch;
use realfft::num_complex::Complex64;
use sigmode_core::{
    Convergence, NullHypothesis, Signal, Stream, SurrogateGenerator, SurrogateMethod, check,
};
use sigmode_numerics::simd;

use super::{Prepared, gather, permutation};
use crate::order::{Order, sorted};
use crate::spectrum::{ChannelSpectrum, Spectra, direction};

/// Keeps the values exactly, and the spectra and cross-spectra closely. Null hypothesis: a linear
/// Gaussian process seen through a static monotonic function.
///
/// iAAFT starts from a permutation and imposes in turn the amplitude spectrum and the values, until
/// the series no longer changes. With several channels, each frequency of the original is turned by
/// the one angle that brings it nearest to the current series Y: arg Σ conj(X(f))·Y(f), summed over
/// standardised channels. Sources: Schreiber and Schmitz (Phys. Rev. Lett. 77, 1996; Physica D 142,
/// 2000).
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

    /// The rounds after which to stop even if the series still changes.
    #[must_use]
    pub fn max_rounds(self, max_rounds: usize) -> Self {
        Self { max_rounds }
    }

    /// A generator that also keeps the phases of the bins up to `kept`.
    pub(super) fn keeping<'a>(&self, kept: usize, signal: &Signal) -> Prepared<'a> {
        check::at_least("max_rounds", self.max_rounds, 1)?;
        signal.check(3, "an iAAFT surrogate")?;
        let spectra = Spectra::new(signal);
        let standard = |(channel, spectrum): (&[f64], &ChannelSpectrum)| {
            channel.iter().map(|&value| spectrum.scaling.apply(value)).collect::<Vec<_>>()
        };
        let standard: Vec<f64> =
            signal.channels().zip(&spectra.channels).flat_map(standard).collect();
        Ok(Box::new(Iteration {
            sorted_standard: standard.chunks(signal.len()).flat_map(sorted).collect(),
            sorted_values: signal.channels().flat_map(sorted).collect(),
            standard,
            spectra,
            kept,
            max_rounds: self.max_rounds,
        }))
    }
}

impl SurrogateMethod for Iaaft {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        self.keeping(0, signal)
    }

    fn null_hypothesis(&self) -> NullHypothesis {
        NullHypothesis::DISTORTED_LINEAR_GAUSSIAN
    }
}

/// The rounds run in standard units, and only the last order is given the user's values.
struct Iteration {
    spectra: Spectra,
    standard: Vec<f64>,
    sorted_standard: Vec<f64>,
    sorted_values: Vec<f64>,
    kept: usize,
    max_rounds: usize,
}

impl SurrogateGenerator for Iteration {
    fn fill(&self, stream: &mut Stream, surrogate: &mut [f64]) -> Convergence {
        let length = self.spectra.transform.len();
        gather(&self.standard, &permutation(length, stream), surrogate);
        let mut orders: Vec<Order> =
            self.spectra.channels.iter().map(|_| Order::new(length)).collect();
        let convergence = dispatch!(simd::best(), _ => self.iterate(surrogate, &mut orders));
        for ((order, values), out) in
            orders.iter().zip(self.sorted_values.chunks(length)).zip(surrogate.chunks_mut(length))
        {
            order.arrange(values, out);
        }
        convergence
    }
}

impl Iteration {
    #[inline(always)]
    fn iterate(&self, current: &mut [f64], orders: &mut [Order]) -> Convergence {
        let Spectra { transform, channels } = &self.spectra;
        let length = transform.len();
        let (mut series, mut scratch) = (vec![0.0; length], transform.scratch());
        let mut bins = vec![Complex64::ZERO; transform.bins()];
        let mut turns = bins.clone();
        for rounds in 1..=self.max_rounds {
            turns.fill(Complex64::ZERO);
            for (channel, current) in channels.iter().zip(current.chunks(length)) {
                series.copy_from_slice(current);
                transform.forward(&mut series, &mut bins, &mut scratch);
                for ((turn, original), bin) in turns.iter_mut().zip(&channel.bins).zip(&bins) {
                    *turn += original.conj() * bin;
                }
            }
            turns.iter_mut().for_each(|turn| *turn = direction(*turn));
            turns[..=self.kept].fill(Complex64::ONE);

            let mut changed = false;
            for (number, (channel, order)) in channels.iter().zip(&mut *orders).enumerate() {
                for ((bin, original), turn) in bins.iter_mut().zip(&channel.bins).zip(&turns) {
                    *bin = original * turn;
                }
                transform.inverse(&mut bins, &mut series, &mut scratch);
                let part = number * length..(number + 1) * length;
                changed |=
                    order.impose(&series, &self.sorted_standard[part.clone()], &mut current[part]);
            }
            if !changed {
                return Convergence::Converged { rounds };
            }
        }
        Convergence::RoundLimit { rounds: self.max_rounds }
    }
}
