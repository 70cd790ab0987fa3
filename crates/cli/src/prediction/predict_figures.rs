//! The figures of `predict`. Samples are numbered as in the file, after those that were `skipped`.

use sigmode::Prediction;
use sigmode::plot::{Chart, Series};
use sigmode::prnn::Forecast;

/// The last samples that a figure shows.
const SHOWN: usize = 100;

/// The last samples beside their predictions.
pub fn trace(series: &[f64], prediction: &Prediction, skipped: usize) -> Chart {
    let count = prediction.values.len().min(SHOWN);
    let (from, predicted) = (series.len() - count, prediction.values.len() - count);
    let numbers = || skipped + from + 1..=skipped + series.len();
    Chart::new()
        .title("The last samples")
        .x_label("Sample")
        .series(Series::line("Original", numbers(), &series[from..]))
        .series(Series::line("Prediction", numbers(), &prediction.values[predicted..]))
}

/// The fan chart: the end of the series, and the forecast within each of its intervals.
pub fn fan(series: &[f64], forecasts: &[Forecast], skipped: usize) -> Chart {
    let (end, values) = (skipped + series.len(), &forecasts[0].values);
    let past = &series[series.len().saturating_sub(SHOWN.max(2 * values.len()))..];
    // The fan opens from the last sample.
    let from_last = |list: &[f64]| [&past[past.len() - 1..], list].concat();
    let mut chart = Chart::new().title("The forecast").x_label("Sample");
    for Forecast { lower, upper, coverage, .. } in forecasts {
        let edges = (end..).zip(from_last(lower)).zip(from_last(upper));
        let label = format!("{}% interval", (1000.0 * coverage).round() / 10.0);
        chart = chart.band(label, edges.map(|((number, lower), upper)| (number, lower, upper)));
    }
    chart.series(Series::line("Original", end + 1 - past.len()..=end, past)).series(Series::line(
        "Forecast",
        end..=end + values.len(),
        from_last(values),
    ))
}
