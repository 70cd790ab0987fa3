//! Tests of the readers and writers, on small files that they make themselves.
#![cfg(all(feature = "text", feature = "npy", feature = "wav"))]
#![cfg(all(feature = "edf", feature = "hdf5", feature = "tiff", feature = "bmp", feature = "npz"))]
#![cfg(all(feature = "wfdb", feature = "brainvision", feature = "xlsx", feature = "gzip"))]

mod archives;
mod arrays;
mod choices;
mod damage;
mod devices;
mod edf;
mod features;
mod images;
mod matlab;
mod output;
mod promises;
mod recordings;
mod samples;
mod tables;
mod text;

use std::fmt::Debug;

use proptest::test_runner::{Config, RngSeed};
use sigmode_io::{Error, Result, Series, SeriesReader, Setting, Source};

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

#[track_caller]
fn assert_needs<T: Debug>(outcome: Result<T>, wanted: Setting) {
    let error = outcome.unwrap_err();
    assert!(
        matches!(error.root(), Error::Undecided { setting, .. } if *setting == wanted),
        "{error}"
    );
}

/// The samples with `mark` for each gap, so that they can be compared.
#[track_caller]
fn gaps_as(mark: f64, series: Result<Series>) -> Vec<f64> {
    series
        .unwrap()
        .values
        .into_iter()
        .map(|value| if value.is_nan() { mark } else { value })
        .collect()
}

fn folder_of(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}
