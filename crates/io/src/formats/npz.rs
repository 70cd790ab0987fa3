//! NumPy's `.npz` files: zip archives with an NPY file for each variable.

use std::cell::RefCell;
use std::io::Read;
use std::rc::Rc;

use super::archive::{self, damaged};
use super::arrays::{Array, Arrays, Convention};
use super::npy;
use crate::contents::{Contents, Request};
use crate::error::{Error, Result};
use crate::source::Input;

pub(super) fn open(input: Input, _: &Request) -> Result<Box<dyn Contents>> {
    let shared = Rc::new(RefCell::new(archive::open(input)?));
    let mut arrays = Vec::new();
    let count = shared.borrow().len();
    for index in 0..count {
        let (mut start, mut archive) = (Vec::new(), shared.borrow_mut());
        let entry = archive.by_index(index).map_err(damaged)?;
        let name = entry.name().map_err(damaged)?.strip_suffix(".npy").map(String::from);
        let Some(name) = name else { continue };
        entry.take(npy::HEADER_BYTES as u64 + 12).read_to_end(&mut start).map_err(damaged)?;
        drop(archive);
        let shared = shared.clone();
        let whole =
            move || npy::array(Input::of(archive::unpack(&mut shared.borrow_mut(), index)?));
        let array = match npy::read_header(&mut Input::of(start)) {
            Ok(header) if header.is_text() => whole(),
            Ok(header) => header.describe(move || whole()?.load()),
            Err(error) => Err(error),
        };
        // One array of Python objects does not spoil the others.
        let array = match array {
            Err(Error::Unsupported(_)) => Array::other("an array of Python objects or records"),
            array => array?,
        };
        arrays.push(Array { name, ..array });
    }
    Ok(Box::new(Arrays::new(arrays, Convention::NumPy)))
}
