//! The files that commands read and write, and the `info` command.

mod info;
mod labelled;
mod output;
mod series;

use std::path::Path;

use sigmode::io::{DecimalMark, Error, Source};

pub use labelled::LabelledArgs;
pub use output::{check_export, check_output, export, write_bytes};
pub use series::SeriesArgs;

use crate::context::Context;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the columns or channels of a file, with their lengths and sampling rates
    Info(info::Info),
}

impl Command {
    pub fn run(self, context: &Context) -> anyhow::Result<()> {
        match self {
            Self::Info(info) => info.run(context),
        }
    }
}

/// What a path on the command line means: `-` is standard input.
pub fn source(path: &Path) -> Source {
    if path == Path::new("-") { Source::Stdin } else { path.into() }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Decimal {
    Point,
    Comma,
}

/// The flag that settles how numbers are written.
#[derive(clap::Args, Clone, Default)]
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
