//! Series from text.

use proptest::prelude::*;
use sigmode_io::{ColumnKind, DecimalMark, Error, SeriesReader, read_series};

use crate::{assert_refused, column, every_column, file, seeded};

const SERIES: [f64; 4] = [1.5, -2.25, 3.0, 1234.5];

#[test]
fn one_series_however_it_was_saved() {
    for text in [
        "1.5\n-2.25\n3\n1234.5",
        "1.5\r\n-2.25\r3\r\r\n1234.5\r\n\x1a",
        "\u{feff}\n\n  1.5 \n\t-2.25\n+3.\n1.2345E3\n \n\n",
        "1,5\n-2,25\n3\n1234,5\n",
        "Voltage, mV\n1,5\n-2,25\n3,00\n1234,5\n",
        "\"x\"\n\"1,5\"\n\"-2,25\"\n\"3\"\n\"1.234,5\"\n",
        "1.5\n−2.25\n3\n\"1,234.5\"\n",
        "0.15D+01\n-0.225D+01\n0.3D+01\n0.12345D+04\n",
        "1.5,-2.25,3,1234.5\n",
        "ecg, 1.5, -2.25, 3, 1234.5,\n",
        "A title\n1,5;-2,25;3;1234,5\n",
        "1.5 -2.25\t3   1234.5",
        "1,5 -2,25 3 1234,5",
        "Recording 12 of 2024\nRate: 256.0\n\nEEG Fz\n1.5\n-2.25\n3\n1234.5\n",
        "# made by hand\n#x\n1.5\n# paused\n-2.25\n3\n1234.5\n# the end",
        "```csv\nx\n1.5\n-2.25\n3\n1234.5\n```\n",
        "pulse\n(bpm)\n1.5\n-2.25\n3\n1234.5\n",
        "x,\n1.5,\n-2.25,\n3,\n1234.5,\n,\n,\n",
        ",0\n0,1.5\n1,-2.25\n2,3\n3,1234.5\n",
        "\"\",\"x\"\n\"1\",1.5\n\"2\",-2.25\n\"3\",3\n\"4\",1234.5\n",
        "\"x\"\n\"1\" 1.5\n\"2\" -2.25\n\"3\" 3\n\"4\" 1234.5\n",
        "Date,x\n45001,1.5\n45002,-2.25\n\n45003,3\n45004,1234.5\n",
        "1 May 2024,1.5\n2 May 2024,-2.25\n3 May 2024,3\n4 May 2024,1234.5\n",
        "2024-05-01 10:00 1.5\n2024-05-01 10:01 -2.25\n2024-05-01 10:02 3\n2024-05-01 10:03 1234.5",
        "sep=;\nRate;256\nDatum;Wert\n1.5.24;1,5\n2.5.24;-2,25\n3.5.24;3\n4.5.24;1\u{a0}234,5\n",
        "x,note\n1.5,\"two\nlines\"\n-2.25\n3,a; b\n1234.5,\"a \"\"quote\"\", too\"\n",
    ] {
        assert_eq!(
            read_series(file(text)).map_err(|error| error.to_string()),
            Ok(SERIES.into()),
            "{text:?}"
        );
    }
}

#[test]
fn a_named_column_however_it_was_saved() {
    for text in [
        "t,Pulse\n0,1.5\n1,-2.25\n2,3\n3,1234.5\n",
        " T ; PULSE \n0;1,5\n1;-2,25\n2;3\n3;1234,5\n",
        "t\tpulse\t\n0\t1,5\t\n1\t-2,25\t\n2\t3\t\n3\t1234,5\t\n",
        "'t','pulse'\n'seconds','mV'\n0,1.5\n1,-2.25\n2,3\n3,1234.5\n",
        "Rate,256\nGain,2\nwho,pulse\na,1.5\nb,-2.25\nc,3\nd,1234.5\n",
        "t|pulse\n0|1.5\n1|-2.25\n2|3\n3|1234.5\n",
        "t,\tpulse\n0,\t1.5\n1,\t-2.25\n2,\t3\n3,\t1234.5\n",
        "# t pulse\n0 1.5\n1 -2.25\n2 3\n3 1234.5\n",
        "#pulse,t\n1.5,0\n-2.25,1\n3,2\n1234.5,3\n",
        "My study\n  t   pulse\n0,0     1,5\n0,1   -2,25\n0,2     3,0\n0,3  1234,5\n",
        "Study,\nClock,Heart\nt,pulse\ns,bpm\n0,1.5\n1,-2.25\n2,3\n3,1234.5\n",
        "t,pulse\n-,-\n0,1.5\n1,-2.25\n2,3\n3,1234.5\n",
        "t,pulse\n0,1.5\n,-2.25\noops,3\nNaN,1234.5\n",
        "pulse,longer\n1.5,1\n-2.25,1\n3,1\n1234.5,1\n,1\n,1\n",
        "pulse,1,2\n1.5,7,7\n-2.25,7,7\n3,7,7\n1234.5,7,7\n",
    ] {
        assert_eq!(
            column(text, "pulse").map_err(|error| error.to_string()),
            Ok(SERIES.into()),
            "{text:?}"
        );
    }
}

