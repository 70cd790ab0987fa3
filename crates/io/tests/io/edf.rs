//! EDF and BDF recordings.

use sigmode_io::{SeriesReader, Setting, Time, read_series};

use crate::samples::edf;
use crate::{assert_needs, assert_refused, column, file, gaps_as};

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
    // A recorder may call its file continuous although it paused.
    let paused = |kind| edf(kind, &[0.0, 2.0, 10.0, 12.0]);
    assert_refused(column(paused("EDF+C"), "1"), "after sample 8");
    let bytes = paused("EDF+D");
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

#[test]
fn a_pause_is_a_gap_of_its_own_length_and_counts_as_time() {
    let (bytes, reader) =
        (file(edf("EDF+D", &[0.0, 2.0, 7.0])), SeriesReader::new().column(1).keep_gaps(true));
    assert_eq!(
        gaps_as(99.0, reader.read(bytes.clone())),
        [eeg(0..8), vec![99.0; 6], eeg(8..12)].concat()
    );
    assert_eq!(reader.clone().after(Time::Seconds(8.0)).read(bytes).unwrap().values, eeg(10..12));
    assert_refused(reader.read(file(edf("EDF+D", &[0.0, 1e9]))), "one side of the gap");
}

#[test]
fn records_of_no_duration_hold_events_at_any_time() {
    let mut bytes = edf("EDF+D", &[0.77, 1.6, 2.5]);
    bytes[244] = b'0';
    let beats = SeriesReader::new().column("Resp").read(file(bytes)).unwrap();
    assert_eq!((beats.values, beats.rate), (vec![100.0, 101.0, 102.0], None));
}

#[test]
fn the_whole_records_of_a_cut_file_can_be_read() {
    let bytes = edf("EDF+C", &[0.0, 2.0, 4.0]);
    let read =
        |end| SeriesReader::new().column(1).samples(..end).read(file(&bytes[..bytes.len() - 5]));
    assert_eq!(read(8).unwrap().values, eeg(0..8));
    assert_needs(read(9), Setting::End);
}

#[test]
fn a_unit_may_be_in_utf8() {
    let mut bytes = edf("EDF+C", &[0.0]);
    bytes[256 + 96 * 3..][..3].copy_from_slice("µV".as_bytes());
    assert_eq!(SeriesReader::new().column(1).read(file(bytes)).unwrap().unit.unwrap(), "µV");
}
