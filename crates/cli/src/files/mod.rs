//! The files that commands read and write, and the `info` command.

mod info;
mod labelled;
mod layout;
mod output;
mod remedy;
mod series;
mod spool;

use std::path::Path;

use sigmode::io::Source;

use remedy::with_remedy;

pub use info::Info;
pub use labelled::LabelledArgs;
pub use output::{
    NO_INPUTS, check_export, check_output, check_results, check_room_for_text, export,
    export_in_parts, write_bytes,
};
pub use series::SeriesArgs;
pub use sigmode::io::Time;
pub use spool::{export_spool, spool_for};

/// What a path on the command line means: `-` is standard input.
pub fn source(path: &Path) -> Source {
    if is_stream(path) { Source::Stdin } else { path.into() }
}

/// Whether a path stands for standard input or output.
pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// The samples in a `time` that a flag gave, at the `rate` of the series.
pub fn samples_in(time: Time, rate: Option<f64>) -> anyhow::Result<usize> {
    time.samples(rate).map_err(with_remedy)
}
