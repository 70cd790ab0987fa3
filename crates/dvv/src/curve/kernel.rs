//! The passes over all (reference, vector) pairs. No distance is sorted or stored.
//!
//! Each vector lane holds one reference of a tile, with its own histogram. So consecutive stores
//! never wait on each other, and a target is loaded once for the whole tile.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x4, f64x8, u64x8};

use super::SMALLEST_SET;
use super::cloud::{Cloud, Moments};

/// The references that are handled together.
pub const TILE: usize = 8;
/// The vectors that are handled together.
pub const BLOCK: usize = 4;

/// Evenly spaced radii.
#[derive(Clone, Copy)]
pub struct Radii {
    pub first: f64,
    pub step: f64,
    pub count: usize,
}

/// The pairs of a cloud that lie outside the Theiler window.
pub struct Pairs<'a> {
    pub level: Level,
    pub cloud: &'a Cloud,
    pub theiler: usize,
}

impl Pairs<'_> {
    /// The count, sum and sum of squares of the references' distances. If `symmetric`, every vector
    /// is a reference in some call, so a pair is visited from its earlier end only and counts twice.
    pub fn distance_sums(&self, references: &[usize], symmetric: bool) -> [f64; 3] {
        dispatch!(self.level, simd => self.distance_sums_in(simd, references, symmetric))
    }

    /// For each radius, the number of the references' sets that count and their summed variance.
    pub fn target_variances(&self, references: &[usize], radii: Radii) -> Vec<[f64; 2]> {
        dispatch!(self.level, simd => self.target_variances_in(simd, references, radii))
    }

    #[inline(always)]
    fn distance_sums_in<S: Simd>(
        &self,
        simd: S,
        references: &[usize],
        symmetric: bool,
    ) -> [f64; 3] {
        let (mut totals, zero) = ([0.0; 3], f64x8::splat(simd, 0.0));
        let weight = if symmetric { 2.0 } else { 1.0 };
        for references in references.chunks(TILE) {
            let tile = Tile::new(simd, self, references, symmetric);
            let (mut sum, mut squares) = (zero, zero);
            let from = if symmetric { references[0] } else { 0 };
            for block in (from..self.cloud.len()).step_by(BLOCK) {
                let [a, b, c, d] = tile.squared_distances(block, zero);
                sum += (a.sqrt() + b.sqrt()) + (c.sqrt() + d.sqrt());
                squares += (a + b) + (c + d);
            }
            for lane in 0..references.len() {
                let left_out = tile.left_out_to[lane] - tile.left_out_from[lane] + 1.0;
                totals[0] += weight * (self.cloud.len() as f64 - left_out);
                totals[1] += weight * sum[lane];
                totals[2] += weight * squares[lane];
            }
        }
        totals
    }

    #[inline(always)]
    fn target_variances_in<S: Simd>(
        &self,
        simd: S,
        references: &[usize],
        radii: Radii,
    ) -> Vec<[f64; 2]> {
        let mut totals = vec![[f64x8::splat(simd, 0.0); 2]; radii.count];
        // The last bin takes what lies beyond every radius.
        let empty = [Moments::default(); TILE];
        let mut histograms = vec![vec![empty; radii.count + 1]; self.cloud.targets.len()];
        let beyond = f64x8::splat(simd, f64::MAX);
        for references in references.chunks(TILE) {
            let tile = Tile::new(simd, self, references, false);
            // A block's square roots are under way while the block before it is being counted.
            let mut bins = [[[0; TILE]; BLOCK]; 2];
            let blocks = self.cloud.len().div_ceil(BLOCK);
            for block in 0..=blocks {
                if block < blocks {
                    let squared = tile.squared_distances(block * BLOCK, beyond);
                    for (bins, squared) in bins[block % 2].iter_mut().zip(squared) {
                        radii.first_holding(squared.sqrt()).store_array(bins);
                    }
                }
                let Some(earlier) = block.checked_sub(1) else { continue };
                for (histogram, targets) in histograms.iter_mut().zip(&self.cloud.targets) {
                    count(
                        simd,
                        histogram,
                        &bins[earlier % 2],
                        &targets[earlier * BLOCK..][..BLOCK],
                    );
                }
            }
            for (pair, histogram) in histograms.iter_mut().enumerate() {
                add_variances(simd, &mut totals, histogram, references.len(), pair == 0);
                histogram.fill(empty);
            }
        }
        totals.iter().map(|total| total.map(|lanes| lanes.iter().sum())).collect()
    }
}

impl Radii {
    /// The index of the smallest radius that holds each distance, or `count` if none does.
    #[inline(always)]
    fn first_holding<S: Simd>(self, distance: f64x8<S>) -> u64x8<S> {
        // Adding this rounds to a whole number and leaves it in the lowest bits.
        const ROUNDER: f64 = (1u64 << 52) as f64;
        let position = distance.mul_add(1.0 / self.step, 0.5 - self.first / self.step);
        let rounded = position.max(0.0).min(self.count as f64) + ROUNDER;
        rounded.bitcast::<u64x8<S>>() - ROUNDER.to_bits()
    }
}

