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

/// The fan chart: the end of the series, and the forecast within its interval and an `inner` one.
pub fn fan(series: &[f64], forecast: &Forecast, inner: Option<Forecast>, skipped: usize) -> Chart {
    let (end, steps) = (skipped + series.len(), forecast.values.len());
    let past = &series[series.len().saturating_sub(SHOWN.max(2 * steps))..];
    // The fan opens from the last sample.
    let from_last = |list: &[f64]| [&past[past.len() - 1..], list].concat();
    let line = |label: &str, list: &[f64]| Series::line(label, end..=end + steps, from_last(list));
    let label = |of: &Forecast| format!("{}% interval", (1000.0 * of.coverage).round() / 10.0);
    let edges = (end..).zip(from_last(&forecast.lower)).zip(from_last(&forecast.upper));
    let chart = Chart::new()
        .title("The forecast")
        .x_label("Sample")
        .band(label(forecast), edges.map(|((number, lower), upper)| (number, lower, upper)))
        .series(Series::line("Original", end + 1 - past.len()..=end, past))
        .series(line("Forecast", &forecast.values));
    let Some(inner) = inner else { return chart };
    let edges = [line(&label(&inner), &inner.lower), line("", &inner.upper)];
    edges.into_iter().fold(chart, |chart, edge| chart.series(edge.style(1).dashed()))
}
