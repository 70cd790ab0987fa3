//! Files written byte by byte from the formats' specifications.

use std::io::{Cursor, Write};

pub fn npy(descr: &str, fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if fortran { "True" } else { "False" };
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

pub fn doubles(values: &[f64]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn wav(format: u16, channels: u16, bits: u16, data: &[u8]) -> Vec<u8> {
    let (frame, len) = (channels * bits / 8, data.len() as u32);
    let pair = |low: u16, high: u16| u32::from(low) | u32::from(high) << 16;
    let words = [16, pair(format, channels), 8000, 8000 * u32::from(frame), pair(frame, bits)];
    let fmt = words.map(u32::to_le_bytes).concat();
    [b"RIFF", &(len + 36).to_le_bytes()[..], b"WAVEfmt ", &fmt, b"data", &len.to_le_bytes(), data]
        .concat()
}

/// A MAT file in either byte order.
#[derive(Clone, Copy)]
pub struct Mat {
    pub big_endian: bool,
    pub compressed: bool,
}

impl Mat {
    pub const PLAIN: Self = Self { big_endian: false, compressed: false };
    pub const ZIPPED: Self = Self { big_endian: false, compressed: true };

    fn words(self, words: &[u32]) -> Vec<u8> {
        let bytes =
            |&word: &u32| if self.big_endian { word.to_be_bytes() } else { word.to_le_bytes() };
        words.iter().flat_map(bytes).collect()
    }

    fn element(self, kind: u32, data: &[u8]) -> Vec<u8> {
        let len = data.len() as u32;
        let tag = if (1..=4).contains(&len) { vec![len << 16 | kind] } else { vec![kind, len] };
        let mut bytes = [&self.words(&tag), data].concat();
        bytes.resize(bytes.len().next_multiple_of(8), 0);
        bytes
    }

    /// A variable of one part or two, by columns. Parts that fit are stored as bytes, as MATLAB does.
    pub fn variable(self, name: &str, class: u32, shape: &[u32], parts: &[&[f64]]) -> Vec<u8> {
        let flags = class | if parts.len() == 2 { 0x800 } else { 0 };
        let mut inside = self.heading(name, flags, shape);
        for part in parts {
            let bytes: Vec<u8> = part.iter().map(|&value| value as u8).collect();
            let double = |value: &f64| {
                if self.big_endian { value.to_be_bytes() } else { value.to_le_bytes() }
            };
            inside.extend(
                match bytes.iter().zip(*part).all(|(&byte, &value)| f64::from(byte) == value) {
                    true => self.element(2, &bytes),
                    false => self.element(9, &part.iter().flat_map(double).collect::<Vec<_>>()),
                },
            );
        }
        self.matrix(&inside)
    }

    /// A nameless string.
    pub fn text(self, text: &str) -> Vec<u8> {
        let heading = self.heading("", 4, &[1, text.encode_utf16().count() as u32]);
        self.matrix(&[heading, self.element(16, text.as_bytes())].concat())
    }

    /// A struct with the values of its fields, element by element, or a cell array if it has none.
    pub fn container(self, name: &str, fields: &[&str], items: &[Vec<u8>]) -> Vec<u8> {
        let shape = [1, (items.len() / fields.len().max(1)) as u32];
        let mut inside = self.heading(name, if fields.is_empty() { 1 } else { 2 }, &shape);
        if !fields.is_empty() {
            let names: String = fields.iter().map(|field| format!("{field:\0<16}")).collect();
            inside.extend(
                [self.element(5, &self.words(&[16])), self.element(1, names.as_bytes())].concat(),
            );
        }
        self.matrix(&[inside, items.concat()].concat())
    }

    fn heading(self, name: &str, flags: u32, shape: &[u32]) -> Vec<u8> {
        let words = [(6, self.words(&[flags, 0])), (5, self.words(shape)), (1, name.into())];
        words.map(|(kind, bytes)| self.element(kind, &bytes)).concat()
    }

    fn matrix(self, inside: &[u8]) -> Vec<u8> {
        let matrix = self.element(14, inside);
        if !self.compressed {
            return matrix;
        }
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
        encoder.write_all(&matrix).unwrap();
        let packed = encoder.finish().unwrap();
        [self.words(&[15, packed.len() as u32]), packed].concat()
    }

    pub fn file(self, variables: &[Vec<u8>]) -> Vec<u8> {
        let version = if self.big_endian { "\x01\0MI" } else { "\0\x01IM" };
        [format!("{:124}{version}", "MATLAB 5.0 MAT-file").into_bytes(), variables.concat()]
            .concat()
    }
}

/// A variable of a version 4 file, with its rows, its columns and whether it is complex.
pub fn mat_4(kind: u32, name: &str, [rows, columns, complex]: [u32; 3], data: &[u8]) -> Vec<u8> {
    let mat = Mat { big_endian: kind >= 1000, compressed: false };
    [
        &mat.words(&[kind, rows, columns, complex, name.len() as u32 + 1]),
        name.as_bytes(),
        b"\0",
        data,
    ]
    .concat()
}

/// Two-second records of `EEG Fz` (4 samples, counting from -6), annotations, and `Resp` (1 sample,
/// the record's number). Digital -100 to 100 means -50 to 50 µV in the first and 0 to 200 in the last.
pub fn edf(kind: &str, onsets: &[f64]) -> Vec<u8> {
    let (family, size) = if kind.starts_with('B') { ("BDF", 3) } else { ("EDF", 2) };
    let mut bytes = if size == 3 { b"\xffBIOSEMI".to_vec() } else { b"0       ".to_vec() };
    let records = onsets.len();
    bytes.extend(
        format!("{:160}01.02.2403.04.051024    {kind:44}{records:<8}2       3   ", "X").bytes(),
    );
    let fields = [
        (16, ["EEG Fz", &format!("{family} Annotations"), "Resp"]),
        (80, ["", "", ""]),
        (8, ["µV", "", ""]),
        (8, ["-50", "-1", "0"]),
        (8, ["50", "1", "200"]),
        (8, ["-100", "-32768", "-100"]),
        (8, ["100", "32767", "100"]),
        (80, ["", "", ""]),
        (8, ["4", "8", "1"]),
        (32, ["", "", ""]),
    ];
    for (width, texts) in fields {
        bytes.extend(
            texts.map(|text| format!("{text:width$}")).concat().chars().map(|latin| latin as u8),
        );
    }
    for (record, onset) in (0i32..).zip(onsets) {
        (0..4).for_each(|at| bytes.extend(&(4 * record + at - 6).to_le_bytes()[..size]));
        bytes.extend(format!("{:\0<1$}", format!("+{onset}\x14\x14"), 8 * size).bytes());
        bytes.extend(&record.to_le_bytes()[..size]);
    }
    bytes
}

/// An image one pixel high.
pub fn encoded(format: image::ImageFormat, pixels: &[[u8; 3]]) -> Vec<u8> {
    let image = image::RgbImage::from_raw(pixels.len() as u32, 1, pixels.concat()).unwrap();
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
