//! Random permutations.

use sigmode_core::{NullHypothesis, Preparation, Signal, SurrogateMethod};

use super::{Prepared, direct, gather, permutation};

/// Keeps the values and nothing of their order. Null hypothesis: independent draws from one
/// distribution.
///
/// All channels get the same permutation. Source: Theiler et al. (Physica D 58, 1992).
///
/// ```
/// use sigmode_surrogates::{Shuffle, Surrogates};
///
/// let made = Surrogates::new(&Shuffle).run(&[1.0, 2.0, 4.0])?;
/// assert_eq!(made[0].samples.iter().sum::<f64>(), 7.0);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Shuffle;

impl SurrogateMethod for Shuffle {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        signal.check(2, "a shuffle")?;
        direct(|stream, surrogate| {
            gather(signal.samples(), &permutation(signal.len(), stream), surrogate)
        })
    }

    fn preparation(&self) -> Preparation {
        Preparation::None
    }

    fn null_hypothesis(&self) -> NullHypothesis {
        NullHypothesis::other("a series of independent draws from one distribution")
    }
}
