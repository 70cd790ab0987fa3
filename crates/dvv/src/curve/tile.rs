//! Several reference vectors at once, one in each vector lane.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;

/// The references that are handled together.
pub const TILE: usize = 8;
/// The most vectors that are measured in one call, by which samples must be padded.
pub const PADDING: usize = 8;

/// The vectors that each reference is not paired with. Spare lanes repeat the last reference.
#[derive(Clone)]
pub struct LeftOut {
    pub lanes: [RangeInclusive<usize>; TILE],
    /// The number of vectors, beyond which there is only padding.
    pub vectors: usize,
}

/// References in lanes of type `V`, which is double or single precision.
pub struct Tile<'a, V, E> {
    /// Each coordinate of the references, with the same coordinate of every vector.
    coordinates: Vec<(V, &'a [E])>,
    left_out: LeftOut,
    zero: V,
}

impl<'a, V, E: Copy> Tile<'a, V, E> {
    #[inline(always)]
    pub fn new<S: Simd>(
        simd: S,
        samples: &'a [E],
        starts: &[usize],
        references: [usize; TILE],
        left_out: LeftOut,
    ) -> Self
    where
        V: SimdFloat<S, Element = E>,
        E: Default,
    {
        let mut coordinates = Vec::with_capacity(starts.len());
        for &start in starts {
            let column = &samples[start..];
            coordinates.push((V::from_fn(simd, |lane| column[references[lane]]), column));
        }
        Self { coordinates, left_out, zero: V::splat(simd, E::default()) }
    }

    /// The squared length of each reference.
    #[inline(always)]
    pub fn squared_lengths<S: Simd>(&self) -> V
    where
        V: SimdFloat<S, Element = E>,
    {
        let mut sum = self.zero;
        for &(coordinate, _) in &self.coordinates {
            sum += coordinate * coordinate;
        }
        sum
    }

    /// The squared distances to `N` vectors from `first` on, with `filler` for pairs left out.
    #[inline(always)]
    pub fn squared_distances<S: Simd, const N: usize>(&self, first: usize, filler: E) -> [V; N]
    where
        V: SimdFloat<S, Element = E>,
    {
        let mut squared = [self.zero; N];
        for &(coordinate, column) in &self.coordinates {
            for (squared, &other) in squared.iter_mut().zip(&column[first..first + N]) {
                let gap = coordinate - other;
                *squared = gap.mul_add(gap, *squared);
            }
        }
        let LeftOut { lanes, vectors } = &self.left_out;
        if (first + N > *lanes[0].start() && first <= *lanes[TILE - 1].end())
            || first + N > *vectors
        {
            // A copy, so that the sums above can stay in registers.
            let mut patched = squared;
            self.fill_left_out(first, &mut patched, filler);
            return patched;
        }
        squared
    }

    #[cold]
    #[inline(never)]
    fn fill_left_out<S: Simd>(&self, first: usize, squared: &mut [V], filler: E)
    where
        V: SimdFloat<S, Element = E>,
    {
        for (vector, squared) in (first..).zip(squared) {
            for (lane, left_out) in self.left_out.lanes.iter().enumerate() {
                if left_out.contains(&vector) || vector >= self.left_out.vectors {
                    squared[lane] = filler;
                }
            }
        }
    }
}
