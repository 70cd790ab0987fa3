//! Products of centred samples with a few vectors.
//!
//! A general product first copies its operands into a layout of its own, which with few vectors
//! costs more than the arithmetic. These kernels centre each value on its way from memory instead.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f64x4, prelude::*};

use super::centred::Centred;
use super::dense::{View, ViewMut};

/// The most vectors for which these kernels beat the general product.
const MOST_VECTORS: usize = 20;
/// The vectors and the lines that are taken together. Their twelve pairs fill the registers of AVX2.
pub const GROUP: usize = 4;
const TILE: usize = 3;
/// The places of a line that are taken at a time: few enough for the vectors to stay in the cache,
/// and enough for the memory to stream.
pub const STRETCH: usize = 2560;

/// Four places of each vector of a group.
type Step<S> = [f64x4<S>; GROUP];

/// X · `matrix` or Xᵀ · `matrix`, by the lines that the samples lie in: their rows or their columns.
pub struct Thin<'a> {
    samples: Centred<'a>,
    matrix: View<'a>,
    transposed: bool,
    level: Level,
}

impl<'a> Thin<'a> {
    /// Whether the kernels suit these factors and this many vectors.
    pub fn suits(factors: &[f64], vectors: usize) -> bool {
        // The factors go on the vectors instead of the samples, which extreme ones do not allow.
        let moderate = |&factor: &f64| factor == 0.0 || (1e-50..1e50).contains(&factor);
        vectors <= MOST_VECTORS && factors.iter().all(moderate)
    }

    /// The product, if the samples lie in lines.
    pub fn new(samples: Centred<'a>, matrix: View<'a>, transposed: bool) -> Option<Self> {
        samples.samples.row_slice(0).or(samples.samples.column_slice(0))?;
        Some(Self { samples, matrix, transposed, level: sigmode_numerics::simd::best() })
    }

    /// Adds the rows of the product from `first` on to `out`.
    pub fn add_to(&self, first: usize, out: ViewMut) {
        let by_rows = self.samples.samples.row_slice(0).is_some();
        dispatch!(self.level, simd => match (by_rows, self.transposed) {
            (true, false) => self.add_along::<_, true>(simd, first, out),
            (true, true) => self.add_across::<_, true>(simd, first, out),
            (false, false) => self.add_across::<_, false>(simd, first, out),
            (false, true) => self.add_along::<_, false>(simd, first, out),
        });
    }

    /// An entry of the matrix, with its feature's factor if it has one, or 0 beyond the matrix.
    #[inline(always)]
    fn weight(&self, row: usize, vector: usize) -> f64 {
        if row >= self.matrix.nrows() || vector >= self.matrix.ncols() {
            return 0.0;
        }
        self.matrix[(row, vector)] * if self.transposed { 1.0 } else { self.samples.factors[row] }
    }

    /// Adds `sum(row, vector)` to the rows of the product from `first` on.
    #[inline(always)]
    fn add_sums(&self, first: usize, out: ViewMut, sum: impl Fn(usize, usize) -> f64) {
        for (vector, column) in out.col_iter_mut().enumerate() {
            for (row, total) in column.iter_mut().enumerate() {
                let factor = if self.transposed { self.samples.factors[first + row] } else { 1.0 };
                *total += sum(row, vector) * factor;
            }
        }
    }

    /// Each line gives a row of the product: its inner products with the vectors.
    #[inline(always)]
    fn add_along<S: Simd, const BY_ROWS: bool>(&self, simd: S, first: usize, out: ViewMut) {
        let (zero, groups) = (f64x4::splat(simd, 0.0), out.ncols().div_ceil(GROUP));
        let (lines, places) = (first..first + out.nrows(), 0..self.matrix.nrows());
        let (steps, tiles) = (places.len().div_ceil(4), lines.len().div_ceil(TILE));
        let mut weights = vec![[zero; GROUP]; groups * steps];
        for k in 0..out.ncols() {
            for (at, step) in weights[k / GROUP * steps..][..steps].iter_mut().enumerate() {
                step[k % GROUP] = f64x4::from_fn(simd, |lane| self.weight(4 * at + lane, k));
            }
        }
        let mut totals = vec![[zero; TILE]; groups * tiles];
        for (index, start) in order(tiles, places.len()) {
            let tile = Tile::<BY_ROWS>::new(&self.samples, (&lines, index), (&places, start));
            for group in 0..groups {
                let mut sums = [[zero; GROUP]; TILE];
                tile.visit(
                    simd,
                    &mut weights[group * steps + start / 4..],
                    #[inline(always)]
                    |values, weights| {
                        for k in 0..GROUP {
                            for line in 0..TILE {
                                sums[line][k] = values[line].mul_add(weights[k], sums[line][k]);
                            }
                        }
                    },
                );
                for (total, sums) in totals[group * tiles + index].iter_mut().zip(sums) {
                    *total += add_lanes(sums);
                }
            }
        }
        let totals = totals.as_flattened();
        self.add_sums(first, out, |row, k| totals[k / GROUP * tiles * TILE + row][k % GROUP]);
    }

