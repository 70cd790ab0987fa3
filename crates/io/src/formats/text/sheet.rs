//! Every cell of a text file, read once.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;

use super::census::Census;
use super::cursor::{self, Cursor};
use super::header::{self, Layout};
use super::number::{Notation, is_number};
use super::pattern::Pattern;
use super::{decimal, separator, words};
use crate::contents::Request;
use crate::error::excerpt;
use crate::names::{is_one_of, name_or_number};
use crate::source::Input;
use crate::{ColumnKind, DecimalMark, Error, Result, memory};

/// A text file as a grid. A cell that is no number is NaN, and the text is kept to say why.
pub(crate) struct Sheet {
    text: String,
    separator: u8,
    notation: Notation,
    pub(super) layout: Layout,
    pub(super) grid: Grid,
    /// When the rows are the series: the columns that hold their samples.
    pub(super) across: Option<Range<usize>>,
    /// Rows that hold numbers and yet are no samples, each with the reason.
    struck: Vec<(usize, &'static str)>,
    /// Where each row starts and its line number, worked out for the first message that needs it.
    places: OnceCell<Vec<(usize, usize)>>,
}

#[derive(Default)]
pub(super) struct Grid {
    pub values: Vec<f64>,
    pub rows: usize,
    /// The rows with nothing in them, rising.
    blank_rows: Vec<usize>,
    /// The count of rows that have the wrong number of cells. All their values are NaN.
    ragged_rows: usize,
    census: BTreeMap<usize, Census>,
}

/// A cell that is not a number, and its column.
type Miss<'a> = (usize, Cow<'a, str>);

impl Grid {
    pub fn is_blank(&self, row: usize) -> bool {
        self.blank_rows.binary_search(&row).is_ok()
    }

    fn census(&self, column: usize) -> Census {
        self.census.get(&column).copied().unwrap_or_default()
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
                self.census.entry(column).or_default().note(cell, self.rows);
            }
        }
        true
    }
}

impl Sheet {
    pub fn parse(input: Input, hints: &Request) -> Result<Self> {
        let text = super::decode(input)?;
        let last_rows = separator::last_rows(&text);
        let separator = separator::find(&text, &last_rows, hints)?;
        let layout =
            header::find(&text, &Pattern::learn(&text, &last_rows, separator), &hints.names)?;
        let notation = match hints.decimal_mark {
            Some(mark) => Notation { mark, grouped: true },
            None => decimal::find(&text, layout.start, separator)?,
        };
        let (grid, across, struck, places) = Default::default();
        let mut sheet = Self { text, separator, notation, layout, grid, across, struck, places };
        sheet.grid = sheet.read_grid()?;
        if sheet.is_summary(last_rows[0]) {
            let reason = "this last row sums up the others and is no sample; delete it";
            sheet.strike(sheet.grid.rows - 1, reason);
        }
        if sheet.may_start_with_default_names() {
            let reason = "this may be the header that pandas writes; delete it, or write 0.0 for 0";
            sheet.strike(0, reason);
        }
        Ok(sheet)
    }

