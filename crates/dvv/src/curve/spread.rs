//! The mean and standard deviation of the distances between vectors, which set the curve's radii.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};
use sigmode_numerics::parallel;

use super::cloud::Cloud;
use super::references::Reference;

/// The pairs that are measured together: four vectors of eight lanes.
const BLOCK: usize = 32;

/// The mean and standard deviation over the pairs of `sample` that are more than `theiler` apart.
/// Each pair counts as often as the pairs that it stands for.
pub fn of_distances(
    level: Level,
    cloud: &Cloud,
    sample: &[Reference],
    theiler: usize,
) -> (f64, f64) {
    let padded = |value: &dyn Fn(&Reference) -> f64| -> Vec<f64> {
        sample.iter().map(value).chain([0.0; BLOCK]).collect()
    };
    let column = |&start: &usize| padded(&|reference| cloud.samples[start + reference.index]);
    let table = Table {
        sample,
        theiler,
        columns: cloud.starts.iter().map(column).collect(),
        weights: padded(&|reference| reference.weight),
    };
    // The split depends on the input alone, so that sums add up alike on any number of threads.
    let rows = (sample.len() / 256).max(128);
    let sums = parallel::map(
        sample.len().div_ceil(rows),
        |part| dispatch!(level, simd => table.sums(simd, part * rows..sample.len().min((part + 1) * rows))),
    );
    // Each pair was visited from its earlier end only.
    let total = |field: usize| 2.0 * sums.iter().map(|sums| sums[field]).sum::<f64>();
    let (count, mean) = (total(0), total(1) / total(0));
    (mean, ((total(2) - count * mean * mean) / (count - 1.0)).sqrt())
}

/// The sampled vectors by coordinate, padded to a whole block with vectors of no weight.
struct Table<'a> {
    sample: &'a [Reference],
    theiler: usize,
    columns: Vec<Vec<f64>>,
    weights: Vec<f64>,
}

impl Table<'_> {
    /// The weighted count, sum and sum of squares of the distances from `rows` to later vectors.
    #[inline(always)]
    fn sums<S: Simd>(&self, simd: S, rows: std::ops::Range<usize>) -> [f64; 3] {
        let zero = f64x8::splat(simd, 0.0);
        let mut totals = [zero; 3];
        for row in rows {
            let Reference { index, weight } = self.sample[row];
            let later = self.sample.partition_point(|other| other.index <= index + self.theiler);
            let [mut count, mut sum, mut squares] = [zero; 3];
            for first in (later..self.sample.len()).step_by(BLOCK) {
                let mut squared = [zero; BLOCK / 8];
                for column in &self.columns {
                    let others = column[first..first + BLOCK].as_chunks().0;
                    for (squared, others) in squared.iter_mut().zip(others) {
                        let gap = f64x8::load_array_ref(simd, others) - column[row];
                        *squared = gap.mul_add(gap, *squared);
                    }
                }
                let weights = self.weights[first..first + BLOCK].as_chunks().0;
                for (squared, weights) in squared.into_iter().zip(weights) {
                    let weights = f64x8::load_array_ref(simd, weights);
                    count += weights;
                    sum = weights.mul_add(squared.sqrt(), sum);
                    squares = weights.mul_add(squared, squares);
                }
            }
            for (total, part) in totals.iter_mut().zip([count, sum, squares]) {
                *total += part * weight;
            }
        }
        totals.map(|lanes| lanes.iter().sum())
    }
}
