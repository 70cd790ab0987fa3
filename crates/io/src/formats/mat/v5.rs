//! MAT files of version 5, which `save -v6` and `save -v7` write.
//!
//! Each variable is a tagged element, perhaps compressed, that holds further tagged elements: flags,
//! shape and name, and then its numbers or the variables within it. Listing a numeric variable
//! inflates only its first bytes.

use std::io::{self, BufReader, Read, SeekFrom};

use flate2::bufread::ZlibDecoder;

use super::elements::{Elements, Heading, damaged, number};
use crate::contents::Values;
use crate::error::{Error, Result};
use crate::formats::arrays::Array;
use crate::formats::arrays::tree::{Census, DEPTH, Fields, Node};
use crate::formats::element::Element;
use crate::source::{Input, Shared};
use crate::{limits, memory};

const HEADER_BYTES: usize = 128;

// The types of elements.
const MATRIX: u32 = 14;
const COMPRESSED: u32 = 15;
const UTF8: u32 = 16;

// The classes of variables that are not numeric.
const CELL: u8 = 1;
const STRUCT: u8 = 2;
const CHARACTERS: u8 = 4;
const SPARSE: u8 = 5;

/// Where a variable lies.
#[derive(Clone)]
struct Place {
    input: Shared,
    start: u64,
    len: u32,
    compressed: bool,
    big_endian: bool,
}

pub(super) fn variables(mut input: Input) -> Result<Fields> {
    let big_endian = input.bytes_at(0, HEADER_BYTES)?.ends_with(b"MI");
    let (len, census) = (input.len, Census::for_file_of(input.len));
    let file = Place { input: input.shared(), start: 0, len: 0, compressed: false, big_endian };
    let mut variables = Vec::new();
    for place in file.places(HEADER_BYTES as u64, len, &census)? {
        let heading = place.with_elements(|elements| elements.heading())?;
        // MATLAB keeps the insides of objects in a last variable with no name.
        if !heading.name.is_empty() {
            variables.push((heading.name.clone(), place.node(heading, 0, &census)?));
        }
    }
    Ok(variables)
}

impl Place {
    /// The variables that are stored one after another between two positions.
    fn places(&self, mut next: u64, end: u64, census: &Census) -> Result<Vec<Self>> {
        let mut places = Vec::new();
        while next < end {
            census.add(1)?;
            let tag = self.input.borrow_mut().bytes_at(next, 8)?;
            let mut tag = Elements::new(Box::new(&tag[..]), self.big_endian);
            let (kind, len, start) = (tag.word()?, tag.word()?, next + 8);
            next = start + u64::from(len);
            self.input.borrow().check_length(next)?;
            if kind != MATRIX && kind != COMPRESSED || next > end {
                return Err(damaged("something other than a variable is stored in it"));
            }
            places.push(Self { start, len, compressed: kind == COMPRESSED, ..self.clone() });
        }
        Ok(places)
    }

    fn with_elements<T>(&self, work: impl FnOnce(&mut Elements) -> Result<T>) -> Result<T> {
        let bytes = &mut self.input.borrow_mut().bytes;
        bytes.seek(SeekFrom::Start(self.start))?;
        let stored =
            BufReader::with_capacity(8192.min(self.len as usize), bytes.take(self.len.into()));
        if !self.compressed {
            return work(&mut Elements::new(Box::new(stored), self.big_endian))
                .map_err(blame_contents);
        }
        let mut elements = Elements::new(Box::new(ZlibDecoder::new(stored)), self.big_endian);
        let inflate = || match (elements.word()?, elements.word()?) {
            (MATRIX, _) => work(&mut elements),
            _ => Err(damaged("something other than a variable is compressed in it")),
        };
        inflate().map_err(blame_contents)
    }

