//! Saving a table by its file's ending, whole or some rows at a time.

use std::io::{self, Write};
use std::path::Path;

use super::export::Export;
use super::file::{check_ending, write_atomically};
use crate::error::Result;
use crate::source::{Source, ending};

/// Takes the next rows of a table. Every part must have the same columns.
pub type Parts<'p> = &'p mut dyn FnMut(&Export) -> io::Result<()>;

impl Export<'_> {
    /// Writes the file [atomically](crate::write_atomically), by its ending: `.csv`; `.txt`, with tabs,
    /// and `#` before the header if all columns are numbers; or `.npy`, as doubles.
    ///
    /// # Errors
    /// [`Error::Output`](crate::Error::Output) for another ending, and as [`crate::write_atomically`] and [`Self::write_csv`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        // Columns of different lengths are refused when the part is written.
        Self::save_in_parts(path, self.rows().unwrap_or(0), |part| part(self))
    }

    /// As [`Self::save`], for a table of so many `rows` that `write` hands over in parts.
    ///
    /// ```
    /// use sigmode_io::Export;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("windows.csv");
    /// Export::save_in_parts(&path, 3, |part| {
    ///     part(&Export::new().column("x", &[0.5, 1.5]))?;
    ///     part(&Export::new().column("x", &[2.5]))
    /// })?;
    /// assert_eq!(std::fs::read_to_string(&path)?, "x\n0.5\n1.5\n2.5\n");
    /// # Ok::<(), sigmode_io::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::save`], and those of `write`. The parts of an NPY file must add up to `rows`.
    pub fn save_in_parts(
        path: impl AsRef<Path>,
        rows: usize,
        write: impl FnOnce(Parts) -> io::Result<()>,
    ) -> Result<()> {
        let path = path.as_ref();
        Source::from(path).blame(|| check_ending(path, Self::ENDINGS))?;
        write_atomically(path, |out| match ending(path).to_ascii_lowercase().as_str() {
            #[cfg(feature = "npy")]
            "npy" => npy(out, rows, write),
            "txt" => delimited(out, b'\t', write),
            _ => delimited(out, b',', write),
        })
    }

    /// As [`Self::write_csv`], for a table that `write` hands over in parts.
    ///
    /// # Errors
    /// As [`Self::write_csv`], and those of `write`.
    pub fn write_csv_in_parts(
        mut out: impl Write,
        write: impl FnOnce(Parts) -> io::Result<()>,
    ) -> io::Result<()> {
        delimited(&mut out, b',', write)
    }
}

fn delimited(
    out: &mut dyn Write,
    separator: u8,
    write: impl FnOnce(Parts) -> io::Result<()>,
) -> io::Result<()> {
    let mut is_first = true;
    write(&mut |part| part.write_delimited(out, separator, std::mem::take(&mut is_first)))
}

/// The first part gives the width, which the header needs.
#[cfg(feature = "npy")]
fn npy(
    out: &mut dyn Write,
    rows: usize,
    write: impl FnOnce(Parts) -> io::Result<()>,
) -> io::Result<()> {
    use crate::formats::npy::writer;
    let (mut unused, mut started) = (Some(out), None);
    write(&mut |part| {
        if let Some(out) = unused.take() {
            started = Some(writer(out, &part.npy_shape(rows)?)?);
        }
        started.iter_mut().try_for_each(|writer| writer.extend(part.numbers()?))
    })?;
    let empty = unused.map(|out| writer(out, &[rows as u64])).transpose()?;
    started.or(empty).map_or(Ok(()), npyz::NpyWriter::finish)
}
