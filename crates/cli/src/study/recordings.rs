//! The flags that turn files into many signals: columns, windows and groups.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sigmode::Signal;
use sigmode::nonlinearity::Naming;
use sigmode::signals::Windows;

use super::signal::{SignalArgs, naming_of};
use crate::failure::{is_bad_usage, text_of};
use crate::files::{Time, samples_in};
use crate::table::significant;

#[derive(Clone, Copy, clap::ValueEnum)]
enum LabelBy {
    /// The folder that the file is in
    Folder,
    /// The file, without its ending
    File,
}

/// The flags that pick any number of signals from any number of files.
#[derive(clap::Args, Clone)]
pub struct RecordingArgs {
    /// The recordings, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    signal: SignalArgs,
    /// Take every numeric column (or every --column) as a signal of its own
    #[arg(long, conflicts_with = "complex")]
    all_columns: bool,
    /// Cut each signal into windows of this many samples, or of a time such as 30s
    #[arg(long, value_name = "N|TIME")]
    window: Option<Time>,
    /// The samples or the time from one window to the next [default: the window]
    #[arg(long, value_name = "N|TIME", requires = "window")]
    step: Option<Time>,
    /// Put each recording in the group named by its folder or its file
    #[arg(long, value_name = "PART")]
    label_by: Option<LabelBy>,
    /// With -o, go on from the rows that an interrupted run finished
    #[arg(long, requires = "output")]
    pub resume: bool,
}

/// Where a series comes from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    /// The column, if the file's columns are signals of their own.
    pub column: Option<String>,
    /// The names of the signal's channels.
    pub channels: Vec<String>,
    pub label: Option<String>,
    /// The samples of the file, counted from 0, unless it could not be read.
    pub samples: Option<Range<usize>>,
    pub is_window: bool,
    pub rate: Option<f64>,
}

/// One file, or one column of it.
pub struct Recording {
    place: Place,
    /// The signal, and the length and step of its windows; or a message that names its file.
    content: Result<(Signal<'static>, usize, usize), String>,
}

/// One signal to work on: a whole recording or a window of it.
pub struct Piece {
    pub place: Place,
    pub signal: Result<Signal<'static>, String>,
}

impl RecordingArgs {
    /// The same flags, for a command that takes missing samples as NaN.
    pub fn keeping_gaps(mut self) -> Self {
        self.signal.series = self.signal.series.keeping_gaps();
        self
    }

    pub fn has_labels(&self) -> bool {
        self.label_by.is_some()
    }

    /// Every piece in order. Only one file is in memory at a time. Only bad flags are an error; a
    /// bad file is a piece that holds its message.
    pub fn pieces(&self) -> impl Iterator<Item = Result<Piece>> {
        let recordings = self.files.iter().flat_map(|file| self.recordings(file));
        recordings.flat_map(|recording| {
            let (recording, error) =
                recording.map_or_else(|error| (None, Some(Err(error))), |one| (Some(one), None));
            recording.into_iter().flat_map(Recording::pieces).map(Ok).chain(error)
        })
    }

    fn recordings(&self, file: &Path) -> Vec<Result<Recording>> {
        if !self.all_columns {
            return vec![self.recording(file, None, self.signal.read_named(file))];
        }
        let one = |(name, series): (String, Result<sigmode::io::Series>)| {
            let named =
                series.map(|series| (naming_of(std::slice::from_ref(&series)), series.values));
            self.recording(file, Some(name), named.map(|(naming, values)| (values.into(), naming)))
        };
        match self.signal.series.read_each(file) {
            Ok(each) => each.into_iter().map(one).collect(),
            Err(error) => vec![self.recording(file, None, Err(error))],
        }
    }

