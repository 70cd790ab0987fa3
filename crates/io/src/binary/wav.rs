//! WAV sounds, with the values that SciPy's `wavfile.read` gives.

use std::io::{BufReader, Read, Seek, SeekFrom};

use hound::{SampleFormat, WavReader};

use super::arrays::{Array, Arrays};
use super::check_length;
use super::element::{Element, Number};
use crate::source::Input;
use crate::{Error, Result, limits, memory};

pub(crate) fn open(mut input: Input) -> Result<Arrays> {
    let header = WavReader::new(BufReader::new(&mut input.bytes)).map_err(refusal)?;
    let (spec, count) = (header.spec(), header.len());
    // `hound` keeps the size of a stored sample to itself. It follows from the length of the data.
    let mut rest = header.into_inner();
    let data_start = rest.seek(SeekFrom::Current(-4))? + 4;
    let mut data_len = [0; 4];
    rest.read_exact(&mut data_len)?;
    let data_len = u32::from_le_bytes(data_len);
    let number = match (spec.sample_format, data_len.checked_div(count)) {
        (_, None) => return Err(Error::Malformed("the WAV file has no samples".into())),
        (SampleFormat::Int, Some(1)) => Number::Unsigned(1),
        (SampleFormat::Int, Some(size @ (2..=4 | 8))) => Number::Signed(size as usize),
        (SampleFormat::Float, Some(size @ (4 | 8))) => Number::Float(size as usize),
        _ => return Err(refusal(hound::Error::Unsupported)),
    };
    let count = limits::within(limits::VALUES, "samples", &[count.into()])?;
    check_length(data_start + u64::from(data_len), input.len)?;
    let load = move |input: &mut Input| {
        input.bytes.seek(SeekFrom::Start(data_start))?;
        let mut values = memory::room_for(count)?;
        Element { number, big_endian: false }.read(&mut input.bytes, count, &mut values)?;
        if let Number::Signed(3) = number {
            // As the top three bytes of a 32-bit sample.
            values.iter_mut().for_each(|value| *value *= 256.0);
        }
        Ok(values)
    };
    let shape = vec![count / usize::from(spec.channels), spec.channels.into()];
    let array = Array { name: String::new(), shape, complex: false, loader: Ok(Box::new(load)) };
    Ok(Arrays::new(input, vec![array], Some(spec.sample_rate.into())))
}

fn refusal(error: hound::Error) -> Error {
    let read = "only PCM and 32-bit floating-point samples are read";
    match error {
        hound::Error::IoError(_) => {
            Error::Malformed("the WAV file ends before its samples start".into())
        }
        hound::Error::FormatError(reason) => {
            Error::Malformed(format!("the WAV header is not understood ({reason}); {read}"))
        }
        _ => Error::Unsupported(format!("the WAV file is µ-law, A-law or compressed, and {read}")),
    }
}
