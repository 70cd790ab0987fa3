//! Telling the decimal mark from the numbers themselves.

use std::collections::BTreeMap;

use super::cursor::{self, Cursor};
use super::number::{Notation, is_digits};
use crate::{DecimalMark, Error, Result};

/// The cells that must show their mark before the rest of the file is taken on trust.
const ENOUGH: usize = 200;

/// The notation of the rows from `start` on.
pub(super) fn find(text: &str, start: usize, separator: u8) -> Result<Notation> {
    let has = |byte| memchr::memchr(byte, &text.as_bytes()[start..]).is_some();
    let commas_in_cells = if separator == b',' { has(b'"') } else { has(b',') };
    if !commas_in_cells && (separator != b';' || !has(b'.')) {
        return Ok(Notation::POINT);
    }
    let (mut points, mut commas) = (0, 0);
    // The first cell like `1,234`, and by column the first like `1.234` and whether any is like `987`.
    let mut doubtful_comma = None;
    let mut by_column = BTreeMap::<usize, (Option<(usize, String)>, bool)>::new();
    let mut cursor = Cursor::new(text, start, separator);
    while points + commas < ENOUGH && cursor.next_row() {
        let row = cursor.at;
        for (column, cell) in cursor.by_ref().enumerate() {
            if !cell.contains(['.', ',']) {
                if separator == b';' && cell.len() == 3 && is_digits(&cell) {
                    by_column.entry(column).or_default().1 = true;
                }
                continue;
            }
            match (Notation::POINT.parse(&cell), Notation::COMMA.parse(&cell)) {
                (Some(_), None) => points += 1,
                // Several points are more often an address or a version than a number.
                (None, Some(_)) => commas += usize::from(cell.contains(',')),
                (Some(_), Some(_)) if cell.contains(',') => {
                    doubtful_comma.get_or_insert_with(|| (row, cell.to_string()));
                }
                (Some(_), Some(_)) => {
                    by_column
                        .entry(column)
                        .or_default()
                        .0
                        .get_or_insert_with(|| (row, cell.to_string()));
                }
                (None, None) => {}
            }
            if points + commas >= ENOUGH {
                break;
            }
        }
    }
    if points + commas > 0 {
        let mark = if commas > points { DecimalMark::Comma } else { DecimalMark::Point };
        return Ok(Notation { mark, grouped: points == 0 || commas == 0 });
    }
    let doubtful_point = by_column
        .into_values()
        .find_map(|(cell, beside_hundreds)| cell.filter(|_| beside_hundreds));
    match (doubtful_comma, doubtful_point) {
        // Semicolons are what spreadsheets write where the comma is the decimal mark.
        (Some(_), _) if separator == b';' => Ok(Notation::COMMA),
        (Some((row, cell)), _) | (_, Some((row, cell))) => Err(Error::DecimalMark {
            line: cursor::line_number(text, row),
            text: cell,
            readings: "a fraction or a number of thousands",
        }),
        (None, None) => Ok(Notation::POINT),
    }
}
