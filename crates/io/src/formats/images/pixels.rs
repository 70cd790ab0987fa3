//! One image as a row of grey levels.

use std::io::Cursor;

use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::column::ColumnKind;
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::source::Input;
use crate::{limits, memory};

pub(super) fn decode(mut input: Input) -> Result<DynamicImage> {
    let unreadable = |error: ImageError| Error::undecodable("the image", error);
    let len = limits::within(limits::TEXT_BYTES, "bytes of an image", &[input.len])?;
    let bytes = input.bytes_at(0, len)?;
    let reader = ImageReader::new(Cursor::new(&bytes[..])).with_guessed_format()?;
    match reader.format() {
        Some(ImageFormat::Jpeg) if !is_whole_jpeg(&bytes) => {
            return Err(Error::Malformed("the JPEG image is cut short".into()));
        }
        Some(ImageFormat::Tiff) if has_pages(&bytes) => {
            let remedy = "save each as a file of its own, as ImageMagick can";
            return Err(Error::Unsupported(format!("the TIFF file has several pages; {remedy}")));
        }
        _ => {}
    }
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    if matches!(decoder.color_type(), ColorType::Rgb32F | ColorType::Rgba32F) {
        let problem = "the image has floating-point pixels, which have no fixed range";
        return Err(Error::Unsupported(format!("{problem}; save the images as one .npy array")));
    }
    let (width, height) = decoder.dimensions();
    if limits::within(limits::PIXELS, "pixels", &[height.into(), width.into()])? == 0 {
        return Err(Error::Malformed("the image has no pixels".into()));
    }
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    image.apply_orientation(orientation);
    Ok(image)
}

pub(super) fn shape(image: &DynamicImage) -> (usize, usize) {
    (image.height() as usize, image.width() as usize)
}

/// A table with room for `rows` images like this one.
pub(super) fn empty_table(image: &DynamicImage, rows: usize) -> Result<Frame<'static>> {
    let (height, width) = shape(image);
    let columns = height * width;
    let count = limits::within(limits::VALUES, "pixels in all", &[rows as u64, columns as u64])?;
    let (values, kinds) = (memory::room_for(count)?, vec![ColumnKind::Numbers; columns]);
    Ok(Frame {
        values,
        rows,
        kinds,
        finite: true,
        image_shape: Some((height, width)),
        ..Frame::default()
    })
}

/// Appends the luma of ITU-R BT.601, from 0 to 255 at any bit depth.
pub(super) fn push_grey(image: DynamicImage, values: &mut Vec<f64>) {
    if let DynamicImage::ImageLuma8(grey) = image {
        return values.extend(grey.into_raw().into_iter().map(f64::from));
    }
    // In whole numbers, so that a grey pixel stored as colour keeps its level exactly.
    let luma =
        |[red, green, blue]: [u32; 3]| f64::from(299 * red + 587 * green + 114 * blue) / 257e3;
    values.extend(image.into_rgb16().pixels().map(|pixel| luma(pixel.0.map(u32::from))));
}

/// Whether a JPEG has its closing marker. The decoder would fill a missing part with grey.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    // A thumbnail has a closing marker too, so the segments before the scan are stepped over.
    let mut at = 2;
    while let Some(&[mark, kind, high, low]) = bytes.get(at..at + 4) {
        match (mark, kind) {
            (0xff, START_OF_SCAN) => {
                return bytes[at..].windows(2).rev().any(|pair| pair == b"\xff\xd9");
            }
            (0xff, 0xc0..=0xfe) => at += 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => at += 1,
        }
    }
    false
}

/// Whether a TIFF has more than one page. The decoder would read the first and drop the others.
fn has_pages(bytes: &[u8]) -> bool {
    #[cfg(feature = "tiff")]
    return tiff::decoder::Decoder::new(Cursor::new(bytes)).is_ok_and(|tiff| tiff.more_images());
    #[cfg(not(feature = "tiff"))]
    false
}
