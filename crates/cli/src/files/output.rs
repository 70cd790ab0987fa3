//! Writing results, never over an input and never by halves.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sigmode::io::{self, Error, Export, Parts};

use super::remedy::{Remedied, with_remedy};
use super::{is_stream, source};
use crate::context::Context;
use crate::failure::usage;

/// The `others` of a command that has no file but its output.
pub const NO_INPUTS: [&Path; 0] = [];

/// Checks, before the long work, that `output` can be written, has one of the `endings` (any, if
/// there are none) and is none of the `others`: the command's inputs and its other outputs.
pub fn check_output(
    output: &Path,
    endings: &[&str],
    others: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    if is_stream(output) {
        return Err(usage("only a table can go to standard output; name a file in place of -"));
    }
    let others: Vec<_> = others.into_iter().collect();
    let sources: Vec<_> = others.iter().map(|other| source(other.as_ref())).collect();
    io::check_output(output, endings, &sources).map_err(|error| match error.root() {
        Error::Output(_) => usage(error),
        _ => with_remedy(error),
    })?;
    // That compared the files that exist. Two outputs may be one file that does not yet.
    let mut namesakes =
        others.iter().filter(|other| other.as_ref().file_name() == output.file_name());
    if namesakes.any(|other| folder_of(other.as_ref()) == folder_of(output)) {
        return Err(usage(format_args!("{} is named for two different files", output.display())));
    }
    Ok(())
}

fn folder_of(file: &Path) -> Option<PathBuf> {
    std::path::absolute(file).ok()?.parent()?.canonicalize().ok()
}

/// [`check_output`] for the `-o` that [`export`] will write.
pub fn check_export(
    context: &Context,
    output: Option<&Path>,
    others: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    match output {
        Some(file) if !is_stream(file) => check_output(file, Export::ENDINGS, others),
        Some(_) if context.json => Err(usage("--json and -o - both write to standard output")),
        _ => Ok(()),
    }
}

/// [`check_export`] for a table of results. Without `force`, it also refuses to replace a file
/// whose header has none of the `columns` by which such a table is known.
pub fn check_results(
    context: &Context,
    output: Option<&Path>,
    others: impl IntoIterator<Item: AsRef<Path>>,
    columns: &[&str],
    force: bool,
) -> Result<()> {
    let others: Vec<_> = others.into_iter().collect();
    check_export(context, output, &others)?;
    let Some(file) = output.filter(|file| !force && !is_stream(file)) else { return Ok(()) };
    let sources: Vec<_> = others.iter().map(|other| source(other.as_ref())).collect();
    io::check_replaceable(file, columns, &sources).map_err(|error| usage(Remedied(error)))
}

/// Checks that an `-o` can hold labels.
pub fn check_room_for_text(output: &Path) -> Result<()> {
    if output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("npy")) {
        return Err(usage("a .npy file has no place for labels; write a .csv or .txt"));
    }
    Ok(())
}

/// Writes `table` by the ending of `output`. If that is absent or `-`, the table is all that goes
/// to standard output, as CSV.
pub fn export(context: &Context, output: Option<&Path>, table: &Export) -> Result<()> {
    match output {
        Some(file) if !is_stream(file) => table.save(file).map_err(with_remedy),
        _ => Ok(table.write_csv(context.take_stdout())?),
    }
}

/// As [`export`], for a table of so many `rows` that `write` hands over in parts.
pub fn export_in_parts(
    context: &Context,
    output: Option<&Path>,
    rows: usize,
    write: impl FnOnce(Parts) -> std::io::Result<()>,
) -> Result<()> {
    match output {
        Some(file) if !is_stream(file) => {
            Export::save_in_parts(file, rows, write).map_err(with_remedy)
        }
        _ => Ok(Export::write_csv_in_parts(context.take_stdout(), write)?),
    }
}

/// Writes a figure, report or model whole or not at all.
pub fn write_bytes(output: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    io::write_atomically(output, |out| out.write_all(bytes.as_ref())).map_err(with_remedy)
}
