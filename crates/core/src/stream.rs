//! Reproducible random numbers.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

/// The random numbers of one item of a job: ChaCha stream `item` of a seed.
///
/// Surrogate, trial or split `k` draws from stream `k` alone. So a result does not depend on the
/// number of threads, and any range of items can be computed on its own.
///
/// ```
/// use sigmode_core::Stream;
///
/// let draw = |item| Stream::new(7, "dice", item).below(1_000_000);
/// assert_eq!(draw(3), draw(3));
/// assert_ne!(draw(3), draw(4));
/// ```
#[derive(Debug, Clone)]
pub struct Stream(ChaCha8Rng);

impl Stream {
    /// Stream `item` of `seed`. Different `purpose`s are independent, so that a signal and its
    /// surrogates can share a seed without sharing their random numbers.
    pub fn new(seed: u64, purpose: &str, item: u64) -> Self {
        let mut key = [0; 32];
        let (seed_part, purpose_part) = key.split_at_mut(8);
        seed_part.copy_from_slice(&seed.to_le_bytes());
        for (index, byte) in purpose.bytes().enumerate() {
            let slot = &mut purpose_part[index % 24];
            *slot = slot.rotate_left(1) ^ byte;
        }
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(item);
        Self(generator)
    }

    /// 64 random bits, for instance to seed an inner job or a generator of your own.
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform draw from [0, 1).
    pub fn uniform(&mut self) -> f64 {
        self.0.random()
    }

    /// A draw from the standard normal distribution.
    #[inline]
    pub fn normal(&mut self) -> f64 {
        self.0.sample(StandardNormal)
    }

    /// A uniform draw from `0..bound`, or 0 where that range is empty.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound.max(1))
    }

    /// Puts the items in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }
}

#[test]
fn value_stability() {
    let mut stream = Stream::new(7, "test", 3);
    let mut items = [0, 1, 2, 3, 4];
    stream.shuffle(&mut items);
    let drawn = (items, stream.next_u64(), stream.below(1000), stream.uniform(), stream.normal());
    assert_eq!(
        drawn,
        ([1, 4, 2, 0, 3], 9506791632333000037, 571, 0.6660625638184285, 1.1318048343761709)
    );
}