#[test]
fn utf16_and_stray_bytes_in_a_header() {
    let text = "\u{feff}µV\tb\r\n1.5\t0\r\n2.5\t0\r\n";
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let encoded: Vec<u8> = text.encode_utf16().flat_map(bytes).collect();
        assert_eq!(column(&encoded, "µv").unwrap(), [1.5, 2.5]);
        assert_refused(column(&encoded[2..], "1"), "byte-order mark");
    }
    assert_eq!(read_series(file(b"\xb5V\n1\n2\n")).unwrap(), [1.0, 2.0]);
}

#[test]
fn a_gap_or_word_is_refused_with_its_line_wherever_it_stands() {
    for bad in
        ["NaN", "inf", "NA", "#N/A", "#DIV/0!", "\"\"", "1.2.3", "about 1.5", "1.5x", "1e999"]
    {
        for row in 0..6 {
            for (header, lead) in [("", ""), ("x\n", ""), ("day,x\n", "2024-05-01,")] {
                let cell = |at| format!("{lead}{}\n", if at == row { bad } else { "0.5" });
                let text = header.to_owned() + &(0..7).map(cell).collect::<String>();
                let line = row + 1 + header.lines().count();
                assert_refused(read_series(file(text)), &format!("line {line}"));
            }
        }
    }
}

#[test]
fn refusals_name_their_cause() {
    for (text, cause) in [
        ("", "empty"),
        (" \n# nothing\n", "no rows"),
        ("a,b\n", "no rows of numbers"),
        ("1\n2\n\n3\n", "line 3: the row is empty"),
        ("1\r\n2\r\nabc\r\n3\r\n", "line 3: \"abc\""),
        ("d,x\nmon,1\n,\ntue,3\n", "line 3, column x: the row is empty"),
        ("1\n2\n3 4\n5\n6\n7\n", "line 3: \"3 4\" is not a finite number"),
        ("1.5\n2.5\n3,5\n4.5\n5.5\n6.5\n", "line 3: \"3,5\" does not have the decimal mark"),
        ("time,x\n0,1\n1,2\n", "2 numeric columns: time, x"),
        ("a,x\n0,off\n1,off\n2,1\n3,off\n", "2 numeric columns"),
        ("a;x\n1.004;2,5\n1.008;3,5\n", "\"1.004\" could be a fraction or a number of thousands"),
        ("time,x\n0,\n1,\n", "the only numeric column is the time"),
        ("a,x\n0,1 mV\n1,2 mV\n", "2 numeric columns"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", "line 1: \"a,b\" names 2 columns, but the rows have 4"),
        ("Rate,256\n0,1.5\n1,2.5\n2,3.5\n", "line 1: \"Rate,256\" mixes words and numbers"),
        ("day,x\nmon,1\ntue,2\nTotal,3\n", "line 4, column x: this last row sums up"),
        ("d,x\n2024-05-01,1,5\n2024-05-02,2,5\n", "names 2 columns, but the rows have 3"),
        (
            &format!("0\n{}", "61.5\n63.25\n".repeat(20)),
            "line 1: this may be the header that pandas",
        ),
        ("PK\x03\x04", "zip archive"),
    ] {
        assert_refused(read_series(file(text)), cause);
    }
    assert_refused(column("a,A\n1,2\n3,4\n", "b"), "are a, A");
    assert_refused(column("a,a\n1,2\n3,4\n", "a"), "both named");
    assert_refused(column("a,b,c\n1,2,3\n4,6\n7,8,9\n1,2,3\n", "b"), "line 3");
}

#[test]
fn an_ambiguous_decimal_mark_is_refused_until_it_is_given() {
    for (text, with_point, with_comma) in [
        ("12,5\n13,7\n", vec![vec![12.0, 13.0], vec![5.0, 7.0]], &[12.5, 13.7][..]),
        ("\"1,250\"\n\"2,500\"\n", vec![vec![1250.0, 2500.0]], &[1.25, 2.5]),
        ("x\n1,250\n987\n2,050\n", vec![vec![1250.0, 987.0, 2050.0]], &[1.25, 987.0, 2.05]),
        ("a;987\nb;1.250\n", vec![vec![987.0, 1.25]], &[987.0, 1250.0]),
    ] {
        let refusal = SeriesReader::new().read_each(file(text)).unwrap_err();
        assert!(matches!(refusal.root(), Error::DecimalMark { .. }), "{refusal}");
        let read = |mark| {
            let each = SeriesReader::new().decimal_mark(mark).read_each(file(text)).unwrap();
            each.into_iter().map(|(_, series)| series.unwrap().values).collect::<Vec<_>>()
        };
        assert_eq!(read(DecimalMark::Point), with_point);
        assert_eq!(read(DecimalMark::Comma), [with_comma]);
    }
    assert_eq!(column("12,5\n13,7\n", "2").unwrap(), [5.0, 7.0]);
    assert_eq!(every_column("12,5\n13,-7\n14,1\n").len(), 2);
    assert_eq!(every_column("a,b\n12,05\n13,07\n").len(), 2);
}

