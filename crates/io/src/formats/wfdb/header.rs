//! A record's header: one line on the record, then one for each signal or segment.

use std::str::FromStr;

use crate::error::{Error, Result, excerpt};
use crate::limits;

/// What WFDB assumes where a header is silent: samples a second, and steps a millivolt.
const DEFAULT_RATE: f64 = 250.0;
const DEFAULT_GAIN: f64 = 200.0;

pub(super) struct Header {
    /// Frames a second.
    pub rate: f64,
    /// The number of frames, if the header states it.
    pub frames: Option<usize>,
    pub signals: Vec<Signal>,
    /// The name and the frames of each record that this one is joined from.
    pub segments: Vec<(String, usize)>,
}

pub(super) struct Signal {
    pub file: String,
    pub format: u32,
    pub per_frame: usize,
    pub skew: usize,
    /// The bytes before the first sample.
    pub start: u64,
    pub gain: f64,
    pub baseline: f64,
    pub initial: f64,
    pub unit: String,
    pub name: String,
}

fn refuse(what: &str, text: &str) -> Error {
    Error::Malformed(format!("the WFDB header gives {:?} as the {what}", excerpt(text)))
}

/// A field's value, or `default` if the field is absent.
fn field<T: FromStr>(text: Option<&str>, what: &str, default: T) -> Result<T> {
    text.map_or(Ok(default), |text| text.parse().map_err(|_| refuse(what, text)))
}

fn count(text: Option<&str>, what: &'static str, default: u64) -> Result<usize> {
    limits::within(limits::VALUES, what, &[field(text, &format!("number of {what}"), default)?])
}

/// The text before `mark`, and the text after it if it is there.
fn cut(text: &str, mark: char) -> (&str, Option<&str>) {
    text.split_once(mark).map_or((text, None), |(before, after)| (before, Some(after)))
}

impl Header {
    pub fn parse(text: &str) -> Result<Self> {
        let mut lines =
            text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let record = lines.next().unwrap_or_default();
        let mut fields = record.split_whitespace();
        let (_, segments) = cut(fields.next().unwrap_or_default(), '/');
        let signals = count(Some(fields.next().unwrap_or_default()), "signals", 0)?;
        let rate_text = fields.next().map(|rate| cut(rate, '/').0);
        let rate = field(rate_text, "sampling rate", DEFAULT_RATE)?;
        if !(1e-9..1e12).contains(&rate) {
            return Err(refuse("sampling rate", rate_text.unwrap_or_default()));
        }
        let frames = Some(count(fields.next(), "samples", 0)?).filter(|&frames| frames > 0);
        let expected = count(segments, "segments", signals as u64)?;
        let lines: Vec<&str> = lines.take(expected).collect();
        if lines.len() < expected {
            let counts = format!("{} of its {expected} signals or segments", lines.len());
            return Err(Error::Malformed(format!("the WFDB header describes only {counts}")));
        }
        let mut header = Self { rate, frames, signals: Vec::new(), segments: Vec::new() };
        for line in lines {
            let mut fields = line.split_whitespace();
            let name = fields.next().unwrap_or_default().to_owned();
            match segments {
                Some(_) => header.segments.push((name, count(fields.next(), "samples", 0)?)),
                None => header.signals.push(Signal::parse(name, fields)?),
            }
        }
        Ok(header)
    }
}

impl Signal {
    /// The fields are `format[xsamples][:skew][+offset]`, `gain[(baseline)][/unit]`, the resolution,
    /// the value of zero, the first value, a checksum, a block size and a description.
    fn parse<'a>(file: String, mut fields: impl Iterator<Item = &'a str>) -> Result<Self> {
        let (rest, start) = cut(fields.next().unwrap_or_default(), '+');
        let (rest, skew) = cut(rest, ':');
        let (format, per_frame) = cut(rest, 'x');
        let (rest, unit) = cut(fields.next().unwrap_or("0"), '/');
        let (gain_text, baseline) = cut(rest, '(');
        let gain: f64 = field(Some(gain_text), "gain", 0.0)?;
        if gain != 0.0 && !(1e-200..1e200).contains(&gain.abs()) {
            return Err(refuse("gain", gain_text));
        }
        let zero: i64 = field(fields.nth(1), "value of zero", 0)?;
        let baseline = baseline.map(|text| text.trim_end_matches(')'));
        Ok(Self {
            file,
            format: field(Some(format), "storage format", 0)?,
            per_frame: count(per_frame, "samples in a frame", 1)?.max(1),
            skew: count(skew, "frames of skew", 0)?,
            start: count(start, "bytes before the samples", 0)? as u64,
            gain: if gain == 0.0 { DEFAULT_GAIN } else { gain },
            baseline: field(baseline, "baseline", zero)? as f64,
            initial: field(fields.next(), "first value", zero)? as f64,
            unit: unit.unwrap_or("mV").into(),
            name: fields.skip(2).collect::<Vec<_>>().join(" "),
        })
    }
}
