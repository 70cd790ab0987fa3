//! MATLAB's MAT files of version 5, which `save -v6` and `save -v7` write.
//!
//! Each variable is a tagged element, perhaps compressed, that holds further tagged elements: flags,
//! shape, name, real part and imaginary part. Listing the variables inflates only their first bytes.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use flate2::bufread::ZlibDecoder;

use super::arrays::{Array, Arrays, Loader};
use super::element::{Element, Number};
use crate::contents::{Request, Values};
use crate::error::{Error, Result};
use crate::source::Input;
use crate::{limits, memory};

const HEADER_BYTES: u64 = 128;
const MATRIX: u32 = 14;
const COMPRESSED: u32 = 15;
const COMPLEX_FLAG: u32 = 0x800;
/// The class of strings, tables and other objects, which have a name but no shape.
const OPAQUE: u8 = 17;
/// Deflate cannot shrink anything by more than this factor.
const MOST_COMPRESSION: u64 = 1032;
/// MATLAB allows 63 letters in a name and few dimensions.
const NAME_OR_SHAPE_BYTES: usize = 4096;

/// Where a variable lies in the file.
#[derive(Clone, Copy)]
struct Place {
    start: u64,
    len: u32,
    compressed: bool,
    big_endian: bool,
}

struct Heading {
    class: u8,
    complex: bool,
    shape: Vec<u64>,
    name: String,
}

/// The elements of one variable, inflated as they are read.
struct Elements<'a> {
    stream: Box<dyn Read + 'a>,
    big_endian: bool,
}

pub(crate) fn open(mut input: Input, _: &Request) -> Result<Arrays> {
    let mut header = [0; HEADER_BYTES as usize];
    input.bytes.read_exact(&mut header)?;
    let big_endian = header.ends_with(b"MI");
    let (mut arrays, mut next) = (Vec::new(), HEADER_BYTES);
    while next < input.len {
        input.check_length(next + 8)?;
        input.bytes.seek(SeekFrom::Start(next))?;
        let mut tag = Elements { stream: Box::new(&mut input.bytes), big_endian };
        let (kind, len) = (tag.word()?, tag.word()?);
        drop(tag);
        let place = Place { start: next + 8, len, compressed: kind == COMPRESSED, big_endian };
        next = place.start + u64::from(len);
        input.check_length(next)?;
        if kind != MATRIX && kind != COMPRESSED {
            return Err(damaged("something other than a variable is stored in it"));
        }
        let heading = place.open(&mut input).and_then(|mut elements| elements.heading());
        let heading = heading.map_err(blame_contents)?;
        // MATLAB keeps the insides of objects in a last variable with no name.
        if !heading.name.is_empty() {
            limits::within(limits::COLUMNS, "variables", &[arrays.len() as u64 + 1])?;
            arrays.push(describe(heading, place)?);
        }
    }
    if arrays.is_empty() {
        return Err(Error::Malformed("the MAT file has no variables".into()));
    }
    Ok(Arrays::new(input, arrays, None))
}

fn describe(heading: Heading, place: Place) -> Result<Array> {
    let Heading { class, complex, shape, name } = heading;
    let loader = match class {
        1 => Err("a cell array"),
        2 => Err("a struct"),
        4 => Err("an array of characters"),
        5 => Err("a sparse matrix"),
        6..=15 => {
            let count = limits::within(limits::VALUES, "numbers", &shape)?;
            let factor = if place.compressed { MOST_COMPRESSION } else { 1 };
            if count as u64 > u64::from(place.len) * factor {
                return Err(damaged(&format!("{name:?} claims more numbers than it holds")));
            }
            let load = move |input: &mut Input| place.load(input).map_err(blame_contents);
            Ok(Box::new(load) as Loader)
        }
        _ => Err("an object"),
    };
    Ok(Array { name, shape: shape.iter().map(|&len| len as usize).collect(), complex, loader })
}

