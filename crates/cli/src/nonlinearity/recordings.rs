//! The flags that turn files into many signals: columns and windows.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;
use sigmode::Signal;
use sigmode::signals::Windows;

use super::signal::SignalArgs;
use crate::failure::is_bad_usage;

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
    window: Option<usize>,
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
            Err(error) if is_bad_usage(&error) => return Err(error),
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

/// Gives `work` the signals that could be read, and each piece its result or a message that names
/// it. Only bad flags are an error.
pub fn results_of<'a, T>(
    pieces: &'a [Piece<'a>],
    work: impl FnOnce(Vec<&'a Signal<'a>>) -> sigmode::Result<Vec<sigmode::Result<T>>>,
) -> Result<Vec<Result<T, String>>> {
    let mut results = work(pieces.iter().flat_map(|piece| &piece.signal).collect())?.into_iter();
    let result_of = |piece: &Piece| match piece.signal {
        Ok(_) => Some(results.next()?.map_err(|error| error.within(piece.source()).to_string())),
        Err(message) => Some(Err(message.into())),
    };
    Ok(pieces.iter().map_while(result_of).collect())
}

impl Piece<'_> {
    /// The file, then the column and the window where there are several.
    pub fn source(&self) -> String {
        let window = self.window.map(|(from, to)| format!("[{from}..{to}]"));
        self.recording.name() + &window.unwrap_or_default()
    }
}
