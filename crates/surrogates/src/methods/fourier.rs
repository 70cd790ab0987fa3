//! Phase randomisation.

use sigmode_core::{NullHypothesis, Signal, SurrogateMethod};

use super::{Prepared, direct};
use crate::phases::Phases;
use crate::pool::Pool;
use crate::spectrum::Spectra;

/// Keeps the mean, the amplitude spectrum and the cross-spectra. Null hypothesis: a linear Gaussian
/// process.
///
/// The FT surrogate turns the phase of each frequency by a random angle, the same in every channel:
/// S(f) = X(f)·e^(iφ(f)). Sources: Theiler et al. (Physica D 58, 1992), Prichard and Theiler (Phys.
/// Rev. Lett. 73, 1994).
///
/// ```
/// use sigmode_surrogates::{Fourier, Surrogates};
///
/// let made = Surrogates::new(&Fourier).run(&[1.0, 4.0, 2.0, 8.0, 5.0, 7.0, 3.0])?;
/// assert!(made[0].spectral_error < 1e-12);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Fourier;

impl SurrogateMethod for Fourier {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        signal.check(3, "an FT surrogate")?;
        keeping(0, signal)
    }

    fn null_hypothesis(&self) -> NullHypothesis {
        NullHypothesis::LINEAR_GAUSSIAN
    }
}

/// The generator that keeps the phases of the bins up to `kept`.
pub(super) fn keeping<'a>(kept: usize, signal: &Signal) -> Prepared<'a> {
    let (Spectra { transform, channels }, pool) = (Spectra::new(signal), Pool::new());
    direct(move |stream, surrogate| {
        let fill = |phases: &mut Phases| {
            phases.draw(kept, stream);
            for (channel, out) in channels.iter().zip(surrogate.chunks_mut(transform.len())) {
                phases.turn(channel, out);
            }
        };
        pool.with(|| Phases::new(&transform), fill);
    })
}
