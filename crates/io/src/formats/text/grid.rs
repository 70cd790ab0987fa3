//! Every cell of a text file as a number, read in one pass.

use std::borrow::Cow;

use super::census::Census;
use super::cursor::{self, Cursor};
use super::header::Layout;
use super::number::{Notation, is_placeholder};
use super::pattern::Aside;
use crate::contents::DecimalMark;
use crate::error::{Error, Result, excerpt};
use crate::memory;

#[derive(Default)]
pub(super) struct Grid {
    /// Row by row. NaN is a gap, and infinity is anything else that is no number.
    pub values: Vec<f64>,
    pub rows: usize,
    /// The rows with nothing in them, rising.
    pub blank_rows: Vec<usize>,
    /// The count of rows that have the wrong number of cells. All their values are infinite.
    pub ragged_rows: usize,
    /// Where the settings and events among the data start, rising. They are no rows.
    pub asides: Vec<usize>,
    /// The rows at which a new block of a recording starts, each with where its settings start.
    pub blocks: Vec<(usize, usize)>,
    census: Vec<Census>,
}

/// A cell that is not a number, and its column.
type Miss<'a> = (usize, Cow<'a, str>);

impl Grid {
    pub fn read(text: &str, layout: &Layout, notation: Notation) -> Result<Self> {
        let (width, body) = (layout.width, &text.as_bytes()[layout.start..]);
        let lines = 1 + memchr::memchr_iter(b'\n', body).count();
        let mut values = memory::room_for(lines.saturating_mul(width).min(body.len() / 2 + 1))?;
        let (mut grid, mut cursor, mut misses) = (Self::default(), layout.cursor(text), Vec::new());
        let are_short = body.len() / lines / width < 14;
        while cursor.next_row() {
            let (start, first) = (cursor.at, values.len());
            read_row(&mut cursor, notation, are_short, &mut values, &mut misses);
            let count = values.len() - first;
            if count != width || !misses.is_empty() {
                // Filling out short rows must not let a small file claim a large grid.
                if first + width > 2 * body.len() + 1024 {
                    return Err(refuse_row(text, start, count, width));
                }
                let aside = layout.pattern.aside(count, &misses, layout.names.as_deref());
                if aside.is_some() || !grid.admit(count, &misses, layout) {
                    values.truncate(first);
                }
                misses.clear();
                if let Some(aside) = aside {
                    grid.set_aside(aside, start);
                    continue;
                }
                let filler = if values.len() == first { f64::INFINITY } else { f64::NAN };
                values.resize(first + width, filler);
            }
            grid.rows += 1;
        }
        Ok(Self { values, ..grid })
    }

    pub fn is_blank(&self, row: usize) -> bool {
        self.blank_rows.binary_search(&row).is_ok()
    }

    pub fn census(&self, column: usize) -> Census {
        self.census.get(column).copied().unwrap_or_default()
    }

    fn set_aside(&mut self, aside: Aside, start: usize) {
        self.asides.push(start);
        if aside == Aside::NewBlock && self.blocks.last().is_none_or(|block| block.0 < self.rows) {
            self.blocks.push((self.rows, start));
        }
    }

    /// Takes note of a row of `count` cells that is not all numbers, and says whether to keep them.
    fn admit(&mut self, count: usize, misses: &[Miss], layout: &Layout) -> bool {
        let empty_from =
            |first| misses.iter().filter(|(at, cell)| *at >= first && cell.is_empty()).count();
        if empty_from(0) == count {
            self.blank_rows.push(self.rows);
        } else if count < layout.least_width || count > layout.width + empty_from(layout.width) {
            self.ragged_rows += 1;
            return false;
        } else {
            let present = misses.iter().map(|(column, cell)| (*column, &**cell));
            let left_off = (count..layout.width).map(|column| (column, ""));
            for (column, cell) in present.chain(left_off).filter(|&(at, _)| at < layout.width) {
                if column >= self.census.len() {
                    self.census.resize(column + 1, Census::default());
                }
                self.census[column].note(cell, self.rows);
            }
        }
        true
    }
}

#[inline]
fn read_row<'a>(
    cursor: &mut Cursor<'a>,
    notation: Notation,
    are_short: bool,
    values: &mut Vec<f64>,
    misses: &mut Vec<Miss<'a>>,
) {
    let (first, is_plain) = (values.len(), notation.mark == DecimalMark::Point);
    loop {
        if is_plain {
            cursor.plain_numbers(are_short, values);
        }
        if !cursor.in_row() {
            return;
        }
        let cell = cursor.next().unwrap_or_default();
        values.push(notation.parse(&cell).unwrap_or_else(|| {
            let is_gap = cell.is_empty() || is_placeholder(&cell);
            misses.push((values.len() - first, cell));
            if is_gap { f64::NAN } else { f64::INFINITY }
        }));
    }
}

/// The refusal of the row at `start`, which has `count` cells.
pub(super) fn refuse_row(text: &str, start: usize, count: usize, width: usize) -> Error {
    let row = excerpt(cursor::first_line(&text[start..]));
    let cells = if count == 1 { "1 cell".into() } else { format!("{count} cells") };
    let problem = format!("{row:?} has {cells} where the other rows have {width}");
    Error::Value { place: format!("line {}", cursor::line_number(text, start)), problem }
}
