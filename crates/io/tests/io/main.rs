//! Tests of the readers and writers, on small files that they make themselves.
#![cfg(all(feature = "text", feature = "npy", feature = "wav"))]
#![cfg(all(feature = "edf", feature = "mat", feature = "images"))]

mod arrays;
mod damage;
mod edf;
mod images;
mod output;
mod promises;
mod samples;
mod tables;
mod text;

use std::fmt::Debug;

use proptest::test_runner::{Config, RngSeed};
use sigmode_io::{Result, SeriesReader, Source};

fn file(bytes: impl AsRef<[u8]>) -> Source {
    Source::Bytes(bytes.as_ref().into())
}

fn column(bytes: impl AsRef<[u8]>, name: &str) -> Result<Vec<f64>> {
    Ok(SeriesReader::new().column(name).read(file(bytes))?.values)
}

/// The name and samples of every numeric column.
fn every_column(bytes: impl AsRef<[u8]>) -> Vec<(String, Vec<f64>)> {
    let each = SeriesReader::new().read_each(file(bytes)).unwrap();
    each.into_iter().map(|(name, series)| (name, series.unwrap().values)).collect()
}

#[track_caller]
fn assert_refused<T: Debug>(outcome: Result<T>, cause: &str) {
    let message = outcome.expect_err(cause).to_string();
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}
