//! Every cell of a text file, read once.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::cursor::{self, Cursor};
use super::header::{self, Layout};
use super::number::{Notation, is_date, is_placeholder, resembles_number};
use super::{decimal, separator};
use crate::column::{is_one_of, name_or_number};
use crate::error::excerpt;
use crate::source::{Hints, Input};
use crate::{ColumnKind, DecimalMark, Error, Result, limits};

/// The words in a column that are examined to learn what it holds.
const WORDS_EXAMINED: usize = 100;

/// The cells of one column that are not numbers.
#[derive(Default, Clone, Copy)]
struct Misses {
    empty: usize,
    /// How many empty cells there are in the last run of them, and the row after that run.
    last_run: (usize, usize),
    words: usize,
    /// Of the words examined, the dates, the placeholders, and those meant as numbers.
    dates: usize,
    placeholders: usize,
    near_numbers: usize,
}

impl Misses {
    fn note(&mut self, cell: &str, row: usize) {
        if cell.is_empty() {
            self.empty += 1;
            self.last_run = (if self.last_run.1 == row { self.last_run.0 + 1 } else { 1 }, row + 1);
            return;
        }
        self.words += 1;
        if self.words <= WORDS_EXAMINED {
            self.dates += usize::from(is_date(cell));
            self.placeholders += usize::from(is_placeholder(cell));
            self.near_numbers += usize::from(resembles_number(cell));
        }
    }
}

/// A text file as a grid. A cell that is no number is NaN, and the text is kept to say why.
pub(crate) struct Sheet {
    text: String,
    separator: u8,
    pub(super) notation: Notation,
    pub(super) layout: Layout,
    pub(super) values: Vec<f64>,
    pub(super) rows: usize,
    /// The rows with nothing in them, rising.
    pub(super) blank_rows: Vec<usize>,
    /// The count of rows that have the wrong number of cells.
    ragged_rows: usize,
    has_summary: bool,
    misses: BTreeMap<usize, Misses>,
    /// When the rows are the series: the columns that hold their samples.
    pub(super) across: Option<std::ops::Range<usize>>,
}

impl Sheet {
    pub fn parse(input: Input, hints: &Hints) -> Result<Self> {
        let text = super::decode(input)?;
        let last_rows = separator::last_rows(&text);
        let (separator, mark) = separator::find(&text, &last_rows, hints)?;
        let layout = header::find(&text, &last_rows, separator, hints.names)?;
        let notation = match mark {
            Some(mark) => Notation { mark, grouped: true },
            None => decimal::find(&text, layout.start, separator)?,
        };
        let mut sheet = Self {
            text,
            separator,
            notation,
            layout,
            values: Vec::new(),
            rows: 0,
            blank_rows: Vec::new(),
            ragged_rows: 0,
            has_summary: false,
            misses: BTreeMap::new(),
            across: None,
        };
        sheet.read_cells()?;
        sheet.strike_summary(last_rows[0]);
        Ok(sheet)
    }

    fn read_cells(&mut self) -> Result<()> {
        let Layout { start, width, least_width, .. } = self.layout;
        let body = &self.text.as_bytes()[start..];
        let lines = 1 + memchr::memchr_iter(b'\n', body).count();
        let mut values = limits::room_for(lines.saturating_mul(width).min(body.len() / 2 + 1))?;
        let mut cursor = Cursor::new(&self.text, start, self.separator);
        let is_plain = self.notation.mark == DecimalMark::Point;
        let mut misses: Vec<(usize, Cow<str>)> = Vec::new();
        while cursor.next_row() {
            let (row_start, first) = (cursor.at, values.len());
            while cursor.in_row() {
                let value = if is_plain { cursor.plain_number() } else { None };
                values.push(value.unwrap_or_else(|| {
                    let cell = cursor.next().unwrap_or_default();
                    self.notation.parse(&cell).unwrap_or_else(|| {
                        misses.push((values.len() - first, cell));
                        f64::NAN
                    })
                }));
            }
            let count = values.len() - first;
            if count != width || !misses.is_empty() {
                let empty = |from| {
                    misses.iter().filter(|(at, cell)| *at >= from && cell.is_empty()).count()
                };
                if empty(0) == count {
                    self.blank_rows.push(self.rows);
                } else if count < least_width || count > width + empty(width) {
                    self.ragged_rows += 1;
                    values.truncate(first);
                } else {
                    let left_off = (count..width).map(|column| (column, Cow::from("")));
                    for (column, cell) in
                        misses.drain(..).chain(left_off).filter(|miss| miss.0 < width)
                    {
                        self.misses.entry(column).or_default().note(&cell, self.rows);
                    }
                }
                misses.clear();
                // Padding must not let a small file claim a large grid.
                if first + width > 4 * body.len() + 1024 {
                    return Err(self.refuse_row(row_start, count));
                }
                values.resize(first + width, f64::NAN);
            }
            self.rows += 1;
        }
        self.values = values;
        Ok(())
    }

    /// Keeps a last row of totals or means from passing for a sample.
    fn strike_summary(&mut self, last_row: usize) {
        const SUMMARIES: &[&str] =
            &["total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt"];
        let cells =
            Cursor::row(&self.text, last_row, self.separator).take(separator::SAMPLED_CELLS);
        let is_summary = |(column, cell): (usize, Cow<str>)| {
            is_one_of(cell.trim_end_matches(':'), SUMMARIES)
                && self.cells(column).filter(|other| *other == cell).count() == 1
        };
        if self.rows > 2 && cells.enumerate().any(is_summary) {
            self.has_summary = true;
            self.values[(self.rows - 1) * self.layout.width..].fill(f64::NAN);
        }
    }