impl Place {
    fn open(self, input: &mut Input) -> Result<Elements<'_>> {
        input.bytes.seek(SeekFrom::Start(self.start))?;
        let stored = BufReader::new((&mut input.bytes).take(self.len.into()));
        if !self.compressed {
            return Ok(Elements { stream: Box::new(stored), big_endian: self.big_endian });
        }
        let stream = Box::new(ZlibDecoder::new(stored));
        let mut elements = Elements { stream, big_endian: self.big_endian };
        match (elements.word()?, elements.word()?) {
            (MATRIX, _) => Ok(elements),
            _ => Err(damaged("something other than a variable is compressed in it")),
        }
    }

    fn load(self, input: &mut Input) -> Result<Values> {
        let mut elements = self.open(input)?;
        let Heading { complex, shape, .. } = elements.heading()?;
        let axes: Vec<usize> =
            shape.iter().map(|&len| len as usize).filter(|&len| len != 1).collect();
        let (count, parts) = (axes.iter().product::<usize>(), 1 + usize::from(complex));
        let (mut values, mut finite) = (memory::room_for(count * parts)?, true);
        for part in 0..parts {
            let (kind, len, padding) = elements.tag()?;
            // MATLAB stores doubles that happen to be whole in the smallest type that fits.
            let element = Element { number: number(kind)?, big_endian: self.big_endian };
            if len as u64 != count as u64 * element.size() as u64 {
                return Err(damaged("a variable's length does not fit its shape"));
            }
            let stream = &mut elements.stream;
            if axes.len() < 2 && !complex {
                finite &= element.read(stream, count, &mut values)?;
            } else {
                values.resize(count * parts, 0.0);
                finite &= element.read_column_major(
                    stream,
                    &axes,
                    (parts, part..part + 1),
                    &mut values,
                )?;
            }
            elements.skip(padding)?;
        }
        // The checksum of compressed data is verified only on reading past its end.
        match elements.skip(1)? {
            0 => Ok(Values { values, finite }),
            _ => Err(damaged("a variable holds more than its shape allows")),
        }
    }
}

impl Elements<'_> {
    fn word(&mut self) -> Result<u32> {
        let mut bytes = [0; 4];
        self.stream.read_exact(&mut bytes)?;
        Ok(self.decode(bytes))
    }

    fn decode(&self, bytes: [u8; 4]) -> u32 {
        if self.big_endian { u32::from_be_bytes(bytes) } else { u32::from_le_bytes(bytes) }
    }

    fn skip(&mut self, count: usize) -> Result<u64> {
        Ok(io::copy(&mut (&mut self.stream).take(count as u64), &mut io::sink())?)
    }

    /// The type of the next element, its bytes, and the bytes of padding after them.
    fn tag(&mut self) -> Result<(u32, usize, usize)> {
        let word = self.word()?;
        match (word >> 16) as usize {
            0 => self.word().map(|len| (word, len as usize, len.wrapping_neg() as usize % 8)),
            // An element of up to four bytes has its length in the same word as its type.
            len @ 1..=4 => Ok((word & 0xffff, len, 4 - len)),
            _ => Err(damaged("an element has an impossible length")),
        }
    }

    fn short_element(&mut self) -> Result<Vec<u8>> {
        let (_, len, padding) = self.tag()?;
        let len = limits::within(NAME_OR_SHAPE_BYTES, "bytes of name or shape", &[len as u64])?;
        let mut bytes = vec![0; len];
        self.stream.read_exact(&mut bytes)?;
        self.skip(padding)?;
        Ok(bytes)
    }

    fn words(&mut self) -> Result<Vec<u32>> {
        let bytes = self.short_element()?;
        Ok(bytes.as_chunks().0.iter().map(|&word| self.decode(word)).collect())
    }

    fn heading(&mut self) -> Result<Heading> {
        let flags = *self.words()?.first().ok_or_else(|| damaged("a variable has no class"))?;
        let class = flags as u8;
        let shape = if class == OPAQUE { Vec::new() } else { self.words()? };
        Ok(Heading {
            class,
            complex: flags & COMPLEX_FLAG != 0,
            shape: shape.into_iter().map(u64::from).collect(),
            name: String::from_utf8_lossy(&self.short_element()?).into_owned(),
        })
    }
}

fn number(kind: u32) -> Result<Number> {
    Ok(match kind {
        1 => Number::Signed(1),
        2 => Number::Unsigned(1),
        3 => Number::Signed(2),
        4 => Number::Unsigned(2),
        5 => Number::Signed(4),
        6 => Number::Unsigned(4),
        7 => Number::Float(4),
        9 => Number::Float(8),
        12 => Number::Signed(8),
        13 => Number::Unsigned(8),
        _ => return Err(damaged("a numeric variable holds something else")),
    })
}

fn damaged(problem: &str) -> Error {
    Error::Malformed(format!("the MAT file is damaged: {problem}"))
}

/// Tells a stream that ends early or does not inflate from a failure of the disk.
fn blame_contents(error: Error) -> Error {
    match error {
        Error::Io(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            damaged("a variable ends too soon")
        }
        Error::Io(error) if error.kind() == io::ErrorKind::InvalidInput => {
            damaged("its compressed data is corrupt")
        }
        error => error,
    }
}
