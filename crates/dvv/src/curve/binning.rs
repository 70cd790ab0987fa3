//! From a distance to the smallest radius that holds it.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

use super::cloud::Cloud;
use super::tile::TILE;

/// Evenly spaced radii.
#[derive(Clone, Copy)]
pub struct Radii {
    pub first: f64,
    pub step: f64,
    pub count: usize,
}

/// Finds bins in single precision, which is twice as wide and has a faster square root. The few
/// distances that lie too near an edge to be sure of are measured again in double precision.
pub struct Binning {
    pub radii: Radii,
    /// The cloud's samples in steps. A bin is the whole number nearest to their distance + `offset`.
    pub samples: Vec<f32>,
    offset: f32,
    /// A bound on the rounding in computing that, for a reference at the origin.
    error: f32,
}

impl Binning {
    pub fn new(cloud: &Cloud, radii: Radii) -> Self {
        let offset = (0.5 - radii.first / radii.step) as f32;
        let roundings = cloud.starts.len() as f32 / 2.0 + 3.0;
        let error = f32::EPSILON * roundings * (radii.count as f32 + offset.abs());
        let samples = cloud.samples.iter().map(|sample| (sample / radii.step) as f32).collect();
        Self { radii, samples, offset, error }
    }

    /// How far from a whole number a position may safely be, for references of these lengths.
    #[inline(always)]
    pub fn safe_reach<S: Simd>(&self, squared_lengths: f32x8<S>) -> f32x8<S> {
        squared_lengths.sqrt() * (-2.0 * f32::EPSILON) + (0.5 - self.error)
    }

    /// Writes the index of the smallest radius that holds each distance, or `count` if none does.
    /// Returns whether it is sure of all.
    #[inline(always)]
    pub fn place<S: Simd>(
        &self,
        squared: f32x8<S>,
        safe_reach: f32x8<S>,
        bins: &mut [u32; TILE],
    ) -> bool {
        // Adding this rounds to a whole number and leaves it in the lowest bits.
        const ROUNDER: f32 = (1 << 23) as f32;
        let position = (squared.sqrt() + self.offset).max(0.0).min(self.radii.count as f32);
        let rounded = position + ROUNDER;
        (rounded.bitcast::<u32x8<S>>() - ROUNDER.to_bits()).store_array(bins);
        (position - (rounded - ROUNDER)).abs().simd_lt(safe_reach).all_true()
    }

    /// The bins of squared distances in the cloud's own units.
    #[cold]
    pub fn exactly(&self, squared: [f64; TILE]) -> [u32; TILE] {
        let Radii { first, step, count } = self.radii;
        squared.map(|squared| (((squared.sqrt() - first) / step).ceil() as u32).min(count as u32))
    }
}
