//! WAV sounds, with the values that SciPy's `wavfile.read` gives.
//!
//! The file is a list of named chunks, of which `fmt ` says what `data` holds. The `hound` crate
//! refuses 64-bit samples, which are what SciPy writes for a NumPy array of the default type.

use std::io::SeekFrom;
use std::ops::RangeInclusive;

use super::arrays::{Array, Arrays, Convention};
use super::element::{Element, Number};
use crate::contents::{Contents, Request, Values};
use crate::error::{Error, Result};
use crate::source::Input;
use crate::{limits, memory};

const PCM: u16 = 1;
const FLOAT: u16 = 3;
/// The encoding is then given further on.
const EXTENSIBLE: u16 = 0xfffe;

/// The lengths that sox, arecord and ffmpeg write when they do not know the true one.
const PLACEHOLDERS: [RangeInclusive<u64>; 2] =
    [0x7fff_e000..=0x8000_0000, 0xffff_ff00..=0xffff_ffff];

pub(super) fn open(mut input: Input, _: &Request) -> Result<Box<dyn Contents>> {
    if !bytes_at::<4>(&mut input, 0)?.eq(b"RIFF") {
        return Err(Error::Unsupported(
            "big-endian and RF64 WAV files are not read; convert it with ffmpeg".into(),
        ));
    }
    let (format_start, format_len) = find_chunk(&mut input, b"fmt ")?;
    let mut field = |at: u64| match at + 2 <= format_len {
        true => bytes_at(&mut input, format_start + at).map(u16::from_le_bytes),
        false => Err(Error::Malformed("the WAV header is too short".into())),
    };
    let encoding = if field(0)? == EXTENSIBLE { field(24)? } else { field(0)? };
    let rate = f64::from(field(4)?) + 65_536.0 * f64::from(field(6)?);
    let [channels, frame_bytes, bits] = [field(2)?, field(12)?, field(14)?].map(usize::from);
    if !matches!(encoding, PCM | FLOAT) {
        let read = "only PCM and floating-point samples are read; convert it with ffmpeg";
        return Err(Error::Unsupported(format!(
            "the WAV file is µ-law, A-law or compressed, and {read}"
        )));
    }
    let size = frame_bytes.checked_div(channels);
    let number =
        match (encoding, size.filter(|size| size * channels == frame_bytes && bits <= 8 * size)) {
            (PCM, Some(1)) => Number::Unsigned(1),
            (PCM, Some(size @ (2..=4 | 8))) => Number::Signed(size),
            (FLOAT, Some(size @ (4 | 8))) => Number::Float(size),
            _ => {
                let claim = format!("{channels} channels of {bits} bits in {frame_bytes} bytes");
                return Err(Error::Malformed(format!("the WAV header claims {claim}")));
            }
        };

    let (data_start, mut data_len) = find_chunk(&mut input, b"data")?;
    // A program that writes to a pipe cannot go back, and leaves a placeholder for the length.
    let present = input.len - data_start;
    let is_unset =
        data_len == 0 && u32::from_le_bytes(bytes_at(&mut input, 4)?) as u64 <= data_start;
    if is_unset || data_len > present && PLACEHOLDERS.iter().any(|near| near.contains(&data_len)) {
        data_len = present;
    }
    input.check_length(data_start + data_len.next_multiple_of(frame_bytes as u64))?;
    if data_len == 0 || !data_len.is_multiple_of(frame_bytes as u64) {
        let what = if data_len == 0 { "has no samples" } else { "ends within a sample" };
        return Err(Error::Malformed(format!("the WAV file {what}")));
    }
    let frames = data_len / frame_bytes as u64;
    let count = limits::within(limits::VALUES, "samples", &[frames, channels as u64])?;
    let input = input.shared();
    let load = move || {
        let input = &mut *input.borrow_mut();
        input.bytes.seek(SeekFrom::Start(data_start))?;
        let mut values = memory::room_for(count)?;
        let element = Element { number, big_endian: false };
        let finite = element.read(&mut input.bytes, count, &mut values)?;
        if let Number::Signed(3) = number {
            // As the top three bytes of a 32-bit sample.
            values.iter_mut().for_each(|value| *value *= 256.0);
        }
        Ok(Values { values, finite })
    };
    let shape = vec![count / channels, channels];
    let rate = Some(rate).filter(|&rate| rate > 0.0);
    Ok(Box::new(Arrays::new(
        vec![Array { rate, ..Array::numbers(shape, false, load) }],
        Convention::NumPy,
    )))
}

fn bytes_at<const N: usize>(input: &mut Input, at: u64) -> Result<[u8; N]> {
    if at + N as u64 > input.len {
        return Err(Error::Malformed("the WAV file ends before its samples start".into()));
    }
    let mut bytes = [0; N];
    input.bytes.fill_from(at, &mut bytes)?;
    Ok(bytes)
}

/// Where the contents of the first chunk of this name start, and their length.
fn find_chunk(input: &mut Input, name: &[u8; 4]) -> Result<(u64, u64)> {
    let mut at = 12;
    loop {
        let [found @ .., a, b, c, d] = bytes_at::<8>(input, at)?;
        let len = u64::from(u32::from_le_bytes([a, b, c, d]));
        if &found == name {
            return Ok((at + 8, len));
        }
        at += 8 + len.next_multiple_of(2);
    }
}
