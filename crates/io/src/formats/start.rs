//! The first bytes of a file, which tell its format.

use std::io::{Read, Seek};

use crate::error::{Error, Result};
use crate::names::is_one_of;
use crate::source::{Input, ending};

pub(super) struct Start {
    bytes: Vec<u8>,
    ending: String,
}

impl Start {
    pub fn of(input: &mut Input) -> Result<Self> {
        let mut bytes = Vec::new();
        input.bytes.by_ref().take(256).read_to_end(&mut bytes)?;
        input.bytes.rewind()?;
        if bytes.is_empty() {
            return Err(Error::Malformed("the file is empty".into()));
        }
        Ok(Self { bytes, ending: input.path.as_deref().map_or("", ending).into() })
    }

    pub fn has(&self, at: usize, mark: &[u8]) -> bool {
        self.bytes.get(at..).is_some_and(|rest| rest.starts_with(mark))
    }

    pub fn starts(&self, marks: &[&[u8]]) -> bool {
        marks.iter().any(|mark| self.has(0, mark))
    }

    pub fn ends_in(&self, endings: &[&str]) -> bool {
        is_one_of(&self.ending, endings)
    }

    /// Text can start with a zero and seven spaces too, but not with so long a line and a date.
    pub fn is_edf(&self) -> bool {
        let has_date =
            self.bytes.len() >= 256 && [170, 173, 178].iter().all(|&at| self.has(at, b"."));
        self.has(0, b"0       ") && (has_date || self.ends_in(&["edf", "rec"]))
    }

    pub fn is_image(&self) -> bool {
        let is_netpbm = matches!(self.bytes[..], [b'P', b'1'..=b'7', ..]);
        self.starts(&[b"\x89PNG", b"\xff\xd8\xff"])
            || is_netpbm && self.ends_in(&["pgm", "ppm", "pbm", "pnm"])
    }

    /// Refuses, by its name, a format that is not read.
    pub fn check_may_be_text(&self) -> Result<()> {
        let refusal = match () {
            _ if self.starts(&[b"MATLAB 7.3 MAT", b"\x89HDF"]) || self.has(124, b"\0\x02IM") => {
                "HDF5 and MAT version 7.3 files are not read; in MATLAB, save with -v7"
            }
            _ if self.starts(&[b"PK\x03\x04", b"\xd0\xcf\x11\xe0"]) => {
                "workbooks and zip or .npz archives are not read; save as .csv or .npy"
            }
            _ if self.has(0, b"\x1f\x8b") => "the file is compressed with gzip; unpack it first",
            _ if self.ends_in(&["mat"]) => {
                "this is not a MAT file of version 5; in MATLAB or Octave, save with -v7"
            }
            _ if self.ends_in(&["npy", "wav", "edf", "bdf"]) => {
                let problem = format!("the file does not start as a .{} file must", self.ending);
                return Err(Error::Malformed(problem));
            }
            _ => return Ok(()),
        };
        Err(Error::Unsupported(refusal.into()))
    }
}
