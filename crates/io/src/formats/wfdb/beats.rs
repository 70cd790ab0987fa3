//! A file of annotations in the MIT format, as the intervals between its heartbeats.
//!
//! Each 16-bit word has a code in its top six bits, and in the rest the time since the annotation
//! before. The highest codes carry longer times and further details.

use crate::column::{Column, ColumnKind};
use crate::contents::{Contents, Part, Request, Values};
use crate::error::{Error, Result};
use crate::limits;
use crate::source::Input;

const NORMAL: u16 = 1;
const SKIP: u16 = 59;
const NOTE: u16 = 63;

/// Whether a code is that of a beat: N L R a V F J A S E j / Q, then B ? e n f r.
fn is_beat(code: u16) -> bool {
    matches!(code, 1..=13 | 25 | 30 | 34 | 35 | 38 | 41)
}

/// The intervals in seconds, each with the time at which it ends: first those between two normal
/// beats, then all.
pub(super) struct Intervals([Vec<(f64, f64)>; 2]);

/// `rate` is the header's, which is needed unless the file states its own.
pub(super) fn open(mut input: Input, mut rate: Result<f64>) -> Result<Intervals> {
    let len = limits::within(limits::TEXT_BYTES, "bytes of annotations", &[input.len])?;
    let bytes = input.bytes_at(0, len)?;
    let mut rest = &bytes[..];
    let mut take = |count: usize| {
        let cut = || Error::Malformed("the WFDB annotations are cut short".into());
        rest.split_off(..count).ok_or_else(cut)
    };
    let word = |bytes: &[u8]| u16::from_le_bytes([bytes[0], bytes[1]]);
    let (mut time, mut beats) = (0i64, Vec::new());
    loop {
        let next = word(take(2)?);
        match (next >> 10, next & 0x3ff) {
            (0, 0) => break,
            (SKIP, _) => {
                let (high, low) = (word(take(2)?), word(take(2)?));
                time += i64::from((u32::from(high) << 16 | u32::from(low)) as i32);
            }
            (NOTE, len) => {
                let note = &take(usize::from(len).next_multiple_of(2))?[..len.into()];
                rate = stated_rate(note).map_or(rate, Ok);
            }
            (60.., _) => {}
            (code, step) => {
                time += i64::from(step);
                beats.extend(is_beat(code).then_some((time, code == NORMAL)));
            }
        }
    }
    // A beat that is marked on several channels is one beat.
    beats.dedup_by_key(|beat| beat.0);
    if beats.len() < 2 || !beats.is_sorted_by_key(|beat| beat.0) {
        let problem = if beats.len() < 2 { "mark no heartbeats" } else { "go back in time" };
        return Err(Error::Malformed(format!("the WFDB annotations {problem}")));
    }
    let rate = rate?;
    let intervals = |all: bool| {
        let pairs = beats.windows(2).filter(|pair| all || pair[0].1 && pair[1].1);
        pairs.map(|pair| ((pair[1].0 - pair[0].0) as f64 / rate, pair[1].0 as f64 / rate)).collect()
    };
    Ok(Intervals([false, true].map(intervals)))
}

fn stated_rate(note: &[u8]) -> Option<f64> {
    let rate = str::from_utf8(note.strip_prefix(b"## time resolution:")?).ok()?;
    rate.trim_matches([' ', '\0']).parse().ok().filter(|rate| (1e-9..1e12).contains(rate))
}

impl Contents for Intervals {
    fn columns(&mut self, request: &Request) -> Result<Vec<Column>> {
        request.check_not_transposed()?;
        if self.0[0].is_empty() && request.names.is_empty() {
            let remedy = "choose the column RR for the intervals between all beats";
            return Err(Error::Selection(format!(
                "no two normal beats follow each other; {remedy}"
            )));
        }
        let column = |(name, intervals): (&str, &Vec<_>)| Column {
            unit: Some("s".into()),
            secondary: name == "RR",
            ..Column::new(name.into(), ColumnKind::Numbers, intervals.len())
        };
        Ok(["NN", "RR"].into_iter().zip(&self.0).map(column).collect())
    }

    fn read(&mut self, parts: &[Part]) -> Vec<Result<Values>> {
        let read = |Part { column, samples }: &Part| {
            let values = self.0[*column][samples.clone()].iter().map(|interval| interval.0);
            Ok(Values { values: values.collect(), finite: true })
        };
        parts.iter().map(read).collect()
    }

    fn samples_until(&self, column: usize, seconds: f64) -> Option<usize> {
        Some(self.0[column].partition_point(|interval| interval.1 <= seconds))
    }
}
