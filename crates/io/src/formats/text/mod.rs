//! Text and CSV as people save them.
//!
//! The last lines of a file are data, whatever stands at its top. So `separator` and `pattern` learn
//! from them, `header` then finds where such rows begin, `decimal` finds how numbers are written,
//! and `sheet` reads every cell in one pass.

mod census;
mod commas;
mod cursor;
mod decimal;
mod header;
mod labels_file;
mod number;
mod pattern;
mod separator;
mod sheet;
mod views;
mod words;

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

pub(crate) use labels_file::read_labels;
use sheet::Sheet;

use crate::contents::Contents;
use crate::source::Input;
use crate::{Error, Result, limits, memory};

pub(super) fn open(input: Input, request: &crate::contents::Request) -> Result<Box<dyn Contents>> {
    Ok(Box::new(Sheet::parse(input, request)?))
}

/// The file's text, up to its last row that holds anything.
fn decode(input: Input) -> Result<String> {
    let len = limits::within(limits::TEXT_BYTES, "bytes of text", &[input.len])?;
    let mut bytes = memory::room_for(len)?;
    DecodeReaderBytesBuilder::new().strip_bom(true).build(input.bytes).read_to_end(&mut bytes)?;
    let mut text = String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    if text.bytes().take(4096).any(|byte| byte == 0) {
        let known = "UTF-8 text, UTF-16 with a byte-order mark, NPY, WAV, EDF, BDF or MAT";
        return Err(Error::Unsupported(format!("the file is not {known}")));
    }
    let last = cursor::lines_from_end(&text).next();
    let last = last.ok_or(Error::Malformed("the file has no rows of data".into()))?;
    text.truncate(last.end);
    Ok(text)
}
