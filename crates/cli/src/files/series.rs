//! The flags that pick series from a file.

use std::path::Path;

use anyhow::Result;
use sigmode::io::{Channels, Series, SeriesReader, Time};

use super::layout::LayoutArgs;
use super::{source, with_remedy};
use crate::context::note;
use crate::failure::usage;

/// The flags that pick series from a file.
#[derive(clap::Args, Clone)]
pub struct SeriesArgs {
    /// The column, channel or variable, by name, number from 1, range (1-4) or pattern (EEG*)
    #[arg(long = "column", value_name = "NAME|N")]
    pub columns: Vec<String>,
    /// The first sample to read, counting from 1, or a time such as 30s, 2min or 1h
    #[arg(long, value_name = "N|TIME")]
    from: Option<Time>,
    /// The last sample to read, itself included, or the time at which to stop
    #[arg(long, value_name = "N|TIME")]
    to: Option<Time>,
    /// The samples a second of a file that does not state them
    #[arg(long, value_name = "HZ", value_parser = sampling_rate)]
    sampling_rate: Option<f64>,
    /// Take each row of the file as a series, in place of each column
    #[arg(long)]
    transpose: bool,
    /// Take each column as a series, even in a matrix with far more columns than rows
    #[arg(long, conflicts_with = "transpose")]
    no_transpose: bool,
    #[command(flatten)]
    layout: LayoutArgs,
    #[arg(skip)]
    keep_gaps: bool,
}

impl SeriesArgs {
    /// The same flags, for a command that takes missing samples as NaN.
    pub fn keeping_gaps(self) -> Self {
        Self { keep_gaps: true, ..self }
    }

    /// Exactly one real series.
    pub fn read(&self, path: &Path) -> Result<Series> {
        if self.columns.len() > 1 {
            return Err(usage("this command takes one --column"));
        }
        let series = self.reader()?.read(source(path)).map_err(with_remedy)?;
        self.note_own_rate(path, [&series]);
        Ok(series)
    }

    /// The chosen columns, or else the only numeric one. A complex variable gives two.
    pub fn read_channels(&self, path: &Path) -> Result<Channels> {
        let channels = self.reader()?.read_channels(source(path)).map_err(with_remedy)?;
        self.note_own_rate(path, &channels.series);
        Ok(channels)
    }

    /// The chosen columns, or else every signal, each with its name and its own outcome.
    pub fn read_each(&self, path: &Path) -> Result<Vec<(String, Result<Series>)>> {
        let signals = self.reader()?.read_signals(source(path)).map_err(with_remedy)?;
        if !signals.passed_over.is_empty() {
            note(format_args!(
                "{}: passed over {}, as time, status or trigger channels; --column reads them",
                source(path),
                signals.passed_over.join(", ").escape_debug()
            ));
        }
        self.note_own_rate(path, signals.each.iter().flat_map(|(_, series)| series));
        let each = signals.each.into_iter();
        Ok(each.map(|(name, series)| (name, series.map_err(with_remedy))).collect())
    }

    fn note_own_rate<'a>(&self, path: &Path, series: impl IntoIterator<Item = &'a Series>) {
        let Some(given) = self.sampling_rate else { return };
        if let Some(own) = series.into_iter().filter_map(|one| one.rate).find(|&own| own != given) {
            note(format_args!("{} states a rate of {own} Hz, which is used", source(path)));
        }
    }

    fn reader(&self) -> Result<SeriesReader> {
        let start = match (self.from.unwrap_or(Time::Samples(1)), self.to) {
            // Whoever counts from 0 here would lose the last sample of --to without noticing.
            (Time::Samples(0), _) => {
                return Err(usage("--from is 0, but samples are counted from 1"));
            }
            (Time::Samples(from), Some(Time::Samples(to))) if to < from => {
                return Err(usage(format_args!("--to {to} is before the first sample, {from}")));
            }
            (Time::Seconds(from), Some(Time::Seconds(to))) if to <= from => {
                return Err(usage(format_args!("--to {to}s is not after --from {from}s")));
            }
            (Time::Samples(first), _) => Time::Samples(first - 1),
            (time, _) => time,
        };
        let reader = self.columns.iter().fold(self.layout.series_reader(), SeriesReader::column);
        let reader = self.to.into_iter().fold(reader.after(start), SeriesReader::until);
        let reader = reader.sampling_rate(self.sampling_rate).keep_gaps(self.keep_gaps);
        let is_stated = self.transpose || self.no_transpose;
        Ok(if is_stated { reader.transposed(self.transpose) } else { reader })
    }
}

fn sampling_rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.to_ascii_lowercase().trim_end_matches("hz").trim().parse::<f64>().ok();
    rate.filter(|rate| rate.is_finite() && *rate > 0.0)
        .ok_or("expected a positive number, such as 256")
}
