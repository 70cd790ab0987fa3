//! What each method keeps, the inputs that break other tools, and the rank test.

mod bad_input;
mod literal;
mod properties;
mod rank_test;
mod spectra;

use std::f64::consts::TAU;

use rustfft::num_complex::Complex64;
use sigmode_core::{Signal, SurrogateMethod};
use sigmode_surrogates::*;

fn every_method() -> Vec<Box<dyn SurrogateMethod>> {
    vec![
        Box::new(Shuffle),
        Box::new(BlockShuffle::new()),
        Box::new(CircularShift),
        Box::new(Fourier),
        Box::new(Aaft),
        Box::new(Iaaft::new()),
        Box::new(TruncatedFourier::new()),
        Box::new(TruncatedIaaft::new()),
        Box::new(Autoregressive::new()),
        Box::new(PseudoPeriodic::new()),
        Box::new(Twin::new()),
        Box::new(ResidualBootstrap::new()),
        Box::new(WaveletIaaft::new()),
    ]
}

fn surrogate<'a>(
    method: &dyn SurrogateMethod,
    signal: impl Into<Signal<'a>>,
    seed: u64,
) -> Surrogate {
    Surrogates::new(method).seed(seed).run(signal).unwrap().remove(0)
}

fn sorted(series: &[f64]) -> Vec<f64> {
    let mut values = series.to_vec();
    values.sort_by(f64::total_cmp);
    values
}

/// The discrete Fourier transform, by its definition.
fn dft(x: &[f64]) -> Vec<Complex64> {
    let wave =
        |f: usize, k: usize| Complex64::cis(-TAU * (f * k % x.len()) as f64 / x.len() as f64);
    (0..x.len()).map(|f| x.iter().enumerate().map(|(k, x)| wave(f, k) * x).sum()).collect()
}

/// The largest difference between two series.
fn gap(a: &[f64], b: &[f64]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}
