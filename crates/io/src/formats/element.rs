//! The ways that one number is stored.

use std::io::Read;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::contents::first_not_finite;
use crate::error::Result;
use crate::memory;

/// The numbers that are decoded at a time, so that they stay in the cache.
const BLOCK: usize = 1 << 14;

/// A kind of number, with its size in bytes.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Number {
    Unsigned(usize),
    Signed(usize),
    Float(usize),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Element {
    pub number: Number,
    pub big_endian: bool,
}

impl Element {
    pub fn size(self) -> usize {
        let (Number::Unsigned(size) | Number::Signed(size) | Number::Float(size)) = self.number;
        size
    }

    /// Appends the numbers in `bytes`. Sizes are 1, 2, 3 (signed only), 4 or 8.
    pub fn decode(self, bytes: &[u8], values: &mut Vec<f64>) {
        self.decode_every(bytes, 1, values);
    }

    /// Appends the first number in `bytes` and every `step`th after it.
    pub fn decode_every(self, bytes: &[u8], step: usize, values: &mut Vec<f64>) {
        macro_rules! each {
            ($from_little_endian:expr) => {
                extend(values, bytes, step, self.big_endian, |bytes| {
                    $from_little_endian(bytes) as f64
                })
            };
        }
        match self.number {
            Number::Unsigned(1) => each!(u8::from_le_bytes),
            Number::Unsigned(2) => each!(u16::from_le_bytes),
            Number::Unsigned(4) => each!(u32::from_le_bytes),
            Number::Unsigned(_) => each!(u64::from_le_bytes),
            Number::Signed(1) => each!(i8::from_le_bytes),
            Number::Signed(2) => each!(i16::from_le_bytes),
            Number::Signed(3) => each!(signed_24),
            Number::Signed(4) => each!(i32::from_le_bytes),
            Number::Signed(_) => each!(i64::from_le_bytes),
            Number::Float(2) => each!(half_precision),
            Number::Float(4) => each!(f32::from_le_bytes),
            Number::Float(_) => each!(f64::from_le_bytes),
        }
    }

    /// Appends the next `count` numbers of `stream`, and says whether all are finite. That costs
    /// little while they are in the cache.
    pub fn read(self, stream: &mut dyn Read, count: usize, values: &mut Vec<f64>) -> Result<bool> {
        let native = matches!(self.number, Number::Float(8))
            && self.big_endian == cfg!(target_endian = "big");
        let (mut bytes, mut finite) = (Vec::new(), true);
        for done in (0..count).step_by(BLOCK) {
            let (start, len) = (values.len(), BLOCK.min(count - done));
            if native {
                // The machine's own doubles go straight to their place.
                values.resize(start + len, 0.0);
                stream.read_exact(bytemuck::cast_slice_mut(&mut values[start..]))?;
            } else {
                bytes.resize(len * self.size(), 0);
                stream.read_exact(&mut bytes)?;
                self.decode(&bytes, values);
            }
            finite &= !matches!(self.number, Number::Float(_))
                || first_not_finite(&values[start..]).is_none();
        }
        Ok(finite)
    }

    /// Reads the real or imaginary `part` of a MATLAB array, which are stored one after the other.
    pub fn read_matlab_part(
        self,
        stream: &mut dyn Read,
        shape: &[usize],
        (parts, part): (usize, usize),
        values: &mut Vec<f64>,
    ) -> Result<bool> {
        let axes: Vec<usize> = shape.iter().copied().filter(|&len| len != 1).collect();
        let count = axes.iter().product();
        if axes.len() < 2 && parts == 1 {
            return self.read(stream, count, values);
        }
        values.resize(count * parts, 0.0);
        self.read_column_major(stream, &axes, (parts, part..part + 1), values)
    }

    /// Reads an array whose first axis runs fastest into its row-major places in `values`. Each
    /// place has `parts` numbers, of which the stream holds those in `stored`. Says whether all are finite.
    pub fn read_column_major(
        self,
        stream: &mut dyn Read,
        shape: &[usize],
        (parts, stored): (usize, Range<usize>),
        values: &mut [f64],
    ) -> Result<bool> {
        let (rows, others) = shape.split_first().map_or((1, shape), |(&rows, rest)| (rows, rest));
        let width: usize = others.iter().product();
        let row_major = |column| {
            let step = |(rest, at), &len| (rest / len, at * len + rest % len);
            others.iter().fold((column, 0), step).1
        };
        // Several columns at a time, so that each visit to a row fills whole cache lines.
        let run = rows * stored.len();
        let batch = (BLOCK / run).max(width.div_ceil(8).min(32)).min(width);
        let (mut block, mut finite) = (memory::room_for(run * batch)?, true);
        for first in (0..width).step_by(batch) {
            let targets: Vec<usize> = (first..width.min(first + batch)).map(row_major).collect();
            block.clear();
            finite &= self.read(stream, run * targets.len(), &mut block)?;
            for (offset, part) in stored.clone().enumerate() {
                for (row, places) in values.chunks_exact_mut(width * parts).enumerate() {
                    let sources = block[row * stored.len() + offset..].iter().step_by(run);
                    for (target, &value) in targets.iter().zip(sources) {
                        places[target * parts + part] = value;
                    }
                }
            }
        }
        Ok(finite)
    }
}

fn extend<const N: usize>(
    values: &mut Vec<f64>,
    bytes: &[u8],
    step: usize,
    big_endian: bool,
    convert: impl Fn([u8; N]) -> f64,
) {
    let elements = bytes.as_chunks::<N>().0;
    let reversed = |mut element: [u8; N]| {
        element.reverse();
        convert(element)
    };
    let spaced = || (0..elements.len().div_ceil(step)).map(|at| elements[at * step]);
    dispatch!(Level::new(), _ => match (step, big_endian) {
        (1, false) => values.extend(elements.iter().copied().map(&convert)),
        (1, true) => values.extend(elements.iter().copied().map(reversed)),
        (_, false) => values.extend(spaced().map(&convert)),
        (_, true) => values.extend(spaced().map(reversed)),
    });
}

fn signed_24([low, middle, high]: [u8; 3]) -> i32 {
    i32::from_le_bytes([0, low, middle, high]) >> 8
}

/// IEEE 754 binary16: a sign, five bits of exponent and ten of fraction.
fn half_precision(bytes: [u8; 2]) -> f64 {
    let bits = u16::from_le_bytes(bytes);
    let (exponent, fraction) = (i32::from(bits >> 10 & 0x1f), f64::from(bits & 0x3ff));
    let size = match exponent {
        0 => fraction * 2f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}
