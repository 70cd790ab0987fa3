//! Splitting text into rows and cells.

use std::borrow::Cow;
use std::iter::Take;
use std::ops::Range;

use memchr::{memchr, memchr_iter, memchr2, memchr3, memrchr2};

use super::short;

/// The separator that stands for any run of spaces and tabs.
pub(super) const SPACES: u8 = b' ';
/// The separator of a file with one cell a line.
pub(super) const NO_SEPARATOR: u8 = b'\n';

/// The cells of a row that are looked at to learn the layout.
pub(super) const SAMPLED_CELLS: usize = 256;

/// A place in the text. As an iterator it gives the cells left in the current row.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
    separator: u8,
    in_row: bool,
    pub skips_blank_lines: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, at: usize, separator: u8) -> Self {
        Self { text, at, separator, in_row: false, skips_blank_lines: false }
    }

    /// The cells of the row that starts at `at`, be it a comment or not.
    pub fn row(text: &'a str, at: usize, separator: u8) -> Self {
        Self { in_row: true, ..Self::new(text, at, separator) }
    }

    /// The first of those cells.
    pub fn sample(text: &'a str, at: usize, separator: u8) -> Take<Self> {
        Self::row(text, at, separator).take(SAMPLED_CELLS)
    }

    /// Moves to the start of the next row that is not a comment, if there is one.
    #[inline]
    pub fn next_row(&mut self) -> bool {
        if self.in_row {
            self.finish_row();
        }
        if !matches!(self.peek(), Some(b'-'..=b'9')) {
            self.skip_comments();
        }
        self.in_row = self.at < self.text.len();
        self.in_row
    }

    fn skip_comments(&mut self) {
        while self.at < self.text.len() {
            let rest = self.rest();
            let is_padding = |letter| letter == ' ' || letter == '\t' && self.separator != b'\t';
            let is_blank = || rest.trim_start_matches(is_padding).starts_with(['\n', '\r']);
            if !(is_comment(rest) || self.skips_blank_lines && is_blank()) {
                break;
            }
            self.at += first_line(rest).len();
            self.end_cell();
        }
    }

    /// Passes the cells left in the row, and counts them.
    pub fn finish_row(&mut self) -> usize {
        if !self.in_row {
            return 0;
        }
        let line = first_line(self.rest()).as_bytes();
        if line.is_empty() || memchr(b'"', line).is_some() {
            return self.count();
        }
        self.at += line.len();
        self.end_cell();
        if self.separator != SPACES {
            return 1 + memchr_iter(self.separator, line).count();
        }
        let is_space = |byte: &u8| matches!(byte, b' ' | b'\t');
        let starts =
            line.iter().zip(&line[1..]).filter(|(one, next)| is_space(one) & !is_space(next));
        (starts.count() + usize::from(!is_space(&line[0]))).max(1)
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn in_row(&self) -> bool {
        self.in_row
    }

    /// Appends the row's next cells for as long as they are plain numbers with a decimal point,
    /// which nearly all cells are. `are_short` says that most have few digits, and only affects speed.
    #[inline]
    pub fn plain_numbers(&mut self, are_short: bool, values: &mut Vec<f64>) {
        // A copy stays in registers, where `self` would be stored after every cell.
        let mut cursor = self.clone();
        while cursor.in_row {
            let start = cursor.at;
            cursor.skip_padding();
            let rest = &cursor.text.as_bytes()[cursor.at..];
            let short = if are_short { short::leading_number(rest) } else { None };
            let number = short.or_else(|| fast_float2::parse_partial(rest).ok());
            cursor.at += number.map_or(0, |(_, len)| len);
            match number {
                Some((value, _)) if cursor.end_cell() => values.push(value),
                _ => {
                    cursor.at = start;
                    break;
                }
            }
        }
        *self = cursor;
    }

    #[inline]
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    #[inline]
    fn skip_padding(&mut self) {
        while self
            .peek()
            .is_some_and(|byte| byte == b' ' || byte == b'\t' && self.separator != byte)
        {
            self.at += 1;
        }
    }

    /// Passes the separator or line end that follows a cell. False if something else follows.
    #[inline(always)]
    fn end_cell(&mut self) -> bool {
        let start = self.at;
        self.skip_padding();
        match self.text.as_bytes()[self.at..] {
            [b'\n', ..] => self.at += 1,
            [byte, ..] if byte == self.separator => {
                self.at += 1;
                return true;
            }
            [b'\r', b'\n', ..] => self.at += 2,
            // What Python's csv module writes on Windows to a file opened as text.
            [b'\r', b'\r', b'\n', ..] => self.at += 3,
            [b'\r', ..] => self.at += 1,
            [] => {}
            _ => return self.separator == SPACES && self.at > start,
        }
        self.in_row = false;
        true
    }

    /// A cell in quotes. A quote that does not close at the end of a cell is ordinary text.
    fn quoted(&mut self) -> Option<Cow<'a, str>> {
        let (start, bytes) = (self.at, self.text.as_bytes());
        let mut close = start + 1 + memchr(b'"', &bytes[start + 1..])?;
        while bytes.get(close + 1) == Some(&b'"') {
            close += 2 + memchr(b'"', &bytes[close + 2..])?;
        }
        self.at = close + 1;
        if !self.end_cell() {
            self.at = start;
            return None;
        }
        let inside = self.text[start + 1..close].trim();
        Some(if inside.contains('"') { inside.replace("\"\"", "\"").into() } else { inside.into() })
    }
}

