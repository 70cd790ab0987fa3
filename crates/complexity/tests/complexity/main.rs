//! The measures against their definitions, their peers and known systems.

mod awkward;
mod known_systems;
mod literal;
mod peers;

use sigmode_complexity::*;
use sigmode_core::Stream;
use sigmode_signals::Benchmark;

/// Made-up intervals between heartbeats in milliseconds, as a clock of 128 Hz gives them.
fn rr_intervals(length: usize, seed: u64) -> Vec<f64> {
    Benchmark::Ar4.generate(length, seed).iter().map(|x| 800.0 + 7.8125 * x.round()).collect()
}

#[track_caller]
fn assert_close(found: Estimate, expected: f64, tolerance: f64) {
    match found.value() {
        Some(value) => assert!((value - expected).abs() <= tolerance, "{value} is not {expected}"),
        None => assert!(!expected.is_finite(), "{found}, not {expected}"),
    }
}
