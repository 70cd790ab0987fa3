//! The signals of a record, which may be joined from segments.

use std::path::Path;

use super::header::{Header, Signal};
use crate::column::{Column, ColumnKind};
use crate::error::{Error, Result};
use crate::formats::element::{Element, Number};
use crate::formats::frames::{Channel, Coding, Lane, Recording, Scale, Store};
use crate::names::name_or_number;
use crate::{limits, source};

pub(super) fn open(header: Header, path: &Path) -> Result<Recording> {
    let mut recording = Recording::default();
    if header.segments.is_empty() {
        recording.channels = channels(&header, path, &mut recording.stores)?;
    }
    // The first segment that is no gap names the signals. In a varying layout it has no samples.
    let (mut frames_so_far, mut varies, mut per_frame) = (0, false, Vec::new());
    for (name, frames) in &header.segments {
        let mut present = Vec::new();
        if name != "~" {
            let text = source::beside(Some(path), &format!("{name}.hea"))?.header_text()?;
            let segment =
                Header { rate: header.rate, frames: Some(*frames), ..Header::parse(&text)? };
            present = channels(&segment, path, &mut recording.stores)?;
            if recording.channels.is_empty() {
                per_frame = segment.signals.iter().map(|signal| signal.per_frame).collect();
                varies = *frames == 0;
                for (channel, per_frame) in present.iter().zip(&per_frame) {
                    let stretches = vec![(frames_so_far * per_frame, None)];
                    recording.channels.push(Channel { column: channel.column.clone(), stretches });
                }
            }
        }
        frames_so_far =
            limits::within(limits::VALUES, "samples", &[(frames_so_far + frames) as u64])?;
        limits::within(
            limits::COLUMNS,
            "segments of signals",
            &[header.segments.len() as u64, per_frame.len() as u64],
        )?;
        for (index, channel) in recording.channels.iter_mut().enumerate() {
            let found = match varies {
                true => present.iter().find(|other| other.column.name == channel.column.name),
                false => present.get(index),
            };
            if found.is_some_and(|other| other.column.rate != channel.column.rate) {
                return Err(Error::Unsupported(format!("segment {name} changes a signal's rate")));
            }
            channel
                .stretches
                .push(found.map_or((frames * per_frame[index], None), |other| other.stretches[0]));
            channel.column.len = frames_so_far * per_frame[index];
        }
    }
    if recording.channels.is_empty() {
        let remedy =
            "give its file of annotations, such as the .atr or .ecg, for the beat intervals";
        return Err(Error::Unsupported(format!("the WFDB record has no signals; {remedy}")));
    }
    Ok(recording)
}

/// The channels of a record in one piece. Its files are added to `stores`.
fn channels(header: &Header, path: &Path, stores: &mut Vec<Store>) -> Result<Vec<Channel>> {
    let mut channels = Vec::new();
    for signals in header.signals.chunk_by(|one, next| one.file == next.file) {
        let first = &signals[0];
        let width = signals.iter().map(|signal| signal.per_frame as u64).sum::<u64>();
        let width = limits::within(limits::COLUMNS, "samples in a frame", &[width])?;
        let (mut frames, mut stored) = (header.frames.unwrap_or(0), None);
        if first.format != 0 && first.file != "~" {
            let (coding, zero, invalid) = coding(first.format)?;
            let path = source::path_beside(Some(path), &first.file)?;
            let store = Store { path, start: first.start, coding, width };
            frames = header.frames.map_or_else(|| store.frames(), Ok)?;
            stored = Some((stores.len(), zero, invalid));
            stores.push(store);
        }
        let mut offset = 0;
        for &Signal { per_frame, skew, gain, baseline, initial, ref unit, ref name, .. } in signals
        {
            let lane = stored.map(|(store, zero, invalid)| {
                let scale = Scale::Over { baseline: baseline + zero, gain };
                let initial = (first.format == 8).then_some(initial);
                Lane { store, offset, per_frame, skew, scale, invalid, initial }
            });
            let (name, len) =
                (name_or_number(Some(name), channels.len()), frames.saturating_mul(per_frame));
            let column = Column {
                rate: Some(header.rate * per_frame as f64),
                unit: Some(unit.clone()),
                ..Column::new(name, ColumnKind::Numbers, len)
            };
            channels.push(Channel { column, stretches: vec![(len, lane)] });
            offset += per_frame;
        }
    }
    Ok(channels)
}

/// How a format packs its samples, what it stores for zero, and what it stores for a gap.
fn coding(format: u32) -> Result<(Coding, f64, f64)> {
    let plain = |number| Coding::Plain(Element { number, big_endian: format == 61 });
    Ok(match format {
        8 => (plain(Number::Signed(1)), 0.0, f64::NAN),
        16 | 61 => (plain(Number::Signed(2)), 0.0, -32_768.0),
        24 => (plain(Number::Signed(3)), 0.0, -8_388_608.0),
        32 => (plain(Number::Signed(4)), 0.0, -2_147_483_648.0),
        80 => (plain(Number::Unsigned(1)), 128.0, 0.0),
        160 => (plain(Number::Unsigned(2)), 32_768.0, 0.0),
        212 => (Coding::Wfdb212, 0.0, -2048.0),
        310 => (Coding::Wfdb310, 0.0, -512.0),
        311 => (Coding::Wfdb311, 0.0, -512.0),
        _ => {
            let name = if matches!(format, 508 | 516 | 524) { " (FLAC)" } else { "" };
            return Err(Error::Unsupported(format!(
                "WFDB storage format {format}{name} is not read; write the record in format 16 \
                 with the free wfdb package for Python"
            )));
        }
    })
}
