//! Writing results, never over an input and never by halves.

use std::path::Path;

use anyhow::Result;
use sigmode::io::{self, Error, Export};

use super::source;
use crate::context::Usage;

/// Checks, before the long work, that `output` can be written, has one of the `endings` (any, if
/// there are none) and is none of the `inputs`.
pub fn check_output(
    output: &Path,
    endings: &[&str],
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    let inputs: Vec<_> = inputs.into_iter().map(|input| source(input.as_ref())).collect();
    io::check_output(output, endings, &inputs).map_err(|error| match error.root() {
        Error::Output(_) => Usage(error.to_string()).into(),
        _ => error.into(),
    })
}

/// [`check_output`] for the `-o` that [`export`] will write.
pub fn check_export(
    output: Option<&Path>,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    file(output).map_or(Ok(()), |output| check_output(output, Export::ENDINGS, inputs))
}

/// Writes `table` by the ending of `output`, or as CSV to standard output if that is absent or `-`.
pub fn export(output: Option<&Path>, table: &Export) -> Result<()> {
    match file(output) {
        Some(path) => Ok(table.save(path)?),
        None => Ok(table.write_csv(std::io::stdout().lock())?),
    }
}

/// Writes a figure, report or model whole or not at all.
pub fn write_bytes(output: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    Ok(io::write_atomically(output, |out| out.write_all(bytes.as_ref()))?)
}

fn file(output: Option<&Path>) -> Option<&Path> {
    output.filter(|&path| path != Path::new("-"))
}
