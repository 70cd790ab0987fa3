//! What a row of data looks like, as learnt from the last rows of the file.

use std::borrow::Cow;

use super::cursor::{self, Cursor, SAMPLED_CELLS, SPACES};
use super::number::{is_date, is_digits, is_number, is_placeholder, resembles_number};
use super::words::{is_event, is_unit};

/// The first cells of a row, and how many it has in all.
pub(super) struct Row<'a> {
    pub start: usize,
    pub line: &'a str,
    pub cells: Vec<Cow<'a, str>>,
    pub width: usize,
}

impl<'a> Row<'a> {
    pub fn read(cursor: &mut Cursor<'a>) -> Self {
        let (start, line) = (cursor.at, cursor::first_line(cursor.rest()));
        let cells: Vec<_> = cursor.by_ref().take(SAMPLED_CELLS).collect();
        Self { start, line, width: cells.len() + cursor.finish_row(), cells }
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| &**cell).filter(|cell| !cell.is_empty())
    }

    pub fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    pub fn is_units(&self) -> bool {
        let units = self.filled().filter(|cell| is_unit(cell)).count();
        2 * units > self.filled().count() && !self.filled().any(is_number)
    }

    /// Whether the cells that are numbers count up from 0 or 1, as default column names do.
    pub fn counts_columns(&self) -> bool {
        let numbers: Vec<&str> = self.filled().filter(|cell| is_number(cell)).collect();
        let from = |first: usize| (first..).zip(&numbers).all(|(at, cell)| *cell == at.to_string());
        !numbers.is_empty() && (from(0) || numbers.len() > 1 && from(1))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    Numbers,
    Dates,
    Text,
}

impl Holds {
    fn admits(self, cell: &str) -> bool {
        match self {
            Self::Numbers => is_number(cell) || is_placeholder(cell),
            Self::Dates => is_number(cell) || is_date(cell),
            Self::Text => true,
        }
    }
}

/// The cells of a row in the columns of numbers and dates.
pub(super) struct Tally {
    pub fitting: usize,
    pub words: usize,
    empty: usize,
}

/// A line among the data that is no sample.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aside {
    /// A row that names itself, as `TopValue=` does.
    Setting,
    /// The setting with which LabChart starts each block of a recording.
    NewBlock,
    Event,
}

pub(super) struct Pattern {
    pub separator: u8,
    pub width: usize,
    /// What each of the first columns holds.
    pub holds: Vec<Holds>,
}

impl Pattern {
    pub fn learn(text: &str, starts: &[usize], separator: u8) -> Self {
        let read = |&start: &usize| Row::read(&mut Cursor::row(text, start, separator));
        let mut rows: Vec<Row> = starts.iter().map(read).collect();
        let numbers = |row: &Row| row.cells.iter().skip(1).filter(|cell| is_number(cell)).count();
        let rows_have_numbers = rows.iter().any(|row| numbers(row) > 0);
        let is_sample = |row: &Row| {
            let is_event = numbers(row) == 0 && rows_have_numbers && row.filled().any(is_event);
            !is_event && !row.cells[0].ends_with('=')
        };
        if rows.iter().any(is_sample) {
            rows.retain(is_sample);
        }
        let votes = |width| rows.iter().filter(|row| row.width == width).count();
        let widths = rows.iter().map(|row| row.width);
        let width = widths.max_by_key(|&width| (votes(width), width)).unwrap_or(1);
        rows.retain(|row| row.width == width);
        let holds = |column: usize| {
            let mostly = |is: fn(&str) -> bool| {
                2 * rows.iter().filter(|row| is(&row.cells[column])).count() >= rows.len()
            };
            if width == 1 || mostly(|cell| Holds::Numbers.admits(cell)) {
                Holds::Numbers
            } else if mostly(is_date) {
                Holds::Dates
            } else {
                Holds::Text
            }
        };
        Self { separator, width, holds: (0..width.min(SAMPLED_CELLS)).map(holds).collect() }
    }

    /// The cells that a row must have: only text can be left off its end.
    pub fn least_width(&self) -> usize {
        match self.holds.iter().rposition(|&holds| holds == Holds::Numbers) {
            Some(last) if self.separator != SPACES && self.width <= SAMPLED_CELLS => last + 1,
            _ => self.width,
        }
    }

    /// What a row of `count` cells is, if it is no sample. `misses` are its cells that are no numbers.
    pub fn aside(
        &self,
        count: usize,
        misses: &[(usize, Cow<str>)],
        names: Option<&[String]>,
    ) -> Option<Aside> {
        let (column, lead) = misses.first()?;
        let is_named = *column == 0 && self.holds[0] != Holds::Text;
        // Among row names only a plain word counts, since an encoded identifier may end in `=` too.
        let is_key = |key: &str| match self.holds[0] {
            Holds::Text => key.len() < 20 && key.bytes().all(|byte| byte.is_ascii_alphabetic()),
            _ => key.starts_with(char::is_alphabetic),
        };
        let setting = lead.split_once('=').filter(|(key, _)| *column == 0 && is_key(key));
        if setting.is_some_and(|(_, value)| value.is_empty() || is_named && count == 1) {
            return Some(if lead == "Interval=" { Aside::NewBlock } else { Aside::Setting });
        }
        // An event has a time at most, where a sample has numbers.
        let has_only_time = misses.len() + usize::from(*column > 0) == count;
        let tells = |(at, cell): &(usize, Cow<str>)| {
            let is_in_events =
                || names.and_then(|names| names.get(*at)).is_some_and(|name| is_event(name));
            *at > 0 && !cell.is_empty() && (is_event(cell) || is_in_events())
        };
        let is_timed = has_only_time
            && self.holds[0] != Holds::Text
            && self.holds[1..].contains(&Holds::Numbers);
        let is_gap = || misses.iter().any(|(_, cell)| is_placeholder(cell));
        let is_told = is_timed && misses.iter().any(tells) && !is_gap();
        (is_told || is_named && count - misses.len() <= 1 && is_event(lead)).then_some(Aside::Event)
    }

