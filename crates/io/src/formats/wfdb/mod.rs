//! PhysioNet's WFDB records: a `.hea` header, files of samples, and files of annotations.

mod beats;
mod header;
mod signals;

use crate::contents::{Contents, Request};
use crate::error::Result;
use crate::source::{self, Input};
use header::Header;

/// The signals of a record, or the intervals between its beats if `input` holds annotations.
pub(super) fn open(input: Input, _: &Request) -> Result<Box<dyn Contents>> {
    let path = input.path.clone().unwrap_or_default();
    if source::has_ending(&path, &["hea"]) {
        return Ok(Box::new(signals::open(Header::parse(&input.header_text()?)?, &path)?));
    }
    let header = source::with_ending(Some(&path), "hea");
    let header = header.and_then(|header| Header::parse(&header.header_text()?));
    let is_listed =
        |header: &Header| header.signals.iter().any(|signal| path.ends_with(&signal.file));
    if source::has_ending(&path, &["dat"]) || header.as_ref().is_ok_and(is_listed) {
        return Ok(Box::new(signals::open(header?, &path)?));
    }
    Ok(Box::new(beats::open(input, header.map(|header| header.rate))?))
}
