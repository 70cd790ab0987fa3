//! What one cell is: a number, a gap or a word.

use crate::contents::DecimalMark;
use crate::labels::is_missing;
use crate::names::is_one_of;

/// How a file writes its numbers.
#[derive(Clone, Copy)]
pub(super) struct Notation {
    pub mark: DecimalMark,
    /// Whether the other mark, a space or an apostrophe may separate thousands.
    pub grouped: bool,
}

impl Notation {
    pub const POINT: Self = Self { mark: DecimalMark::Point, grouped: true };
    pub const COMMA: Self = Self { mark: DecimalMark::Comma, grouped: true };

    /// The number that is the whole of `cell`. It may be NaN or infinite.
    pub fn parse(self, cell: &str) -> Option<f64> {
        let (mark, other) = match self.mark {
            DecimalMark::Point => (b'.', b','),
            DecimalMark::Comma => (b',', b'.'),
        };
        // Dates and times are the commonest cells that are no numbers.
        if cell.len() > 4 && cell.as_bytes()[2..].contains(&b':') {
            return None;
        }
        let mut buffer = [0; 64];
        let Some(plain) = buffer.get_mut(..cell.len()) else {
            return cell.parse().ok().filter(|_| mark == b'.');
        };
        for (to, from) in plain.iter_mut().zip(cell.bytes()) {
            *to = match from {
                _ if from == mark => b'.',
                _ if from == other => b',',
                // Fortran writes the exponent of a double with a D.
                b'D' if cell.contains(['+', '-']) && cell.contains(mark as char) => b'e',
                _ => from,
            };
        }
        let plain = str::from_utf8(plain).ok()?;
        plain.parse().ok().or_else(|| self.parse_typeset(plain))
    }

    /// A number with a true minus sign or with its thousands apart, its decimal mark now a point.
    fn parse_typeset(self, cell: &str) -> Option<f64> {
        let unsigned = cell.strip_prefix(['-', '−']);
        let sign = if unsigned.is_some() { -1.0 } else { 1.0 };
        let unsigned = unsigned.or(cell.strip_prefix('+')).unwrap_or(cell);
        let (whole, fraction) = unsigned.split_at(unsigned.find('.').unwrap_or(unsigned.len()));
        let mut groups = whole.split([',', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’']);
        let first = groups.next().filter(|first| is_digits(first))?;
        let may_lead = self.grouped && first.len() <= 3 && !first.starts_with('0');
        if !groups.clone().all(|group| may_lead && group.len() == 3 && is_digits(group)) {
            return None;
        }
        let plain: String = [first].into_iter().chain(groups).chain([fraction]).collect();
        Some(sign * plain.parse::<f64>().ok()?)
    }
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a cell is a number with either decimal mark.
pub(super) fn is_number(cell: &str) -> bool {
    Notation::POINT.parse(cell).or_else(|| Notation::COMMA.parse(cell)).is_some()
}

/// Whether a cell stands in for a number that was not recorded.
pub(super) fn is_placeholder(cell: &str) -> bool {
    let is_overflow = cell.len() > 1 && cell.bytes().all(|byte| byte == b'#');
    is_missing(cell) || is_overflow || is_one_of(cell, &["null", "none", "missing", "-", "--", "."])
}

/// Whether a cell is a number or was meant as one, as `12%`, `<0.5`, `3.1 mV` and `1+2j` were.
pub(super) fn resembles_number(cell: &str) -> bool {
    let bare = cell.trim_matches(|letter| "$€£%<>~≈°()[] ".contains(letter));
    if !bare.starts_with(|letter: char| letter.is_numeric() || "+-−.,".contains(letter)) {
        return false;
    }
    let unitless = bare.trim_end_matches(char::is_alphabetic);
    let has_unit =
        unitless.ends_with(' ') || unitless.contains(['.', ',']) && !unitless.ends_with('.');
    let is_complex = bare.ends_with(['i', 'j']) && unitless.contains(['+', '-']);
    is_number(bare) || is_complex || has_unit && !is_date(bare) && is_number(unitless.trim_end())
}

/// Whether a cell looks like a date or a time of day.
pub(super) fn is_date(cell: &str) -> bool {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let count = |mark| cell.matches(mark).count();
    let is_month = |word: &str| word.get(..3).is_some_and(|start| is_one_of(start, &MONTHS));
    let has_marks = count(':') + count('/') > 0 || count('-') > 1 || count('.') > 1;
    let has_month = cell.split([' ', '-']).any(is_month) && cell.contains(|c: char| c.is_numeric());
    cell.len() >= 5
        && (has_month || has_marks && cell.starts_with(|first: char| first.is_ascii_digit()))
}

/// The seconds of a cell that is a number, or that ends in a time of day such as `10:00:19.9`.
pub(super) fn seconds_of(cell: &str) -> Option<f64> {
    let mut parts = cell.rsplit([' ', 'T']).next()?.split(':');
    parts.try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))
}
