//! The flags that pick series from a file.

use std::path::Path;

use anyhow::Result;
use sigmode::io::{Channels, Series, SeriesReader};

use super::{DecimalArgs, source, with_remedy};
use crate::failure::usage;

/// The flags that pick series from a file.
#[derive(clap::Args, Clone)]
pub struct SeriesArgs {
    /// The column, channel or variable, by name or by number from 1
    #[arg(long = "column", value_name = "NAME|N")]
    pub columns: Vec<String>,
    /// The first sample to read, counting from 1
    #[arg(long, value_name = "N")]
    from: Option<usize>,
    /// The last sample to read, itself included
    #[arg(long, value_name = "N")]
    to: Option<usize>,
    /// Take each row of the file as a series, in place of each column
    #[arg(long)]
    transpose: bool,
    #[command(flatten)]
    decimal: DecimalArgs,
}

impl SeriesArgs {
    /// The number of the file's samples before the first one read.
    pub fn skipped(&self) -> usize {
        self.from.unwrap_or(1).saturating_sub(1)
    }

    /// Exactly one real series.
    pub fn read(&self, path: &Path) -> Result<Series> {
        if self.columns.len() > 1 {
            return Err(usage("this command takes one --column"));
        }
        self.reader()?.read(source(path)).map_err(with_remedy)
    }

    /// The chosen columns, or else the only numeric one. A complex variable gives two.
    pub fn read_channels(&self, path: &Path) -> Result<Channels> {
        self.reader()?.read_channels(source(path)).map_err(with_remedy)
    }

    /// The chosen columns, or else every numeric one, each with its name and its own outcome.
    pub fn read_each(&self, path: &Path) -> Result<Vec<(String, Result<Series>)>> {
        let each = self.reader()?.read_each(source(path)).map_err(with_remedy)?;
        Ok(each.into_iter().map(|(name, series)| (name, series.map_err(with_remedy))).collect())
    }

    fn reader(&self) -> Result<SeriesReader> {
        // Whoever counts from 0 here would lose the last sample of --to without noticing.
        if self.from == Some(0) {
            return Err(usage("--from is 0, but samples are counted from 1"));
        }
        let reader = self.columns.iter().fold(SeriesReader::new(), SeriesReader::column);
        let reader = reader.transposed(self.transpose).decimal_mark(self.decimal.mark());
        match (self.skipped(), self.to) {
            (skipped, None) => Ok(reader.samples(skipped..)),
            (skipped, Some(to)) if skipped < to => Ok(reader.samples(skipped..to)),
            (skipped, Some(to)) => {
                Err(usage(format_args!("--to {to} is before the first sample, {}", skipped + 1)))
            }
        }
    }
}
