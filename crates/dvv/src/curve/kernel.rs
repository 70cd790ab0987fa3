//! The pass over all (reference, vector) pairs. No distance is sorted or stored.
//!
//! Each vector lane holds one reference of a tile, with its own histogram. So consecutive stores
//! never wait on each other, and a target is loaded once for the whole tile.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, f64x4, f64x8};

use super::SMALLEST_SET;
use super::binning::Binning;
use super::cloud::{Cloud, Moments};
use super::references::Reference;
use super::tile::{LeftOut, PADDING, TILE, Tile};

/// The vectors that are measured, then binned, then counted. In one mixed loop, the long chain from
/// sample to bin would leave the CPU waiting.
const RUN: usize = 128;

/// The pairs of a cloud that lie outside the Theiler window.
pub struct Pairs<'a> {
    pub level: Level,
    pub cloud: &'a Cloud,
    pub theiler: usize,
}

impl Pairs<'_> {
    /// For each radius, the weight of the references' sets that count and their weighted variance.
    pub fn target_variances(&self, references: &[Reference], binning: &Binning) -> Vec<[f64; 2]> {
        dispatch!(self.level, simd => self.target_variances_in(simd, references, binning))
    }

    fn lanes(&self, references: &[Reference]) -> ([usize; TILE], LeftOut) {
        let lanes = from_fn(|lane| references[lane.min(references.len() - 1)].index);
        let vectors = self.cloud.len();
        let window = |reference: usize| {
            reference.saturating_sub(self.theiler)..=(reference + self.theiler).min(vectors - 1)
        };
        (lanes, LeftOut { lanes: lanes.map(window), vectors })
    }

    #[inline(always)]
    fn target_variances_in<S: Simd>(
        &self,
        simd: S,
        references: &[Reference],
        binning: &Binning,
    ) -> Vec<[f64; 2]> {
        let (cloud, radii) = (self.cloud, binning.radii.count);
        let mut totals = vec![[f64x8::splat(simd, 0.0); 2]; radii];
        // The last bin takes what lies beyond every radius.
        let empty = [Moments::default(); TILE];
        let mut histograms = vec![vec![empty; radii + 1]; cloud.targets.len()];
        let (mut squared, mut bins) = ([f32x8::splat(simd, 0.0); RUN], [[0; TILE]; RUN]);
        for references in references.chunks(TILE) {
            let (lanes, left_out) = self.lanes(references);
            let rough = Tile::new(simd, &binning.samples, &cloud.starts, lanes, left_out.clone());
            let exact =
                Tile::<f64x8<S>, _>::new(simd, &cloud.samples, &cloud.starts, lanes, left_out);
            let safe_reach = binning.safe_reach::<S>(rough.squared_lengths());
            for start in (0..cloud.len()).step_by(RUN) {
                let run = start..cloud.len().min(start + RUN);
                for (first, block) in
                    run.clone().step_by(PADDING).zip(squared.as_chunks_mut::<PADDING>().0)
                {
                    *block = rough.squared_distances(first, f32::MAX);
                }
                for (vector, (&squared, bins)) in run.clone().zip(squared.iter().zip(&mut bins)) {
                    if !binning.place(squared, safe_reach, bins) {
                        let [squared] = exact.squared_distances(vector, f64::MAX);
                        *bins = binning.exactly(squared.to_array());
                    }
                }
                for (histogram, targets) in histograms.iter_mut().zip(&cloud.targets) {
                    count(simd, histogram, &bins, &targets[run.clone()]);
                }
            }
            for (pair, histogram) in histograms.iter_mut().enumerate() {
                add_variances(simd, &mut totals, histogram, references, pair == 0);
                histogram.fill(empty);
            }
        }
        totals.iter().map(|total| total.map(|lanes| lanes.iter().sum())).collect()
    }
}

/// Adds each target to one bin of each reference's histogram.
#[inline(always)]
fn count<S: Simd>(
    simd: S,
    histogram: &mut [[Moments; TILE]],
    bins: &[[u32; TILE]],
    targets: &[Moments],
) {
    for (&bins, target) in bins.iter().zip(targets) {
        let target = f64x4::load_array_ref(simd, &target.0);
        for (lane, bin) in bins.into_iter().enumerate() {
            let cell = &mut histogram[bin as usize][lane].0;
            (f64x4::load_array_ref(simd, cell) + target).store_array(cell);
        }
    }
}

/// Turns the running sums of the references' histograms into the variances of their sets.
#[inline(always)]
fn add_variances<S: Simd>(
    simd: S,
    totals: &mut [[f64x8<S>; 2]],
    histogram: &[[Moments; TILE]],
    references: &[Reference],
    count_sets: bool,
) {
    let zero = f64x8::splat(simd, 0.0);
    let weights = f64x8::from_fn(simd, |lane| references.get(lane).map_or(0.0, |it| it.weight));
    let [mut size, mut squares, mut a, mut b] = [zero; 4];
    for ([sets, variance], bin) in totals.iter_mut().zip(histogram) {
        size += f64x8::from_fn(simd, |lane| bin[lane].0[0]);
        squares += f64x8::from_fn(simd, |lane| bin[lane].0[1]);
        a += f64x8::from_fn(simd, |lane| bin[lane].0[2]);
        b += f64x8::from_fn(simd, |lane| bin[lane].0[3]);
        let counts = size.simd_ge(SMALLEST_SET as f64);
        let spread = size * squares - (a * a + b * b);
        // Equal targets leave only the rounding of their sums, which may be negative.
        let varies = spread.simd_gt(size * size * squares * f64::EPSILON);
        *variance += (counts & varies).select(weights * spread / (size * (size - 1.0)), zero);
        *sets += counts.select(weights * f64::from(count_sets), zero);
    }
}
