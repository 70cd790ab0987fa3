//! The flags that turn files into signals: channels, columns and windows.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use rayon::prelude::*;
use sigmode::Signal;
use sigmode::signals::Windows;

use crate::context::Usage;
use crate::files::SeriesArgs;

/// The flags that pick one real, complex or multichannel signal from a file.
#[derive(clap::Args)]
pub struct SignalArgs {
    #[command(flatten)]
    series: SeriesArgs,
    /// Read two columns as the real and the imaginary part of one signal
    #[arg(long)]
    complex: bool,
}

impl SignalArgs {
    /// The signal, and the names of its channels.
    pub fn read(&self, path: &Path) -> Result<(Signal<'static>, Vec<String>)> {
        if self.complex && self.series.columns.len() > 2 {
            return Err(Usage("--complex takes two --column flags".into()).into());
        }
        let channels = match self.series.read_channels(path) {
            // Two columns and --complex leave nothing to guess.
            Err(_) if self.complex && self.series.columns.is_empty() => None,
            outcome => Some(outcome?),
        };
        let (series, complex) = match channels {
            Some(channels) => (channels.series, channels.complex || self.complex),
            None => (
                self.series
                    .read_each(path)?
                    .into_iter()
                    .map(|each| each.1)
                    .collect::<Result<_>>()?,
                true,
            ),
        };
        let (mut values, names): (Vec<_>, Vec<_>) =
            series.into_iter().map(|series| (series.values, series.name)).unzip();
        let signal = match (complex, &mut values[..]) {
            (true, [real, imaginary]) => Signal::complex(real, imaginary)?,
            (true, _) => {
                let found = names.join(", ");
                return Err(anyhow!(
                    "{}: --complex needs two columns, but found {found}; choose two with --column",
                    path.display()
                ));
            }
            (false, [only]) => std::mem::take(only).into(),
            (false, channels) => Signal::multichannel(channels)?,
        };
        Ok((signal, names))
    }
}

/// The flags that pick any number of signals from any number of files.
#[derive(clap::Args)]
pub struct RecordingArgs {
    /// The recordings, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    signal: SignalArgs,
    /// Take every numeric column (or every --column) as a signal of its own
    #[arg(long, conflicts_with = "complex")]
    all_columns: bool,
    /// Cut each signal into windows of this many samples
    #[arg(long, value_name = "N")]
    pub window: Option<usize>,
    /// The samples from one window to the next [default: the window]
    #[arg(long, value_name = "N", requires = "window")]
    step: Option<usize>,
}

/// One file, or one column of it.
pub struct Recording {
    pub file: PathBuf,
    pub column: Option<String>,
    /// The signal and its windows, or why there is none.
    content: Result<(Signal<'static>, Vec<Range<usize>>), String>,
    /// The file's samples before the signal's first.
    skipped: usize,
    windowed: bool,
}

/// One signal to work on: a whole recording or a window of it.
pub struct Piece<'a> {
    pub recording: &'a Recording,
    /// The window's first and last sample in the file, from 1.
    pub window: Option<(usize, usize)>,
    /// The signal, or a message that names its file.
    pub signal: Result<Signal<'a>, &'a str>,
}

impl RecordingArgs {
    /// Reads every file. Only bad flags are an error; a bad file is kept as its message.
    pub fn read(&self) -> Result<Vec<Recording>> {
        let read = |file: &PathBuf| {
            self.signals_in(file)
                .into_iter()
                .map(|(column, signal)| self.recording(file, column, signal))
                .collect::<Vec<_>>()
        };
        self.files.par_iter().flat_map_iter(read).collect()
    }

    fn signals_in(&self, file: &Path) -> Vec<(Option<String>, Result<Signal<'static>>)> {
        if !self.all_columns {
            return vec![(None, self.signal.read(file).map(|(signal, _)| signal))];
        }
        match self.signal.series.read_each(file) {
            Ok(each) => each
                .into_iter()
                .map(|(name, series)| (Some(name), series.map(|series| series.values.into())))
                .collect(),
            Err(error) => vec![(None, Err(error))],
        }
    }

    fn recording(
        &self,
        file: &Path,
        column: Option<String>,
        signal: Result<Signal<'static>>,
    ) -> Result<Recording> {
        let cut = |signal: Signal<'static>| {
            let size = self.window.unwrap_or(signal.len().max(1));
            let windows = Windows::new(size).step(self.step.unwrap_or(size)).over(signal.len());
            Ok((signal, windows.map_err(|error| error.within(file.display()))?))
        };
        let content = match signal.and_then(cut) {
            Err(error) if crate::is_bad_usage(&error) => return Err(error),
            content => content.map_err(|error| format!("{error:#}")),
        };
        Ok(Recording {
            file: file.into(),
            column,
            content,
            skipped: self.signal.series.skipped(),
            windowed: self.window.is_some(),
        })
    }
}

impl Recording {
    pub fn name(&self) -> String {
        match &self.column {
            Some(column) => format!("{}:{column}", self.file.display()),
            None => self.file.display().to_string(),
        }
    }

    pub fn pieces(&self) -> Vec<Piece<'_>> {
        let (signal, windows) = match &self.content {
            Ok(content) => content,
            Err(message) => {
                return vec![Piece { recording: self, window: None, signal: Err(message) }];
            }
        };
        let piece = |range: &Range<usize>| Piece {
            recording: self,
            window: self
                .windowed
                .then_some((self.skipped + range.start + 1, self.skipped + range.end)),
            signal: Ok(signal.stretch(range.clone())),
        };
        windows.iter().map(piece).collect()
    }
}

impl Piece<'_> {
    /// The file, then the column and the window where there are several.
    pub fn source(&self) -> String {
        let window = self.window.map(|(from, to)| format!("[{from}..{to}]"));
        self.recording.name() + &window.unwrap_or_default()
    }
}
