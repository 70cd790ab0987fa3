//! The exact k nearest rows: by a tree in few dimensions, and otherwise by screening all pairs.
//!
//! A tile of single-precision products gives a lower bound on each of its distances. Only the few
//! pairs whose bound is below a query's current k-th distance are measured in double precision,
//! so rounding can cost time but never changes the answer.

use fearless_simd::{Level, dispatch, prelude::*};
use sigmode_core::Points;

use super::arithmetic::{largest, scale_for, squared_distance};
use super::row_tree::{Query, RowTree};
use super::shortlist::{Neighbour, offer};
use crate::parallel;

/// Queries to a tile: with two vectors of references, twelve sums fill the registers of AVX2.
const TILE: usize = 6;
/// References to a panel: two of the widest vectors.
const PANEL: usize = 32;
/// Queries to a job, which pass over each panel while it is in the cache.
const BATCH: usize = 16 * TILE;

/// Rows in single precision, centred and scaled, in groups stored coordinate by coordinate.
struct Packed<const GROUP: usize> {
    coordinates: Vec<[f32; GROUP]>,
    /// A little less than half of each row's squared length: the allowance for rounding.
    half_lengths: Vec<[f32; GROUP]>,
}

/// Reference rows, prepared for searching.
pub struct RowSearch<'a> {
    references: &'a Points,
    centre: Vec<f64>,
    scale: f64,
    level: Level,
}

/// Whether a reference (the second argument) may be a query's neighbour.
pub type Allowed<'a> = &'a (dyn Fn(usize, usize) -> bool + Sync);

impl<'a> RowSearch<'a> {
    /// Prepares finite references, of at least one row and one column.
    pub fn new(references: &'a Points, level: Level) -> Self {
        // The median of a few rows keeps outliers from costing the others their digits.
        let step = references.rows().div_ceil(7);
        let middle = |column: usize| {
            let mut values = [f64::INFINITY; 7];
            let rows = (0..references.rows()).step_by(step);
            let count =
                rows.zip(&mut values).map(|(row, to)| *to = references.row(row)[column]).count();
            *values.select_nth_unstable_by(count / 2, f64::total_cmp).1
        };
        let centre: Vec<f64> = (0..references.columns()).map(middle).collect();
        let mut offsets = vec![0.0; centre.len()];
        let reach = (0..references.rows()).fold(0.0, |reach: f64, row| {
            let pairs = references.row(row).iter().zip(&centre);
            offsets.iter_mut().zip(pairs).for_each(|(offset, (value, at))| *offset = value - at);
            reach.max(largest(&offsets))
        });
        Self { references, centre, scale: scale_for(reach), level }
    }

