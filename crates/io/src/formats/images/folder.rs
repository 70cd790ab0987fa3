//! A folder with a sub-folder of images for each class.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use super::pixels::{decode, empty_table, push_grey, shape};
use crate::error::{Error, Result};
use crate::formats::start::Start;
use crate::frame::Frame;
use crate::names::composed;
use crate::source::Source;

/// The images in each sub-folder, labelled with its name, or else the folder's own images.
pub(crate) fn open_folder(folder: &Path) -> Result<Frame<'static>> {
    let relative = |path: &PathBuf| path.strip_prefix(folder).unwrap_or(path).display().to_string();
    let mut top = Listing::of(folder)?;
    let (mut files, mut labels, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for class in &top.folders {
        let listing = Source::from(class).blame(|| Listing::of_class(class))?;
        labels.extend(std::iter::repeat_n(composed(&name(class)), listing.images.len()));
        files.extend(listing.images);
        others.extend(listing.others);
    }
    let mut ignored = Vec::new();
    let labels = if files.is_empty() {
        top.check_no_other_images()?;
        files = top.images;
        None
    } else {
        ignored.extend(top.images.iter().map(|path| relative(path) + " (in no class)"));
        Some(labels)
    };
    ignored.extend(top.others.iter().chain(&others).map(|path| relative(path) + " (no image)"));
    Ok(Frame { labels, ignored, ..read_files(&files, relative)? })
}

fn read_files(files: &[PathBuf], relative: impl Fn(&PathBuf) -> String) -> Result<Frame<'static>> {
    let mut table: Option<Frame> = None;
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
    let none = || Error::Selection("there are no images in it or its sub-folders".into());
    Ok(Frame { row_names: Some(files.iter().map(relative).collect()), ..table.ok_or_else(none)? })
}

/// The visible entries of a folder, in natural order.
#[derive(Default)]
struct Listing {
    folders: Vec<PathBuf>,
    images: Vec<PathBuf>,
    others: Vec<PathBuf>,
    /// Why the first image among the others cannot be read.
    refusal: Option<Error>,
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
                continue;
            }
            match Source::from(&path).blame(|| is_image(&path)) {
                Ok(true) => listing.images.push(path),
                outcome => {
                    listing.refusal = listing.refusal.or(outcome.err());
                    listing.others.push(path);
                }
            }
        }
        Ok(listing)
    }

    fn of_class(class: &Path) -> Result<Self> {
        let mut listing = Self::of(class)?;
        listing.check_no_other_images()?;
        for inner in &listing.folders {
            if !Self::of(inner)?.images.is_empty() {
                return Err(Error::Unsupported(format!(
                    "a class has its images directly in its folder, but here there are some in {}",
                    name(inner)
                )));
            }
        }
        listing.others.append(&mut listing.folders);
        Ok(listing)
    }

    fn check_no_other_images(&mut self) -> Result<()> {
        self.refusal.take().map_or(Ok(()), Err)
    }
}

fn is_image(path: &Path) -> Result<bool> {
    // Opening a named pipe would wait for a writer.
    if !path.metadata()?.is_file() {
        return Ok(false);
    }
    let start = Start::of(&mut Source::from(path).open()?)?;
    if start.is_image() { Ok(true) } else { start.check_no_image().map(|()| false) }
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
