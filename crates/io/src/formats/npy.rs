//! NumPy's `.npy` files.

use std::io::{self, Read, Seek, SeekFrom, Write};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, TypeStr, WriterBuilder};

use super::arrays::{Array, Arrays};
use super::element::{Element, Number};
use crate::contents::{Contents, Request, Values};
use crate::error::{Error, Result};
use crate::source::Input;
use crate::{limits, memory};

/// NumPy's own limit. A plain array's header takes about a hundred.
const HEADER_BYTES: usize = 10_000;

struct Header {
    stored: TypeStr,
    shape: Vec<usize>,
    column_major: bool,
    data_start: u64,
}

pub(crate) fn open(mut input: Input, _: &Request) -> Result<Arrays> {
    let header = read_header(&mut input)?;
    numbers(input, header)
}

/// A vector of numbers or of strings as labels.
pub(crate) fn read_labels(mut input: Input) -> Result<Vec<String>> {
    let header = read_header(&mut input)?;
    let letter_bytes = match header.stored.type_char() {
        TypeChar::UnicodeStr => 4,
        TypeChar::ByteStr => 1,
        _ => return numbers(input, header)?.labels(None),
    };
    let count = header.shape.iter().product::<usize>() as u64;
    let letters =
        limits::within(limits::VALUES, "letters", &[count, header.stored.size_field().max(1)])?;
    input.check_length(header.data_start + letters as u64 * letter_bytes as u64)?;
    let big_endian = header.stored.endianness() == Endianness::Big;
    let mut codes = memory::room_for(letters)?;
    Element { number: Number::Unsigned(letter_bytes), big_endian }.read(
        &mut input.bytes,
        letters,
        &mut codes,
    )?;
    let label = |(row, codes): (usize, &[f64])| {
        let letters = codes.iter().take_while(|&&code| code != 0.0);
        let label: Option<String> = letters.map(|&code| char::from_u32(code as u32)).collect();
        label.filter(|label| !label.is_empty()).ok_or_else(|| Error::Value {
            place: format!("label {}", row + 1),
            problem: "it is empty or damaged".into(),
        })
    };
    codes.chunks(header.stored.size_field().max(1) as usize).enumerate().map(label).collect()
}

fn numbers(input: Input, header: Header) -> Result<Arrays> {
    let Header { stored, shape, column_major, data_start } = header;
    let number = match (stored.type_char(), stored.size_field() as usize) {
        (TypeChar::Bool | TypeChar::Uint, size @ (1 | 2 | 4 | 8)) => Number::Unsigned(size),
        (TypeChar::Int, size @ (1 | 2 | 4 | 8)) => Number::Signed(size),
        (TypeChar::Float, size @ (2 | 4 | 8)) => Number::Float(size),
        (TypeChar::Complex, size @ (8 | 16)) => Number::Float(size / 2),
        _ => return Err(not_plain(format!("items of type {stored}"))),
    };
    let element = Element { number, big_endian: stored.endianness() == Endianness::Big };
    let complex = stored.type_char() == TypeChar::Complex;
    let parts = 1 + usize::from(complex);
    let count = shape.iter().product::<usize>() * parts;
    input.check_length(data_start + count as u64 * element.size() as u64)?;
    let axes: Vec<usize> = shape.iter().copied().filter(|&len| len != 1).collect();
    let load = move |input: &mut Input| {
        input.bytes.seek(SeekFrom::Start(data_start))?;
        let mut values = memory::room_for(count)?;
        let finite = if column_major && axes.len() > 1 {
            values.resize(count, 0.0);
            element.read_column_major(&mut input.bytes, &axes, (parts, 0..parts), &mut values)?
        } else {
            element.read(&mut input.bytes, count, &mut values)?
        };
        Ok(Values { values, finite })
    };
    let array = Array { name: String::new(), shape, complex, loader: Ok(Box::new(load)) };
    Ok(Arrays::new(input, vec![array], None))
}

fn not_plain(what: String) -> Error {
    Error::Unsupported(format!("the array holds {what}, and only plain numbers are read"))
}

fn read_header(input: &mut Input) -> Result<Header> {
    input.check_length(12)?;
    let mut start = [0; 12];
    input.bytes.read_exact(&mut start)?;
    let (text_start, text_len) = match start {
        [.., 1, _, low, high, _, _] => (10, u16::from_le_bytes([low, high]).into()),
        [.., a, b, c, d] => (12, u32::from_le_bytes([a, b, c, d])),
    };
    let len = text_start + limits::within(HEADER_BYTES, "bytes of header", &[text_len.into()])?;
    input.check_length(len as u64)?;
    let mut bytes = vec![0; len];
    input.bytes.rewind()?;
    input.bytes.read_exact(&mut bytes)?;
    screen(&String::from_utf8_lossy(&bytes[text_start..]))?;
    let header = NpyHeader::from_reader(&bytes[..])
        .map_err(|_| Error::Malformed("the header of the NPY file is damaged".into()))?;
    let DType::Plain(stored) = header.dtype() else { return Err(not_plain("records".into())) };
    Ok(Header {
        stored,
        shape: header.shape().iter().map(|&len| len as usize).collect(),
        column_major: header.order() == Order::Fortran,
        data_start: len as u64,
    })
}

/// Refuses what `npyz` cannot be given: it takes exponential time on nested brackets, and
/// multiplies the shape without checking for overflow.
fn screen(header: &str) -> Result<()> {
    if header.matches(['(', '[', '{']).count() > 2 {
        return Err(not_plain("records".into()));
    }
    let after_bracket = header.split_once('(').map_or("", |(_, rest)| rest);
    let shape = after_bracket.split_once(')').map(|(shape, _)| shape.split(',').map(str::trim));
    let lengths = shape.and_then(|shape| {
        // An empty axis must not hide the size of the others.
        let lengths = shape.filter(|len| !len.is_empty()).map(|len| len.parse::<u64>().ok());
        lengths.map(|len| Some(len?.max(1))).collect::<Option<Vec<_>>>()
    });
    let lengths =
        lengths.ok_or(Error::Malformed("the shape in the NPY header is damaged".into()))?;
    limits::within(limits::VALUES, "numbers", &lengths).map(drop)
}

/// Writes doubles in row-major order.
pub(crate) fn write(
    out: &mut dyn Write,
    shape: &[u64],
    values: impl Iterator<Item = f64>,
) -> io::Result<()> {
    let mut writer =
        npyz::WriteOptions::new().default_dtype().shape(shape).writer(out).begin_nd()?;
    writer.extend(values)?;
    writer.finish()
}