    /// Each place gives a row of the product: the sum of the lines there, weighted by each vector.
    #[inline(always)]
    fn add_across<S: Simd, const BY_ROWS: bool>(&self, simd: S, first: usize, out: ViewMut) {
        let (zero, groups) = (f64x4::splat(simd, 0.0), out.ncols().div_ceil(GROUP));
        let (lines, places) = (0..self.matrix.nrows(), first..first + out.nrows());
        let (steps, tiles) = (places.len().div_ceil(4), lines.len().div_ceil(TILE));
        let mut weights = vec![[[0.0; GROUP]; TILE]; groups * tiles];
        for k in 0..out.ncols() {
            let slots = weights[k / GROUP * tiles..][..tiles].as_flattened_mut();
            slots
                .iter_mut()
                .zip(0..)
                .for_each(|(slot, line)| slot[k % GROUP] = self.weight(line, k));
        }
        let mut totals = vec![[zero; GROUP]; groups * steps];
        for (index, start) in order(tiles, places.len()) {
            let tile = Tile::<BY_ROWS>::new(&self.samples, (&lines, index), (&places, start));
            for group in 0..groups {
                let weights = weights[group * tiles + index];
                tile.visit(
                    simd,
                    &mut totals[group * steps + start / 4..],
                    #[inline(always)]
                    |values, sums| {
                        for k in 0..GROUP {
                            for line in 0..TILE {
                                sums[k] = values[line].mul_add(weights[line][k], sums[k]);
                            }
                        }
                    },
                );
            }
        }
        self.add_sums(first, out, |row, k| totals[k / GROUP * steps + row / 4][k % GROUP][row % 4]);
    }
}

/// Each tile's index with each stretch's start.
fn order(tiles: usize, places: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..places).step_by(STRETCH).flat_map(move |start| (0..tiles).map(move |tile| (tile, start)))
}

/// One stretch of a few lines.
struct Tile<'a, const BY_ROWS: bool> {
    lines: [&'a [f64]; TILE],
    /// How far on in memory the next tile lies, unless the rows are picked.
    to_next: usize,
    /// The mean of each place of a row, or of each column.
    means: &'a [f64],
    line_means: [f64; TILE],
}

impl<'a, const BY_ROWS: bool> Tile<'a, BY_ROWS> {
    /// Where the lines run out, the last one stands in.
    #[inline(always)]
    fn new(
        of: &Centred<'a>,
        (lines, tile): (&Range<usize>, usize),
        (places, start): (&Range<usize>, usize),
    ) -> Self {
        let stretch = places.start + start..places.end.min(places.start + start + STRETCH);
        let means = if BY_ROWS { &of.means[stretch.clone()] } else { &[] };
        let mut this = Self { lines: [&[]; TILE], to_next: 0, means, line_means: [0.0; TILE] };
        for index in 0..TILE {
            let line = (lines.start + tile * TILE + index).min(lines.end - 1);
            let all =
                if BY_ROWS { of.samples.row_slice(line) } else { of.samples.column_slice(line) };
            let all = all.unwrap_or_default();
            (this.lines[index], this.to_next) = (&all[stretch.clone()], TILE * all.len());
            this.line_means[index] = if BY_ROWS { 0.0 } else { of.means[line] };
        }
        this
    }

