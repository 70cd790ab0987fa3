//! The tagged elements that a variable of a version 5 MAT file is made of.

use std::io::{self, Read};

use crate::error::{Error, Result};
use crate::formats::element::Number;
use crate::limits;

const COMPLEX_FLAG: u32 = 0x800;
/// The class of strings, tables and other objects, which have a name but no shape.
const OPAQUE: u8 = 17;
/// MATLAB allows 63 letters in a name, and the names of a struct's fields are one element.
const NAME_OR_SHAPE_BYTES: usize = 1 << 18;

pub(super) struct Heading {
    pub class: u8,
    pub complex: bool,
    pub shape: Vec<usize>,
    pub name: String,
}

/// The elements of one variable, inflated as they are read.
pub(super) struct Elements<'a> {
    pub stream: Box<dyn Read + 'a>,
    pub big_endian: bool,
    /// The bytes of the tags, names and shapes that have been read.
    pub used: u64,
}

impl<'a> Elements<'a> {
    pub fn new(stream: Box<dyn Read + 'a>, big_endian: bool) -> Self {
        Self { stream, big_endian, used: 0 }
    }

    pub fn word(&mut self) -> Result<u32> {
        let mut bytes = [0; 4];
        self.stream.read_exact(&mut bytes)?;
        self.used += 4;
        Ok(self.decode(bytes))
    }

    fn decode(&self, bytes: [u8; 4]) -> u32 {
        if self.big_endian { u32::from_be_bytes(bytes) } else { u32::from_le_bytes(bytes) }
    }

    pub fn skip(&mut self, count: usize) -> Result<u64> {
        Ok(io::copy(&mut (&mut self.stream).take(count as u64), &mut io::sink())?)
    }

    /// The type of the next element, its bytes, and the bytes of padding after them.
    pub fn tag(&mut self) -> Result<(u32, usize, usize)> {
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
        self.used += len as u64 + self.skip(padding)?;
        Ok(bytes)
    }

    fn words(&mut self) -> Result<Vec<u32>> {
        let bytes = self.short_element()?;
        Ok(bytes.as_chunks().0.iter().map(|&word| self.decode(word)).collect())
    }

    pub fn heading(&mut self) -> Result<Heading> {
        let flags = *self.words()?.first().ok_or_else(|| damaged("a variable has no class"))?;
        let class = flags as u8;
        let shape = if class == OPAQUE { Vec::new() } else { self.words()? };
        Ok(Heading {
            class,
            complex: flags & COMPLEX_FLAG != 0,
            shape: shape.into_iter().map(|len| len as usize).collect(),
            name: name(&self.short_element()?),
        })
    }

    /// The names of a struct's fields, which are padded to one length.
    pub fn field_names(&mut self) -> Result<Vec<String>> {
        let len = self.words()?.first().map_or(1, |&len| len.max(1) as usize);
        Ok(self.short_element()?.chunks(len).map(name).collect())
    }
}

fn name(padded: &[u8]) -> String {
    let bytes = padded.split(|&byte| byte == 0).next().unwrap_or_default();
    String::from_utf8_lossy(&bytes[..bytes.len().min(256)]).into()
}

/// How an element of this type stores each number, or each letter of text.
pub(super) fn number(kind: u32) -> Result<Number> {
    Ok(match kind {
        1 => Number::Signed(1),
        2 => Number::Unsigned(1),
        3 => Number::Signed(2),
        4 | 17 => Number::Unsigned(2),
        5 => Number::Signed(4),
        6 | 18 => Number::Unsigned(4),
        7 => Number::Float(4),
        9 => Number::Float(8),
        12 => Number::Signed(8),
        13 => Number::Unsigned(8),
        _ => return Err(damaged("a numeric variable holds something else")),
    })
}

pub(super) fn damaged(problem: &str) -> Error {
    Error::Malformed(format!("the MAT file is damaged: {problem}"))
}