/// Adds each target to one bin of each reference's histogram.
#[inline(always)]
fn count<S: Simd>(
    simd: S,
    histogram: &mut [[Moments; TILE]],
    bins: &[[u64; TILE]; BLOCK],
    targets: &[Moments],
) {
    for (bins, target) in bins.iter().zip(targets) {
        let target = f64x4::load_array_ref(simd, &target.0);
        for (lane, &bin) in bins.iter().enumerate() {
            let cell = &mut histogram[bin as usize][lane].0;
            (f64x4::load_array_ref(simd, cell) + target).store_array(cell);
        }
    }
}

/// Turns the running sums of the first `lanes` histograms into the variances of their sets.
#[inline(always)]
fn add_variances<S: Simd>(
    simd: S,
    totals: &mut [[f64x8<S>; 2]],
    histogram: &[[Moments; TILE]],
    lanes: usize,
    count_sets: bool,
) {
    let zero = f64x8::splat(simd, 0.0);
    let in_use = f64x8::from_fn(simd, |lane| lane as f64).simd_lt(lanes as f64);
    let [mut size, mut squares, mut a, mut b] = [zero; 4];
    for ([sets, variance], bin) in totals.iter_mut().zip(histogram) {
        size += f64x8::from_fn(simd, |lane| bin[lane].0[0]);
        squares += f64x8::from_fn(simd, |lane| bin[lane].0[1]);
        a += f64x8::from_fn(simd, |lane| bin[lane].0[2]);
        b += f64x8::from_fn(simd, |lane| bin[lane].0[3]);
        let counts = in_use & size.simd_ge(SMALLEST_SET as f64);
        let spread = size * squares - (a * a + b * b);
        // Equal targets leave only the rounding of their sums, which may be negative.
        let varies = spread.simd_gt(size * size * squares * f64::EPSILON);
        *variance += (counts & varies).select(spread / (size * (size - 1.0)), zero);
        *sets += counts.select(zero + f64::from(count_sets), zero);
    }
}

/// Up to [`TILE`] references, one in each lane. Spare lanes repeat the last.
struct Tile<'a, S: Simd> {
    simd: S,
    cloud: &'a Cloud,
    coordinates: Vec<f64x8<S>>,
    /// The first and last vector that each reference is not paired with.
    left_out_from: f64x8<S>,
    left_out_to: f64x8<S>,
    /// The same for all lanes together.
    left_out: (usize, usize),
}

impl<'a, S: Simd> Tile<'a, S> {
    #[inline(always)]
    fn new(simd: S, pairs: &Pairs<'a>, references: &[usize], later_only: bool) -> Self {
        let cloud = pairs.cloud;
        let reference = |lane: usize| references[lane.min(references.len() - 1)];
        let from =
            |lane| if later_only { 0 } else { reference(lane).saturating_sub(pairs.theiler) };
        let to = |lane| (reference(lane) + pairs.theiler).min(cloud.len() - 1);
        let coordinate =
            |start| f64x8::from_fn(simd, |lane| cloud.samples[start + reference(lane)]);
        Self {
            simd,
            cloud,
            coordinates: cloud.starts.iter().map(coordinate).collect(),
            left_out_from: f64x8::from_fn(simd, |lane| from(lane) as f64),
            left_out_to: f64x8::from_fn(simd, |lane| to(lane) as f64),
            left_out: (from(0), to(TILE - 1)),
        }
    }

    /// The squared distances to [`BLOCK`] vectors from `first` on, with `filler` for pairs left out.
    #[inline(always)]
    fn squared_distances(&self, first: usize, filler: f64x8<S>) -> [f64x8<S>; BLOCK] {
        let mut squared = [f64x8::splat(self.simd, 0.0); BLOCK];
        for (&coordinate, start) in self.coordinates.iter().zip(&self.cloud.starts) {
            let others = &self.cloud.samples[start + first..][..BLOCK];
            for (squared, &other) in squared.iter_mut().zip(others) {
                let gap = coordinate - other;
                *squared = gap.mul_add(gap, *squared);
            }
        }
        let end = first + BLOCK;
        if (end > self.left_out.0 && first <= self.left_out.1) || end > self.cloud.len() {
            for (offset, squared) in squared.iter_mut().enumerate() {
                let vector = f64x8::splat(self.simd, (first + offset) as f64);
                let near = vector.simd_ge(self.left_out_from) & vector.simd_le(self.left_out_to);
                let padding = vector.simd_ge(self.cloud.len() as f64);
                *squared = (near | padding).select(filler, *squared);
            }
        }
        squared
    }
}
