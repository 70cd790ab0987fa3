//! Reading chosen channels out of files of frames.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use fearless_simd::{Level, dispatch};

use super::coding::Coding;
use crate::column::Column;
use crate::contents::{Contents, Part, Pause, Request, Values, cut_short, first_not_finite};
use crate::error::{Error, Result};
use crate::source::Source;
use crate::{limits, memory};

/// The bytes that are read at a time.
const BLOCK: usize = 1 << 17;

/// A run of frames in a file.
pub(crate) struct Store {
    pub path: PathBuf,
    /// The byte at which the frames start.
    pub start: u64,
    pub coding: Coding,
    /// The samples in a frame.
    pub width: usize,
}

/// From stored to physical values, with the operation that the format's own software uses.
#[derive(Clone, Copy)]
pub(crate) enum Scale {
    Times(f64),
    Over { baseline: f64, gain: f64 },
}

/// Where a channel lies in each frame of a store.
#[derive(Clone, Copy)]
pub(crate) struct Lane {
    pub store: usize,
    pub offset: usize,
    pub per_frame: usize,
    /// The frames by which the channel lags behind the others.
    pub skew: usize,
    pub scale: Scale,
    /// The stored value that marks a missing sample. NaN if there is none.
    pub invalid: f64,
    /// If each sample is stored as its difference from the one before, the value before the first.
    pub initial: Option<f64>,
}

pub(crate) struct Channel {
    pub column: Column,
    /// The number of samples in each stretch, and where they are unless the stretch is a gap.
    pub stretches: Vec<(usize, Option<Lane>)>,
}

#[derive(Default)]
pub(crate) struct Recording {
    pub stores: Vec<Store>,
    pub channels: Vec<Channel>,
    pub pauses: Vec<Pause>,
}

/// Samples of one lane that go to one of the outputs.
struct Job {
    lane: Lane,
    /// Counted from the store's first frame.
    samples: Range<usize>,
    output: usize,
    /// The output's length before these samples, which is filled up with gaps.
    at: usize,
}

impl Job {
    fn frames(&self) -> Range<usize> {
        let Lane { per_frame, initial, .. } = self.lane;
        let first = if initial.is_some() { 0 } else { self.samples.start / per_frame };
        first..self.samples.end.div_ceil(per_frame)
    }

    /// Appends its samples among the `frames`, whose bytes these are.
    fn take(&mut self, store: &Store, frames: Range<usize>, bytes: &[u8], out: &mut Values) {
        let Lane { offset, per_frame, scale, invalid, .. } = self.lane;
        let own = self.frames();
        let (first, end) = (own.start.max(frames.start), own.end.min(frames.end));
        if first >= end {
            return;
        }
        out.finite &= self.at <= out.values.len();
        let done = self.at.max(out.values.len());
        let values = &mut out.values;
        values.resize(done, f64::NAN);
        let start = |frame: usize| (frame - frames.start) * store.width + offset;
        if per_frame == 1 {
            store.coding.gather(bytes, start(first), store.width, end - first, values);
        } else {
            (first..end).for_each(|at| store.coding.gather(bytes, start(at), 1, per_frame, values));
        }
        if let Some(sum) = &mut self.lane.initial {
            for value in &mut values[done..] {
                *sum += *value;
                *value = *sum;
            }
        }
        values.truncate(done + self.samples.end - first * per_frame);
        let early = self.samples.start.saturating_sub(first * per_frame);
        values.drain(done..values.len().min(done + early));
        let new = &mut values[done..];
        dispatch!(Level::new(), _ => match scale {
            Scale::Times(factor) => new.iter_mut().for_each(|value| *value *= factor),
            Scale::Over { baseline, gain } => new.iter_mut().for_each(|value| {
                *value = if *value == invalid { f64::NAN } else { (*value - baseline) / gain };
            }),
        });
        out.finite &= first_not_finite(new).is_none();
    }
}

