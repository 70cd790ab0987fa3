//! EDF and BDF recordings.

use sigmode_io::{SeriesReader, read_series};

use crate::samples::edf;
use crate::{assert_refused, column, file};

fn eeg(samples: std::ops::Range<i32>) -> Vec<f64> {
    samples.map(|at| f64::from(at - 6) / 2.0).collect()
}

/// The recording with a header field replaced.
fn with_field(at: usize, text: &str) -> Vec<u8> {
    let mut bytes = edf("EDF+C", &[0.0, 2.0, 4.0]);
    bytes[at..at + 8].copy_from_slice(format!("{text:8}").as_bytes());
    bytes
}

#[test]
fn channels_come_in_physical_units_with_their_rates() {
    for kind in ["EDF+C", "EDF+D", "BDF+C", "BDF+D"] {
        let bytes = edf(kind, &[0.5, 2.5, 4.5]);
        let fz = SeriesReader::new().column("eeg fz").read(file(&bytes)).unwrap();
        assert_eq!((fz.values, fz.rate, fz.unit), (eeg(0..12), Some(2.0), Some("µV".into())));
        assert_eq!(column(&bytes, "2").unwrap(), [100.0, 101.0, 102.0]);
        assert_refused(read_series(file(&bytes)), "2 numeric columns: EEG Fz, Resp");
        let both = SeriesReader::new().column(1).column(2).read_channels(file(&bytes));
        assert_refused(both, "2 and 0.5 samples a second");
    }
}

#[test]
fn every_stretch_is_that_part_of_the_whole() {
    let bytes = file(edf("EDF+C", &[0.0, 2.0, 4.0]));
    for start in 0..12 {
        for end in start + 1..=12 {
            let reader = SeriesReader::new().column(1).samples(start as usize..end as usize);
            assert_eq!(reader.read(bytes.clone()).unwrap().values, eeg(start..end));
        }
    }
}

#[test]
fn a_discontinuous_recording_is_read_on_one_side_of_its_gap_only() {
    let bytes = edf("EDF+D", &[0.0, 2.0, 10.0, 12.0]);
    assert_refused(column(&bytes, "1"), "after sample 8: the recording is discontinuous");
    let read = |samples| SeriesReader::new().column(1).samples(samples).read(file(&bytes));
    assert_eq!(read(0..8).unwrap().values, eeg(0..8));
    assert_eq!(read(8..16).unwrap().values, eeg(8..16));
    assert_refused(read(7..9), "from 4.000 s to 10.000 s");
}

#[test]
fn the_header_is_held_to_the_file() {
    const RECORDS: usize = 236;
    const PHYSICAL_MAXIMUM: usize = 256 + 112 * 3;
    assert_eq!(column(with_field(RECORDS, "-1"), "1").unwrap(), eeg(0..12));
    assert_refused(column(with_field(RECORDS, "99999999"), "1"), "cut short");
    assert_refused(column(with_field(RECORDS, "2"), "1"), "the file holds 3");
    assert_refused(column(with_field(RECORDS, "many"), "1"), "number of records");
    assert_refused(column(with_field(PHYSICAL_MAXIMUM, "-50"), "1"), "no usable scale");
    assert!(column(with_field(PHYSICAL_MAXIMUM, "-50"), "2").is_ok());
}
