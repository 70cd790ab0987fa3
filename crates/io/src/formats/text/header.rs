//! Telling titles and column names from the first row of data.

use std::collections::HashSet;

use super::cursor::{self, Cursor, NO_SEPARATOR, SPACES};
use super::number::{is_digits, is_number};
use super::pattern::{Holds, Pattern, Row, Tally};
use super::words::{LABEL_HEADINGS, is_event, is_unit};
use crate::contents::Request;
use crate::error::{Error, Result, Setting, excerpt};
use crate::formula;
use crate::names::{is_one_of, same_name};

/// The lines of titles and notes that may stand above the data.
const MOST_TITLE_LINES: usize = 10_000;

/// The shape of the data, and the names above it.
pub(super) struct Layout {
    /// Where the first row of data starts.
    pub start: usize,
    pub width: usize,
    /// The cells that a row must have.
    pub least_width: usize,
    pub names: Option<Vec<String>>,
    /// Where the last few rows above the data start, the header among them.
    pub above: Vec<usize>,
    pub pattern: Pattern,
}

impl Layout {
    /// Before the first row of data. With several columns, even a missing sample has separators.
    pub fn cursor<'a>(&self, text: &'a str) -> Cursor<'a> {
        let mut cursor = Cursor::new(text, self.start, self.pattern.separator);
        cursor.skips_blank_lines = self.width > 1;
        cursor
    }
}

/// The top of a file.
struct Top<'a> {
    text: &'a str,
    pattern: &'a Pattern,
    /// The columns that the caller asked for, which a header should have.
    wanted: &'a [String],
    /// Whether the caller has said where the header or the data start.
    is_placed: bool,
    is_transposed: bool,
}

/// `known` are the names that a device gives the last columns, if any.
pub(super) fn find(
    text: &str,
    pattern: Pattern,
    request: &Request,
    known: &[String],
) -> Result<Layout> {
    // In a transposed table the caller names rows, and one of them may be all words.
    let wanted = if request.is_transposed() { &[] } else { &request.names[..] };
    let top = Top {
        text,
        pattern: &pattern,
        wanted,
        is_placed: request.skip_rows.is_some(),
        is_transposed: request.is_transposed(),
    };
    let (header, first) = top.header_and_first_row()?;
    let filled = first.width - usize::from(first.cells.last().is_some_and(|cell| cell.is_empty()));
    let names = match (header, filled.checked_sub(known.len())) {
        (Some(header), _) => Some(top.names(&header, &first)?),
        (None, Some(before @ 0..=2)) if !known.is_empty() && filled <= pattern.width => {
            let mut names = [&vec!["Time".into(); before], known].concat();
            names.resize(pattern.width, String::new());
            Some(names)
        }
        (None, _) => None,
    };
    let start = first.start;
    let above =
        if request.is_transposed() { cursor::last_rows(&text[..start], 32) } else { Vec::new() };
    let width = names.as_ref().map_or(pattern.width, Vec::len);
    // A last column of markers may be left off even where it holds numbers.
    let ends_in_events = names.iter().flatten().last().is_some_and(|name| is_event(name));
    let is_optional = ends_in_events && width > 1 && pattern.separator != SPACES;
    let least_width = pattern.least_width().min(width - usize::from(is_optional));
    Ok(Layout { start, width, least_width, names, above, pattern })
}

impl<'a> Top<'a> {
    fn header_and_first_row(&self) -> Result<(Option<Row<'a>>, Row<'a>)> {
        let pattern = self.pattern;
        let mut rows = self.rows_from(self.wanted_header().unwrap_or(0));
        let mut above: Vec<Row> = Vec::new();
        let mut first = loop {
            match rows.next().filter(|_| above.len() < MOST_TITLE_LINES) {
                Some(row) if pattern.is_data(&row) => break row,
                Some(row) => above.push(row),
                None => return Err(Error::Malformed("the file has no rows of numbers".into())),
            }
        };
        let is_full = |row: &Row| row.width == pattern.width && row.filled().count() > 1;
        if !above.last().is_some_and(is_full)
            && first.width == pattern.width
            && pattern.width > 1
            && let Some(next) = rows.next()
            && self.is_numeric_header(&first, &next)
        {
            return Ok((Some(first), next));
        }
        // Damaged rows at the top are still data: dropping them would shift time.
        while let Some(row) = above.pop_if(|row| pattern.is_damaged_data(row, &first)) {
            let Tally { fitting, words, .. } = pattern.tally(&row);
            let is_under_header = above.last().is_some_and(is_full) && !pattern.is_setting(&row);
            if words > 0 && fitting > 0 && !is_under_header {
                if words > fitting
                    || self.is_placed
                    || row.counts_columns()
                    || self.has_wanted(&row)
                {
                    return Ok((Some(row), first));
                }
                return Err(self.refuse(&row, "mixes words and numbers"));
            }
            first = row;
        }
        while above.pop_if(|row| row.is_blank()).is_some() {}
        Ok((self.best_header(above, &first).or_else(|| self.commented_header(&first)), first))
    }

