//! Images and folders of images as rows of grey levels.

mod folder;
mod pixels;

pub(super) use folder::open_folder;

use crate::column::Column;
use crate::contents::{Contents, Part, Request, Values};
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::source::Input;

/// One image as a table of one row.
pub(super) fn open(input: Input, _: &Request) -> Result<Box<dyn Contents>> {
    let image = pixels::decode(input)?;
    let mut table = pixels::empty_table(&image, 1)?;
    pixels::push_grey(image, &mut table.values);
    Ok(Box::new(table))
}

impl Contents for Frame<'static> {
    fn columns(&mut self, _: &Request) -> Result<Vec<Column>> {
        Err(Error::Unsupported("this is an image, which holds no series".into()))
    }

    fn read(&mut self, _: &[Part]) -> Vec<Result<Values>> {
        Vec::new()
    }

    fn frame(&mut self, _: &Request) -> Result<Frame<'_>> {
        Ok(std::mem::take(self))
    }
}
