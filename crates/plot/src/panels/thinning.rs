//! Leaves out the points of long series that could not be seen.

use std::collections::HashSet;

use crate::drawing::Point;

/// Cells to a pixel, within which points cannot be told apart.
const FINENESS: f64 = 3.0;

fn cell(place: f64) -> i64 {
    (place * FINENESS) as i64
}

/// Of each stretch within one narrow column, the first, lowest, highest and last point.
pub fn line(points: &[Point]) -> Vec<Point> {
    let mut kept = Vec::new();
    for column in points.chunk_by(|a, b| cell(a[0]) == cell(b[0])) {
        let by_height = |a: &usize, b: &usize| column[*a][1].total_cmp(&column[*b][1]);
        let [top, bottom] = [Iterator::min_by, Iterator::max_by]
            .map(|extreme| extreme(0..column.len(), by_height).unwrap_or(0));
        let mut picks = vec![0, top.min(bottom), top.max(bottom), column.len() - 1];
        picks.dedup();
        kept.extend(picks.into_iter().map(|index| column[index]));
    }
    kept
}

/// One point of each cell that has any.
pub fn markers(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut taken = HashSet::new();
    points.filter(|point| taken.insert(point.map(cell))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_keeps_its_ends_and_peaks_in_order() {
        let heights = [2.0, 3.0, 9.0, 4.0, -5.0, 1.0, 0.0];
        let mut points: Vec<Point> = heights.iter().map(|&y| [0.1, y]).collect();
        points.push([7.0, 7.0]);
        assert_eq!(line(&points), [[0.1, 2.0], [0.1, 9.0], [0.1, -5.0], [0.1, 0.0], [7.0, 7.0]]);
    }
}
