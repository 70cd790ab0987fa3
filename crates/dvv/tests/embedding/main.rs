//! The choice of an embedding, against independent numbers and awkward series.

mod artefacts;
mod bad_input;
mod delay;
mod dimension;
mod invariance;

/// Uniform noise from a generator short enough to repeat in any language.
fn noise(length: usize) -> Vec<f64> {
    let mut state = 1_u64;
    let mut next = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 11) as f64 / 2_f64.powi(53) - 0.5
    };
    (0..length).map(|_| next()).collect()
}

fn henon(length: usize) -> Vec<f64> {
    let mut x = vec![0.1, 0.1];
    for k in 2..length {
        x.push(1.0 - 1.4 * x[k - 1] * x[k - 1] + 0.3 * x[k - 2]);
    }
    x
}

fn ar2(length: usize) -> Vec<f64> {
    let mut x = vec![0.0, 0.0];
    for (k, shock) in (2..).zip(noise(length - 2)) {
        x.push(1.6 * x[k - 1] - 0.7 * x[k - 2] + shock);
    }
    x
}

/// Made-up intervals between heartbeats in milliseconds, as a clock of 128 Hz gives them.
fn rr_intervals(length: usize) -> Vec<f64> {
    ar2(length).iter().map(|x| 800.0 + 7.8125 * (4.0 * x).floor()).collect()
}

fn sine(length: usize, period: f64) -> Vec<f64> {
    (0..length).map(|k| (std::f64::consts::TAU * k as f64 / period).sin()).collect()
}

fn valid(values: &[Option<f64>]) -> Vec<f64> {
    values.iter().map(|value| value.expect("every value is valid")).collect()
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    approx::assert_relative_eq!(found, expected, max_relative = 1e-9, epsilon = 1e-12);
}
