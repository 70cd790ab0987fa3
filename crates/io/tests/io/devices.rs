//! The text files that devices and archives export, and the settings that settle other layouts.

use sigmode_io::{DecimalMark, Error, SeriesReader, Setting, TableReader, read_series};

use crate::{assert_needs, assert_refused, column, every_column, file, gaps_as};

const SAMPLES: [f64; 3] = [1.5, -2.25, 3.0];

const LABCHART: &str = "Interval=\t2 ms\nDateFormat=\t\nChannelTitle=\tECG\tx\nUnitName=\t*\tcmH2O\n\
    TopValue=\t*\t3000.5\nBottomValue=\t10\t-2900.5\n0\t7\t1.5\n0.002\t7\t-2.25\t#* start, again\n0.004\t7\t3\n";

/// Each layout with the column that holds [`SAMPLES`], its rate and its unit.
pub const EXPORTS: &[(&str, &str, Option<f64>, Option<&str>)] = &[
    ("1600000000.000000\n4.000000\n1.5\n-2.25\n3\n", "1", Some(4.0), None),
    ("1600000000.0, 1600000000.0\n32.0, 32.0\n7,1.5\n7,-2.25\n7,3\n", "2", Some(32.0), None),
    ("1600000000.000000, IBI\n10.5,1.5\n11.5,-2.25\n12.5,3\n", "IBI", None, Some("s")),
    (LABCHART, "x", Some(500.0), Some("cmH2O")),
    ("Interval=\t0,01 s\nChannelTitle=\tx\n1,5\n-2,25\n3\n", "x", Some(100.0), None),
    (
        "a.acq\n0.5 msec/sample\n2 channels\nECG\nmV\nx\nkg\nsec\tCH1\tCH2\t\n\t3\t3\t\n0\t7\t1.5\t\n0.1\t7\t-2.25\t\n0.2\t7\t3\t\n",
        "x",
        Some(2000.0),
        Some("kg"),
    ),
    (
        "a.acq\n5 msec/sample\n2 channels\nECG\nmV\nx\nkg\nCH1,CH2,\n3,3,\n7,1.5,\n7,-2.25,\n7,3,\n",
        "CH2",
        Some(200.0),
        Some("kg"),
    ),
    (
        "%OpenBCI Raw EXG Data\n%Sample Rate = 250 Hz\nSample Index, x\n0, 1.5\n1, -2.25\n2, 3\n",
        "x",
        Some(250.0),
        None,
    ),
    (
        "TimeStamp,RAW_TP9,Battery,Elements\n2020-01-01 23:59:59.400,,,/muse/event/connected\n2020-01-01 23:59:59.500,1.5,80\n\
      2020-01-02 00:00:00.000,-2.25,80\n2020-01-02 00:00:00.200,,,/muse/elements/blink\n2020-01-02 00:00:00.500,3,80\n",
        "RAW_TP9",
        Some(2.0),
        None,
    ),
    ("timestamps,TP9\n10.0000,1.5\n10.0039,-2.25\n10.0078,3\n", "TP9", Some(256.0), None),
    (
        "title:a, sampling:128, labels:COUNTER x T7, chan:3\n0,1.5,7\n1,-2.25,7\n2,3,7\n",
        "x",
        Some(128.0),
        None,
    ),
    (
        "title:a, sampling rate:eeg_256;mot_64, samples:3\nTimestamp,EEG.AF3\n0,1.5\n1,-2.25\n2,3\n",
        "EEG.AF3",
        Some(256.0),
        None,
    ),
    (
        "# OpenSignals Text File Format\n# {\"0\": {\"column\": [\"nSeq\", \"A1\"], \"sampling rate\": 1000, \"mode\": 0}}\n# EndOfHeader\n0\t1.5\t\n1\t-2.25\t\n2\t3\t\n",
        "A1",
        Some(1000.0),
        None,
    ),
    (
        "[Params]\r\nInterval=238\r\n\r\n[HRZones]\r\n190\r\n170\r\n\r\n[HRData]\r\n1.5\r\n-2.25\r\n3\r\n",
        "RR",
        None,
        Some("ms"),
    ),
    ("[Params]\nInterval=5\n[HRData]\n1.5\t7\n-2.25\t7\n3\t7\n", "HR", Some(0.2), Some("bpm")),
    (
        "Name,Sport,Date\nA,RUN,01-05-2024\nSample rate,Time,HR (bpm),\n1,00:00:00,1.5,\n,00:00:01,-2.25,\n,00:00:02,3,\n",
        "HR (bpm)",
        Some(1.0),
        None,
    ),
];

#[test]
fn known_layouts_give_their_samples_rates_and_units() {
    for &(text, name, rate, unit) in EXPORTS {
        let series = SeriesReader::new().column(name).read(file(text)).expect(text);
        assert_eq!(
            (&series.values[..], series.rate, series.unit.as_deref()),
            (&SAMPLES[..], rate, unit),
            "{text:?}"
        );
    }
}

#[test]
fn a_second_block_of_labchart_comes_after_a_gap() {
    let (text, reader) = (LABCHART.repeat(2), SeriesReader::new().column("x"));
    assert_refused(reader.read(file(&text)), "a new block starts at line 10");
    assert_eq!(
        gaps_as(0.0, reader.keep_gaps(true).read(file(&text))),
        [1.5, -2.25, 3.0, 0.0, 1.5, -2.25, 3.0]
    );
}

