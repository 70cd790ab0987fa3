//! Reading a stretch of time, and what becomes of the gaps in it.

use std::ops::Range;

use super::data::Series;
use crate::column::{Column, ColumnKind};
use crate::contents::{Contents, Part, Pause, Values, first_not_finite};
use crate::error::{Error, Result};
use crate::memory;
use crate::time::Time;

/// The missing samples that pauses may add to a short series. A longer one may grow tenfold.
const MOST_MISSING: usize = 1 << 23;

#[derive(Debug, Clone, Default)]
pub(super) struct Stretch {
    pub start: Option<Time>,
    pub end: Option<Time>,
    pub keep_gaps: bool,
}

impl Stretch {
    /// The stretch of each of the `chosen` columns.
    pub fn read(
        &self,
        contents: &mut dyn Contents,
        columns: &[Column],
        chosen: &[usize],
    ) -> Vec<Result<Series>> {
        let plan = |&index: &usize| self.plan(contents, &columns[index], index);
        let plans: Vec<_> = chosen.iter().map(plan).collect();
        let parts: Vec<Part> = plans.iter().flatten().map(|(part, _)| part.clone()).collect();
        let mut read = contents.read(&parts).into_iter();
        let finish = |plan: Result<(Part, Vec<Pause>)>| {
            let (part, pauses) = plan?;
            let values = read.next().expect("a format gives an outcome for each part")?;
            let Column { name, rate, unit, .. } = columns[part.column].clone();
            self.check(&values, &part, &name, contents)?;
            let values = with_pauses(values.values, part.samples.start, &pauses)?;
            Ok(Series { name, values, skipped: part.samples.start, rate, unit })
        };
        plans.into_iter().map(finish).collect()
    }

    /// The samples of a column that are to be read, and the pauses among them.
    fn plan(
        &self,
        contents: &mut dyn Contents,
        column: &Column,
        index: usize,
    ) -> Result<(Part, Vec<Pause>)> {
        let mut pauses = if column.len > 0 { contents.pauses(index)? } else { Vec::new() };
        let sample = |time: Option<Time>, default: usize| match time {
            None => Ok(default),
            Some(Time::Samples(count)) => Ok(count),
            Some(time @ Time::Seconds(seconds)) => match contents.samples_until(index, seconds) {
                Some(count) => Ok(count),
                None => time.samples(column.rate).map(|due| stored(due, &pauses)),
            },
        };
        let samples = sample(self.start, 0)?..sample(self.end, column.len)?;
        check_range(column, &samples)?;
        pauses.retain(|pause| samples.start < pause.after && pause.after < samples.end);
        let missing = pauses.iter().fold(0usize, |sum, pause| sum.saturating_add(pause.missing));
        let can_fill =
            self.keep_gaps && missing <= MOST_MISSING.max(samples.len().saturating_mul(10));
        match pauses.first().filter(|_| !can_fill) {
            Some(Pause { after, what, .. }) => Err(Error::Value {
                place: format!("after sample {after}"),
                problem: format!(
                    "the recording is discontinuous: {what}; choose samples on one side of the gap"
                ),
            }),
            None => Ok((Part { column: index, samples }, pauses)),
        }
    }

    /// Refuses the first sample that is neither finite nor a gap to be kept.
    fn check(&self, read: &Values, part: &Part, name: &str, contents: &dyn Contents) -> Result<()> {
        let fault = match read.finite {
            true => None,
            false if self.keep_gaps => read.values.iter().position(|value| value.is_infinite()),
            false => first_not_finite(&read.values),
        };
        let Some(at) = fault else { return Ok(()) };
        let sample = part.samples.start + at;
        let place = format!("sample {} of column {name}", sample + 1);
        Err(contents
            .fault(part.column, sample)
            .unwrap_or(Error::not_finite(read.values[at], place)))
    }
}

fn check_range(
    Column { name, len, rate, kind, .. }: &Column,
    samples: &Range<usize>,
) -> Result<()> {
    let problem = match kind {
        ColumnKind::Other(what) => format!("is {what}, where numbers are needed"),
        _ if *len == 0 => "is empty".into(),
        _ if samples.start >= *len || samples.end > *len => {
            let seconds =
                rate.map_or(String::new(), |rate| format!(" ({:.1} s)", *len as f64 / rate));
            let absent = samples.end.max(samples.start.saturating_add(1));
            format!("has {len} samples{seconds}, so there is no sample {absent}")
        }
        _ if samples.is_empty() => "has no samples in a range that ends before it starts".into(),
        _ => return Ok(()),
    };
    Err(Error::Selection(format!("column {name:?} {problem}")))
}

/// How many of the first `due` samples were stored, and did not fall in a pause.
fn stored(due: usize, pauses: &[Pause]) -> usize {
    let skip = |due: usize, pause: &Pause| due - pause.missing.min(due.saturating_sub(pause.after));
    pauses.iter().fold(due, skip)
}

/// The values, of which the first is sample `first`, with NaN for the length of each pause.
fn with_pauses(values: Vec<f64>, first: usize, pauses: &[Pause]) -> Result<Vec<f64>> {
    if pauses.is_empty() {
        return Ok(values);
    }
    let missing: usize = pauses.iter().map(|pause| pause.missing).sum();
    let (mut filled, mut done) = (memory::room_for(values.len() + missing)?, 0);
    for pause in pauses {
        filled.extend(&values[done..pause.after - first]);
        filled.resize(filled.len() + pause.missing, f64::NAN);
        done = pause.after - first;
    }
    filled.extend(&values[done..]);
    Ok(filled)
}
