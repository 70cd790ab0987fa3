//! Random permutations of blocks.

use sigmode_core::{NullHypothesis, Preparation, Signal, SurrogateMethod, check};

use super::{Prepared, copy_around, direct, permutation};

/// Keeps the values and their order within blocks. Null hypothesis: there is no dependence beyond a
/// block.
///
/// The series is rotated by a random amount, cut into blocks (the last may be short), and the blocks
/// are permuted, alike in every channel. The joins are jumps that a smooth original lacks, so use a
/// statistic that looks further than a block.
///
/// ```
/// use sigmode_surrogates::{BlockShuffle, Surrogates};
///
/// let ramp: Vec<f64> = (0..100).map(f64::from).collect();
/// let made = Surrogates::new(&BlockShuffle::new().block(25)).run(&ramp)?;
/// assert!(made[0].samples.windows(2).filter(|x| x[1] != x[0] + 1.0).count() <= 4);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct BlockShuffle {
    block: Option<usize>,
}

impl BlockShuffle {
    /// Blocks of √n samples.
    pub fn new() -> Self {
        Self::default()
    }

    /// The samples in a block.
    #[must_use]
    pub fn block(self, block: usize) -> Self {
        Self { block: Some(block) }
    }
}

impl SurrogateMethod for BlockShuffle {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        let length = signal.len();
        let block = self.block.unwrap_or(length.isqrt().max(1));
        check::at_least("block", block, 1)?;
        signal.check(block.saturating_mul(2), format_args!("a shuffle of blocks of {block}"))?;
        direct(move |stream, surrogate| {
            let rotation = stream.below(length);
            let blocks = permutation(length.div_ceil(block), stream);
            for (channel, mut rest) in signal.channels().zip(surrogate.chunks_mut(length)) {
                for start in blocks.iter().map(|number| number * block) {
                    let out;
                    (out, rest) = rest.split_at_mut(block.min(length - start));
                    copy_around(channel, (start + rotation) % length, out);
                }
            }
        })
    }

    fn preparation(&self) -> Preparation {
        Preparation::None
    }

    fn null_hypothesis(&self) -> NullHypothesis {
        NullHypothesis::other("free of dependence over more than one block")
    }
}
