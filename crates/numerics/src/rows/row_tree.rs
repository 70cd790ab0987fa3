//! A k-d tree over the rows of a matrix, in the Euclidean norm, for one query at a time.

use sigmode_core::Points;

use super::arithmetic::squared_distance;
use super::shortlist::{Neighbour, offer};

const LEAF: usize = 12;

/// The rows in an order where each range is split at its middle row.
pub struct RowTree {
    rows: Vec<usize>,
    points: Points,
    /// For each middle: the coordinate that splits its range, or none if all the range coincides.
    axes: Vec<Option<usize>>,
}

/// One query's search.
pub struct Query<'a> {
    pub point: &'a [f64],
    pub count: usize,
    pub scale: f64,
    pub allowed: &'a dyn Fn(usize) -> bool,
}

fn split(points: &Points, rows: &mut [usize], axes: &mut [Option<usize>]) {
    if rows.len() <= LEAF {
        return;
    }
    let extent = |axis: usize| {
        let values = rows.iter().map(|&row| points.row(row)[axis]);
        let (low, high) =
            values.fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
        (axis, high - low)
    };
    let widest = (0..points.columns()).map(extent).max_by(|a, b| a.1.total_cmp(&b.1));
    let Some((axis, _)) = widest.filter(|&(_, extent)| extent > 0.0) else {
        return rows.sort_unstable();
    };
    let (middle, value) = (rows.len() / 2, |row: usize| points.row(row)[axis]);
    let (low, _, high) =
        rows.select_nth_unstable_by(middle, |&a, &b| value(a).total_cmp(&value(b)));
    axes[middle] = Some(axis);
    split(points, low, &mut axes[..middle]);
    split(points, high, &mut axes[middle + 1..]);
}

impl RowTree {
    pub fn new(points: &Points) -> Self {
        let (mut rows, mut axes): (Vec<usize>, _) =
            ((0..points.rows()).collect(), vec![None; points.rows()]);
        split(points, &mut rows, &mut axes);
        let points =
            Points::from_fn(rows.len(), points.columns(), |at, axis| points.row(rows[at])[axis]);
        Self { rows, points, axes }
    }

    pub fn nearest(&self, query: &Query) -> Vec<Neighbour> {
        let mut list = Vec::new();
        self.visit(0, self.rows.len(), query, &mut list);
        list
    }

    /// Offers one row, and says whether it was allowed but not taken.
    fn refuses(&self, at: usize, query: &Query, list: &mut Vec<Neighbour>) -> bool {
        let row = self.rows[at];
        let squared_distance = squared_distance(query.point, self.points.row(at), query.scale);
        list.get(query.count - 1).is_some_and(|last| last.squared_distance < squared_distance)
            || ((query.allowed)(row)
                && !offer(list, query.count, Neighbour { row, squared_distance }))
    }

    fn visit(&self, start: usize, end: usize, query: &Query, list: &mut Vec<Neighbour>) {
        let middle = start + (end - start) / 2;
        if end - start <= LEAF {
            return (start..end).for_each(|at| _ = self.refuses(at, query, list));
        }
        let Some(axis) = self.axes[middle] else {
            // Rows that coincide are in order, so after one loses its tie the rest would too.
            (start..end).find(|&at| self.refuses(at, query, list));
            return;
        };
        let gap = (query.point[axis] - self.points.row(middle)[axis]) * query.scale;
        let (low, high) = ((start, middle), (middle + 1, end));
        let (near, far) = if gap < 0.0 { (low, high) } else { (high, low) };
        self.visit(near.0, near.1, query, list);
        if list.get(query.count - 1).is_none_or(|last| gap * gap <= last.squared_distance) {
            self.refuses(middle, query, list);
            self.visit(far.0, far.1, query, list);
        }
    }
}