    /// Before the first row of data. With several columns, even a missing sample has separators.
    fn cursor(&self) -> Cursor<'_> {
        let mut cursor = Cursor::new(&self.text, self.layout.start, self.separator);
        cursor.skips_blank_lines = self.layout.width > 1;
        cursor
    }

    fn read_grid(&self) -> Result<Grid> {
        let (width, body) = (self.layout.width, &self.text.as_bytes()[self.layout.start..]);
        let lines = 1 + memchr::memchr_iter(b'\n', body).count();
        let mut values = memory::room_for(lines.saturating_mul(width).min(body.len() / 2 + 1))?;
        let (mut grid, mut cursor, mut misses) = (Grid::default(), self.cursor(), Vec::new());
        let is_plain = self.notation.mark == DecimalMark::Point;
        while cursor.next_row() {
            let (start, first) = (cursor.at, values.len());
            while cursor.in_row() {
                let value = if is_plain { cursor.plain_number() } else { None };
                values.push(value.unwrap_or_else(|| {
                    let cell = cursor.next().unwrap_or_default();
                    self.notation.parse(&cell).unwrap_or_else(|| {
                        let is_gap = cell.is_empty() || super::number::is_placeholder(&cell);
                        misses.push((values.len() - first, cell));
                        if is_gap { f64::NAN } else { f64::INFINITY }
                    })
                }));
            }
            let count = values.len() - first;
            if count != width || !misses.is_empty() {
                // Filling out short rows must not let a small file claim a large grid.
                if first + width > 2 * body.len() + 1024 {
                    return Err(self.refuse_row(
                        start,
                        cursor::line_number(&self.text, start),
                        count,
                    ));
                }
                if !grid.admit(count, &misses, &self.layout) {
                    values.truncate(first);
                    values.resize(first + width, f64::INFINITY);
                }
                values.resize(first + width, f64::NAN);
                misses.clear();
            }
            grid.rows += 1;
        }
        Ok(Grid { values, ..grid })
    }

    fn strike(&mut self, row: usize, reason: &'static str) {
        self.struck.push((row, reason));
        self.grid.values[row * self.layout.width..][..self.layout.width].fill(f64::INFINITY);
    }

    /// Whether the row that starts there is one of totals or means.
    fn is_summary(&self, start: usize) -> bool {
        let mut cells = Cursor::row(&self.text, start, self.separator).take(8).enumerate();
        let says_so = |(column, cell): (usize, Cow<str>)| {
            let is_lone = || self.cells(column).filter(|other| *other == cell).count() == 1;
            is_one_of(cell.trim_end_matches(':'), words::SUMMARIES) && is_lone()
        };
        self.grid.rows > 2 && cells.any(says_so)
    }

    /// Whether the file starts with `0` or `0,1` far from the fractions below, as a false spike.
    fn may_start_with_default_names(&self) -> bool {
        let is_outlier = |column: usize| {
            let rest = self.grid.values.iter().skip(column).step_by(self.layout.width).skip(1);
            let widen = |(low, high): (f64, f64), &value| (low.min(value), high.max(value));
            let (low, high) = rest.fold((f64::INFINITY, f64::NEG_INFINITY), widen);
            let margin = 0.25 * (high - low);
            !(low - margin..=high + margin).contains(&(column as f64))
        };
        matches!(cursor::first_line(&self.text), "0" | "0,1")
            && self.grid.rows > 20
            && self.cells(0).skip(1).take(20).all(|cell| cell.contains('.'))
            && (0..self.layout.width).any(is_outlier)
    }

    /// The text of each cell in a column.
    pub(super) fn cells(&self, column: usize) -> impl Iterator<Item = Cow<'_, str>> {
        let mut cursor = self.cursor();
        std::iter::from_fn(move || {
            cursor.next_row().then(|| cursor.nth(column).unwrap_or_default())
        })
    }

    pub(super) fn row(&self, row: usize) -> Vec<String> {
        Cursor::row(&self.text, self.locate(row).0, self.separator).map(String::from).collect()
    }

    pub(super) fn heading(&self, column: usize) -> Option<&str> {
        self.layout.names.as_ref().map(|names| names[column].as_str())
    }

    pub(super) fn name(&self, column: usize) -> String {
        name_or_number(self.heading(column), column)
    }

    pub(super) fn len(&self, column: usize) -> usize {
        self.grid.census(column).len(self.grid.rows)
    }

    /// Dates and row names can be numbers too, and then only the header tells.
    pub(super) fn kind(&self, column: usize) -> ColumnKind {
        let Grid { rows, blank_rows, ragged_rows, .. } = &self.grid;
        let kind = self.grid.census(column).kind(rows - blank_rows.len() - ragged_rows);
        let Some(heading) = self.heading(column).filter(|_| self.layout.width > 1) else {
            return kind;
        };
        let names_rows = words::is_row_heading(heading) || heading.is_empty() && column == 0;
        match kind {
            ColumnKind::Numbers if is_one_of(heading, words::DATE_HEADINGS) => ColumnKind::Dates,
            ColumnKind::Numbers if names_rows && self.is_whole(column) => ColumnKind::RowNames,
            ColumnKind::Text if names_rows => ColumnKind::RowNames,
            _ => kind,
        }
    }

    pub(super) fn is_whole(&self, column: usize) -> bool {
        let mut values = self.grid.values.iter().skip(column).step_by(self.layout.width);
        values.all(|&value| !value.is_finite() || value == value as i64 as f64)
    }

    /// Where a row starts, and its line number.
    fn locate(&self, row: usize) -> (usize, usize) {
        let find_all = || {
            let (mut cursor, mut places, mut last) = (self.cursor(), Vec::new(), (0, 1));
            while cursor.next_row() {
                let lines = cursor::line_number(&self.text[last.0..], cursor.at - last.0) - 1;
                last = (cursor.at, last.1 + lines);
                places.push(last);
            }
            places
        };
        self.places.get_or_init(find_all)[row]
    }

    /// The line, and the column if there are several, for a message.
    pub(super) fn place(&self, row: usize, column: usize) -> String {
        let (_, line) = self.locate(row);
        match self.layout.width {
            1 => format!("line {line}"),
            _ => format!("line {line}, column {}", excerpt(&self.name(column))),
        }
    }

    /// Why a cell has no finite value.
    pub(super) fn explain(&self, row: usize, column: usize) -> Error {
        let (start, line) = self.locate(row);
        let cells = || Cursor::row(&self.text, start, self.separator);
        let (count, cell) = (cells().finish_row(), cells().nth(column).unwrap_or_default());
        let Layout { width, least_width, .. } = self.layout;
        let is_overfull = count > width && cells().skip(width).any(|cell| !cell.is_empty());
        let problem = if self.grid.is_blank(row) {
            "the row is empty, and dropping a gap would shift time".into()
        } else if count < least_width || is_overfull {
            return self.refuse_row(start, line, count);
        } else if let Some(&(_, reason)) = self.struck.iter().find(|struck| struck.0 == row) {
            reason.into()
        } else if cell.is_empty() {
            "the cell is empty, where a number is needed".into()
        } else if is_number(&cell) && self.notation.parse(&cell).is_none() {
            format!("{:?} does not have the decimal mark of the other numbers", excerpt(&cell))
        } else {
            format!("{:?} is not a finite number", excerpt(&cell))
        };
        Error::Value { place: self.place(row, column), problem }
    }

    fn refuse_row(&self, start: usize, line: usize, count: usize) -> Error {
        let (text, width) = (excerpt(cursor::first_line(&self.text[start..])), self.layout.width);
        let cells = if count == 1 { "1 cell".into() } else { format!("{count} cells") };
        let problem = format!("{text:?} has {cells} where the other rows have {width}");
        Error::Value { place: format!("line {line}"), problem }
    }
}
