//! MAT files as people save them: versions 4 and 7.3, structs, cells, characters and stacks.

use hdf5_pure::{AttrValue, FileBuilder};
use sigmode_io::{SeriesReader, TableReader, read_series};

use crate::samples::{Mat, doubles, mat_4, npy};
use crate::{assert_refused, column, every_column, file, folder_of};

const SIX: [f64; 6] = [0.5, 1.5, 2.5, 3.5, 4.5, 5.5];

fn names(bytes: &[u8]) -> Vec<String> {
    every_column(bytes).into_iter().map(|column| column.0).collect()
}

#[test]
fn version_4_in_both_byte_orders() {
    let short = mat_4(30, "val", [1, 2, 0], &[7, 0, 0xfe, 0xff]);
    assert_eq!(read_series(file(&short)).unwrap(), [7.0, -2.0]);
    assert_eq!(
        read_series(file(mat_4(1030, "val", [2, 1, 0], &[0, 7, 0xff, 0xfe]))).unwrap(),
        [7.0, -2.0]
    );
    let complex = mat_4(0, "z", [3, 1, 1], &doubles(&SIX));
    assert_eq!(column(complex, "z.im").unwrap(), SIX[3..]);
    let bytes =
        [mat_4(0, "X", [2, 3, 0], &doubles(&SIX)), mat_4(51, "y", [2, 2, 0], b"abc ")].concat();
    let table = TableReader::new().label_column("y").read(file(&bytes)).unwrap();
    assert_eq!(
        (table.values, table.labels.unwrap()),
        (vec![0.5, 2.5, 4.5, 1.5, 3.5, 5.5], vec!["ac".into(), "b".into()])
    );
    assert_refused(read_series(file(&short[..short.len() - 1])), "cut short");
}

/// An EEGLAB struct of two channels, with `data` as its first field.
pub fn eeglab(mat: Mat, data: Vec<u8>) -> Vec<u8> {
    let inner = Mat { compressed: false, ..mat };
    let number = |value| inner.variable("", 6, &[1, 1], &[&[value]]);
    let places = inner.container("", &["labels"], &[inner.text("Fz"), inner.text("Réf")]);
    let times = inner.variable("", 6, &[1, 3], &[&SIX[..3]]);
    let values = [data, number(128.0), number(2.0), number(3.0), times, places];
    mat.file(&[mat.container(
        "EEG",
        &["data", "srate", "nbchan", "pnts", "times", "chanlocs"],
        &values,
    )])
}

#[test]
fn eeglab_gives_named_channels_at_its_rate() {
    for (big_endian, compressed) in [(false, false), (false, true), (true, true)] {
        let inner = Mat { big_endian, compressed: false };
        let bytes = eeglab(Mat { big_endian, compressed }, inner.variable("", 6, &[2, 3], &[&SIX]));
        assert_eq!(names(&bytes), ["Fz", "Réf"]);
        let second = SeriesReader::new().column("EEG.data:2").read(file(&bytes)).unwrap();
        assert_eq!((second.values, second.rate), (vec![1.5, 3.5, 5.5], Some(128.0)));
        assert_eq!(column(&bytes, "EEG.times").unwrap(), SIX[..3]);
    }
    let epochs =
        eeglab(Mat::PLAIN, Mat::PLAIN.variable("", 6, &[2, 3, 2], &[&[SIX, [9.0; 6]].concat()]));
    assert_eq!(names(&epochs), ["Fz:1", "Fz:2", "Réf:1", "Réf:2"]);
    assert_eq!(column(&epochs, "Réf:1").unwrap(), [1.5, 3.5, 5.5]);
    let floats = SIX.map(|value| (value as f32).to_le_bytes()).concat();
    let folder =
        folder_of(&[("a.set", &eeglab(Mat::ZIPPED, Mat::PLAIN.text("a.fdt"))), ("a.fdt", &floats)]);
    assert_eq!(
        SeriesReader::new().column("fz").read(folder.path().join("a.set")).unwrap().values,
        [0.5, 2.5, 4.5]
    );
}