    /// Calls `work` with each four centred places of the lines and their step. Zeros fill the last.
    #[inline(always)]
    fn visit<S: Simd>(
        &self,
        simd: S,
        steps: &mut [Step<S>],
        mut work: impl FnMut([f64x4<S>; TILE], &mut Step<S>),
    ) {
        let (len, whole) = (self.lines[0].len(), self.lines[0].len() / 4);
        let fours = |values: &'a [f64]| &values.as_chunks::<4>().0[..whole];
        let lines = [fours(self.lines[0]), fours(self.lines[1]), fours(self.lines[2])];
        let means = if BY_ROWS { fours(self.means) } else { &[] };
        let (steps, rest) = steps.split_at_mut(whole);
        let mut centred = [f64x4::splat(simd, 0.0); TILE];
        for at in 0..whole {
            for line in 0..TILE {
                prefetch(lines[line][at].as_ptr().wrapping_add(self.to_next));
                let mean = if BY_ROWS { means[at] } else { [self.line_means[line]; 4] };
                centred[line] =
                    f64x4::from_slice(simd, &lines[line][at]) - f64x4::from_slice(simd, &mean);
            }
            work(centred, &mut steps[at]);
        }
        if 4 * whole < len {
            for (line, centred) in centred.iter_mut().enumerate() {
                let mut values = [0.0; 4];
                for (value, at) in values.iter_mut().zip(4 * whole..len) {
                    let mean = if BY_ROWS { self.means[at] } else { self.line_means[line] };
                    *value = self.lines[line][at] - mean;
                }
                *centred = f64x4::from_slice(simd, &values);
            }
            work(centred, &mut rest[0]);
        }
    }
}

/// Asks for memory ahead of its use. Left alone, an x86 processor starts afresh on each line.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
fn prefetch(address: *const f64) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing that a program can see and cannot fault, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
}

/// The sum of each vector's lanes.
#[inline(always)]
fn add_lanes<S: Simd>([a, b, c, d]: [f64x4<S>; 4]) -> f64x4<S> {
    let (ab, cd) = (a.unzip_low(b) + a.unzip_high(b), c.unzip_low(d) + c.unzip_high(d));
    ab.unzip_low(cd) + ab.unzip_high(cd)
}

#[cfg(test)]
mod tests {
    use sigmode_core::{Samples, Stream};

    use super::*;
    use crate::algebra::dense::Matrix;

    #[test]
    fn every_level_and_layout_gives_the_literal_product() {
        let mut stream = Stream::new(1, "thin", 0);
        for (rows, columns, count) in [
            (1, 1, 1),
            (2, 7, 4),
            (19, 12, 5),
            (1030, 9, 3),
            (11, 2051, 9),
            (5, 2 * STRETCH + 3, 5),
            (2 * STRETCH + 3, 5, 5),
        ] {
            let mut normals = |count| (0..count).map(|_| stream.normal()).collect::<Vec<_>>();
            let (values, means, factors) =
                (normals(rows * columns), normals(columns), normals(columns));
            for (layout, transposed) in [(0, false), (0, true), (1, false), (1, true)] {
                let view = [Samples::row_major, Samples::column_major][layout];
                let samples = view(&values, rows, columns).unwrap();
                let points = samples.to_points();
                let centred = Matrix::from_fn(rows, columns, |i, j| {
                    (points.row(i)[j] - means[j]) * factors[j]
                });
                let left = if transposed { centred.transpose() } else { centred.as_ref() };
                let right = Matrix::from_fn(left.ncols(), count, |_, _| stream.normal());
                let samples = Centred { samples, means: &means, factors: &factors };
                for level in sigmode_numerics::simd::levels() {
                    let thin =
                        Thin { level, ..Thin::new(samples, right.as_ref(), transposed).unwrap() };
                    let first = left.nrows() / 3;
                    let mut out = Matrix::ones(left.nrows() - first, count);
                    thin.add_to(first, out.as_mut());
                    for (i, k) in
                        (first..left.nrows()).flat_map(|i| (0..count).map(move |k| (i, k)))
                    {
                        let literal: f64 =
                            (0..left.ncols()).map(|j| left[(i, j)] * right[(j, k)]).sum();
                        let error = out[(i - first, k)] - 1.0 - literal;
                        assert!(error.abs() < 1e-11, "{rows} × {columns}, {layout}, {level:?}");
                    }
                }
            }
        }
    }
}