    fn recording(
        &self,
        file: &Path,
        column: Option<String>,
        read: Result<(Signal<'static>, Naming)>,
    ) -> Result<Recording> {
        let mut place = Place {
            file: file.display().to_string(),
            channels: Vec::from_iter(column.clone()),
            column,
            label: self.label_by.map(|part| label(file, part)),
            samples: None,
            is_window: false,
            rate: None,
        };
        let cut = |(signal, naming): (Signal<'static>, Naming)| {
            let in_samples = |time: Option<Time>| {
                time.map(|time| samples_in(time, naming.sampling_rate)).transpose()
            };
            let size = in_samples(self.window)?.unwrap_or(signal.len().max(1));
            let step = in_samples(self.step)?.unwrap_or(size);
            Windows::new(size)
                .step(step)
                .over(signal.len().min(size))
                .map_err(|error| error.within(file.display()))?;
            let first = naming.first_sample - 1;
            (place.samples, place.is_window) =
                (Some(first..first + signal.len()), self.window.is_some());
            (place.channels, place.rate) = (naming.channels, naming.sampling_rate);
            Ok((signal, size, step))
        };
        match read.and_then(cut) {
            Err(error) if is_bad_usage(&error) => Err(error),
            content => Ok(Recording { content: content.map_err(|error| text_of(&error)), place }),
        }
    }
}

impl Recording {
    fn pieces(self) -> impl Iterator<Item = Piece> {
        let count = self
            .content
            .as_ref()
            .map_or(1, |(signal, size, step)| (signal.len() - size) / step + 1);
        (0..count).map(move |window| {
            let mut place = self.place.clone();
            let cut = |(signal, size, step): &(Signal, usize, usize)| {
                let start = window * step;
                place.samples =
                    place.samples.take().map(|all| all.start + start..all.start + start + size);
                signal.stretch(start..start + size).to_static()
            };
            Piece { signal: self.content.as_ref().map(cut).map_err(String::clone), place }
        })
    }
}

impl Place {
    /// The file, and the column where there are several.
    pub fn series(&self) -> String {
        match &self.column {
            Some(column) => format!("{}:{column}", self.file),
            None => self.file.clone(),
        }
    }

    /// The series, and the window where there are several.
    pub fn source(&self) -> String {
        match self.window() {
            Some((first, last)) => format!("{}[{first}..{last}]", self.series()),
            None => self.series(),
        }
    }

    /// The first and the last sample in the file, counted from 1.
    pub fn ends(&self) -> Option<(usize, usize)> {
        self.samples.as_ref().map(|samples| (samples.start + 1, samples.end))
    }

    pub fn window(&self) -> Option<(usize, usize)> {
        self.ends().filter(|_| self.is_window)
    }

    /// The start and the end in seconds from the start of the file.
    pub fn seconds(&self) -> Option<(f64, f64)> {
        let (samples, rate) = self.samples.as_ref().zip(self.rate)?;
        Some((samples.start as f64 / rate, samples.end as f64 / rate))
    }

    /// How the recordings were cut, for a methods paragraph.
    pub fn windows_sentence(&self) -> String {
        let Some(samples) = self.samples.as_ref().filter(|_| self.is_window) else {
            return String::new();
        };
        let time = self.rate.map_or(String::new(), |rate| {
            format!(" ({} s)", significant(samples.len() as f64 / rate))
        });
        format!("The recordings were cut into windows of {} samples{time}.", samples.len())
    }

    pub fn naming(&self) -> Naming {
        let mut naming = Naming::default();
        naming.first_sample = self.ends().map_or(1, |ends| ends.0);
        (naming.sampling_rate, naming.channels) = (self.rate, self.channels.clone());
        naming
    }

    /// The JSON object of a result: where it comes from, and then its own `fields`.
    pub fn entry(&self, fields: Value) -> Value {
        let place = json!({
            "source": self.source(),
            "file": self.file,
            "column": self.column,
            "channel": self.channels.join("+"),
            "label": self.label,
            "start": self.ends().map(|ends| ends.0),
            "end": self.ends().map(|ends| ends.1),
            "start_seconds": self.seconds().map(|times| times.0),
            "end_seconds": self.seconds().map(|times| times.1),
            "from": self.window().map(|ends| ends.0),
            "to": self.window().map(|ends| ends.1),
        });
        crate::context::merged(place, fields)
    }
}

fn label(file: &Path, part: LabelBy) -> String {
    let whole = std::path::absolute(file).unwrap_or_else(|_| file.into());
    let name = match part {
        LabelBy::Folder => whole.parent().and_then(Path::file_name),
        LabelBy::File => whole.file_stem(),
    };
    name.unwrap_or_default().to_string_lossy().into()
}
