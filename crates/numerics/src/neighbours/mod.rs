//! The nearest neighbours of every delay vector, in the maximum norm.
//!
//! A k-d tree keeps the search near n log n on low-dimensional series, and memory linear. The points
//! of a leaf search together, one in each vector lane. Ties cost no more than other data: whole
//! branches of equal points, or of later ones, are passed over unread.

mod delay_tree;
mod packet;
mod search;
mod shortlists;
mod split;

pub use search::{Neighbour, Search, TIE_SHARE};

use crate::parallel;
use crate::simd::{self, Level};
use delay_tree::DelayTree;
use packet::Packet;
use split::LANES;

const LEAVES_IN_A_TASK: usize = 16;
/// Rows are copied into the table after this many tasks, so that it is never held twice.
const TASKS_IN_A_WAVE: usize = 128;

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

impl Search {
    /// A table with a row of `width` cells for each point, where `columns[j][index]` is coordinate j.
    ///
    /// `fill(index, neighbours, row)` writes each row. A point has fewer neighbours than wanted only
    /// if there are no more. Their order is not defined, but is the same on every run. There must be
    /// a column, and the values and their differences must be finite.
    ///
    /// ```
    /// use sigmode_numerics::neighbours::Search;
    ///
    /// let search = Search { count: 1, theiler: 0, tie: 0.0, skip_coincident: true };
    /// let nearest = search.table(&[&[0.0, 1.0, 1.0, 3.0]], 1, |_, found, row| row[0] = found[0].index);
    /// assert_eq!(nearest, [1, 0, 0, 1]);
    /// ```
    pub fn table<T: Send + Copy + Default>(
        self,
        columns: &[&[f64]],
        width: usize,
        fill: impl Fn(usize, &[Neighbour], &mut [T]) + Sync,
    ) -> Vec<T> {
        self.table_at(simd::best(), columns, width, fill)
    }

    fn table_at<T: Send + Copy + Default>(
        self,
        level: Level,
        columns: &[&[f64]],
        width: usize,
        fill: impl Fn(usize, &[Neighbour], &mut [T]) + Sync,
    ) -> Vec<T> {
        let tree = DelayTree::new(columns, self.tie);
        let search = |leaves: &[usize]| {
            let (mut packet, most) = (Packet::new(&tree, self), leaves.len() * LANES);
            let (mut indices, mut rows) =
                (Vec::with_capacity(most), vec![T::default(); most * width]);
            for &leaf in leaves {
                packet.search(level, leaf);
                for (index, found) in packet.found() {
                    fill(index, found, &mut rows[indices.len() * width..][..width]);
                    indices.push(index);
                }
            }
            (indices, rows)
        };
        let tasks: Vec<&[usize]> = tree.leaves.chunks(LEAVES_IN_A_TASK).collect();
        let mut table = vec![T::default(); columns[0].len() * width];
        for wave in tasks.chunks(TASKS_IN_A_WAVE) {
            for (indices, rows) in parallel::map(wave.len(), |task| search(wave[task])) {
                for (index, row) in indices.into_iter().zip(rows.chunks_exact(width)) {
                    table[index * width..][..width].copy_from_slice(row);
                }
            }
        }
        table
    }
}

#[cfg(test)]
mod tests;
