//! Telling what separates the cells.

use std::borrow::Cow;

use super::commas;
use super::cursor::{self, Cursor, NO_SEPARATOR, SPACES};
use super::number::is_number;
use crate::Result;
use crate::contents::Request;

/// The cells of a row that are looked at to learn the layout.
pub(super) const SAMPLED_CELLS: usize = 256;

/// Where some last lines start. Unlike the first lines, they are data and not titles.
pub(super) fn last_rows(text: &str) -> Vec<usize> {
    let mut starts: Vec<usize> =
        cursor::lines_from_end(text).take(48).map(|line| line.start).collect();
    starts.truncate(starts.len().div_ceil(2));
    starts
}

/// Whether `separator` splits at least half of the rows.
pub(super) fn splits(text: &str, rows: &[usize], separator: u8) -> bool {
    let is_split = |&&row: &&usize| Cursor::row(text, row, separator).nth(1).is_some();
    2 * rows.iter().filter(is_split).count() >= rows.len()
}

/// The first cells of each of the rows.
pub(super) fn cells<'a>(
    text: &'a str,
    rows: &[usize],
    separator: u8,
) -> impl Iterator<Item = Cow<'a, str>> {
    rows.iter().flat_map(move |&row| Cursor::row(text, row, separator).take(SAMPLED_CELLS))
}

/// The separator of a file of numbers.
pub(super) fn find(text: &str, rows: &[usize], hints: &Request) -> Result<u8> {
    let numbers = |separator| cells(text, rows, separator).filter(|cell| is_number(cell)).count();
    // A semicolon or bar in a column of notes separates no numbers, and so loses here.
    let candidates = [b'|', b';', b'\t'].into_iter().filter(|&byte| splits(text, rows, byte));
    match candidates.map(|byte| (numbers(byte), byte)).max() {
        Some((1.., b'\t')) => return Ok(beside_tabs(text, rows)),
        Some((1.., separator)) => return Ok(separator),
        _ => {}
    }
    let has_commas = rows.iter().any(|row| splits(text, &[*row], b','));
    if has_commas && !commas::are_within_numbers(text, rows, hints)? && splits(text, rows, b',') {
        return Ok(b',');
    }
    Ok(if splits(text, rows, SPACES) && numbers(SPACES) > 0 { SPACES } else { NO_SEPARATOR })
}

/// Tabs may be only the padding after commas, or one kind of space among others.
fn beside_tabs(text: &str, rows: &[usize]) -> u8 {
    let any = |is: fn(&str) -> bool| cells(text, rows, b'\t').any(|cell| is(&cell));
    if any(|cell| cell.strip_suffix(',').is_some_and(is_number)) {
        b','
    } else if any(|cell| {
        cell.contains(' ') && !is_number(cell) && cell.split_whitespace().all(is_number)
    }) {
        SPACES
    } else {
        b'\t'
    }
}