#[test]
fn fieldtrip_gives_each_channel_of_each_trial() {
    let mat = Mat::PLAIN;
    let trials =
        [mat.variable("", 6, &[2, 3], &[&SIX]), mat.variable("", 6, &[2, 2], &[&SIX[..4]])];
    let values =
        [mat.container("", &[], &trials), mat.container("", &[], &[mat.text("a"), mat.text("b")])];
    let bytes = mat.file(&[mat.container("data", &["trial", "label"], &values)]);
    assert_eq!(names(&bytes), ["a:1", "b:1", "a:2", "b:2"]);
    assert_eq!(column(&bytes, "b:2").unwrap(), [1.5, 3.5]);
}

#[test]
fn a_struct_of_settings_does_not_hide_the_only_series() {
    let mat = Mat::PLAIN;
    let settings =
        mat.container("options", &["band"], &[mat.variable("", 6, &[1, 2], &[&SIX[..2]])]);
    let bytes = mat.file(&[settings, mat.variable("x", 6, &[6, 1], &[&SIX])]);
    assert_eq!(
        (read_series(file(&bytes)).unwrap(), column(&bytes, "2").unwrap()),
        (SIX.into(), SIX.into())
    );
    assert_eq!(column(&bytes, "options.band").unwrap(), SIX[..2]);
}

#[test]
fn a_stack_of_images_lies_along_the_axis_that_fits_its_labels() {
    let mat = Mat::PLAIN;
    let labels = mat.container("y", &[], &[mat.text("ill"), mat.text("well")]);
    let pixels: Vec<f64> = (0..24).map(f64::from).collect();
    for (shape, first_line) in [
        (&[3, 4, 2][..], [0.0, 3.0, 6.0, 9.0]),
        (&[3, 4, 1, 2], [0.0, 3.0, 6.0, 9.0]),
        (&[2, 3, 4], [0.0, 6.0, 12.0, 18.0]),
    ] {
        let bytes = mat.file(&[mat.variable("faces", 6, shape, &[&pixels]), labels.clone()]);
        let table = TableReader::new().label_column("y").read(file(bytes)).unwrap();
        assert_eq!(
            (table.rows, table.image_shape, &table.values[..4]),
            (2, Some((3, 4)), &first_line[..])
        );
        assert_eq!(table.labels.unwrap(), ["ill", "well"]);
    }
}

#[test]
fn numpy_epochs_have_their_samples_last() {
    let epochs = npy("<f8", false, "2, 2, 3", &doubles(&[[9.0; 6], SIX].concat()));
    assert_eq!(names(&epochs), ["1:1", "1:2", "2:1", "2:2"]);
    assert_eq!(column(&epochs, "2:2").unwrap(), SIX[3..]);
}

/// An HDF5 file with `X` of 3 × 2, `y` and a group `EEG`, or the same as MATLAB would see it.
pub fn hdf5(is_matlab: bool) -> Vec<u8> {
    let mut builder = FileBuilder::new();
    builder.with_userblock(if is_matlab { 512 } else { 0 }.try_into().unwrap());
    builder.create_dataset("X").with_f64_data(&SIX).with_shape(&[3, 2]);
    let letters = builder.create_dataset("y").with_u16_data(&[97, 98]).with_shape(&[1, 2]);
    letters.set_attr("MATLAB_class", AttrValue::AsciiString("char".into()));
    let mut group = builder.create_group("EEG");
    group.create_dataset("pulse").with_f64_data(&SIX);
    builder.add_group(group.finish());
    let mut bytes = builder.finish().unwrap();
    if is_matlab {
        bytes[..19].copy_from_slice(b"MATLAB 7.3 MAT-file");
    }
    bytes
}

#[test]
fn version_7_3_has_its_axes_in_reverse_of_plain_hdf5() {
    let table = TableReader::new().label_column("y").read(file(hdf5(true))).unwrap();
    assert_eq!(
        (table.values, table.labels.unwrap()),
        (vec![0.5, 2.5, 4.5, 1.5, 3.5, 5.5], vec!["a".into(), "b".into()])
    );
    assert_eq!(TableReader::new().read(file(hdf5(false))).unwrap().values, SIX);
    assert_eq!(column(hdf5(true), "EEG.pulse").unwrap(), SIX);
    assert_eq!(column(hdf5(false), "EEG/pulse").unwrap(), SIX);
}
