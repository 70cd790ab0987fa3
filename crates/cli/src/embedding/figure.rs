//! What `embed` draws.

use sigmode::dvv::{AutocorrelationDelay, Cao, DelayEstimate, EmbeddingEstimates};
use sigmode::plot::{Chart, Figure, Series};

pub fn figure(found: &EmbeddingEstimates, delay: usize) -> Figure {
    let EmbeddingEstimates { cao, false_neighbours, .. } = found;
    let dimensions = || 1..=cao.e1.len();
    let by_dimension = |method, dimension| {
        let chart = chosen(method, "dimension", dimension);
        chart.x_label(format!("Dimension, at delay {delay}")).y_range(0.0, None)
    };
    let percentages = false_neighbours.shares.iter().map(|share| 100.0 * share);
    Figure::grid(
        2,
        [
            by_dimension("Cao's method", cao.dimension)
                .y_label("Ratio to the next dimension")
                .series(Series::line("E1", dimensions(), &cao.e1).markers())
                .series(Series::line("E2", dimensions(), &cao.e2).markers())
                .horizontal_line("", Cao::PLATEAU),
            by_dimension("False neighbours", false_neighbours.dimension)
                .y_label("False nearest neighbours (%)")
                .series(Series::line("", dimensions(), percentages).markers()),
            by_lag("Autocorrelation", &found.autocorrelation)
                .y_label("Correlation")
                .horizontal_line("", AutocorrelationDelay::DEFAULT_LEVEL),
            by_lag("Mutual information", &found.mutual_information)
                .y_label("Bits")
                .y_range(0.0, None),
        ],
    )
}

fn by_lag(method: &str, estimate: &DelayEstimate) -> Chart {
    let curve = Series::curve("", &estimate.curve);
    chosen(method, "delay", estimate.delay).x_label("Lag (samples)").series(curve)
}

/// A chart that names and marks what a method chose.
fn chosen(method: &str, quantity: &str, choice: Option<usize>) -> Chart {
    match choice {
        Some(value) => Chart::new()
            .title(format!("{method}: {quantity} {value}"))
            .vertical_line("", value as f64),
        None => Chart::new().title(format!("{method}: no {quantity} found")),
    }
}
