//! Which samples lie within a radius of which, as ranges of ranks.
//!
//! The values are compared once, here. Counting pairs then takes one comparison of small integers
//! a pair, which fills twice the vector lanes and cannot round differently from place to place.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use sigmode_core::{Result, check};

/// The samples that [`are_near`] compares at once.
pub const LANES: usize = 16;

/// Checks a series whose ranks must fit in 32 bits.
pub fn check_series(series: &[f64], needed: usize, purpose: impl std::fmt::Display) -> Result<()> {
    check::in_range("the length", series.len(), 0..=u32::MAX as usize / 2)?;
    sigmode_core::Signal::from(series).check(needed, purpose)
}

/// Sample j is near sample i if its rank is from `lowest[i]` to `lowest[i] + width[i]`.
pub struct Nearness {
    /// The samples from the least to the greatest.
    pub order: Vec<u32>,
    pub rank: Vec<u32>,
    pub lowest: Vec<u32>,
    pub width: Vec<u32>,
}

impl Nearness {
    /// Near means at most `radius` apart, give or take the rounding of the values themselves. A
    /// distance of exactly the radius therefore counts in any units.
    pub fn new(series: &[f64], radius: f64) -> Self {
        let length = series.len();
        let mut sorted: Vec<(i64, u32)> = series.iter().map(|&x| sort_key(x)).zip(0..).collect();
        sorted.sort_unstable_by_key(|&(key, _)| key);
        let order: Vec<u32> = sorted.into_iter().map(|(_, index)| index).collect();
        let values: Vec<f64> = order.iter().map(|&index| series[index as usize]).collect();
        let limit = |value: f64| value + radius + 4.0 * f64::EPSILON * value.abs().max(radius);
        let [mut rank, mut lowest, mut width] = [(); 3].map(|()| vec![0; length]);
        let (mut low, mut high) = (0, 0);
        for (place, (&value, &index)) in values.iter().zip(&order).enumerate() {
            low += values[low..].iter().take_while(|&&below| limit(below) < value).count();
            high += values[high..].iter().take_while(|&&above| above <= limit(value)).count();
            let index = index as usize;
            (rank[index], lowest[index]) = (place as u32, low as u32);
            width[index] = (high - 1 - low) as u32;
        }
        Self { order, rank, lowest, width }
    }
}

/// An integer that sorts as the value does, and faster.
fn sort_key(value: f64) -> i64 {
    let bits = value.to_bits() as i64;
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

/// A bit for each lane whose rank lies in its range. A rank below the range wraps to a huge number.
#[inline(always)]
pub fn are_near<S: Simd>(ranks: u32x16<S>, lowest: u32x16<S>, width: u32x16<S>) -> u64 {
    (ranks - lowest).simd_le(width).to_bitmask()
}