    fn rows_from(&self, start: usize) -> impl Iterator<Item = Row<'a>> {
        let mut cursor = Cursor::new(self.text, start, self.pattern.separator);
        let rows = std::iter::from_fn(move || cursor.next_row().then(|| Row::read(&mut cursor)));
        rows.filter(|row| !self.pattern.is_aside(row))
    }

    /// Where a row of words has a wanted name, if only settings such as `Gain,2` are above it.
    fn wanted_header(&self) -> Option<usize> {
        let most = if self.wanted.iter().all(|name| is_number(name)) { 0 } else { 100 };
        let is_header = |row: &Row| {
            let Tally { fitting, words, .. } = self.pattern.tally(row);
            row.width == self.pattern.width && words > 0 && fitting == 0 && self.has_wanted(row)
        };
        let mut rows = self.rows_from(0).take(most).take_while(|row| !is_number(&row.cells[0]));
        rows.find(is_header).map(|row| row.start)
    }

    /// Whether a row of numbers is in fact the header: pandas' `0,1,2`, or `class,400,402`.
    fn is_numeric_header(&self, row: &Row, next: &Row) -> bool {
        let has_fractions = next.filled().any(|cell| is_number(cell) && cell.contains(['.', ',']));
        let count = row.filled().filter(|cell| is_digits(cell)).count();
        let is_like_pandas = count >= 3 && row.filled().any(|cell| cell == "0") && has_fractions;
        let is_default = row.counts_columns() && !next.counts_columns();
        let has_heading = row.filled().any(|cell| is_one_of(cell, &LABEL_HEADINGS[..4]));
        self.has_wanted(row) || has_heading || is_default && (is_like_pandas || count >= 16)
    }

    fn has_wanted(&self, row: &Row) -> bool {
        let mut names = self.wanted.iter().filter(|name| !is_number(name));
        names.any(|name| self.cells(row).any(|cell| same_name(heading(&cell), name)))
    }

    /// R leaves the column of row names out of the header.
    fn lacks_row_names(&self, header: &Row, first: &Row) -> bool {
        let is_quoted = first.line.starts_with('"');
        let has_row_names = self.pattern.holds[0] != Holds::Numbers || first.cells[0] == "1";
        // Between commas, the extra cell is more likely the fraction after a decimal comma.
        let is_bare = has_row_names && header.width > 1 && self.pattern.separator != b',';
        header.width + 1 == self.pattern.width && (is_quoted || is_bare)
    }

    /// The row of names among the rows of titles, group names, names and units above the data.
    fn best_header(&self, above: Vec<Row<'a>>, first: &Row) -> Option<Row<'a>> {
        let Pattern { separator, width, .. } = *self.pattern;
        let is_words = |row: &Row| {
            let has_numbers = self.pattern.tally(row).fitting > 0;
            !row.is_blank() && (!has_numbers || row.counts_columns() || row.is_units())
        };
        let could_be_names = |row: &Row| {
            let is_title = width > 1 && row.filled().count() == 1 && !row.cells[0].is_empty();
            match separator {
                NO_SEPARATOR => true,
                _ if self.lacks_row_names(row, first) => true,
                SPACES => row.width == width && !row.line.starts_with(['#', '%']),
                // Names that are too few or too many are refused later. Prose is a title.
                _ => !is_title && (row.width == width || !row.line.contains(", ")),
            }
        };
        let merit = |row: &Row| {
            let distinct = row.filled().collect::<HashSet<_>>().len();
            let has_units = row.filled().any(is_unit);
            (
                self.has_wanted(row),
                !row.is_units(),
                row.width == width,
                distinct,
                !has_units,
                // Names stand under their groups, but the names of samples above their classes.
                if self.is_transposed { usize::MAX - row.start } else { row.start },
            )
        };
        above
            .into_iter()
            .rev()
            .take(3)
            .take_while(is_words)
            .filter(could_be_names)
            .max_by_key(merit)
    }

    /// The names in a comment just above the data, as `numpy.savetxt` writes them.
    fn commented_header(&self, first: &Row) -> Option<Row<'a>> {
        let before = self.text[..first.start].trim_end_matches(['\n', '\r']);
        let line = before.rsplit(['\n', '\r']).next()?;
        let start = before.len() - line.strip_prefix(['#', '%'])?.trim_start_matches(' ').len();
        let row = Row::read(&mut Cursor::row(self.text, start, self.pattern.separator));
        (!row.is_blank()
            && row.width == self.pattern.width
            && self.pattern.tally(&row).fitting == 0)
            .then_some(row)
    }

    fn names(&self, header: &Row, first: &Row) -> Result<Vec<String>> {
        let width = self.pattern.width;

        let mut names: Vec<String> = self.cells(header).map(|cell| heading(&cell).into()).collect();
        let ends_in_separator =
            first.line.trim_end_matches(' ').ends_with(self.pattern.separator as char);
        if names.len() + 1 == width && ends_in_separator {
            names.push(String::new());
        } else if self.lacks_row_names(header, first) {
            names.insert(0, String::new());
        }
        while names.len() > width && names.pop_if(|name| name.is_empty()).is_some() {}
        // Rows may leave off a last cell that is empty, and those of the columns of events.
        let extra = names.get(width..).unwrap_or_default();
        let is_left_off =
            self.pattern.separator != SPACES && extra.iter().skip(1).all(|name| is_event(name));
        if names.len() < width || !extra.is_empty() && !is_left_off {
            let counts = format!("names {} columns, but the rows have {width}", names.len());
            return Err(self.refuse(header, &counts));
        }
        // A comment of "# a,b" has lost its mark already; "#a,b" has not.
        if let Some(name) = names[0]
            .strip_prefix('#')
            .filter(|name| !name.is_empty() && header.line.starts_with('#'))
        {
            names[0] = name.into();
        }
        Ok(names)
    }

    fn cells(&self, row: &Row) -> Cursor<'a> {
        Cursor::row(self.text, row.start, self.pattern.separator)
    }

    fn refuse(&self, row: &Row, problem: &str) -> Error {
        let place = format!("line {}", cursor::line_number(self.text, row.start));
        Setting::SkipRows.needed(format!("{place}: {:?} {problem}", excerpt(row.line)))
    }
}

/// A column's name without the single quotes that PhysioNet and MATLAB put around it.
fn heading(cell: &str) -> &str {
    let name = formula::unguarded(cell);
    name.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(name)
}