    /// Whether a row above the first sample is a setting or an event, and so cannot be the header.
    pub fn is_aside(&self, row: &Row) -> bool {
        let misses: Vec<_> =
            row.cells.iter().cloned().enumerate().filter(|(_, cell)| !is_number(cell)).collect();
        match self.aside(row.cells.len(), &misses, None) {
            Some(Aside::Event) => Holds::Dates.admits(&row.cells[0]),
            aside => {
                aside.is_some()
                    || self.holds[0] == Holds::Numbers
                        && row.cells[0].ends_with(':')
                        && misses.len() < row.cells.len()
            }
        }
    }

    /// Whether a last line is a sentence under a table, such as `Source: ward 3`.
    pub fn is_footer(&self, line: &str) -> bool {
        let mut cells = Cursor::sample(line, 0, self.separator);
        let is_prose = |cell: Cow<str>| {
            cell.contains(' ') && cell.contains(char::is_alphabetic) && !is_date(&cell)
        };
        self.width > 1
            && cells.next().is_some_and(is_prose)
            && self.holds[0] != Holds::Text
            && cells.all(|cell| cell.is_empty())
    }

    fn cells<'r>(&self, row: &'r Row) -> impl Iterator<Item = (&'r str, Holds)> {
        row.cells.iter().map(|cell| &**cell).zip(self.holds.iter().copied())
    }

    pub fn tally(&self, row: &Row) -> Tally {
        let mut tally = Tally { fitting: 0, words: 0, empty: 0 };
        for (cell, holds) in self.cells(row).filter(|&(_, holds)| holds != Holds::Text) {
            match cell {
                "" => tally.empty += 1,
                _ if holds.admits(cell) => tally.fitting += 1,
                _ => tally.words += 1,
            }
        }
        tally
    }

    /// Whether a row cannot be a title or names.
    pub fn is_data(&self, row: &Row) -> bool {
        if !self.holds.contains(&Holds::Numbers) {
            return row.filled().any(is_number);
        }
        let Tally { fitting, words, empty } = self.tally(row);
        if row.is_blank() || row.is_units() && self.width > 1 {
            return false;
        }
        if row.width != self.width {
            return row.filled().all(is_number) || words == 0 && fitting > 1;
        }
        // Between spaces, "2024 recording" is a title.
        let leads_with_number = self.holds[0] == Holds::Numbers && is_number(&row.cells[0]);
        let is_year = row.cells[0].len() == 4 && is_digits(&row.cells[0]);
        let is_sound_enough =
            fitting >= words && (self.separator != SPACES || words == 0 || !is_year);
        words + empty == 0 || leads_with_number && is_sound_enough
    }

    /// Whether the row just above `next`, the first good row, is data with something wrong in it.
    pub fn is_damaged_data(&self, row: &Row, next: &Row) -> bool {
        if self.width == 1 {
            // Two quotes are what pandas writes for a gap in a lone column.
            let line = if row.width == 1 { &row.cells[0] } else { row.line };
            return row.line.trim() == "\"\"" || is_mistyped(line);
        }
        let (Tally { fitting, words, .. }, first) = (self.tally(row), &*row.cells[0]);
        let is_prose = self.separator == SPACES && !Holds::Dates.admits(first) && words >= fitting;
        let is_title = row.filled().count() == 1 && fitting == 0;
        let is_default_header = first.is_empty() && row.counts_columns();
        let is_comment = row.line.starts_with('#') && !is_placeholder(first);
        let is_heading = is_prose || is_title || is_default_header || is_comment || row.is_units();
        let repeats_text = self.cells(row).zip(&next.cells).any(|((cell, holds), below)| {
            holds == Holds::Text && !cell.is_empty() && cell == below
        });
        let has_typo = words == 1
            && self.cells(row).any(|(cell, holds)| holds == Holds::Numbers && is_mistyped(cell));
        row.width == self.width && !is_heading && (fitting > 0 || repeats_text || has_typo)
    }

    /// Whether a row is like `Sampling rate,256`.
    pub fn is_setting(&self, row: &Row) -> bool {
        let first = &row.cells[0];
        row.filled().count() == 2 && !first.is_empty() && !self.holds[0].admits(first)
    }
}

/// Whether a cell is a spoilt number such as `1.2.3`, `12x4` or `about 1.5`, and not a name.
fn is_mistyped(cell: &str) -> bool {
    let is_fraction = |word: &str| word.contains(['.', ',']) && resembles_number(word);
    let is_mostly_digits = |word: &str| {
        let digits = word.chars().filter(|letter| letter.is_numeric()).count();
        2 * digits > word.chars().count() && !word.starts_with(char::is_alphabetic)
    };
    let is_full_date = |word: &str| is_date(word) && word.len() >= 8;
    match cell.split_whitespace().take(3).collect::<Vec<_>>()[..] {
        _ if cell.contains([':', '=', '#']) => false,
        [word] => is_fraction(word) || is_mostly_digits(word) && !is_full_date(word),
        [one, other] => is_fraction(one) || is_fraction(other),
        _ => false,
    }
}
