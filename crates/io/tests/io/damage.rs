//! Files that are cut short or altered are read or refused, and never panic.

use image::ImageFormat;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use sigmode_io::{Format, SeriesReader};

use crate::archives::{SHEET, gzip, npz, workbook};
use crate::devices::EXPORTS;
use crate::matlab::{eeglab, hdf5};
use crate::promises::{BRAINVISION, NEXT_FILE, WFDB, read_every_way, read_set_every_way};
use crate::recordings::{annotations, packed, vhdr};
use crate::samples::{Mat, doubles, edf, encoded, mat_4, npy, wav};
use crate::{file, seeded};

const VALUES: [f64; 6] = [0.5, -1.0, 2.0, 3.0, 4.5, 5.0];

fn binary_files() -> Vec<Vec<u8>> {
    let mat = |mat: Mat| {
        let complex = mat.variable("z", 6, &[2, 3], &[&VALUES, &VALUES]);
        mat.file(&[mat.variable("x", 6, &[3, 2], &[&VALUES]), complex])
    };
    vec![
        npy("<f8", true, "2, 3", &doubles(&VALUES)),
        wav(1, 2, 24, &[7; 12]),
        edf("EDF+D", &[0.0, 2.0]),
        edf("BDF+C", &[0.0, 2.0]),
        mat(Mat::PLAIN),
        mat(Mat::ZIPPED),
        mat_4(0, "x", [3, 2, 0], &doubles(&VALUES)),
    ]
}

fn other_files() -> Vec<Vec<u8>> {
    vec![
        "Title\r\n\r\nid;when;x;class\r\n1;01.05.24;1,5;\"a \"\"é\"\"\"\r\n2;02.05.24;-2,25;b\r\n"
            .into(),
        "# a b\n1.5 2e3\n3 NaN\n5 6\n".into(),
        "x\n1,5\n2,05\n3\n".into(),
        "a,b,a\n".into(),
        npy("<U1", false, "3,", b"a\0\0\0b\0\0\0a\0\0\0"),
        encoded(ImageFormat::Png, &[[1, 2, 3]; 4]),
        encoded(ImageFormat::Jpeg, &[[1, 2, 3]; 4]),
        encoded(ImageFormat::Tiff, &[[1, 2, 3]; 4]),
        encoded(ImageFormat::Bmp, &[[1, 2, 3]; 4]),
        eeglab(Mat::PLAIN, Mat::PLAIN.variable("", 6, &[2, 3], &[&VALUES])),
        eeglab(Mat::ZIPPED, Mat::PLAIN.text("a.fdt")),
        hdf5(true),
        gzip(b"x\n1.5\n2\n"),
        npz(),
        workbook([SHEET, ""]),
    ]
}

/// The names of a recording's files, and their contents one after another.
fn sets_of_files() -> Vec<(&'static [&'static str], Vec<u8>)> {
    let signals = b"r 2 360 3\nr.dat 212x2:1+0 200(1)/mV 11 0 0 0 0 x\nr.dat 212\n";
    let record =
        |header: &[u8]| [header, &packed(212, &[5; 10]), signals, &annotations()].join(NEXT_FILE);
    let markers = b"[Marker Infos]\nMk2=New Segment,,3,1,0\n";
    let recording =
        |orientation| [vhdr(orientation, "INT_16").as_bytes(), markers, &[7; 24]].join(NEXT_FILE);
    vec![
        (WFDB, record(signals)),
        (WFDB, record(b"r/3 2 360 8\ns 3\n~ 2\ns 3\n")),
        (BRAINVISION, recording("MULTIPLEXED")),
        (BRAINVISION, recording("VECTORIZED")),
    ]
}

/// Bytes to change, and perhaps a place to cut.
type Damage = (Vec<(Index, u8)>, Option<Index>);

fn damage() -> impl Strategy<Value = Damage> {
    let byte = prop_oneof![any::<u8>(), select(&b"\0\xff\n\r\",;.-09 #="[..])];
    (prop::collection::vec((any::<Index>(), byte), 0..5), any::<Option<Index>>())
}

fn damaged(mut bytes: Vec<u8>, (changes, cut): Damage) -> Vec<u8> {
    for (at, byte) in changes {
        *at.get_mut(&mut bytes) = byte;
    }
    bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
    bytes
}

#[test]
fn a_binary_file_cut_anywhere_never_gives_other_samples() {
    let samples =
        |bytes: &[u8]| SeriesReader::new().column(1).read(file(bytes)).map(|series| series.values);
    for bytes in binary_files() {
        let whole = samples(&bytes).unwrap();
        // With no name to go by, the first few bytes of a header can be text with a number in it.
        let is_binary = |len: &usize| {
            let description = SeriesReader::new().describe(file(&bytes[..*len]));
            !description.is_ok_and(|description| description.format == Format::Text)
        };
        for len in (0..bytes.len().min(256)).filter(is_binary).chain(256..bytes.len()) {
            assert!(
                samples(&bytes[..len]).ok().is_none_or(|values| values == whole),
                "cut at {len}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(8000))]

    #[test]
    fn cut_and_altered_files_never_panic(
        bytes in select([binary_files(), other_files(), EXPORTS.iter().map(|export| export.0.into()).collect()].concat()),
        damage in damage(),
    ) {
        read_every_way(&file(damaged(bytes, damage)));
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn cut_and_altered_sets_of_files_never_panic((names, bytes) in select(sets_of_files()), damage in damage()) {
        read_set_every_way(tempfile::tempdir()?.path(), names, &damaged(bytes, damage));
    }
}
