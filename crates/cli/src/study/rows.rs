//! Working through many series, with each finished row kept on disk.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sigmode::storage::Journal;
use sigmode::{Observer, Signal, Silent};

use super::recordings::{Piece, Place, RecordingArgs};
use crate::context::{Context, note};
use crate::failure::usage;
use crate::progress::Progress;

/// A batch grows until it takes about this long, which is the most work that a crash loses.
const BATCH_TIME: Duration = Duration::from_millis(500);
/// It never holds more than this many series or samples, so that memory does not grow.
const MOST_IN_BATCH: [usize; 2] = [256, 1 << 20];
/// The most failures that the final message lists.
const MOST_FAILURES: usize = 20;

/// A series' result, or a message that names the series and what is wrong with it.
#[derive(Serialize, Deserialize)]
pub struct Row<T> {
    pub place: Place,
    /// A hash of the samples, by which a resumed run knows that they have not changed.
    fingerprint: u64,
    pub result: Result<T, String>,
}

/// Some series to be worked on together.
pub struct Batch<'a> {
    pub signals: Vec<&'a Signal<'static>>,
    /// The sampling rate that they share.
    pub rate: Option<f64>,
    /// Whether this is the run's only series.
    pub is_alone: bool,
    pub observer: &'a dyn Observer,
}

/// The rows of a run. They lie in `OUT.partial` until the output is written, or else in a
/// temporary file.
pub struct Rows<T> {
    journal: Journal,
    path: Option<PathBuf>,
    rows: PhantomData<T>,
}

impl<T: Serialize + DeserializeOwned> Rows<T> {
    /// Starts a run, or with `--resume` takes up the one that was writing `output`.
    pub fn open(
        context: &Context,
        output: Option<&Path>,
        recordings: &RecordingArgs,
    ) -> Result<Self> {
        let path = output.filter(|output| *output != Path::new("-")).map(|output| {
            let mut name = output.as_os_str().to_owned();
            name.push(".partial");
            PathBuf::from(name)
        });
        let mut settings = context.settings.clone();
        // Each finished row is checked against its file, so files may be added to the end.
        settings.remove("files");
        settings.insert("command".into(), context.command.clone().into());
        settings.insert("version".into(), env!("CARGO_PKG_VERSION").into());
        let header = json!({ "sigmode": settings });

        let mut journal = match &path {
            Some(path) => open_journal(path).with_context(|| path.display().to_string())?,
            None => Journal::in_file(tempfile::tempfile()?)?,
        };
        let earlier = journal.records()?.next().transpose()?.filter(|_| recordings.resume);
        match earlier.map(|line| serde_json::from_str::<Value>(&line)).transpose()? {
            Some(earlier) => check_same_settings(&earlier["sigmode"], &settings)?,
            None => {
                if recordings.resume {
                    note("there is no interrupted run to resume, so this one starts afresh");
                }
                journal.clear()?;
                journal.append([header.to_string()])?;
            }
        }
        Ok(Self { journal, path, rows: PhantomData })
    }

    pub fn len(&self) -> usize {
        self.journal.len() - 1
    }

    /// Reads the rows one at a time.
    pub fn iter(&mut self) -> io::Result<impl Iterator<Item = io::Result<Row<T>>>> {
        Ok(self.journal.records()?.skip(1).map(|line| Ok(serde_json::from_str(&line?)?)))
    }

    /// Gives `work` every piece that has no row yet: in batches, or with `at_once` all together.
    pub fn finish(
        &mut self,
        pieces: impl Iterator<Item = Result<Piece>>,
        at_once: bool,
        mut work: impl FnMut(Batch) -> Result<Vec<sigmode::Result<T>>>,
    ) -> Result<()> {
        let mut pieces = pieces.peekable();
        self.pass_over_finished(&mut pieces)?;
        let (progress, mut size) = (Progress::counting("Series"), rayon::current_num_threads());
        while let Some(first) = pieces.next().transpose()? {
            let (rate, length) = (
                first.place.rate,
                first.signal.as_ref().map_or(1, |signal| signal.samples().len()),
            );
            let most = size.min(MOST_IN_BATCH[1] / length.max(1)).max(rayon::current_num_threads());
            let mut batch = vec![first];
            while let Some(piece) = pieces.next_if(|next| {
                at_once
                    || batch.len() < most && next.as_ref().is_ok_and(|next| next.place.rate == rate)
            }) {
                batch.push(piece?);
            }
            let rate = rate.filter(|_| {
                batch.iter().all(|piece| piece.signal.is_err() || piece.place.rate == rate)
            });
            let is_alone = self.len() == 0 && batch.len() == 1 && pieces.peek().is_none();
            let inner = (is_alone || at_once).then(|| Progress::new("Working"));
            let observer = inner.as_ref().map_or(&Silent as &dyn Observer, |progress| progress);
            let signals = batch.iter().flat_map(|piece| &piece.signal).collect();

            let start = Instant::now();
            let mut results = work(Batch { signals, rate, is_alone, observer })?.into_iter();
            size = if start.elapsed() < BATCH_TIME {
                (2 * size).min(MOST_IN_BATCH[0])
            } else {
                size.div_ceil(2)
            };
            let line = |piece: &Piece| {
                let result = match &piece.signal {
                    Ok(_) => results
                        .next()
                        .context("a series has no result")?
                        .map_err(|error| error.within(piece.place.source()).to_string()),
                    Err(message) => Err(message.clone()),
                };
                Ok(serde_json::to_string(&Row {
                    place: piece.place.clone(),
                    fingerprint: fingerprint(piece),
                    result,
                })?)
            };
            self.journal.append(batch.iter().map(line).collect::<Result<Vec<_>>>()?)?;
            progress.advance(batch.len() as u64);
        }
        Ok(())
    }

