//! The points of one leaf, searching the tree together.
//!
//! Against a box, the lanes hold the searching points; against a leaf, that leaf's points.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8, mask64x8};

use super::delay_tree::{Content, DelayTree, Leaf, Row};
use super::search::{Neighbour, Search};
use super::shortlists::Shortlists;
use super::split::LANES;

const VECTORS: usize = LANES / 8;

/// What a better neighbour is.
#[derive(Clone, Copy, PartialEq)]
enum Round {
    Nearer,
    Earlier,
}

pub struct Packet<'a> {
    tree: &'a DelayTree,
    search: Search,
    points: Leaf<'a>,
    lists: Shortlists,
    /// Nodes still to visit, each with the lanes that may need it as bits.
    stack: Vec<(usize, u32)>,
}

impl<'a> Packet<'a> {
    pub fn new(tree: &'a DelayTree, search: Search) -> Self {
        let points = tree.leaf(0, 0);
        Self { tree, search, points, lists: Shortlists::new(search), stack: Vec::new() }
    }

    /// Finds the neighbours of every point of the leaf that is node `home`.
    pub fn search(&mut self, level: Level, home: usize) {
        let Content::Leaf { first_row, count } = self.tree.nodes[home].content else { return };
        self.points = self.tree.leaf(first_row, count);
        self.lists.start_by_distance();
        self.stack_from_home(home);
        dispatch!(level, simd => self.walk(simd, Round::Nearer));
        let tied = self.lists.start_by_index();
        if tied != 0 {
            self.stack.push((0, tied));
            dispatch!(level, simd => self.walk(simd, Round::Earlier));
        }
    }

    /// Each point's index and neighbours.
    pub fn found(&self) -> impl Iterator<Item = (usize, &[Neighbour])> {
        let point = |lane| (self.points.indices[lane] as usize, self.lists.found(lane));
        (0..self.points.count).map(point)
    }

    /// Stacks the whole tree so that `home` comes first and the furthest relatives last.
    fn stack_from_home(&mut self, home: usize) {
        let (mut node, everyone) = (0, first_lanes(self.points.count));
        while let Content::Branch { right, .. } = self.tree.nodes[node].content {
            let (towards, away) = if home < right { (node + 1, right) } else { (right, node + 1) };
            self.stack.push((away, everyone));
            node = towards;
        }
        self.stack.push((home, everyone));
    }

    #[inline(always)]
    fn walk<S: Simd>(&mut self, simd: S, round: Round) {
        let nodes = &self.tree.nodes;
        while let Some((node, lanes)) = self.stack.pop() {
            let lanes = lanes & self.lanes_that_need(simd, node);
            if lanes == 0 {
                continue;
            }
            match nodes[node].content {
                Content::Branch { cut, right } => {
                    let (left, lane) = (node + 1, lanes.trailing_zeros() as usize);
                    let left_first = match round {
                        Round::Nearer => self.points.coordinates[cut.coordinate][lane] < cut.value,
                        Round::Earlier => nodes[left].earliest < nodes[right].earliest,
                    };
                    let (first, second) = if left_first { (left, right) } else { (right, left) };
                    self.stack.extend([(second, lanes), (first, lanes)]);
                }
                Content::Leaf { first_row, count } => {
                    let leaf = self.tree.leaf(first_row, count);
                    for lane in set_bits(lanes) {
                        self.scan(simd, round, lane, leaf);
                    }
                }
            }
        }
    }

    /// The lanes for which the node's box could hold a better neighbour.
    #[inline(always)]
    fn lanes_that_need<S: Simd>(&self, simd: S, node: usize) -> u32 {
        let mut gaps = [f64x8::splat(simd, 0.0); VECTORS];
        for (row, &[low, high]) in self.points.coordinates.iter().zip(self.tree.bounds(node)) {
            let (low, high) = (f64x8::splat(simd, low), f64x8::splat(simd, high));
            for (part, gap) in gaps.iter_mut().enumerate() {
                let values = load(simd, row, part);
                *gap = gap.max((low - values).max(values - high));
            }
        }
        let (node, mut lanes) = (&self.tree.nodes[node], 0);
        for (part, &gap) in gaps.iter().enumerate() {
            // No point of the box is further than this, whatever the rounding.
            let reach = (gap + node.width) * (1.0 + 4.0 * f64::EPSILON);
            let needed = gap.simd_le(load(simd, &self.lists.ceiling, part))
                & reach.simd_gt(load(simd, &self.lists.floor, part))
                & load(simd, &self.lists.index_limit, part).simd_gt(node.earliest);
            lanes |= bits(needed, part);
        }
        lanes
    }

    /// Offers a leaf's points to the point in one lane.
    #[inline(always)]
    fn scan<S: Simd>(&mut self, simd: S, round: Round, lane: usize, leaf: Leaf) {
        let mut distances = [f64x8::splat(simd, 0.0); VECTORS];
        for (own, row) in self.points.coordinates.iter().zip(leaf.coordinates) {
            let own = f64x8::splat(simd, own[lane]);
            for (part, distance) in distances.iter_mut().enumerate() {
                *distance = distance.max((load(simd, row, part) - own).abs());
            }
        }
        let mut ceiling = self.lists.ceiling[lane];
        if !least(distances).simd_le(ceiling).any_true() {
            return;
        }

        let (index, theiler) = (self.points.indices[lane], self.search.theiler as f64);
        for (part, distance) in distances.iter_mut().enumerate() {
            let indices = load(simd, leaf.indices, part);
            let admitted = (indices - index).abs().simd_gt(theiler)
                & indices.simd_lt(self.lists.index_limit[lane])
                & distance.simd_gt(self.lists.floor[lane]);
            *distance = admitted.select(*distance, f64x8::splat(simd, f64::INFINITY));
        }
        if self.search.count == 1 && round == Round::Nearer {
            ceiling = ceiling.min(least(distances).reduce_min() + self.search.tie);
        }
        let (mut row, mut candidates) = ([0.0; LANES], 0);
        for (part, distance) in distances.iter().enumerate() {
            distance.store_slice(&mut row[8 * part..][..8]);
            candidates |= bits(distance.simd_le(ceiling), part);
        }
        for other in set_bits(candidates & first_lanes(leaf.count)) {
            let index = leaf.indices[other] as i64 as usize;
            let candidate = Neighbour { index, distance: row[other] };
            match round {
                Round::Nearer => self.lists.offer_by_distance(lane, candidate),
                Round::Earlier => self.lists.offer_by_index(lane, candidate),
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row, part: usize) -> f64x8<S> {
    f64x8::from_slice(simd, &row[8 * part..][..8])
}

#[inline(always)]
fn least<S: Simd>([a, b, c, d]: [f64x8<S>; VECTORS]) -> f64x8<S> {
    a.min(b).min(c.min(d))
}

#[inline(always)]
fn bits<S: Simd>(mask: mask64x8<S>, part: usize) -> u32 {
    (mask.to_bitmask() as u32) << (8 * part)
}

#[inline(always)]
fn first_lanes(count: usize) -> u32 {
    ((1_u64 << count) - 1) as u32
}

#[inline(always)]
fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize % LANES);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
