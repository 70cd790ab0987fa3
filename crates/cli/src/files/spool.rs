//! Tables that are too large to hold.

use std::path::Path;

use anyhow::Result;
use sigmode::io::ColumnSpool;

use super::is_stream;
use super::remedy::with_remedy;
use crate::context::Context;

/// An empty table for `output`. It spills beside the output, whose disk must have room anyway,
/// since the system's temporary folder may itself be in memory.
pub fn spool_for(output: &Path, rows: usize) -> ColumnSpool {
    let beside = std::path::absolute(output).ok().and_then(|path| Some(path.parent()?.to_owned()));
    ColumnSpool::new(rows, beside.filter(|_| !is_stream(output)).unwrap_or_else(std::env::temp_dir))
}

/// Writes the table by the ending of `output`, or as CSV to standard output if that is `-`.
pub fn export_spool(
    context: &Context,
    output: &Path,
    spool: ColumnSpool,
    name: impl Fn(usize) -> String,
) -> Result<()> {
    if is_stream(output) {
        return Ok(spool.write_csv(context.take_stdout(), name)?);
    }
    spool.save(output, name).map_err(with_remedy)
}
