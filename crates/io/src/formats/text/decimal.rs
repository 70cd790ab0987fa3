//! Telling the decimal mark from the numbers themselves.

use super::cursor::{self, Cursor, SAMPLED_CELLS};
use super::number::{Notation, is_digits};
use crate::contents::DecimalMark;
use crate::error::{Error, Result};

/// The cells that must show their mark before the rest of the file is taken on trust.
const ENOUGH: usize = 2000;

/// A cell, and where its row starts.
type Witness = Option<(usize, String)>;

/// What the cells of one column say.
#[derive(Default)]
struct Votes {
    /// Cells that are numbers only with a decimal point, and only with a decimal comma.
    points: usize,
    commas: usize,
    /// The first cell like `1.234`, and the first like `1,234`.
    doubtful_point: Witness,
    doubtful_comma: Witness,
    /// Whether there is a cell like `987`, beside which `1.234` may well be thousands.
    has_hundreds: bool,
}

impl Votes {
    /// Counts a cell, and says whether it shows its mark.
    fn count(&mut self, cell: &str, row: usize) -> bool {
        let has_comma = cell.contains(',');
        match (Notation::POINT.parse(cell), Notation::COMMA.parse(cell)) {
            (Some(_), None) => self.points += 1,
            // Several points and no comma are more often an address or a version than a number.
            (None, Some(_)) if has_comma => self.commas += 1,
            (Some(one), Some(other)) if one != other && one.is_finite() => {
                let witness =
                    if has_comma { &mut self.doubtful_comma } else { &mut self.doubtful_point };
                witness.get_or_insert_with(|| (row, cell.into()));
                return false;
            }
            _ => {
                self.has_hundreds |= cell.len() == 3 && is_digits(cell);
                return false;
            }
        }
        true
    }
}

/// The notation of the rows from `start` on.
pub(super) fn find(text: &str, start: usize, separator: u8) -> Result<Notation> {
    let has = |byte| memchr::memchr(byte, &text.as_bytes()[start..]).is_some();
    let may_have_commas = has(if separator == b',' { b'"' } else { b',' });
    // Semicolons are what spreadsheets write where the comma is the decimal mark.
    let has_semicolons = separator == b';';
    if !(may_have_commas || has_semicolons && has(b'.')) {
        return Ok(Notation::POINT);
    }
    let columns = poll(Cursor::new(text, start, separator));
    let total = |count: fn(&Votes) -> usize| columns.iter().map(count).sum::<usize>();
    let (points, commas) = (total(|votes| votes.points), total(|votes| votes.commas));
    if points > 0 {
        let mark = if commas > points { DecimalMark::Comma } else { DecimalMark::Point };
        return Ok(Notation { mark, grouped: commas == 0 });
    }
    let doubtful_comma = columns.iter().find_map(|votes| votes.doubtful_comma.as_ref());
    let is_comma = commas > 0 || has_semicolons && doubtful_comma.is_some();
    // One column's commas do not settle another column that has only points.
    let doubtful_point = columns.iter().find_map(|votes| {
        let is_unsettled = votes.commas == 0 && votes.doubtful_comma.is_none();
        let may_be_thousands = is_comma || has_semicolons && votes.has_hundreds;
        votes.doubtful_point.as_ref().filter(|_| is_unsettled && may_be_thousands)
    });
    match doubtful_point.or(doubtful_comma.filter(|_| !is_comma)) {
        Some((row, cell)) => Err(Error::DecimalMark {
            line: cursor::line_number(text, *row),
            text: cell.clone(),
            readings: "a fraction or a number of thousands",
        }),
        None => Ok(if is_comma { Notation::COMMA } else { Notation::POINT }),
    }
}

/// The votes of each column. Those far to the right share the last place.
fn poll(mut cursor: Cursor) -> Vec<Votes> {
    let (mut columns, mut shown) = (Vec::<Votes>::new(), 0);
    while cursor.next_row() {
        let row = cursor.at;
        for (column, cell) in cursor.by_ref().enumerate() {
            let column = column.min(SAMPLED_CELLS);
            columns.resize_with(columns.len().max(column + 1), Votes::default);
            if cell.len() == 3 || cell.contains(['.', ',']) {
                shown += usize::from(columns[column].count(&cell, row));
            }
            if shown == ENOUGH {
                return columns;
            }
        }
    }
    columns
}
