//! The explanations and the test, on signals whose nature is known.

mod bad_input;
mod findings;
mod verdicts;

use sigmode_core::Stream;
use sigmode_signals::Benchmark;

fn ar4(length: usize, draw: u64) -> Vec<f64> {
    sigmode_numerics::moments::standardised(&Benchmark::Ar4.trial(length, 1, draw))
}

fn stream(draw: u64) -> Stream {
    Stream::new(1, "test", draw)
}

/// The series with each sample changed by a function of its index and value.
fn changed(series: Vec<f64>, mut change: impl FnMut(usize, f64) -> f64) -> Vec<f64> {
    series.into_iter().enumerate().map(|(k, x)| change(k, x)).collect()
}
