//! MATLAB's MAT files of versions 4 and 5. Version 7.3 is HDF5.

mod elements;
mod v4;
mod v5;

use super::arrays::Convention;
use super::arrays::tree::flatten;
use super::start::Start;
use crate::contents::{Contents, Request};
use crate::error::{Error, Result};
use crate::source::Input;

pub(super) fn open(mut input: Input, _: &Request) -> Result<Box<dyn Contents>> {
    let path = input.path.clone();
    let is_v5 = Start::of(&mut input)?.is_mat_5();
    let variables = if is_v5 { v5::variables(input)? } else { v4::variables(input)? };
    if variables.is_empty() {
        return Err(Error::Malformed("the MAT file has no variables".into()));
    }
    Ok(Box::new(flatten(variables, Convention::Matlab, path.as_deref())))
}
