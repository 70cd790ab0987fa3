//! Folders of images.

use image::ImageFormat;
use sigmode_io::{Result, Table, TableReader};

use crate::samples::encoded;
use crate::{assert_refused, folder_of};

fn read(files: &[(&str, Vec<u8>)]) -> Result<Table> {
    let files: Vec<_> = files.iter().map(|(name, bytes)| (*name, &bytes[..])).collect();
    TableReader::new().read(folder_of(&files).path())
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

#[test]
fn images_are_told_by_their_first_bytes_and_a_cut_one_is_refused() {
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::Tiff, ImageFormat::Bmp] {
        let whole = encoded(format, &[[128; 3]; 64]);
        let table = read(&[
            ("a/1.jfif", whole.clone()),
            ("a/2", whole.clone()),
            ("b/1.png", whole.clone()),
        ]);
        assert_eq!(table.unwrap().values, [128.0; 3 * 64], "{format:?}");
        for len in [0, whole.len() / 3, whole.len() - 24] {
            assert_refused(
                read(&[("a/0.jpg", whole[..len].into()), ("a/1.jpg", whole.clone())]),
                "0.jpg: ",
            );
        }
    }
}

#[test]
fn a_tiff_of_several_pages_is_not_read_as_its_first() {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut encoder = tiff::encoder::TiffEncoder::new(&mut bytes).unwrap();
    for level in [1, 2] {
        encoder.write_image::<tiff::encoder::colortype::Gray8>(1, 1, &[level]).unwrap();
    }
    assert_refused(read(&[("stack.tif", bytes.into_inner())]), "several pages");
}