    fn node(&self, heading: Heading, depth: usize, census: &Census) -> Result<Node> {
        let Heading { class, complex, shape, name } = heading;
        let what = match class {
            CELL => "a cell array",
            STRUCT => "a struct",
            SPARSE => "a sparse matrix",
            CHARACTERS | 6..=15 => {
                let sides: Vec<u64> = shape.iter().map(|&len| len.max(1) as u64).collect();
                let count = limits::within(limits::VALUES, "numbers", &sides)?;
                let factor = if self.compressed { limits::DEFLATE_RATIO } else { 1 };
                if count as u64 > u64::from(self.len) * factor && !shape.contains(&0) {
                    return Err(damaged(&format!("{name:?} claims more numbers than it holds")));
                }
                let place = self.clone();
                let array = Array::numbers(shape, complex, move || place.with_elements(load));
                return Ok(Node::Array(match class {
                    CHARACTERS => census.text(array),
                    _ => array,
                }));
            }
            _ => "an object, such as a table or string; save it as a plain array or a cell array",
        };
        // What cannot be read within one variable does not spoil the others.
        let inside = matches!(class, CELL | STRUCT) && depth < DEPTH;
        let node = inside.then(|| self.inflated(depth, census)?.container(depth + 1, census));
        Ok(node.and_then(Result::ok).unwrap_or(Node::Array(Array::other(what))))
    }

    /// The variable without its compression, so that its parts can be read in any order.
    fn inflated(&self, depth: usize, census: &Census) -> Result<Self> {
        match (self.compressed, depth) {
            (false, _) => return Ok(self.clone()),
            (true, 1..) => return Err(damaged("a variable is compressed twice")),
            (true, 0) => {}
        }
        let most = census.bytes_left();
        let bytes = self.with_elements(|elements| limits::read_within(&mut elements.stream, most));
        // A variable that is too large has used up the time that the others would have.
        census.spend(match &bytes {
            Ok(bytes) => bytes.len(),
            Err(Error::Limit { .. }) => most,
            Err(_) => 0,
        });
        let bytes = bytes?;
        let (len, input) = (bytes.len() as u32, Input::of(bytes).shared());
        Ok(Self { input, start: 0, len, compressed: false, ..*self })
    }

    fn container(&self, depth: usize, census: &Census) -> Result<Node> {
        let (fields, used) = self.with_elements(|elements| {
            let is_struct = elements.heading()?.class == STRUCT;
            Ok((is_struct.then(|| elements.field_names()).transpose()?, elements.used))
        })?;
        let item = |place: Self| match place.len {
            0 => Ok(Node::Array(Array::text(Vec::new()))),
            _ => place.node(place.with_elements(|elements| elements.heading())?, depth, census),
        };
        let places = self.places(self.start + used, self.start + u64::from(self.len), census)?;
        let items = places.into_iter().map(item).collect::<Result<Vec<_>>>()?;
        let Some(names) = fields else { return Ok(Node::Cell(items)) };
        let mut fields: Vec<_> = names.into_iter().map(|name| (name, Vec::new())).collect();
        for (field, item) in (0..fields.len()).cycle().zip(items) {
            fields[field].1.push(item);
        }
        Ok(Node::Struct(fields))
    }
}

fn load(elements: &mut Elements) -> Result<Values> {
    let Heading { complex, shape, .. } = elements.heading()?;
    let (count, parts) = (shape.iter().product::<usize>(), 1 + usize::from(complex));
    let (mut values, mut finite) = (memory::room_for(count * parts)?, true);
    for part in 0..parts {
        let (mut kind, mut len, padding) = elements.tag()?;
        // The shape of text counts UTF-16 units, however the text is stored.
        let mut units = Vec::new();
        if kind == UTF8 {
            elements.stream.by_ref().take(len as u64).read_to_end(&mut units)?;
            let bytes = if elements.big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
            units = String::from_utf8_lossy(&units).encode_utf16().flat_map(bytes).collect();
            (kind, len) = (UTF8 + 1, units.len());
        }
        // MATLAB stores doubles that happen to be whole in the smallest type that fits.
        let element = Element { number: number(kind)?, big_endian: elements.big_endian };
        if len as u64 != count as u64 * element.size() as u64 {
            return Err(damaged("a variable's length does not fit its shape"));
        }
        let stream = &mut (&units[..]).chain(&mut elements.stream);
        finite &= element.read_matlab_part(stream, &shape, (parts, part), &mut values)?;
        elements.skip(padding)?;
    }
    // The checksum of compressed data is verified only on reading past its end.
    match elements.skip(1)? {
        0 => Ok(Values { values, finite }),
        _ => Err(damaged("a variable holds more than its shape allows")),
    }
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
