//! Counts the pairs of delay vectors within each radius, in every dimension at once.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use sigmode_numerics::parallel;

use crate::embedding::{Embedded, spread_out};

/// The radii fall by half octaves from 2 standard deviations to 2⁻¹².
pub const RADII: usize = 27;
const LANES: usize = 64;
/// The pairs that are counted together. Counting ends at the first radius that holds none of them.
const BLOCK: usize = 16 * LANES;
const PAIRS_IN_A_TASK: usize = 1 << 21;

/// A radius in standard deviations, by its number from the largest.
pub fn radius(number: usize) -> f64 {
    (1.0 - number as f64 / 2.0).exp2()
}

/// The pairs nearer than each radius in the maximum norm, in each dimension from 1.
pub struct CorrelationSums {
    pub counts: Vec<[u64; RADII]>,
    /// The pairs that were compared, which are the same in every dimension.
    pub pairs: u64,
}

impl CorrelationSums {
    /// Past about `most_pairs`, only the pairs at some distances in time are compared.
    pub fn new(level: Level, embedded: &Embedded, dimensions: usize, most_pairs: usize) -> Self {
        let Embedded { series, delay, theiler } = embedded;
        let series: Vec<f32> = series.iter().map(|&value| value as f32).collect();
        let vectors = series.len() - (dimensions - 1) * delay;
        let choices = vectors - theiler - 1;
        let offsets: Vec<usize> = spread_out(choices, most_pairs / choices.div_ceil(2))
            .map(|k| k + theiler + 1)
            .collect();
        let tasks: Vec<_> = offsets.chunks(PAIRS_IN_A_TASK.div_ceil(vectors)).collect();
        let parts = parallel::map(tasks.len(), |task| {
            let mut counts = vec![[0; RADII]; dimensions];
            dispatch!(level, simd => count(simd, &series, *delay, tasks[task], &mut counts));
            counts
        });
        let total = |dimension: usize| {
            std::array::from_fn(|radius| parts.iter().map(|part| part[dimension][radius]).sum())
        };
        let pairs = offsets.iter().map(|offset| (vectors - offset) as u64).sum();
        Self { counts: (0..dimensions).map(total).collect(), pairs }
    }
}

/// How many of the radii exceed a distance. The exponent of its square counts half octaves.
#[inline(always)]
fn radii_above(distance: f32) -> u8 {
    let exponent = ((distance * distance).to_bits() >> 23) as i32 - 127;
    (2 - exponent).clamp(0, RADII as i32) as u8
}

/// Adds the pairs of vectors that lie each of `offsets` apart in time.
#[inline(always)]
fn count<S: Simd>(
    simd: S,
    series: &[f32],
    delay: usize,
    offsets: &[usize],
    counts: &mut [[u64; RADII]],
) {
    let span = (counts.len() - 1) * delay;
    let mut of_samples = vec![0; series.len()];
    for &offset in offsets {
        for ((radii, a), b) in of_samples.iter_mut().zip(series).zip(&series[offset..]) {
            *radii = radii_above(a - b);
        }
        let pairs = series.len() - span - offset;
        for start in (0..pairs).step_by(BLOCK) {
            let (mut of_vectors, size) = ([0; BLOCK], BLOCK.min(pairs - start));
            of_vectors[..size].fill(u8::MAX);
            let of_vectors = &mut of_vectors[..size.next_multiple_of(LANES)];
            for (lag, counts) in counts.iter_mut().enumerate() {
                // Two vectors are within the radii that all their coordinates are within.
                for (radii, &more) in of_vectors.iter_mut().zip(&of_samples[start + lag * delay..])
                {
                    *radii = more.min(*radii);
                }
                for (radius, count) in (0..).zip(counts) {
                    let mut within = 0;
                    for radii in of_vectors.chunks_exact(LANES) {
                        within += u8x64::from_slice(simd, radii)
                            .simd_gt(radius)
                            .to_bitmask()
                            .count_ones();
                    }
                    if within == 0 {
                        break;
                    }
                    *count += u64::from(within);
                }
            }
        }
    }
}

#[test]
fn every_vector_level_gives_the_counts_of_the_definition() {
    let mut stream = sigmode_core::Stream::new(0, "test", 0);
    // Multiples of 2⁻¹⁰, whose differences are exact in single precision.
    let series: Vec<f64> = (0..1200).map(|_| (stream.normal() * 1024.0).round() / 1024.0).collect();
    let mut expected = vec![[0; RADII]; 3];
    for (i, j) in (0..1196).flat_map(|i| (i + 6..1196).map(move |j| (i, j))) {
        let mut distance: f64 = 0.0;
        for (lag, counts) in expected.iter_mut().enumerate() {
            distance = distance.max((series[i + 2 * lag] - series[j + 2 * lag]).abs());
            (0..RADII).take_while(|&k| distance < radius(k)).for_each(|k| counts[k] += 1);
        }
    }
    let embedded = Embedded { series, delay: 2, theiler: 5 };
    for level in sigmode_numerics::simd::levels() {
        let sums = CorrelationSums::new(level, &embedded, 3, usize::MAX);
        assert_eq!((&sums.counts, sums.pairs), (&expected, 1190 * 1191 / 2));
    }
}
