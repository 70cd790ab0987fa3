//! NPY, WAV and MAT files.

use sigmode_io::{Error, SeriesReader, TableReader, read_series};

use crate::samples::{Mat, doubles, npy, wav};
use crate::{assert_refused, column, every_column, file};

#[test]
fn npy_of_every_plain_type_in_both_byte_orders() {
    for (kind, little, value) in [
        ("b1", vec![1], 1.0),
        ("u1", vec![200], 200.0),
        ("i1", vec![0xfe], -2.0),
        ("u2", 60_000u16.to_le_bytes().into(), 60_000.0),
        ("i2", (-300i16).to_le_bytes().into(), -300.0),
        ("u4", 4_000_000_000u32.to_le_bytes().into(), 4e9),
        ("i4", (-70_000i32).to_le_bytes().into(), -7e4),
        ("u8", (1u64 << 63).to_le_bytes().into(), 2f64.powi(63)),
        ("i8", (-5_000_000_000i64).to_le_bytes().into(), -5e9),
        ("f2", vec![0x80, 0xc1], -2.75),
        ("f2", vec![1, 0], 2f64.powi(-24)),
        ("f4", 0.1f32.to_le_bytes().into(), 0.1f32.into()),
        ("f8", doubles(&[0.1]), 0.1),
    ] {
        let big: Vec<u8> = little.iter().rev().copied().collect();
        for (order, bytes) in [('<', little), ('>', big)] {
            let array = npy(&format!("{order}{kind}"), false, "2,", &bytes.repeat(2));
            assert_eq!(read_series(file(array)).unwrap(), [value; 2], "{order}{kind}");
        }
    }
}

#[test]
fn npy_in_either_order_is_the_same_table() {
    for [rows, height, width] in [[2, 3, 4], [5, 1, 7], [700, 9, 11], [3, 90, 80]] {
        let expected: Vec<f64> = (0..rows * height * width).map(|at| at as f64).collect();
        let first_axis_fastest = (0..expected.len()).map(|at| {
            expected[(at % rows * height + at / rows % height) * width + at / rows / height]
        });
        for (fortran, values) in [(false, expected.clone()), (true, first_axis_fastest.collect())] {
            let array =
                npy("<f8", fortran, &format!("{rows}, {height}, {width}"), &doubles(&values));
            let table = TableReader::new().read(file(array)).unwrap();
            assert_eq!((table.rows, table.image_shape), (rows, Some((height, width))));
            assert_eq!(table.values, expected);
        }
    }
}

#[test]
fn npy_columns_rows_and_complex_parts() {
    let six = doubles(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    assert_eq!(column(npy("<f8", false, "3, 2", &six), "2").unwrap(), [2.0, 4.0, 6.0]);
    assert_eq!(column(npy("<f8", true, "3, 2", &six), "2").unwrap(), [4.0, 5.0, 6.0]);
    assert_eq!(read_series(file(npy("<f8", false, "1, 6", &six))).unwrap().len(), 6);
    let row =
        SeriesReader::new().transposed(true).column(2).read(file(npy("<f8", false, "2, 3", &six)));
    assert_eq!(row.unwrap().values, [4.0, 5.0, 6.0]);
    let complex = file(npy("<c16", false, "3,", &six));
    let signal = SeriesReader::new().read_channels(complex.clone()).unwrap().into_signal().unwrap();
    assert_eq!(
        (signal.samples(), signal.is_complex()),
        (&[1.0, 3.0, 5.0, 2.0, 4.0, 6.0][..], true)
    );
    assert_refused(read_series(complex), "1.re, 1.im");
    let eight = doubles(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]);
    assert_eq!(column(npy("<c16", true, "2, 2", &eight), "2.im").unwrap(), [6.0, 8.0]);
}

#[test]
fn npy_labels_as_a_column_as_numbers_and_as_strings() {
    let table = file(npy("<f8", false, "2, 2", &doubles(&[0.5, 7.0, 1.5, 8.0])));
    let read = |reader: TableReader| reader.read(table.clone()).unwrap();
    let inside = read(TableReader::new().label_column(2));
    assert_eq!(
        (inside.values, inside.labels.unwrap()),
        (vec![0.5, 1.5], vec!["7".into(), "8".into()])
    );
    let beside = |labels| read(TableReader::new().labels(file(labels))).labels.unwrap();
    assert_eq!(beside(npy("|i1", false, "2,", &[1, 0xff])), ["1", "-1"]);
    let letters = ['é', '\0', 'a', 'b'].map(|letter| u32::from(letter).to_le_bytes()).concat();
    assert_eq!(beside(npy("<U2", false, "2,", &letters)), ["é", "ab"]);
}

#[test]
fn npy_refusals() {
    let read = |descr, shape: &str, values: &[f64]| {
        read_series(file(npy(descr, false, shape, &doubles(values))))
    };
    assert_refused(read("<f8", "3,", &[1.0, f64::NAN, 2.0]), "sample 2");
    assert_refused(read("<f8", "3,", &[1.0, 2.0]), "cut short");
    assert_refused(read("<f8", "0,", &[]), "empty");
    assert_refused(read("<f8", "2, 2, 2, 2", &[0.0; 16]), "no clear time axis");
    assert_refused(read("|O", "1,", &[0.0]), "only plain numbers");
    assert_refused(read("<f8", &"(".repeat(200), &[]), "only plain numbers");
}