    /// The factor on every difference, which keeps squares from overflowing or vanishing.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    fn pack<const GROUP: usize>(
        &self,
        points: &Points,
        rows: std::ops::Range<usize>,
    ) -> Packed<GROUP> {
        let (width, groups) = (self.centre.len(), rows.len().div_ceil(GROUP));
        let kept = (1.0 - (width as f64 + 8.0) * 2.0 * f64::from(f32::EPSILON)).max(0.0);
        let mut coordinates = vec![[0.0; GROUP]; groups * width];
        let mut half_lengths = vec![[f32::INFINITY; GROUP]; groups];
        for (index, row) in rows.map(|row| points.row(row)).enumerate() {
            let (group, lane) = (index / GROUP, index % GROUP);
            let length = squared_distance(row, &self.centre, self.scale);
            if length > 1e30 || kept == 0.0 {
                // Single precision can bound nothing here, so every pair is measured.
                half_lengths[group][lane] = f32::MIN / 4.0;
                continue;
            }
            half_lengths[group][lane] = (kept * length / 2.0 - 1e-30) as f32;
            let slots = coordinates[group * width..][..width].iter_mut();
            for (slot, (value, centre)) in slots.zip(row.iter().zip(&self.centre)) {
                slot[lane] = ((value - centre) * self.scale) as f32;
            }
        }
        Packed { coordinates, half_lengths }
    }

    /// The `count` nearest allowed references of each query, nearest first; fewer where there are
    /// no more. Of two at the same distance, the earlier row is the nearer.
    pub fn nearest(&self, queries: &Points, count: usize, allowed: Allowed) -> Vec<Vec<Neighbour>> {
        if count == 0 {
            return vec![Vec::new(); queries.rows()];
        }
        // A tree passes over most rows only where there are many to each corner of the space.
        let corners = 1 << self.centre.len().min(20);
        if self.references.rows() > 400 * corners && queries.rows() > 1000 {
            return self.by_tree(queries, count, allowed);
        }
        self.by_screening(queries, count, allowed)
    }

    fn by_tree(&self, queries: &Points, count: usize, allowed: Allowed) -> Vec<Vec<Neighbour>> {
        let tree = RowTree::new(self.references);
        let search = |query: usize| {
            let (point, allowed) = (queries.row(query), &|row| allowed(query, row));
            tree.nearest(&Query { point, count, scale: self.scale, allowed })
        };
        let batch =
            |batch| (batch * BATCH..queries.rows()).take(BATCH).map(search).collect::<Vec<_>>();
        parallel::map(queries.rows().div_ceil(BATCH), batch).into_iter().flatten().collect()
    }

    fn by_screening(
        &self,
        queries: &Points,
        count: usize,
        allowed: Allowed,
    ) -> Vec<Vec<Neighbour>> {
        let panels = self.pack(self.references, 0..self.references.rows());
        let batches = parallel::map(queries.rows().div_ceil(BATCH), |batch| {
            let rows = batch * BATCH..queries.rows().min((batch + 1) * BATCH);
            let tiles = self.pack(queries, rows.clone());
            let lists = rows.clone().map(|_| Vec::with_capacity(count.min(64) + 1)).collect();
            let mut limits = [f32::NEG_INFINITY; BATCH];
            limits[..rows.len()].fill(f32::INFINITY);
            let first = rows.start;
            let mut batch = Batch { search: self, queries, first, count, allowed, lists, limits };
            dispatch!(self.level, simd => batch.screen(simd, &tiles, &panels));
            batch.lists
        });
        batches.into_iter().flatten().collect()
    }
}

/// The search for a run of queries.
struct Batch<'a> {
    search: &'a RowSearch<'a>,
    queries: &'a Points,
    first: usize,
    count: usize,
    allowed: Allowed<'a>,
    lists: Vec<Vec<Neighbour>>,
    /// What ½‖r‖² − q·r must be below for reference r to enter the list of query q.
    limits: [f32; BATCH],
}