    /// Drops the rows so far, for work in which each row depends on all the series.
    pub fn restart(&mut self) -> Result<()> {
        let header = self.journal.records()?.next().transpose()?;
        self.journal.clear()?;
        Ok(self.journal.append(header)?)
    }

    fn pass_over_finished(
        &mut self,
        pieces: &mut impl Iterator<Item = Result<Piece>>,
    ) -> Result<()> {
        for row in self.iter()? {
            let (row, piece) = (row?, pieces.next().transpose()?);
            if !piece.is_some_and(|piece| {
                piece.place == row.place && fingerprint(&piece) == row.fingerprint
            }) {
                let source = row.place.source();
                return Err(usage(format_args!(
                    "cannot resume: the interrupted run had other data for {source}"
                )));
            }
        }
        if self.len() > 0 {
            note(format_args!("resuming after {} finished series", self.len()));
        }
        Ok(())
    }

    /// Fails with the message of the run's only series, if that has no result.
    pub fn stop_at_lone_failure(&mut self) -> Result<()> {
        if self.len() > 1 {
            return Ok(());
        }
        let Some(Row { result: Err(message), .. }) = self.iter()?.next().transpose()? else {
            return Ok(());
        };
        self.release()?;
        Err(anyhow!(message))
    }

    /// The error that lists the series without a result, if there are any.
    pub fn check_all_done(&mut self, verb: &str) -> Result<()> {
        let (total, mut count, mut listed) = (self.len(), 0, String::new());
        for row in self.iter()? {
            let Err(message) = row?.result else { continue };
            count += 1;
            if count <= MOST_FAILURES {
                listed += &format!("\n{message}");
            }
        }
        if count == 0 {
            Ok(())
        } else {
            Err(anyhow!("{count} of {total} series could not be {verb}:{listed}"))
        }
    }

    /// Deletes the file of finished rows, once they are safe in the output. They can still be read.
    pub fn release(&mut self) -> Result<()> {
        Ok(self.path.take().map_or(Ok(()), std::fs::remove_file)?)
    }
}

impl<T> Drop for Rows<T> {
    /// A run that finished no row leaves nothing behind.
    fn drop(&mut self) {
        if let Some(path) = self.path.as_ref().filter(|_| self.journal.len() <= 1) {
            let _ = std::fs::remove_file(path);
        }
    }
}

/// Opens the journal at `path`, unless a file of another kind has that name.
fn open_journal(path: &Path) -> Result<Journal> {
    const START: &[u8] = br#"{"sigmode":"#;
    let mut start = Vec::new();
    if path.is_file() {
        std::fs::File::open(path)?.take(START.len() as u64).read_to_end(&mut start)?;
    }
    if !START.starts_with(&start) || path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return Err(usage("this name is needed for the finished rows, but another file has it"));
    }
    Ok(Journal::open(path)?)
}

fn check_same_settings(earlier: &Value, now: &serde_json::Map<String, Value>) -> Result<()> {
    match now.iter().find(|(name, value)| earlier[name] != **value) {
        None => Ok(()),
        Some((name, value)) => Err(usage(format_args!(
            "cannot resume: {} was {} in the interrupted run, but is {value} now; drop --resume to start afresh",
            name.replace('_', "-"),
            earlier[name]
        ))),
    }
}

fn fingerprint(piece: &Piece) -> u64 {
    let mut hasher = DefaultHasher::new();
    piece
        .signal
        .iter()
        .flat_map(Signal::samples)
        .for_each(|sample| sample.to_bits().hash(&mut hasher));
    hasher.finish()
}
