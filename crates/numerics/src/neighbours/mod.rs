//! The nearest neighbours of every delay vector, in the maximum norm.
//!
//! A k-d tree keeps the search near n log n on low-dimensional series, and memory linear. The points
//! of a leaf search together, one in each vector lane. Ties cost no more than other data: whole
//! branches of equal points, or of later ones, are passed over unread.

mod packet;
mod shortlists;
mod split;
mod tree;

use crate::parallel;
use crate::simd::{self, Level};
use packet::Packet;
use tree::Tree;

/// The share of a series' range within which distances are equal. Without it, rounding would decide
/// the ties of quantised data, and so the units would matter.
pub const TIE_SHARE: f64 = 1e-9;

const LEAVES_IN_A_TASK: usize = 16;

/// A point near another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neighbour {
    /// Which point it is.
    pub index: usize,
    /// The largest difference in any coordinate.
    pub distance: f64,
}

/// The coordinates of the delay vectors that have a sample after them: column j holds x(i + j·delay).
///
/// With `dimension + 1` columns taken, the last holds those following samples.
pub fn delay_columns(
    series: &[f64],
    dimension: usize,
    delay: usize,
) -> impl Iterator<Item = &[f64]> {
    let count = series.len() - dimension * delay;
    (0..=dimension).map(move |lag| &series[lag * delay..][..count])
}

/// What counts as a neighbour.
///
/// If d is the distance of the last neighbour wanted, points nearer than d − `tie` are taken, and
/// the places left go to the lowest indices within `tie` of d.
#[derive(Debug, Clone, Copy)]
pub struct Search {
    /// The neighbours wanted for each point, at least 1.
    pub count: usize,
    /// Points whose indices differ by this or less are not neighbours.
    pub theiler: usize,
    /// Distances that differ by this or less are equal.
    pub tie: f64,
    /// Whether to pass over points at distance 0, within `tie`.
    pub skip_coincident: bool,
}

impl Search {
    /// `summary(index, neighbours)` for each point in turn, where `columns[j][index]` is coordinate j.
    ///
    /// There must be a column, and the values and their differences must be finite. A point has
    /// fewer neighbours than wanted only if there are no more. Their order is not defined, but is
    /// the same on every run.
    ///
    /// ```
    /// use sigmode_numerics::neighbours::Search;
    ///
    /// let search = Search { count: 1, theiler: 0, tie: 0.0, skip_coincident: true };
    /// let nearest = search.map(&[&[0.0, 1.0, 1.0, 3.0]], |_, found| found[0].index);
    /// assert_eq!(nearest, [1, 0, 0, 1]);
    /// ```
    pub fn map<T: Send + Clone + Default>(
        self,
        columns: &[&[f64]],
        summary: impl Fn(usize, &[Neighbour]) -> T + Sync,
    ) -> Vec<T> {
        self.map_at(simd::best(), columns, summary)
    }

    /// [`map`](Self::map) with the given vector instructions.
    pub fn map_at<T: Send + Clone + Default>(
        self,
        level: Level,
        columns: &[&[f64]],
        summary: impl Fn(usize, &[Neighbour]) -> T + Sync,
    ) -> Vec<T> {
        let tree = Tree::new(columns, self.tie);
        let tasks: Vec<&[usize]> = tree.leaves.chunks(LEAVES_IN_A_TASK).collect();
        let parts = parallel::map(tasks.len(), |task| {
            let (mut packet, mut part) = (Packet::new(&tree, self), Vec::new());
            for &leaf in tasks[task] {
                packet.search(level, leaf);
                part.extend(packet.found().map(|(index, found)| (index, summary(index, found))));
            }
            part
        });
        let mut summaries = vec![T::default(); columns[0].len()];
        for (index, summary) in parts.into_iter().flatten() {
            summaries[index] = summary;
        }
        summaries
    }
}

#[cfg(test)]
mod tests;