impl Batch<'_> {
    #[inline(always)]
    fn screen<S: Simd>(&mut self, simd: S, tiles: &Packed<TILE>, panels: &Packed<PANEL>) {
        let (width, lanes) = (self.search.centre.len(), S::f32s::LEN);
        let panels = panels.coordinates.chunks_exact(width).zip(&panels.half_lengths);
        for (panel_index, (panel, half_lengths)) in panels.enumerate() {
            for (tile_index, tile) in tiles.coordinates.chunks_exact(width).enumerate() {
                for part in 0..PANEL / (2 * lanes) {
                    let offset = part * 2 * lanes;
                    let bounds = lower_bounds(simd, tile, panel, half_lengths, offset);
                    let limits = &self.limits[tile_index * TILE..][..TILE];
                    let mut passed = [0; TILE];
                    for member in 0..TILE {
                        let [low, high] = bounds[member];
                        passed[member] = low.simd_lt(limits[member]).to_bitmask()
                            | high.simd_lt(limits[member]).to_bitmask() << lanes;
                    }
                    if passed.iter().fold(0, |any, bits| any | bits) == 0 {
                        continue;
                    }
                    for (member, mut bits) in passed.into_iter().enumerate() {
                        let half_length = tiles.half_lengths[tile_index][member];
                        let query = tile_index * TILE + member;
                        let bound =
                            |lane: usize| bounds[member][lane / lanes].as_slice()[lane % lanes];
                        // Taken nearest first, most of a crowd need not be measured.
                        while let Some(lane) = lowest(bits, bound)
                            && bound(lane) < self.limits[query]
                        {
                            self.measure(query, half_length, panel_index * PANEL + offset + lane);
                            bits &= !(1 << lane);
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn measure(&mut self, member: usize, half_length: f32, row: usize) {
        let query = self.first + member;
        if !(self.allowed)(query, row) {
            return;
        }
        let RowSearch { references, scale, .. } = self.search;
        let squared_distance =
            squared_distance(self.queries.row(query), references.row(row), *scale);
        let (list, count) = (&mut self.lists[member], self.count);
        if offer(list, count, Neighbour { row, squared_distance })
            && let Some(last) = list.get(count - 1)
        {
            self.limits[member] = match last.squared_distance {
                0.0 => f32::NEG_INFINITY,
                distance => ((distance / 2.0 - f64::from(half_length)) as f32).next_up(),
            };
        }
    }
}

/// The first set bit among those with the lowest bound.
#[inline(always)]
fn lowest(mut bits: u64, bound: impl Fn(usize) -> f32) -> Option<usize> {
    let mut best = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
    loop {
        bits &= bits - 1;
        if bits == 0 {
            return Some(best);
        }
        let lane = bits.trailing_zeros() as usize;
        best = if bound(lane) < bound(best) { lane } else { best };
    }
}

/// ½‖r‖² − q·r for each query of a tile and two vectors of references.
#[inline(always)]
fn lower_bounds<S: Simd>(
    simd: S,
    tile: &[[f32; TILE]],
    panel: &[[f32; PANEL]],
    half_lengths: &[f32; PANEL],
    offset: usize,
) -> [[S::f32s; 2]; TILE] {
    let mut sums = [pair(simd, half_lengths, offset); TILE];
    for (queries, references) in tile.iter().zip(panel) {
        let [low, high] = pair(simd, references, offset);
        for member in 0..TILE {
            let query = S::f32s::splat(simd, queries[member]);
            sums[member] =
                [(-query).mul_add(low, sums[member][0]), (-query).mul_add(high, sums[member][1])];
        }
    }
    sums
}

#[inline(always)]
fn pair<S: Simd>(simd: S, values: &[f32; PANEL], offset: usize) -> [S::f32s; 2] {
    let (low, high) = values[offset..][..2 * S::f32s::LEN].split_at(S::f32s::LEN);
    [S::f32s::from_slice(simd, low), S::f32s::from_slice(simd, high)]
}

#[cfg(test)]
mod tests {
    use sigmode_core::Stream;

    use super::*;
    use crate::simd::levels;

    #[test]
    fn every_level_finds_the_literal_neighbours() {
        type Shape = fn(f64, usize) -> f64;
        let shapes: [Shape; 6] = [
            |value, _| value,
            |value, _| value.round(),
            |value, _| value + 1e9,
            |value, _| value * 1e160,
            |value, _| value * 1e-170,
            |value, row| if row % 50 == 7 { value * 1e25 } else { value },
        ];
        for (case, shape) in shapes.into_iter().enumerate() {
            for (rows, width, count) in
                [(1, 1, 1), (5, 3, 9), (131, 1, 1), (400, 2, 3), (203, 19, 4)]
            {
                let mut stream = Stream::new(1, "rows", case as u64);
                let references = Points::from_fn(rows, width, |row, _| shape(stream.normal(), row));
                let queries = Points::from_fn(101, width, |row, _| shape(stream.normal(), row));
                let allowed = |query: usize, row: usize| !(query + row).is_multiple_of(5);
                for level in levels() {
                    let search = RowSearch::new(&references, level);
                    let lists = search.by_screening(&queries, count, &allowed);
                    assert_eq!(lists, search.by_tree(&queries, count, &allowed));
                    for (query, found) in lists.iter().enumerate() {
                        let distance = |row| {
                            squared_distance(
                                queries.row(query),
                                references.row(row),
                                search.scale(),
                            )
                        };
                        let mut literal: Vec<_> =
                            (0..rows).filter(|&row| allowed(query, row)).collect();
                        literal.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
                        literal.truncate(count);
                        let found: Vec<_> = found.iter().map(|neighbour| neighbour.row).collect();
                        assert_eq!(found, literal, "case {case}, {rows} × {width}, {level:?}");
                    }
                }
            }
        }
    }
}