#[test]
fn heartbeat_intervals_with_decimal_commas_are_one_column() {
    let intervals: Vec<f64> = (70..128).map(|ticks| f64::from(ticks) / 128.0).collect();
    let text: String =
        intervals.iter().map(|value| format!("{value}\n").replace('.', ",")).collect();
    assert_eq!(read_series(file(text)).unwrap(), intervals);
}

#[test]
fn a_first_zero_among_its_like_is_a_sample() {
    assert_eq!(read_series(file(format!("0\n{}", "0.5\n-0.5\n".repeat(20)))).unwrap().len(), 41);
}

#[test]
fn one_bad_column_does_not_lose_the_rest() {
    let each = SeriesReader::new().read_each(file("a,b,c\n1,2,x\n3,?,y\n5,6,z\n")).unwrap();
    let [(a, good), (b, bad)] = each.try_into().unwrap();
    assert_eq!((&*a, &*b, good.unwrap().values), ("a", "b", vec![1.0, 3.0, 5.0]));
    assert_refused(bad, "line 3, column b");
}

#[test]
fn samples_channels_and_rows() {
    let text = "a,b\nNA,1\n2,3\n4,5\n6,NA\n";
    let reader = SeriesReader::new().column("b").column(1);
    let signal =
        reader.clone().samples(1..=2).read_channels(file(text)).unwrap().into_signal().unwrap();
    assert_eq!((signal.samples(), signal.is_complex()), (&[3.0, 5.0, 2.0, 4.0][..], false));
    assert_refused(
        reader.samples(1..5).read_channels(file(text)),
        "has 4 samples, so there is no sample 5",
    );
    let rows = SeriesReader::new().transposed(true).column("Cz").read(file("Fz,1,2,3\nCz,4,5,6\n"));
    assert_eq!(rows.unwrap().values, [4.0, 5.0, 6.0]);
}

#[test]
fn columns_are_described() {
    let text = "id,when,x,who,\n1,10:00,0.5,al,\n2,10:01,1.5,bo,\n";
    let columns = SeriesReader::new().describe(file(text)).unwrap().columns;
    let kinds: Vec<_> = columns.iter().map(|column| column.kind).collect();
    use ColumnKind::*;
    assert_eq!(kinds, [RowNames, Dates, Numbers, Text, Empty]);
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// Any table, in any dialect, gives back its numbers to the bit or is refused as ambiguous.
    #[test]
    fn no_dialect_is_misread(
        cells in prop::collection::vec(prop_oneof![-1e4..1e4f64, (-999..99_999).prop_map(|n| f64::from(n) / 100.0), any::<f64>()], 12..90),
        width in 1..5usize,
        (separator, comma) in prop::sample::select(vec![(",", false), (", ", false), (";", false), (";", true), ("\t", false), ("\t", true), ("  ", false), (" ", true)]),
        line_end in prop::sample::select(vec!["\n", "\r\n", "\r"]),
        title in prop::sample::select(vec!["", "# note", "Exported from the amplifier", "Study 7, visit 2\n"]),
        (header, dated, quoted) in any::<(bool, bool, bool)>(),
    ) {
        let row = |first: &str, cells: Vec<String>| {
            let cells = dated.then(|| first.to_owned()).into_iter().chain(cells);
            cells.map(|cell| if quoted { format!("\"{cell}\"") } else { cell }).collect::<Vec<_>>().join(separator)
        };
        let number = |value: &f64| format!("{value:?}").replace('.', if comma { "," } else { "." });
        let mut lines = vec![title.to_owned()];
        lines.extend(header.then(|| row("day", (0..width).map(|at| format!("x{at}")).collect())));
        lines.extend(cells.chunks_exact(width).map(|values| row("2024-05-01", values.iter().map(number).collect())));
        let text = lines.join(line_end);
        match SeriesReader::new().describe(file(&text)) {
            Err(error) => prop_assert!(matches!(error.root(), Error::DecimalMark { .. }) && comma, "{error} in {text:?}"),
            Ok(_) => {
                let expected = (0..width).map(|at| cells.chunks_exact(width).map(|row| row[at]).collect::<Vec<_>>());
                let found = every_column(&text).into_iter().map(|(_, values)| values);
                prop_assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{:?}", text);
            }
        }
    }
}