    /// Each row in turn, as a cursor at its start.
    fn each_row(&self) -> impl Iterator<Item = Cursor<'_>> {
        let mut cursor = Cursor::new(&self.text, self.layout.start, self.separator);
        std::iter::from_fn(move || cursor.next_row().then(|| cursor.clone()))
    }

    /// The text of each cell in a column.
    pub(super) fn cells(&self, column: usize) -> impl Iterator<Item = Cow<'_, str>> {
        let mut cursor = Cursor::new(&self.text, self.layout.start, self.separator);
        std::iter::from_fn(move || {
            cursor.next_row().then(|| cursor.nth(column).unwrap_or_default())
        })
    }

    pub(super) fn name(&self, column: usize) -> String {
        name_or_number(self.layout.names.as_ref().map(|names| names[column].as_str()), column)
    }

    /// The rows of a column, less the empty cells at its end.
    pub(super) fn len(&self, column: usize) -> usize {
        match self.misses.get(&column) {
            Some(&Misses { last_run: (run, end), .. }) if end == self.rows => self.rows - run,
            _ => self.rows,
        }
    }

    pub(super) fn kind(&self, column: usize) -> ColumnKind {
        let Misses { empty, words, dates, placeholders, near_numbers, .. } =
            self.misses.get(&column).copied().unwrap_or_default();
        let numbers = self.rows - self.blank_rows.len() - self.ragged_rows - empty - words;
        let examined = words.min(WORDS_EXAMINED);
        match () {
            _ if numbers + words == 0 && self.ragged_rows < self.rows => ColumnKind::Empty,
            _ if numbers >= words
                || placeholders == examined
                || 2 * near_numbers > examined - placeholders =>
            {
                self.numeric_kind(column)
            }
            _ if 2 * dates > examined => ColumnKind::Dates,
            _ if self.has_heading_of_row_names(column) => ColumnKind::RowNames,
            _ => ColumnKind::Text,
        }
    }

    /// Dates and row names can be numbers too, and only the header tells.
    fn numeric_kind(&self, column: usize) -> ColumnKind {
        let Some(names) = self.layout.names.as_ref().filter(|names| names.len() > 1) else {
            return ColumnKind::Numbers;
        };
        let mut values = self.values[column..].iter().step_by(self.layout.width);
        if is_one_of(&names[column], &["date", "datetime", "timestamp", "datum"]) {
            ColumnKind::Dates
        } else if self.has_heading_of_row_names(column)
            && values.all(|value| value.is_nan() || value.fract() == 0.0)
        {
            ColumnKind::RowNames
        } else {
            ColumnKind::Numbers
        }
    }

    fn has_heading_of_row_names(&self, column: usize) -> bool {
        const HEADINGS: &[&str] = &[
            "id",
            "index",
            "idx",
            "row",
            "rowname",
            "rownames",
            "row.names",
            "unnamed: 0",
            "#",
            "name",
            "file",
            "filename",
            "source",
        ];
        let Some(names) = &self.layout.names else { return false };
        let name = names[column].to_lowercase();
        is_one_of(&name, HEADINGS)
            || name.is_empty() && column == 0
            || name.ends_with("_id")
            || name.ends_with(" id")
    }

    /// The line, and the column if there are several, for a message.
    pub(super) fn place(&self, row: usize, column: usize) -> String {
        let at = self.each_row().nth(row).map_or(0, |cursor| cursor.at);
        let line = cursor::line_number(&self.text, at);
        match self.layout.width {
            1 => format!("line {line}"),
            _ => format!("line {line}, column {}", excerpt(&self.name(column))),
        }
    }

    /// Why a cell has no finite value.
    pub(super) fn explain(&self, row: usize, column: usize) -> Error {
        let cursor = self.each_row().nth(row).unwrap_or(Cursor::new("", 0, self.separator));
        let (start, count) = (cursor.at, cursor.clone().count());
        let is_overfull = cursor.clone().skip(self.layout.width).any(|cell| !cell.is_empty());
        let problem = match cursor.clone().nth(column).unwrap_or_default() {
            _ if self.blank_rows.binary_search(&row).is_ok() => {
                "the row is empty, and a gap cannot be dropped".into()
            }
            _ if count < self.layout.least_width || is_overfull => {
                return self.refuse_row(start, count);
            }
            _ if self.has_summary && row + 1 == self.rows => {
                "this last row sums up the others and is no sample; delete it".into()
            }
            cell if cell.is_empty() => "the cell is empty, and a gap cannot be dropped".into(),
            cell if super::number::is_number(&cell) && self.notation.parse(&cell).is_none() => {
                format!("{:?} does not have the decimal mark of the other numbers", excerpt(&cell))
            }
            cell => format!("{:?} is not a finite number", excerpt(&cell)),
        };
        Error::Value { place: self.place(row, column), problem }
    }

    fn refuse_row(&self, start: usize, count: usize) -> Error {
        let line = excerpt(&self.text[start..][..cursor::line_len(&self.text[start..])]);
        Error::Value {
            place: format!("line {}", cursor::line_number(&self.text, start)),
            problem: format!(
                "{line:?} has {count} cells where the other rows have {}",
                self.layout.width
            ),
        }
    }
}
