//! The files that commands read and write, and the `info` command.

mod info;
mod labelled;
mod output;
mod series;

use std::path::Path;

use sigmode::io::{DecimalMark, Error, Source};

pub use info::Info;
pub use labelled::LabelledArgs;
pub use output::{NO_INPUTS, check_export, check_output, check_room_for_text, export, write_bytes};
pub use series::SeriesArgs;

/// What a path on the command line means: `-` is standard input.
pub fn source(path: &Path) -> Source {
    if is_stream(path) { Source::Stdin } else { path.into() }
}

/// Whether a path stands for standard input or output.
fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Decimal {
    Point,
    Comma,
}

/// The flag that settles how numbers are written.
#[derive(clap::Args, Clone)]
struct DecimalArgs {
    /// The decimal mark of a text file [default: told from its numbers]
    #[arg(long, value_name = "MARK")]
    decimal: Option<Decimal>,
}

impl DecimalArgs {
    fn mark(&self) -> Option<DecimalMark> {
        self.decimal.map(|mark| match mark {
            Decimal::Point => DecimalMark::Point,
            Decimal::Comma => DecimalMark::Comma,
        })
    }
}

/// Adds the flag that settles an ambiguity to the library's message.
fn with_remedy(error: Error) -> anyhow::Error {
    match error.root() {
        Error::SeveralColumns(names) if names.len() > 100 => anyhow::anyhow!(
            "{error}; choose one with --column, and add --transpose if the series are the rows"
        ),
        Error::SeveralColumns(_) => anyhow::anyhow!("{error}; choose one with --column"),
        Error::DecimalMark { .. } => {
            anyhow::anyhow!("{error}; say which with --decimal comma or --decimal point")
        }
        _ => error.into(),
    }
}
