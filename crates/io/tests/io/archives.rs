//! Compressed files, NPZ archives and workbooks.

use std::io::{Cursor, Write};

use sigmode_io::{Error, SeriesReader, Setting, TableReader, limits, read_series};

use crate::samples::{doubles, edf, npy};
use crate::{assert_needs, assert_refused, column, file};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn npz() -> Vec<u8> {
    zip(&[
        ("X.npy", &npy("<f8", false, "2, 2", &doubles(&[0.5, 1.5, 2.5, 3.5]))),
        ("y.npy", &npy("|S1", false, "2,", b"ab")),
        ("notes.npy", &npy("|O", false, "1,", b"pickled")),
        ("fs.npy", &npy("<f8", false, "", &doubles(&[250.0]))),
    ])
}

/// A workbook of two sheets, each given as cells such as `B2=1.5`.
pub fn workbook(sheets: [&str; 2]) -> Vec<u8> {
    let cell = |cell: &str| {
        let (place, value) = cell.split_once('=').unwrap();
        let inside = match value.parse::<f64>() {
            Ok(_) => format!("><v>{value}</v>"),
            Err(_) => format!(" t=\"inlineStr\"><is><t>{value}</t></is>"),
        };
        format!(
            "<row r=\"{}\"><c r=\"{place}\"{inside}</c></row>",
            place.trim_start_matches(char::is_alphabetic)
        )
    };
    let sheets = sheets.map(|cells| {
        format!(
            "<worksheet><sheetData>{}</sheetData></worksheet>",
            cells.split_whitespace().map(cell).collect::<String>()
        )
    });
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id, kind, target| {
        format!("<Relationship Id=\"{id}\" Type=\"{kinds}/{kind}\" Target=\"{target}\"/>")
    };
    let links = |links: &[String]| format!("<Relationships>{}</Relationships>", links.concat());
    let list = "<sheet name=\"Day\" sheetId=\"1\" r:id=\"a\"/><sheet name=\"Night\" sheetId=\"2\" r:id=\"b\"/>";
    zip(&[
        ("_rels/.rels", links(&[link("a", "officeDocument", "xl/workbook.xml")]).as_bytes()),
        (
            "xl/workbook.xml",
            format!("<workbook xmlns:r=\"{kinds}\"><sheets>{list}</sheets></workbook>").as_bytes(),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            links(&[
                link("a", "worksheet", "worksheets/1.xml"),
                link("b", "worksheet", "worksheets/2.xml"),
            ])
            .as_bytes(),
        ),
        ("xl/worksheets/1.xml", sheets[0].as_bytes()),
        ("xl/worksheets/2.xml", sheets[1].as_bytes()),
    ])
}

pub const SHEET: &str = "B1=Study B3=x C3=class B4=0.1 C4=a;\"b\" B5=1e-7 C5=c";

#[test]
fn any_format_may_be_compressed_with_gzip() {
    let members = [gzip(b"x\n1.5\n"), gzip(b"2.5\n")].concat();
    assert_eq!(read_series(file(&members)).unwrap(), [1.5, 2.5]);
    assert_eq!(column(gzip(&edf("EDF+C", &[0.0, 2.0])), "Resp").unwrap(), [100.0, 101.0]);
    assert_refused(read_series(file(&members[..members.len() - 3])), "gzip file cannot be read");
}

#[test]
fn npz_has_variables_labels_and_a_rate() {
    let table = TableReader::new().label_column("y").read(file(npz())).unwrap();
    assert_eq!(
        (table.values, table.labels.unwrap()),
        (vec![0.5, 1.5, 2.5, 3.5], vec!["a".into(), "b".into()])
    );
    let series = SeriesReader::new().column("X:2").read(file(npz())).unwrap();
    assert_eq!((series.values, series.rate), (vec![1.5, 3.5], Some(250.0)));
    assert_refused(column(npz(), "notes"), "Python objects");
}

#[test]
fn a_sheet_is_read_as_its_csv_would_be() {
    let table = TableReader::new().label_column("class").read(file(workbook(["", SHEET]))).unwrap();
    assert_eq!(
        (table.values, table.labels.unwrap()),
        (vec![0.1, 1e-7], vec!["a;\"b\"".into(), "c".into()])
    );
    let labelled = TableReader::new().labels(file(workbook([SHEET, ""]))).read(file("1.5\n2.5\n"));
    assert_eq!(labelled.unwrap().labels.unwrap(), ["a;\"b\"", "c"]);
    let both = file(workbook([SHEET, "A1=4 A2=5 A4=6"]));
    assert_needs(read_series(both.clone()), Setting::Sheet);
    assert_refused(SeriesReader::new().sheet("night").read(both.clone()), "line 3");
    assert_eq!(SeriesReader::new().sheet(2).samples(..2).read(both).unwrap().values, [4.0, 5.0]);
}

#[test]
fn a_small_archive_cannot_unpack_to_a_huge_one() {
    let megabyte = gzip(&[b'0'; 1 << 20]);
    let zeros = megabyte.repeat(2 * (limits::UNPACKED_BYTES >> 20));
    let mut claims_more = npz();
    let directory = claims_more.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    claims_more[directory + 24..][..4].copy_from_slice(&0xf000_0000u32.to_le_bytes());
    for bytes in [&zeros, &claims_more, &workbook(["A1=1 XFD1048576=2", ""])] {
        assert!(matches!(read_series(file(bytes)).unwrap_err().root(), Error::Limit { .. }));
    }
    assert_refused(read_series(file(gzip(&zeros))), "gzip twice");
}

#[test]
fn other_formats_are_refused_by_name_with_a_way_forward() {
    for (start, cause) in [
        (&b"\xd0\xcf\x11\xe0"[..], "LibreOffice"),
        (b"BZh91AY&SY", "bunzip2"),
        (b"PAR1\x15\x04", "Parquet"),
        (b"GDF 2.20", "MNE-Python"),
        (&zip(&[("a.csv", b"1\n2\n")]), "unpack it"),
    ] {
        assert_refused(read_series(file(start)), cause);
    }
}
