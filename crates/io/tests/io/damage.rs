//! Files that are cut short or altered are read or refused, and never panic.

use image::ImageFormat;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use sigmode_io::{Format, SeriesReader};

use crate::promises::read_every_way;
use crate::samples::{Mat, doubles, edf, encoded, npy, wav};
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
    ]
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
    #![proptest_config(seeded(4000))]

    #[test]
    fn cut_and_altered_files_never_panic(
        mut bytes in select([binary_files(), other_files()].concat()),
        changes in prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), select(&b"\0\xff\n\r\",;.-09 #"[..])]), 0..5),
        cut in any::<Option<Index>>(),
    ) {
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        read_every_way(&file(bytes));
    }
}
