//! Choosing channels and stretches of time, and keeping gaps.

use std::error::Error as _;

use sigmode_io::{Error, SeriesReader, Setting, Time, read_series};

use crate::samples::{doubles, edf, npy};
use crate::{assert_needs, assert_refused, file, gaps_as};

fn names(reader: SeriesReader, text: &str) -> Vec<String> {
    reader.read_signals(file(text)).unwrap().each.into_iter().map(|each| each.0).collect()
}

#[test]
fn times_are_counted_at_the_rate() {
    for (text, samples) in
        [("7", 7), ("500ms", 128), ("1.5 s", 384), ("2min", 30_720), ("1H", 921_600)]
    {
        assert_eq!(text.parse::<Time>().unwrap().samples(Some(256.0)).unwrap(), samples);
    }
    for text in ["", "s", "1.5", "-1s", "2m", "infs", "1e999s", "3 days", "é"] {
        assert_refused(text.parse::<Time>(), "such as 500ms");
    }
    assert_needs(Time::Seconds(1.0).samples(None), Setting::SamplingRate);
}

#[test]
fn each_channel_counts_seconds_at_the_rate_that_its_file_states() {
    let reader = SeriesReader::new()
        .sampling_rate(100.0)
        .after(Time::Seconds(2.0))
        .until(Time::Seconds(4.0));
    let each = reader.read_each(file(edf("EDF+C", &[0.0, 2.0, 4.0]))).unwrap();
    let found = each
        .into_iter()
        .map(|each| each.1.unwrap())
        .map(|one| (one.skipped, one.values.len(), one.rate));
    assert_eq!(found.collect::<Vec<_>>(), [(4, 4, Some(2.0)), (1, 1, Some(0.5))]);
    assert_refused(SeriesReader::new().sampling_rate(0.0).read(file("1\n2\n")), "not positive");
}

#[test]
fn ranges_and_patterns_pick_channels_unless_a_column_has_that_name() {
    let text = "EEG Fz,EEG Cz,ECG,eeg*,2-3\n1,2,3,4,5\n6,7,8,9,0\n";
    let pick = |wanted| names(SeriesReader::new().column(wanted), text);
    assert_eq!(pick("1-3"), ["EEG Fz", "EEG Cz", "ECG"]);
    assert_eq!(pick("eeg ?z"), ["EEG Fz", "EEG Cz"]);
    assert_eq!(pick("*C*"), ["EEG Cz", "ECG"]);
    assert_eq!((pick("EEG*"), pick("2-3")), (vec!["eeg*".into()], vec!["2-3".into()]));
    for wanted in ["4-6", "3-1", "EMG*"] {
        assert_refused(SeriesReader::new().column(wanted).read_each(file(text)), "no column");
    }
}

#[test]
fn time_status_and_trigger_channels_are_no_signals() {
    let others = "t,Time (s),elapsed_time,Status,TRIGGER,STI 014,Sample Index,Marker Channel,nSeq";
    let signals = ["T", "T3", "Reaction time", "ms", "Channel 1", "Stimulator current", "value"];
    let text = format!(
        "{others},{}\n{}",
        signals.join(","),
        format!("{}1.5\n", "1.5,".repeat(15)).repeat(2)
    );
    assert_eq!(names(SeriesReader::new(), &text), signals);
    assert_eq!(names(SeriesReader::new().column("status"), &text), ["Status"]);
    assert_eq!(names(SeriesReader::new(), "time\n0.4\n0.3\n"), ["time"]);
}

#[test]
fn gaps_are_kept_and_other_faults_still_refused() {
    let read = |bytes: &[u8]| SeriesReader::new().column(1).keep_gaps(true).read(file(bytes));
    for gap in ["", "NaN", "NA", "#N/A", "\"\"", "null"] {
        for text in [format!("1\n{gap}\n3\n"), format!("a,b\n1,0\n{gap},0\n3,0\n")] {
            assert_eq!(gaps_as(-9.0, read(text.as_bytes())), [1.0, -9.0, 3.0], "{text:?}");
        }
    }
    for bad in ["inf,0", "oops,0", "2,0,7", "2"] {
        assert_refused(read(format!("a,b\nNA,0\n{bad}\n3,0\n4,0\n").as_bytes()), "line 3");
    }
    let array = |middle| npy("<f8", false, "3,", &doubles(&[1.0, middle, 3.0]));
    assert_eq!(gaps_as(-9.0, read(&array(f64::NAN))), [1.0, -9.0, 3.0]);
    assert_refused(read(&array(f64::INFINITY)), "sample 2");
}

#[test]
fn a_very_wide_matrix_may_have_its_series_in_rows() {
    let values: Vec<f64> = (0..300).map(f64::from).collect();
    let rows = values
        .chunks(100)
        .map(|row| row.iter().map(|value| format!("{value}.5 ")).collect::<String>() + "\n");
    for bytes in
        [npy("<f8", false, "3, 100", &doubles(&values)), rows.collect::<String>().into_bytes()]
    {
        let reader = SeriesReader::new().column(2);
        assert_needs(reader.read(file(&bytes)), Setting::Transpose);
        assert_needs(SeriesReader::new().read_each(file(&bytes)), Setting::Transpose);
        let len = |rows| reader.clone().transposed(rows).read(file(&bytes)).unwrap().values.len();
        assert_eq!((len(true), len(false)), (100, 3));
    }
}

#[test]
fn an_error_passes_into_the_methods_error_with_its_sources() {
    let error = sigmode_core::Error::from(read_series("no such file.csv").unwrap_err());
    let sigmode_core::Error::External(cause) = &error else { panic!("{error:?}") };
    let inner = cause.downcast_ref::<Error>().unwrap();
    assert!(
        matches!(inner.root(), Error::Io(error) if error.kind() == std::io::ErrorKind::NotFound)
    );
    assert_eq!(inner.source().unwrap().to_string(), inner.root().to_string());
}
