//! Folders of images.

use std::fs;

use image::ImageFormat;
use sigmode_io::{Result, Table, TableReader};

use crate::assert_refused;
use crate::samples::encoded;

fn read(files: &[(&str, Vec<u8>)]) -> Result<Table> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    TableReader::new().read(folder.path())
}

fn pgm(level: u8) -> Vec<u8> {
    [b"P5 2 1 255\n", &[level, 0][..]].concat()
}

#[test]
fn classes_and_images_come_in_natural_order_without_the_clutter() {
    let table = read(&[
        ("s10/1.PGM", pgm(4)),
        ("s2/10.pgm", b"P2\n# deep\n2 1\n65535\n771 0\n".into()),
        ("s2/9.png", encoded(ImageFormat::Png, &[[2; 3], [0; 3]])),
        ("S1/a.pgm", pgm(1)),
        ("s2/._9.png", vec![0]),
        ("s2/Thumbs.db", vec![0]),
        ("__MACOSX/1.pgm", vec![0]),
        ("docs/README", vec![0]),
        ("overview.pgm", pgm(9)),
    ])
    .unwrap();
    assert_eq!(table.values, [1.0, 0.0, 2.0, 0.0, 3.0, 0.0, 4.0, 0.0]);
    assert_eq!(table.labels.unwrap(), ["S1", "s2", "s2", "s10"]);
    assert_eq!(table.image_shape, Some((1, 2)));
    assert_eq!(
        table.ignored,
        ["overview.pgm (in no class)", "docs/README (no image)", "s2/Thumbs.db (no image)"]
    );
}

#[test]
fn a_flat_folder_has_no_labels_and_colour_becomes_luma() {
    let red_and_green = encoded(ImageFormat::Png, &[[200, 0, 0], [0, 100, 0]]);
    let grey = encoded(ImageFormat::Jpeg, &[[128; 3]; 2]);
    let table = read(&[("a.png", red_and_green), ("b.jpeg", grey)]).unwrap();
    assert_eq!((table.values, table.labels), (vec![59.8, 58.7, 128.0, 128.0], None));
    assert_eq!(table.row_names.unwrap(), ["a.png", "b.jpeg"]);
}

#[test]
fn no_image_is_lost_in_silence() {
    let beside = |name, bytes: &[u8]| read(&[("a/1.pgm", pgm(1)), (name, bytes.into())]);
    assert_refused(beside("a/2.pgm", b"P5 1 2 255\n12"), "2.pgm: this image is 2x1, but");
    assert_refused(beside("a/2.png", b"not an image"), "2.png");
    assert_refused(beside("a/2.pgm", b"P5 2 1 255\n1"), "2.pgm: the image cannot be read");
    assert_refused(beside("a/2.pgm", b"P5 1000000 1000000 255\n"), "past the limit");
    assert_refused(beside("a/2", b"GIF89a"), "GIF images are not read");
    assert_refused(beside("a/more/2.pgm", &pgm(2)), "some in more");
    assert_refused(read(&[("a/notes.txt", vec![])]), "no images");
}
