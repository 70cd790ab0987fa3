//! The original and the processed signal of `assess`, from one file or two.

use std::path::PathBuf;

use anyhow::{Result, bail};
use sigmode::io::Series;

use crate::failure::usage;
use crate::files::{SeriesArgs, source};

const REMEDY: &str = "give a second file, or --column twice: the original, then the processed";

#[derive(clap::Args)]
pub struct SignalPair {
    /// The original; or alone, a file of both signals, such as `predict -o` writes
    original: PathBuf,
    /// The processed signal, as long as the original. Two --column flags pick one for each
    processed: Option<PathBuf>,
    #[command(flatten)]
    series: SeriesArgs,
}

pub struct Signals {
    pub original: Series,
    pub processed: Series,
    /// Whether the processed signal is the column that `predict` writes.
    pub is_prediction: bool,
}

impl SignalPair {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        std::iter::once(&self.original).chain(&self.processed)
    }

    pub fn read(&self) -> Result<Signals> {
        let columns = &self.series.columns;
        if columns.len() > 2 || (columns.len() == 1 && self.processed.is_none()) {
            return Err(usage(REMEDY));
        }
        let Some(processed) = &self.processed else { return self.read_both() };
        let read = |path, column: Option<&String>| {
            let mut series = self.series.clone();
            series.columns = column.cloned().into_iter().collect();
            series.read(path)
        };
        let original = read(&self.original, columns.first())?;
        let is_prediction =
            columns.last().is_some_and(|name| name.eq_ignore_ascii_case("prediction"));
        Ok(Signals { original, processed: read(processed, columns.last())?, is_prediction })
    }

    /// Two columns of one file: those chosen, those that `predict` names, or the only two if they
    /// have no names.
    fn read_both(&self) -> Result<Signals> {
        let (names, columns): (Vec<_>, Vec<_>) =
            self.series.read_each(&self.original)?.into_iter().unzip();
        let place = |wanted: &str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let places = if self.series.columns.len() == 2 || names == ["1", "2"] {
            Some((0, 1))
        } else {
            place("original").zip(place("prediction").or(place("processed")))
        };
        let Some((original, processed)) = places else {
            let (file, names) = (source(&self.original), names.join(", "));
            bail!("{file} has the columns {}; {REMEDY}", names.escape_debug());
        };
        let mut columns: Vec<_> = columns.into_iter().map(Some).collect();
        let mut take = |place: usize| match columns.get_mut(place).and_then(Option::take) {
            Some(series) => series,
            None => bail!("the original and the processed signal must be different columns"),
        };
        let is_prediction = place("prediction") == Some(processed);
        Ok(Signals { original: take(original)?, processed: take(processed)?, is_prediction })
    }
}
