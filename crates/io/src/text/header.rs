//! Telling titles and column names from the first row of data.

use std::borrow::Cow;
use std::collections::HashSet;

use super::cursor::{self, Cursor, NO_SEPARATOR, SPACES};
use super::number::{is_date, is_digits, is_number, is_placeholder, resembles_number};
use super::separator::SAMPLED_CELLS;
use crate::column::{is_one_of, same_name};
use crate::error::excerpt;
use crate::{Error, Result, formula};

/// The lines of titles and notes that may stand above the data.
const MOST_TITLE_LINES: usize = 10_000;

/// The shape of the data, and the names above it.
pub(super) struct Layout {
    /// Where the first row of data starts.
    pub start: usize,
    pub width: usize,
    /// The cells that a row must have. Only text can be left off its end.
    pub least_width: usize,
    pub names: Option<Vec<String>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Numbers,
    Dates,
    Other,
}

/// The first cells of a row.
struct Row<'a> {
    start: usize,
    cells: Vec<Cow<'a, str>>,
    width: usize,
}

impl<'a> Row<'a> {
    fn read(cursor: &mut Cursor<'a>) -> Self {
        let start = cursor.at;
        let cells: Vec<_> = cursor.by_ref().take(SAMPLED_CELLS).collect();
        Self { start, width: cells.len() + cursor.count(), cells }
    }

    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| &**cell).filter(|cell| !cell.is_empty())
    }

    fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    /// Whether the cells that are numbers count up from 0 or 1, as default column names do.
    fn counts_columns(&self) -> bool {
        let numbers: Vec<&str> = self.filled().filter(|cell| is_number(cell)).collect();
        let from =
            |first: usize| numbers.iter().zip(first..).all(|(cell, at)| *cell == at.to_string());
        !numbers.is_empty() && (from(0) || numbers.len() > 1 && from(1))
    }
}

/// What the last rows say that a row of data looks like.
struct Pattern<'a> {
    text: &'a str,
    separator: u8,
    width: usize,
    holds: Vec<Holds>,
    /// The columns that the caller asked for.
    wanted: &'a [String],
}

pub(super) fn find(
    text: &str,
    last_rows: &[usize],
    separator: u8,
    wanted: &[String],
) -> Result<Layout> {
    let pattern = Pattern::learn(text, last_rows, separator, wanted);
    let mut cursor = Cursor::new(text, 0, separator);
    let mut above = Vec::new();
    let mut first = loop {
        if above.len() > MOST_TITLE_LINES || !cursor.next_row() {
            return Err(Error::Malformed("the file has no rows of numbers".into()));
        }
        let row = Row::read(&mut cursor);
        if !pattern.is_data(&row) {
            above.push(row);
            continue;
        }
        let next = cursor
            .clone()
            .next_row()
            .then(|| Row::read(&mut Cursor::row(text, cursor.at, separator)));
        if above.iter().all(|row| row.width != pattern.width)
            && next.is_some_and(|next| pattern.is_numeric_header(&row, &next))
        {
            return pattern.layout(cursor.at, Some(row.start));
        }
        break row;
    };
    // Damaged rows at the top are still data: dropping them would shift time.
    while let Some(row) = above.pop_if(|row| pattern.is_damaged_data(row, &first)) {
        let (words, numbers) = pattern.tally(&row);
        let under_header = above.last().is_some_and(|row| row.width == pattern.width);
        if words > 0 && numbers > 0 && (!under_header || pattern.is_setting(&row)) {
            if words > numbers || row.counts_columns() || pattern.has_wanted(&row) {
                return pattern.layout(first.start, Some(row.start));
            }
            return Err(pattern.refuse(row.start, "mixes words and numbers, so it may be a header or data; put # before it if it is neither"));
        }
        first = row;
    }
    while above.pop_if(|row| row.is_blank()).is_some() {}
    let header = pattern.choose_header(&above, &first).or_else(|| pattern.commented_header(&first));
    pattern.layout(first.start, header)
}

impl<'a> Pattern<'a> {
    fn learn(text: &'a str, starts: &[usize], separator: u8, wanted: &'a [String]) -> Self {
        let read = |&start: &usize| Row::read(&mut Cursor::row(text, start, separator));
        let mut rows: Vec<Row> = starts.iter().map(read).collect();
        let votes =
            |row: &Row| (rows.iter().filter(|other| other.width == row.width).count(), row.width);
        let width = rows.iter().map(votes).max().map_or(1, |(_, width)| width);
        rows.retain(|row| row.width == width);
        let holds = |column: usize| {
            let most = |is: fn(&str) -> bool| {
                2 * rows.iter().filter(|row| is(&row.cells[column])).count() >= rows.len()
            };
            match () {
                _ if width == 1
                    || most(|cell| {
                        is_number(cell) || is_placeholder(cell) || resembles_number(cell)
                    }) =>
                {
                    Holds::Numbers
                }
                _ if most(is_date) => Holds::Dates,
                _ => Holds::Other,
            }
        };
        let holds = (0..width.min(SAMPLED_CELLS)).map(holds).collect();
        Self { text, separator, width, holds, wanted }
    }