impl Store {
    /// The whole frames in the file.
    pub fn frames(&self) -> Result<usize> {
        let file = Source::from(&self.path);
        let bytes = file.blame(|| Ok(self.path.metadata()?.len()))?.saturating_sub(self.start);
        Ok((self.coding.samples_in(bytes) / self.width as u64).try_into().unwrap_or(usize::MAX))
    }

    fn read(&self, jobs: &mut [Job], outputs: &mut [Result<Values>]) -> Result<()> {
        let mut input = Source::from(&self.path).open()?;
        let (samples, size) = self.coding.group();
        let first = jobs.iter().map(|job| job.frames().start).min().unwrap_or(0);
        let end = jobs.iter().map(|job| job.frames().end).max().unwrap_or(0);
        // Blocks start at a multiple of `samples` frames, where a group starts too.
        let batch = (BLOCK / (self.width * size)).max(1) * samples;
        let mut buffer = Vec::new();
        for start in (first - first % samples..end).step_by(batch) {
            let frames = start..end.min(start + batch);
            let at = self.start + (start / samples * self.width * size) as u64;
            buffer.resize((frames.len() * self.width).div_ceil(samples) * size, 0);
            let present = (buffer.len() as u64).min(input.len.saturating_sub(at)) as usize;
            input.bytes.fill_from(at, &mut buffer[..present])?;
            for job in jobs.iter_mut() {
                if let Ok(out) = &mut outputs[job.output] {
                    job.take(self, frames.clone(), &buffer, out);
                }
            }
        }
        Ok(())
    }
}

impl Recording {
    /// Adds the jobs that fill one output, and makes room for it.
    fn plan(
        &self,
        part: &Part,
        output: usize,
        jobs: &mut BTreeMap<usize, Vec<Job>>,
    ) -> Result<Values> {
        let (wanted, mut first) = (&part.samples, 0);
        let count = limits::within(limits::VALUES, "samples", &[wanted.len() as u64])?;
        for &(len, lane) in &self.channels[part.column].stretches {
            let before = first;
            first += len;
            let Some(lane) = lane else { continue };
            let skipped = lane.skew * lane.per_frame;
            let start = wanted.start.saturating_sub(before) + skipped;
            let end = len.min(wanted.end.saturating_sub(before) + skipped);
            if start >= end {
                continue;
            }
            let present = self.stores[lane.store].frames()?.saturating_mul(lane.per_frame);
            if end > present {
                return Err(cut_short(before + present.saturating_sub(skipped), first));
            }
            let at = before + start - skipped - wanted.start;
            jobs.entry(lane.store).or_default().push(Job { lane, samples: start..end, output, at });
        }
        Ok(Values { values: memory::room_for(count)?, finite: true })
    }
}

impl Contents for Recording {
    fn columns(&mut self, request: &Request) -> Result<Vec<Column>> {
        request.check_not_transposed()?;
        Ok(self.channels.iter().map(|channel| channel.column.clone()).collect())
    }

    fn read(&mut self, parts: &[Part]) -> Vec<Result<Values>> {
        let mut jobs = BTreeMap::new();
        let plan = |(output, part)| self.plan(part, output, &mut jobs);
        let mut outputs: Vec<_> = parts.iter().enumerate().map(plan).collect();
        // The stores are numbered in the order of time, so each output is filled from its start.
        for (store, mut jobs) in jobs {
            let store = &self.stores[store];
            if let Err(error) = store.read(&mut jobs, &mut outputs) {
                let failure = || Error::Malformed(error.to_string()).in_file(store.path.display());
                jobs.iter().for_each(|job| outputs[job.output] = Err(failure()));
            }
        }
        for (out, part) in outputs.iter_mut().zip(parts) {
            if let Ok(out) = out {
                out.finite &= out.values.len() == part.samples.len();
                out.values.resize(part.samples.len(), f64::NAN);
            }
        }
        outputs
    }

    fn pauses(&mut self, _: usize) -> Result<Vec<Pause>> {
        Ok(self.pauses.clone())
    }
}
