//! The nearest row in the first coordinate, the first two, and so on, in one pass.

use fearless_simd::{Level, dispatch, prelude::*};
use sigmode_core::{Metric, Points};

use super::arithmetic::{largest, scale_for};
use crate::parallel;

/// References to a block: two of the widest vectors.
const BLOCK: usize = 16;
/// Queries to a job.
const BATCH: usize = 64;

/// The references, scaled and stored coordinate by coordinate.
struct Columns {
    /// Blocks to a coordinate.
    blocks: usize,
    values: Vec<[f64; BLOCK]>,
    /// For the cosine: −1 over each reference's length up to each coordinate.
    weights: Vec<[f64; BLOCK]>,
    /// 0 for each reference, and infinity for the padding after the last.
    padding: Vec<[f64; BLOCK]>,
    scale: f64,
}

impl Columns {
    fn new(references: &Points, metric: Metric) -> Self {
        let (blocks, width) = (references.rows().div_ceil(BLOCK), references.columns());
        let scale = scale_for(largest(references.values()));
        let mut values = vec![[0.0; BLOCK]; blocks * width];
        let mut padding = vec![[f64::INFINITY; BLOCK]; blocks];
        for row in 0..references.rows() {
            padding[row / BLOCK][row % BLOCK] = 0.0;
            for (column, value) in references.row(row).iter().enumerate() {
                values[column * blocks + row / BLOCK][row % BLOCK] = value * scale;
            }
        }
        let mut weights = Vec::new();
        if metric == Metric::Cosine {
            let mut squares = vec![[0.0; BLOCK]; blocks];
            weights.extend(values.iter().enumerate().map(|(index, block)| {
                let squares = &mut squares[index % blocks];
                std::array::from_fn(|lane| {
                    squares[lane] += block[lane] * block[lane];
                    if squares[lane] > 0.0 { -1.0 / f64::sqrt(squares[lane]) } else { 0.0 }
                })
            }));
        }
        Self { blocks, values, weights, padding, scale }
    }

    /// Adds one coordinate at a time to the query's running sums, and notes the lowest score.
    #[inline(always)]
    fn scan<S: Simd, const COSINE: bool>(&self, simd: S, query: &[f64], nearest: &mut Vec<usize>) {
        let lanes = S::f64s::LEN;
        let mut sums = if COSINE { vec![[0.0; BLOCK]; self.blocks] } else { self.padding.clone() };
        let mut cosines = if COSINE { sums.clone() } else { Vec::new() };
        for (column, &value) in query.iter().enumerate() {
            let value = S::f64s::splat(simd, value * self.scale);
            let part = column * self.blocks..(column + 1) * self.blocks;
            let mut lowest = [S::f64s::splat(simd, f64::INFINITY); 2];
            for (block, (sums, values)) in
                sums.iter_mut().zip(&self.values[part.clone()]).enumerate()
            {
                for vector in 0..BLOCK / lanes {
                    let at = vector * lanes..(vector + 1) * lanes;
                    let sum = S::f64s::from_slice(simd, &sums[at.clone()]);
                    let reference = S::f64s::from_slice(simd, &values[at.clone()]);
                    let step = reference - value;
                    let mut score =
                        if COSINE { reference * value + sum } else { step * step + sum };
                    score.store_slice(&mut sums[at.clone()]);
                    if COSINE {
                        let weights = &self.weights[part.start + block][at.clone()];
                        let padding = S::f64s::from_slice(simd, &self.padding[block][at.clone()]);
                        score = score * S::f64s::from_slice(simd, weights) + padding;
                        score.store_slice(&mut cosines[block][at]);
                    }
                    lowest[vector % 2] = lowest[vector % 2].min(score);
                }
            }
            let scores = if COSINE { &cosines } else { &sums };
            nearest.push(first_equal(simd, scores, lowest[0].min(lowest[1]).reduce_min()));
        }
    }
}

#[inline(always)]
fn first_equal<S: Simd>(simd: S, scores: &[[f64; BLOCK]], wanted: f64) -> usize {
    for (index, block) in scores.iter().enumerate() {
        let mut bits = 0;
        for (vector, values) in block.chunks_exact(S::f64s::LEN).enumerate() {
            let equal = S::f64s::from_slice(simd, values).simd_eq(wanted);
            bits |= equal.to_bitmask() << (vector * S::f64s::LEN);
        }
        if bits != 0 {
            return index * BLOCK + bits.trailing_zeros() as usize;
        }
    }
    0
}

/// For each query in turn, its nearest reference in the first 1, 2, … coordinates. Both matrices
/// are finite and equally wide, and there is a reference. A tie goes to the earlier row.
pub fn nearest_by_dim(
    references: &Points,
    queries: &Points,
    metric: Metric,
    level: Level,
) -> Vec<usize> {
    let columns = Columns::new(references, metric);
    let batches = parallel::map(queries.rows().div_ceil(BATCH), |batch| {
        let mut nearest = Vec::with_capacity(BATCH * queries.columns());
        for query in (batch * BATCH..queries.rows()).take(BATCH).map(|row| queries.row(row)) {
            match metric {
                Metric::Euclidean => {
                    dispatch!(level, simd => columns.scan::<_, false>(simd, query, &mut nearest));
                }
                Metric::Cosine => {
                    dispatch!(level, simd => columns.scan::<_, true>(simd, query, &mut nearest));
                }
                other => unreachable!("there is no search by {other:?}"),
            }
        }
        nearest
    });
    batches.concat()
}

#[cfg(test)]
mod tests {
    use sigmode_core::Stream;

    use super::*;
    use crate::rows::{dot, squared_distance};
    use crate::simd::levels;

    #[test]
    fn every_level_finds_the_literal_nearest() {
        let mut stream = Stream::new(2, "rows", 0);
        let references = Points::from_fn(37, 6, |_, _| stream.normal());
        let queries = Points::from_fn(70, 6, |_, _| stream.normal());
        for (metric, level) in
            levels().into_iter().flat_map(|l| [(Metric::Euclidean, l), (Metric::Cosine, l)])
        {
            let found = nearest_by_dim(&references, &queries, metric, level);
            assert_eq!(found.len(), 70 * 6);
            for (index, &found) in found.iter().enumerate() {
                let query = &queries.row(index / 6)[..=index % 6];
                let score = |row: usize| {
                    let reference = &references.row(row)[..query.len()];
                    match metric {
                        Metric::Euclidean => squared_distance(query, reference, 1.0),
                        _ => -dot(query, reference) / dot(reference, reference).sqrt(),
                    }
                };
                let least = (0..37).map(score).fold(f64::INFINITY, f64::min);
                assert!(score(found) <= least + 1e-14, "{metric:?} at {level:?}");
            }
        }
    }
}