    /// The cells of `row` in the columns that hold numbers or dates.
    fn typed<'r>(&self, row: &'r Row) -> impl Iterator<Item = (&'r str, Holds)> {
        let cells = row.cells.iter().map(|cell| &**cell).zip(self.holds.iter().copied());
        cells.filter(|&(_, holds)| holds != Holds::Other)
    }

    fn fits(cell: &str, holds: Holds) -> bool {
        is_number(cell) || if holds == Holds::Dates { is_date(cell) } else { is_placeholder(cell) }
    }

    /// How many cells are words where there should be none, and how many are as they should be.
    fn tally(&self, row: &Row) -> (usize, usize) {
        let filled = || self.typed(row).filter(|(cell, _)| !cell.is_empty());
        let fitting = filled().filter(|&(cell, holds)| Self::fits(cell, holds)).count();
        (filled().count() - fitting, fitting)
    }

    fn is_data(&self, row: &Row) -> bool {
        if !self.holds.contains(&Holds::Numbers) {
            return row.filled().any(is_number);
        }
        let (words, numbers) = self.tally(row);
        let leads_with_number = self.holds[0] == Holds::Numbers && is_number(&row.cells[0]);
        match row.width == self.width {
            true => {
                numbers == self.typed(row).count()
                    || leads_with_number
                        && numbers >= words
                        && (self.separator != SPACES || words == 0)
            }
            false => !row.is_blank() && row.filled().all(is_number) || words == 0 && numbers > 1,
        }
    }

    /// Whether a row of numbers is in fact the header: pandas' `,0,1,2`, or `class,400,402`.
    fn is_numeric_header(&self, row: &Row, next: &Row) -> bool {
        let has_fraction = next.filled().any(|cell| is_number(cell) && cell.contains(['.', ',']));
        let counts = row.counts_columns() && !next.counts_columns();
        let count = row.filled().filter(|cell| is_digits(cell)).count();
        let from_zero = row.filled().any(|cell| cell == "0");
        let has_heading = row.filled().any(|cell| is_one_of(cell, super::labels::HEADINGS));
        self.has_wanted(row)
            || has_heading
            || counts && (count >= 8 || from_zero && count >= 3 && has_fraction)
    }

    fn has_wanted(&self, row: &Row) -> bool {
        let mut names = self.wanted.iter().filter(|name| !is_number(name));
        names.any(|name| {
            Cursor::row(self.text, row.start, self.separator).any(|cell| same_name(&cell, name))
        })
    }

    /// Whether the row just above `next`, the first good row, is data with something wrong in it.
    fn is_damaged_data(&self, row: &Row, next: &Row) -> bool {
        let is_mistyped = |cell: &str| {
            let words: Vec<&str> = cell.split_whitespace().collect();
            let is_fraction = |word: &&str| word.contains(['.', ',']) && is_number(word);
            let digits = cell.chars().filter(|letter| letter.is_numeric()).count();
            let is_typo = words.len() == 1
                && 2 * digits > cell.chars().count()
                && !cell.starts_with(char::is_alphabetic);
            !cell.contains([':', '=', '#'])
                && (is_typo && !is_date(cell) || words.len() <= 2 && words.iter().any(is_fraction))
        };
        let shares_text = (row.cells.iter().zip(&next.cells).zip(&self.holds))
            .any(|((one, two), &holds)| holds == Holds::Other && !one.is_empty() && one == two);
        let (words, numbers) = self.tally(row);
        let is_prose = self.separator == SPACES
            && !Self::fits(&row.cells[0], Holds::Dates)
            && words >= numbers;
        let is_lone_title = self.width > 1 && row.filled().count() == 1 && numbers == 0;
        let is_unit_row = row.filled().all(is_unit) && words > 0;
        let is_default_header = row.cells[0].is_empty() && row.counts_columns();
        let is_excused = is_prose
            || is_lone_title
            || is_unit_row
            || is_default_header
            || row.cells[0].starts_with('#') && !is_placeholder(&row.cells[0]);
        // What pandas writes for a gap in a lone column.
        let is_quoted_gap =
            self.width == 1 && self.text[row.start..].starts_with("\"\"") && row.is_blank();
        let all_mistyped = words == 1 && self.typed(row).any(|(cell, _)| is_mistyped(cell));
        let is_whole_line = self.separator == SPACES && self.width == 1;
        let line = &self.text[row.start..][..cursor::line_len(&self.text[row.start..])];
        is_quoted_gap
            || is_whole_line && is_mistyped(line)
            || row.width == self.width
                && !is_excused
                && (numbers > 0 || shares_text || all_mistyped)
    }

    /// Whether a row is like `Sampling rate,256`.
    fn is_setting(&self, row: &Row) -> bool {
        row.filled().count() == 2
            && self.holds[0] != Holds::Other
            && !row.cells[0].is_empty()
            && !Self::fits(&row.cells[0], self.holds[0])
    }

    /// The row of names among the rows of group names, names and units just above the data.
    fn choose_header(&self, above: &[Row], first: &Row) -> Option<usize> {
        let is_quoted = self.text[first.start..].starts_with('"');
        let has_row_names = self.holds[0] != Holds::Numbers || is_quoted || first.cells[0] == "1";
        let could_be = |row: &&Row| match self.separator {
            NO_SEPARATOR => true,
            _ if row.width + 1 == self.width && has_row_names && (row.width > 1 || is_quoted) => {
                true
            }
            SPACES => row.width == self.width && !row.cells[0].starts_with(['#', '%']),
            _ => {
                row.width == self.width
                    || row.filled().count() > 1 && !self.line(row.start).contains(", ")
            }
        };
        let is_words = |row: &&Row| {
            !row.is_blank()
                && (self.tally(row).1 == 0 || row.counts_columns() || row.filled().all(is_unit))
        };
        let merit = |row: &&Row| {
            let distinct = row.filled().collect::<HashSet<_>>().len();
            let is_units =
                2 * row.filled().filter(|cell| is_unit(cell)).count() > row.filled().count();
            (self.has_wanted(row), row.width == self.width, !is_units, distinct, row.start)
        };
        let rows = above.iter().rev().take(3).take_while(is_words).filter(could_be);
        let rows = rows.filter(|row| {
            self.width == 1
                || row.filled().count() > 1
                || row.cells[0].is_empty()
                || row.width < self.width
        });
        rows.max_by_key(merit).map(|row| row.start)
    }

    /// The names in a comment just above the data, as `numpy.savetxt` writes them.
    fn commented_header(&self, first: &Row) -> Option<usize> {
        let before = self.text[..first.start].trim_end_matches(['\n', '\r']);
        let line = before.rsplit(['\n', '\r']).next()?;
        let names = line.strip_prefix(['#', '%'])?.trim_start_matches(' ');
        let row =
            Row::read(&mut Cursor::row(self.text, before.len() - names.len(), self.separator));
        (row.width == self.width && self.tally(&row).1 == 0).then_some(row.start)
    }

    fn layout(&self, start: usize, header: Option<usize>) -> Result<Layout> {
        let least_width = match self.holds.iter().rposition(|&holds| holds == Holds::Numbers) {
            Some(last) if self.separator != SPACES && self.width <= SAMPLED_CELLS => last + 1,
            _ => self.width,
        };
        let mut layout = Layout { start, width: self.width, least_width, names: None };
        let Some(header) = header else { return Ok(layout) };
        let cells = Cursor::row(self.text, header, self.separator);
        let mut names: Vec<String> = cells.map(|cell| formula::unguarded(&cell).into()).collect();
        let first = Row::read(&mut Cursor::row(self.text, start, self.separator));
        if names.len() + 1 == self.width && first.cells.last().is_some_and(|cell| cell.is_empty()) {
            names.push(String::new());
        } else if names.len() + 1 == self.width
            && (first.cells[0] == "1"
                || !is_number(&first.cells[0])
                || self.text[start..].starts_with('"'))
        {
            // R leaves the column of row names out of the header.
            names.insert(0, String::new());
        }
        while names.len() > self.width && names.pop_if(|name| name.is_empty()).is_some() {}
        if names.len() != self.width {
            let counts = format!("names {} columns, but the rows have {}", names.len(), self.width);
            return Err(self.refuse(header, &counts));
        }
        layout.names = Some(names);
        Ok(layout)
    }

    fn line(&self, start: usize) -> &str {
        &self.text[start..][..cursor::line_len(&self.text[start..])]
    }

    fn refuse(&self, start: usize, problem: &str) -> Error {
        let place = format!("line {}", cursor::line_number(self.text, start));
        Error::Value { place, problem: format!("{:?} {problem}", excerpt(self.line(start))) }
    }
}

fn is_unit(cell: &str) -> bool {
    const UNITS: &[&str] = &[
        "s", "ms", "sec", "min", "V", "mV", "uV", "µV", "μV", "Hz", "bpm", "mmHg", "mm", "cm",
        "kg", "%", "-", "a.u.", "°C", "unit", "units",
    ];
    UNITS.contains(&cell) || cell.starts_with(['(', '[']) && cell.ends_with([')', ']'])
}