#[test]
fn wav_has_the_values_that_scipy_gives() {
    let read = |format, bits, data: &[u8]| read_series(file(wav(format, 1, bits, data)));
    assert_eq!(read(1, 8, &[0, 255]).unwrap(), [0.0, 255.0]);
    assert_eq!(read(1, 24, &[1, 0, 0, 0, 0, 0x80]).unwrap(), [256.0, -2_147_483_648.0]);
    assert_eq!(read(1, 32, &[7, -7].map(i32::to_le_bytes).concat()).unwrap(), [7.0, -7.0]);
    assert_eq!(read(3, 32, &[0.5, -1.0].map(f32::to_le_bytes).concat()).unwrap(), [0.5, -1.0]);
    assert_eq!(read(3, 64, &[0.1, -1.0].map(f64::to_le_bytes).concat()).unwrap(), [0.1, -1.0]);
    assert_eq!(read(1, 64, &[7, -7].map(i64::to_le_bytes).concat()).unwrap(), [7.0, -7.0]);
    assert_refused(read(3, 32, &[0.5, f32::NAN].map(f32::to_le_bytes).concat()), "sample 2");
    assert_refused(read(1, 16, &[1, 0, 2]), "cut short");
    assert_refused(read(7, 8, &[0, 255]), "µ-law");
    let stereo = wav(1, 2, 16, &[1, -2, 3, -4].map(i16::to_le_bytes).concat());
    let right = SeriesReader::new().column(2).read(file(&stereo)).unwrap();
    assert_eq!((right.values, right.rate), (vec![-2.0, -4.0], Some(8000.0)));
    for placeholder in [u32::MAX, 0x7fff_f000] {
        let piped = [&stereo[..40], &placeholder.to_le_bytes(), &stereo[44..]].concat();
        assert_eq!(column(piped, "2").unwrap(), [-2.0, -4.0]);
    }
    let with_a_comment = [&stereo[..36], b"LIST\x03\0\0\0abc\0", &stereo[36..]].concat();
    assert_eq!(column(&with_a_comment, "2").unwrap(), [-2.0, -4.0]);
    assert_refused(column(&stereo[..stereo.len() - 4], "1"), "cut short");
}

#[test]
fn mat_in_both_byte_orders_with_and_without_compression() {
    for (big_endian, compressed) in [(false, false), (false, true), (true, false), (true, true)] {
        let mat = Mat { big_endian, compressed };
        let bytes = mat.file(&[
            mat.variable("settings", 2, &[1, 1], &[]),
            mat.variable("fs", 6, &[1, 1], &[&[250.0]]),
            mat.variable("X", 6, &[3, 2], &[&[0.5, 1.5, 2.5, 3.5, 4.5, 5.5]]),
            mat.variable("Y", 6, &[3, 1], &[&[1.0, 2.0, 1.0]]),
            mat.variable("wind", 6, &[1, 2], &[&[1.0, 2.0], &[-1.0, 0.5]]),
        ]);
        let (names, values): (Vec<_>, Vec<_>) = every_column(&bytes).into_iter().unzip();
        assert_eq!(names, ["X:1", "X:2", "Y", "wind.re", "wind.im"]);
        assert_eq!(
            values.concat(),
            [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 1.0, 2.0, 1.0, 1.0, 2.0, -1.0, 0.5]
        );
        assert!(SeriesReader::new().column("WIND").read_channels(file(&bytes)).unwrap().complex);
        assert_refused(column(&bytes, "settings"), "is a struct");
        let table = TableReader::new().label_column("Y").read(file(&bytes)).unwrap();
        assert_eq!(table.values, [0.5, 3.5, 1.5, 4.5, 2.5, 5.5]);
        assert_eq!(table.labels.unwrap(), ["1", "2", "1"]);
    }
}

#[test]
fn mat_refusals() {
    let matrix = |name| Mat::ZIPPED.variable(name, 6, &[2, 2], &[&[0.5, 1.5, 2.5, 3.5]]);
    let two = file(Mat::ZIPPED.file(&[matrix("train"), matrix("test")]));
    assert_refused(TableReader::new().read(two.clone()), "train (2x2), test (2x2)");
    assert_eq!(TableReader::new().variable("test").read(two).unwrap().rows, 2);
    let mut wrong_checksum = Mat::ZIPPED.file(&[matrix("x")]);
    *wrong_checksum.last_mut().unwrap() ^= 1;
    assert_refused(column(wrong_checksum, "1"), "corrupt");
    assert_refused(read_series(file("MATLAB 7.3 MAT-file")), "cut short");
}

#[test]
fn a_claimed_terabyte_is_past_the_limit_and_a_gigabyte_is_past_the_file() {
    let mat = |side| Mat::ZIPPED.file(&[Mat::ZIPPED.variable("x", 6, &[side, side], &[&[0.5]])]);
    let npy = |side: u32| npy("<f8", false, &format!("{side}, {side}"), &[0; 8]);
    for bytes in [mat(400_000), mat(u32::MAX), npy(400_000), npy(u32::MAX)] {
        let refusal = read_series(file(bytes)).unwrap_err();
        assert!(matches!(refusal.root(), Error::Limit { .. }), "{refusal}");
    }
    for bytes in [mat(12_000), npy(12_000)] {
        let refusal = read_series(file(bytes)).unwrap_err();
        assert!(matches!(refusal.root(), Error::Malformed(_)), "{refusal}");
    }
}
