//! Files of named arrays (NPY, NPZ, MAT, HDF5 and WAV), seen as series, as a table or as labels.

mod array;
mod file;
mod lanes;
#[cfg(feature = "mat")]
pub(super) mod tree;

pub(super) use array::{Array, Convention};
pub(super) use file::Arrays;
