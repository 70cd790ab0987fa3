//! The nearest rows found so far.

/// A row, and its squared distance from a query in units of [`RowSearch::scale`](super::RowSearch::scale).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neighbour {
    /// The row's index.
    pub row: usize,
    /// The squared distance.
    pub squared_distance: f64,
}

/// Puts a row in its place among the `count` nearest so far, and says whether it has one.
#[inline]
pub(super) fn offer(list: &mut Vec<Neighbour>, count: usize, new: Neighbour) -> bool {
    // Without short cuts there is no branch to guess wrongly.
    let place = list.partition_point(|known| {
        let (own, other) = (known.squared_distance, new.squared_distance);
        (own < other) | ((own == other) & (known.row < new.row))
    });
    if place < count {
        list.truncate(count - 1);
        list.insert(place, new);
    }
    place < count
}