impl<'a> Iterator for Cursor<'a> {
    type Item = Cow<'a, str>;

    fn next(&mut self) -> Option<Self::Item> {
        if !self.in_row {
            return None;
        }
        self.skip_padding();
        if self.peek() == Some(b'"')
            && let Some(cell) = self.quoted()
        {
            return Some(cell);
        }
        let rest = self.rest();
        let len = match self.separator {
            SPACES => rest.bytes().position(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r')),
            separator => memchr3(separator, b'\n', b'\r', rest.as_bytes()),
        };
        let len = len.unwrap_or(rest.len());
        self.at += len;
        self.end_cell();
        Some(rest[..len].trim().into())
    }
}

/// Whether text starts with a line that is a comment even among the data, where `#N/A` is a gap
/// and `#1` a name.
fn is_comment(text: &str) -> bool {
    matches!(text.as_bytes(), [b'#' | b'%'] | [b'#' | b'%', b' ' | b'\r' | b'\n', ..])
        || text.starts_with("```")
}

/// The text before the first line end.
pub(super) fn first_line(text: &str) -> &str {
    &text[..memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())]
}

/// The number, from 1, of the line that holds the byte at `at`.
pub(super) fn line_number(text: &str, at: usize) -> usize {
    let ends = memchr::memchr2_iter(b'\n', b'\r', &text.as_bytes()[..at]);
    1 + ends
        .filter(|&end| {
            !matches!(text.as_bytes()[end..], [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..])
        })
        .count()
}

/// Each line, with where it starts.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut cursor = Cursor::new(text, 0, NO_SEPARATOR);
    std::iter::from_fn(move || {
        let (start, line) = (cursor.at, first_line(cursor.rest()));
        cursor.at += line.len();
        cursor.end_cell();
        (start < text.len()).then_some((start, line))
    })
}

/// Where the last `count` rows start, last first. A line break within quotes starts no row.
pub(super) fn last_rows(text: &str, count: usize) -> Vec<usize> {
    /// The lines that one cell may span. Past that, a lone quote is taken for ordinary text.
    const SPAN: usize = 32;
    let is_open =
        |line: &Range<usize>| memchr_iter(b'"', text[line.clone()].as_bytes()).count() % 2 == 1;
    let (mut lines, mut starts) = (lines_from_end(text), Vec::new());
    while let Some(line) = lines.next().filter(|_| starts.len() < count) {
        let opening =
            is_open(&line).then(|| lines.clone().take(SPAN).position(|line| is_open(&line)));
        starts.push(opening.flatten().and_then(|above| lines.nth(above)).unwrap_or(line).start);
    }
    starts
}

/// The lines that are neither blank, bare separators nor comments, last first.
pub(super) fn lines_from_end(text: &str) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut end = Some(text.len());
    let lines = std::iter::from_fn(move || {
        let line_end = end?;
        end = memrchr2(b'\n', b'\r', &text.as_bytes()[..line_end]);
        Some(end.map_or(0, |before| before + 1)..line_end)
    });
    // Byte 26 is the end-of-file mark of DOS.
    let is_filler = |letter: char| letter.is_whitespace() || ",;\"\x1a".contains(letter);
    lines.filter(move |line| {
        let line = &text[line.clone()];
        !line.chars().all(is_filler) && !is_comment(line)
    })
}
