//! The figures that several commands draw.

use sigmode::Points;
use sigmode::eval::MethodScore;
use sigmode::plot::{Chart, Series};

/// The samples along their first two directions, or in order where there is only one.
pub fn plane(points: &Points, labels: Option<&[String]>) -> Chart {
    let along =
        |axis: usize| (0..points.rows()).map(|row| points.row(row)[axis]).collect::<Vec<f64>>();
    let (y, y_label) = match points.columns() {
        1 => ((1..=points.rows()).map(|row| row as f64).collect(), "Sample"),
        _ => (along(1), "Direction 2"),
    };
    let chart = Chart::new().x_label("Direction 1").y_label(y_label);
    match labels {
        Some(labels) => chart.classes(along(0), y, labels),
        None => chart.series(Series::points("", along(0), y)),
    }
}

/// Each method's mean accuracy against the number of directions kept.
pub fn accuracy_by_dim(scores: &[MethodScore]) -> Chart {
    let line = |MethodScore { name, by_dim, .. }: &MethodScore| {
        let dims = (1..=by_dim.len()).map(|dim| dim as f64);
        let line = Series::line(name, dims, by_dim.iter().map(|share| 100.0 * share));
        if by_dim.len() < 10 { line.markers() } else { line }
    };
    scores
        .iter()
        .map(line)
        .fold(Chart::new().x_label("Dimension").y_label("Accuracy (%)"), Chart::series)
}
