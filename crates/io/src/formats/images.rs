//! Images and folders of images as rows of grey levels.

use std::cmp::Ordering;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

use crate::column::{Column, ColumnKind};
use crate::contents::{Contents, Request, Values};
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::names::{composed, is_one_of};
use crate::source::{IMAGE_ENDINGS, Input, Source, ending};
use crate::{limits, memory};

/// Images that are not read. Passing over them would silently lose samples.
const OTHER_IMAGE_ENDINGS: &[&str] = &["bmp", "gif", "tif", "tiff", "webp", "heic", "dcm"];

type Pixels = Frame<'static>;

impl Contents for Pixels {
    fn columns(&mut self, _: &Request) -> Result<Vec<Column>> {
        Err(no_series())
    }

    fn read(&mut self, _: usize, _: std::ops::Range<usize>, _: bool) -> Result<Values> {
        Err(no_series())
    }

    fn frame(&mut self, _: &Request) -> Result<Frame<'_>> {
        Ok(std::mem::take(self))
    }
}

fn no_series() -> Error {
    Error::Unsupported("this is an image, which holds no series".into())
}

/// One image as a table of one row.
pub(crate) fn open(input: Input, _: &Request) -> Result<Pixels> {
    let image = decode(input)?;
    let mut table = empty_table(&image, 1)?;
    push_grey(image, &mut table.values);
    Ok(table)
}

/// The images in each sub-folder, labelled with its name, or else the folder's own images.
pub(crate) fn open_folder(folder: &Path) -> Result<Pixels> {
    let top = Listing::of(folder)?;
    let (mut files, mut labels) = (Vec::new(), Vec::new());
    for class in &top.folders {
        let images = Source::from(class).blame(|| images_of_class(class))?;
        labels.extend(std::iter::repeat_n(composed(&name(class)), images.len()));
        files.extend(images);
    }
    let relative = |path: &PathBuf| path.strip_prefix(folder).unwrap_or(path).display().to_string();
    if files.is_empty() {
        return read_files(&top.images()?, relative);
    }
    let ignored = top.images.iter().map(|path| relative(path) + " (in no class)").collect();
    Ok(Pixels { labels: Some(labels), ignored, ..read_files(&files, relative)? })
}

fn images_of_class(class: &Path) -> Result<Vec<PathBuf>> {
    let listing = Listing::of(class)?;
    for inner in &listing.folders {
        if !Listing::of(inner)?.images.is_empty() {
            return Err(Error::Unsupported(format!(
                "a class has its images directly in its folder, but here there are some in {}",
                name(inner)
            )));
        }
    }
    listing.images()
}

fn read_files(files: &[PathBuf], relative: impl Fn(&PathBuf) -> String) -> Result<Pixels> {
    let mut table: Option<Pixels> = None;
    for source in files.iter().map(Source::from) {
        let image = source.blame(|| decode(source.open()?))?;
        let table = match &mut table {
            Some(table) => table,
            none => none.insert(empty_table(&image, files.len())?),
        };
        let ((height, width), first) = (shape(&image), table.image_shape.unwrap_or_default());
        if (height, width) != first {
            let sizes =
                format!("{height}x{width}, but {} is {}x{}", relative(&files[0]), first.0, first.1);
            return Err(Error::Malformed(format!("this image is {sizes}")).in_file(source));
        }
        push_grey(image, &mut table.values);
    }
    let none =
        || Error::Selection("there are no PGM, PNG or JPEG images in it or its sub-folders".into());
    Ok(Pixels { row_names: Some(files.iter().map(relative).collect()), ..table.ok_or_else(none)? })
}

/// The visible entries of a folder, in natural order.
#[derive(Default)]
struct Listing {
    folders: Vec<PathBuf>,
    images: Vec<PathBuf>,
    other_images: Vec<PathBuf>,
}

impl Listing {
    fn of(folder: &Path) -> Result<Self> {
        let entries =
            folder.read_dir()?.map(|entry| entry.map(|entry| (name(&entry.path()), entry.path())));
        let mut entries = entries.collect::<Result<Vec<_>, _>>()?;
        entries.retain(|(name, _)| !name.starts_with('.') && name != "__MACOSX");
        entries.sort_by(|one, other| natural_order(&one.0, &other.0).then(one.1.cmp(&other.1)));
        let mut listing = Self::default();
        for (_, path) in entries {
            if path.is_dir() {
                listing.folders.push(path);
            } else if is_one_of(ending(&path), IMAGE_ENDINGS) {
                listing.images.push(path);
            } else if is_one_of(ending(&path), OTHER_IMAGE_ENDINGS) {
                listing.other_images.push(path);
            }
        }
        Ok(listing)
    }

    fn images(self) -> Result<Vec<PathBuf>> {
        let refusal = || Error::Unsupported("only PGM, PNG and JPEG images are read".into());
        match self.other_images.first() {
            Some(other) => Err(refusal().in_file(other.display())),
            None => Ok(self.images),
        }
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Puts `s2` before `s10`: runs of digits compare as numbers, and the rest in any letter case.
fn natural_order(one: &str, other: &str) -> Ordering {
    fn parts(name: &str) -> impl Iterator<Item = (bool, usize, Vec<u8>)> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|part| {
            let digits = &part[part.iter().take_while(|&&byte| byte == b'0').count()..];
            match part[0].is_ascii_digit() {
                true => (false, digits.len(), digits.to_vec()),
                false => (true, 0, part.to_ascii_lowercase()),
            }
        })
    }
    parts(one).cmp(parts(other))
}

fn decode(input: Input) -> Result<DynamicImage> {
    let unreadable =
        |error: ImageError| Error::Malformed(format!("the image cannot be read: {error}"));
    let reader = ImageReader::new(BufReader::new(input.bytes)).with_guessed_format()?;
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if limits::within(limits::PIXELS, "pixels", &[height.into(), width.into()])? == 0 {
        return Err(Error::Malformed("the image has no pixels".into()));
    }
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    image.apply_orientation(orientation);
    Ok(image)
}

fn shape(image: &DynamicImage) -> (usize, usize) {
    (image.height() as usize, image.width() as usize)
}

/// A table with room for `rows` images like this one.
fn empty_table(image: &DynamicImage, rows: usize) -> Result<Pixels> {
    let (height, width) = shape(image);
    let columns = height * width;
    let count = limits::within(limits::VALUES, "pixels in all", &[rows as u64, columns as u64])?;
    let (values, kinds) = (memory::room_for(count)?, vec![ColumnKind::Numbers; columns]);
    Ok(Pixels {
        values,
        rows,
        kinds,
        finite: true,
        image_shape: Some((height, width)),
        ..Pixels::default()
    })
}

/// Appends the luma of ITU-R BT.601, from 0 to 255 at any bit depth.
fn push_grey(image: DynamicImage, values: &mut Vec<f64>) {
    if let DynamicImage::ImageLuma8(grey) = image {
        return values.extend(grey.into_raw().into_iter().map(f64::from));
    }
    // In whole numbers, so that a grey pixel stored as colour keeps its level exactly.
    let luma =
        |[red, green, blue]: [u32; 3]| f64::from(299 * red + 587 * green + 114 * blue) / 257e3;
    values.extend(image.into_rgb16().pixels().map(|pixel| luma(pixel.0.map(u32::from))));
}