#[test]
fn settings_comments_events_and_end_markers_are_no_samples() {
    for text in [
        "t,x\nGain=,2\n0,1.5\n1,-2.25\nGain=,4\n2,3\n",
        "Rate:,256\nt,x\n0,1.5\n1,-2.25\n2,3\n",
        "t,x\n0,1.5 # moved, a little\n1,-2.25,# again\n2,3 #last\n",
        "t\tx\n0\t1.5\t#1 drug given\n1\t-2.25\t#Moved\n2\t3\n",
        "name,x\nTopValue=,9\np,1.5\nq,-2.25\nr,3\n",
        "Gain=2\nx\n1.5\n-2.25\n3\nSamples=3\n",
        "t,x,marker\n0,1.5\n1,-2.25,0\n2,3,1\n",
        "t,x,note\n0,1.5\n1,-2.25\n2,3\n",
        "t,x,note\n0,1.5,start\n1,-2.25\n2,3\n",
        "t,x,Event\n0,1.5,\n0.5,,eyes closed\n1,-2.25,\n2,3,\n",
        "t,x\n0,1.5\nMarker: eyes closed\n1,-2.25\n2,3\n",
        "x\n1.5\nEVENT start\n-2.25\n3\nEND\n",
        "t;x\n0;1,5\n1;-2,25\n2;3\n*** End of data ***;\n",
        "t,x\n0,1.5\n1,-2.25\n2,3\n\nExported from ward 3,\n",
        "x,y,note\n1.5,7.5,a;1\n-2.25,7.5,b;2\n3,7.5,c;3\n",
    ] {
        assert_eq!(column(text, "x").expect(text), SAMPLES, "{text:?}");
    }
}

#[test]
fn a_missing_sample_is_not_taken_for_an_event() {
    for text in [
        "t,x,note\n0,1.5,\n1,,sensor off\n2,3,\n",
        "t,x,event\n0,1.5,\n1,NA,blink\n2,3,\n",
        "t,x\n0,1.5\n1,#N/A\n2,3\n",
    ] {
        assert_refused(column(text, "x"), "line 3");
    }
    let table =
        TableReader::new().label_column("y").read(file("x,y\n0.5,event\n1.5,rest\n2.5,stop\n"));
    assert_eq!(table.unwrap().labels.unwrap(), ["event", "rest", "stop"]);
}

#[test]
fn decimal_commas_between_spaced_commas_need_the_mark() {
    let text = "%Sample Rate = 250.0 Hz\n0, 1,5, 6,42\n1, -2,25, 21,57\n2, 3,00, 7,1\n";
    assert!(matches!(column(text, "2").unwrap_err().root(), Error::DecimalMark { .. }));
    let with_commas = SeriesReader::new().decimal_mark(DecimalMark::Comma).column(2);
    assert_eq!(with_commas.read(file(text)).unwrap().values, SAMPLES);
    assert_needs(with_commas.read(file("0,1,5\n1,-2,25\n2,3,00\n")), Setting::Separator);
}

#[test]
fn a_given_separator_and_skipped_rows_are_obeyed() {
    let read = |reader: SeriesReader, text| reader.read(file(text)).unwrap().values;
    assert_eq!(
        read(SeriesReader::new().separator(':').column("x"), "t:x\n0:1.5\n1:-2.25\n2:3\n"),
        SAMPLES
    );
    assert_eq!(read(SeriesReader::new().separator(',').column(1), "1,05\n2,05\n"), [1.0, 2.0]);
    assert_eq!(
        read(SeriesReader::new().skip_rows(2), "256\r\n3\r\n1.5\r\n-2.25\r\n3\r\n"),
        SAMPLES
    );
    assert_eq!(read(SeriesReader::new().skip_rows(0), "1600000000\n1\n5\n").len(), 3);
    let text = "Rate,256\n0,1.5\n1,-2.25\n2,3\n";
    assert_needs(read_series(file(text)), Setting::SkipRows);
    assert_eq!(read(SeriesReader::new().skip_rows(1).column(2), text), SAMPLES);
    assert_refused(SeriesReader::new().skip_rows(1).read(file("9\n1\nx\n2\n")), "line 3");
    assert_refused(SeriesReader::new().skip_rows(usize::MAX).read(file("1\n")), "no rows");
}

#[test]
fn a_geo_series_matrix_has_its_samples_in_columns() {
    let text = "!Series_title\t\"a\"\n\n!Sample_title\t\"one\"\t\"two\"\n!Sample_characteristics_ch1\t\"tissue: liver\"\t\"tissue: lung\"\n\
        !series_matrix_table_begin\n\"ID_REF\"\t\"GSM1\"\t\"GSM2\"\n7001\t1.5\t4\n7002\t2.5\t5\n7003\t3.5\t6\n!series_matrix_table_end\n";
    for reader in [TableReader::new(), TableReader::new().transposed(true)] {
        let table =
            reader.label_column("tissue").group_column("!Sample_title").read(file(text)).unwrap();
        assert_eq!(table.values, [1.5, 2.5, 3.5, 4.0, 5.0, 6.0]);
        assert_eq!(table.column_names.unwrap(), ["7001", "7002", "7003"]);
        assert_eq!(
            [table.row_names, table.labels, table.groups].map(Option::unwrap),
            [["GSM1", "GSM2"], ["liver", "lung"], ["one", "two"]]
        );
    }
    assert_eq!(every_column(text).pop().unwrap(), ("GSM2".into(), vec![4.0, 5.0, 6.0]));
}
