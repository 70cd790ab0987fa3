//! BrainVision recordings: a `.vhdr` header of settings, a file of samples and a file of markers.

use std::collections::HashMap;

use super::element::{Element, Number};
use super::frames::{Channel, Coding, Lane, Recording, Scale, Store};
use crate::column::{Column, ColumnKind};
use crate::contents::{Contents, Pause, Request};
use crate::error::{Error, Result, excerpt};
use crate::limits;
use crate::names::name_or_number;
use crate::source::{self, Input};

/// The `key=value` lines of a header or marker file, with the keys in lower case.
struct Settings(HashMap<String, String>);

impl Settings {
    fn parse(text: &str) -> Self {
        let (mut settings, mut is_read) = (HashMap::new(), false);
        for line in text.lines().map(str::trim) {
            if line.starts_with('[') {
                // Coordinates and comments use the channels' keys again.
                let sections =
                    ["[common infos]", "[binary infos]", "[channel infos]", "[marker infos]"];
                is_read = sections.iter().any(|section| section.eq_ignore_ascii_case(line));
            } else if let Some((key, value)) = line.split_once('=').filter(|_| is_read) {
                settings.insert(key.trim().to_ascii_lowercase(), value.trim().into());
            }
        }
        Self(settings)
    }

    fn get(&self, key: &str) -> &str {
        self.0.get(&key.to_ascii_lowercase()).map_or("", String::as_str)
    }

    fn is(&self, key: &str, value: &str) -> bool {
        self.get(key).eq_ignore_ascii_case(value)
    }

    fn positive(&self, key: &str) -> Result<f64> {
        let value =
            self.get(key).parse().ok().filter(|value: &f64| value.is_finite() && *value > 0.0);
        value.ok_or_else(|| self.refuse(key))
    }

    fn refuse(&self, key: &str) -> Error {
        Error::Malformed(format!(
            "the BrainVision header gives {:?} as {key}",
            excerpt(self.get(key))
        ))
    }
}

pub(super) fn open(input: Input, _: &Request) -> Result<Box<dyn Contents>> {
    let path = input.path.clone();
    let is_header =
        path.as_deref().is_none_or(|path| !source::has_ending(path, &["eeg", "dat", "vmrk"]));
    let header = if is_header { input } else { source::with_ending(path.as_deref(), "vhdr")? };
    let settings = Settings::parse(&header.header_text()?);
    // A set of files that was renamed still has the old names inside.
    let beside = |key, ending| {
        let named = source::beside(path.as_deref(), settings.get(key));
        named.or_else(|error| source::with_ending(path.as_deref(), ending).map_err(|_| error))
    };
    let element = element(&settings)?;
    let data = beside("DataFile", "eeg")?;
    let count = settings.positive("NumberOfChannels")?.ceil() as u64;
    let count = limits::within(settings.0.len(), "channels", &[count])
        .map_err(|_| settings.refuse("NumberOfChannels"))?;
    let frame_bytes = (count * element.size()) as u64;
    let by_channel = settings.is("DataOrientation", "VECTORIZED");
    let claimed = settings.positive("DataPoints").ok().map(|points| points as u64);
    let len = limits::within(
        limits::VALUES,
        "samples",
        &[claimed.unwrap_or(data.len.div_ceil(frame_bytes))],
    )?;
    if by_channel {
        data.check_length(len as u64 * frame_bytes)?;
    }
    let rate = 1e6 / settings.positive("SamplingInterval")?;
    let store = |start, width| Store {
        path: data.path.clone().unwrap_or_default(),
        start,
        coding: Coding::Plain(element),
        width,
    };
    let stores = match by_channel {
        true => (0..count as u64).map(|at| store(at * (len * element.size()) as u64, 1)).collect(),
        false => vec![store(0, count)],
    };
    let mut recording = Recording { stores, ..Recording::default() };
    for index in 0..count {
        let (column, scale) = describe(&settings, index, len)?;
        let (store, offset) = if by_channel { (index, 0) } else { (0, index) };
        let lane =
            Lane { store, offset, per_frame: 1, skew: 0, scale, invalid: f64::NAN, initial: None };
        let column = Column { rate: Some(rate).filter(|rate| rate.is_normal()), ..column };
        recording.channels.push(Channel { column, stretches: vec![(len, Some(lane))] });
    }
    if let Ok(markers) = beside("MarkerFile", "vmrk") {
        recording.pauses = pauses(&Settings::parse(&markers.header_text()?));
    }
    Ok(Box::new(recording))
}

fn element(settings: &Settings) -> Result<Element> {
    if settings.is("DataFormat", "ASCII") {
        let data = excerpt(settings.get("DataFile"));
        return Err(Error::Unsupported(format!(
            "the samples of this BrainVision recording are text; read {data} under the ending .txt"
        )));
    }
    if settings.get("DataType").to_ascii_uppercase().starts_with("FREQ") {
        return Err(Error::Unsupported("this BrainVision file holds spectra, not samples".into()));
    }
    let number = match settings.get("BinaryFormat").to_ascii_uppercase().as_str() {
        "INT_16" | "" => Number::Signed(2),
        "UINT_16" => Number::Unsigned(2),
        "INT_32" => Number::Signed(4),
        "IEEE_FLOAT_32" => Number::Float(4),
        _ => return Err(settings.refuse("BinaryFormat")),
    };
    Ok(Element { number, big_endian: settings.is("UseBigEndianOrder", "YES") })
}

/// A channel's line is its name, its reference, the value of one step, and its unit.
fn describe(settings: &Settings, index: usize, len: usize) -> Result<(Column, Scale)> {
    let key = format!("Ch{}", index + 1);
    let line = settings.0.get(&key.to_ascii_lowercase()).ok_or_else(|| settings.refuse(&key))?;
    let field = |at| line.split(',').nth(at).map(str::trim).filter(|field| !field.is_empty());
    let resolution = field(2).map_or(Some(1.0), |text| text.parse::<f64>().ok());
    let resolution =
        resolution.filter(|step| step.is_finite()).ok_or_else(|| settings.refuse(&key))?;
    let name = name_or_number(field(0), index).replace("\\1", ",");
    let unit = Some(field(3).unwrap_or("µV").into());
    Ok((Column { unit, ..Column::new(name, ColumnKind::Numbers, len) }, Scale::Times(resolution)))
}

/// Each `New Segment` marker but the first says that recording went on after a pause.
fn pauses(markers: &Settings) -> Vec<Pause> {
    let position = |marker: &String| {
        let fields = marker.strip_prefix("New Segment,")?;
        fields.split(',').nth(1)?.trim().parse::<usize>().ok()?.checked_sub(1)
    };
    let mut starts: Vec<usize> =
        markers.0.values().filter_map(position).filter(|&at| at > 0).collect();
    starts.sort_unstable();
    starts.dedup();
    let pause = |after| Pause { after, missing: 1, what: "a new segment starts".into() };
    starts.into_iter().map(pause).collect()
}
