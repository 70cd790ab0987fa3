//! The best neighbours so far of each point of a leaf, and what a better one must be like.
//!
//! The first round finds the nearest by distance. Where it ends in a tie for the last place, a second
//! finds the lowest indices among the tied. Both rounds can then prune on a strict inequality.

use super::delay_tree::Row;
use super::search::{Neighbour, Search};
use super::split::LANES;

const NOBODY: Neighbour = Neighbour { index: usize::MAX, distance: f64::INFINITY };

pub struct Shortlists {
    search: Search,
    /// For each lane, the neighbours wanted and a runner-up.
    lists: Vec<Neighbour>,
    /// In the second round, how many of each list are nearer than the tie and so stay.
    settled: [usize; LANES],
    /// A candidate is further than this,
    pub floor: Row,
    /// no further than this,
    pub ceiling: Row,
    /// and has an index below this.
    pub index_limit: Row,
}

impl Shortlists {
    pub fn new(search: Search) -> Self {
        let (lists, row) = (vec![NOBODY; LANES * (search.count + 1)], [0.0; LANES]);
        Self { search, lists, settled: [0; LANES], floor: row, ceiling: row, index_limit: row }
    }

    pub fn start_by_distance(&mut self) {
        self.lists.fill(NOBODY);
        self.floor.fill(if self.search.skip_coincident { self.search.tie } else { -1.0 });
        self.ceiling.fill(f64::MAX);
        self.index_limit.fill(f64::INFINITY);
    }

    #[inline(always)]
    pub fn offer_by_distance(&mut self, lane: usize, candidate: Neighbour) {
        if candidate.distance > self.ceiling[lane] {
            return;
        }
        let Search { count, tie, .. } = self.search;
        let list = self.list_mut(lane);
        insert(list, candidate, |other| candidate.distance < other.distance);
        let (last, runner_up) = (list[count - 1].distance, list[count].distance);
        // Once one tie is known, others tell nothing more.
        self.ceiling[lane] = if runner_up <= last + tie { last.next_down() } else { last + tie };
    }

    /// Readies the second round, and gives the lanes that need it as bits.
    pub fn start_by_index(&mut self) -> u32 {
        let (Search { count, tie, .. }, mut tied) = (self.search, 0);
        for lane in 0..LANES {
            let list = self.list_mut(lane);
            let (last, runner_up) = (list[count - 1].distance, list[count].distance);
            if runner_up.is_finite() && runner_up <= last + tie {
                let settled = list.partition_point(|near| near.distance < last - tie);
                list[settled..].fill(NOBODY);
                self.settled[lane] = settled;
                self.floor[lane] = self.floor[lane].max((last - tie).next_down());
                self.ceiling[lane] = last + tie;
                tied |= 1 << lane;
            }
        }
        tied
    }

    #[inline(always)]
    pub fn offer_by_index(&mut self, lane: usize, candidate: Neighbour) {
        let (settled, count) = (self.settled[lane], self.search.count);
        let open = &mut self.list_mut(lane)[settled..count];
        if candidate.index < open[open.len() - 1].index {
            insert(open, candidate, |other| candidate.index < other.index);
            self.index_limit[lane] = open[open.len() - 1].index as f64;
        }
    }

    pub fn found(&self, lane: usize) -> &[Neighbour] {
        let list = &self.lists[lane * (self.search.count + 1)..][..self.search.count];
        &list[..list.partition_point(|near| near.distance.is_finite())]
    }

    #[inline(always)]
    fn list_mut(&mut self, lane: usize) -> &mut [Neighbour] {
        &mut self.lists[lane * (self.search.count + 1)..][..=self.search.count]
    }
}

/// Puts a candidate in its place in a sorted list, whose last entry drops out.
#[inline(always)]
fn insert(list: &mut [Neighbour], candidate: Neighbour, precedes: impl Fn(&Neighbour) -> bool) {
    let mut place = list.len() - 1;
    while place > 0 && precedes(&list[place - 1]) {
        list[place] = list[place - 1];
        place -= 1;
    }
    list[place] = candidate;
}
