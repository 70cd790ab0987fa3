//! Telling whether lines such as `12,5` hold one number or two.

use std::collections::HashSet;

use super::cursor::{self, Cursor, SAMPLED_CELLS, SPACES};
use super::number::{Notation, is_digits, is_number};
use crate::contents::{DecimalMark, Request};
use crate::error::{Error, Result, excerpt};

/// Whether the commas in a file with no semicolons or tabs are part of its numbers.
pub(super) fn are_within_numbers(text: &str, rows: &[usize], request: &Request) -> Result<bool> {
    let words: Vec<_> = rows
        .iter()
        .flat_map(|&row| Cursor::sample(text, row, SPACES))
        .filter(|word| word.contains(','))
        .collect();
    if 2 * words.iter().filter(|word| around_comma(word).is_some()).count() <= words.len() {
        return Ok(false);
    }
    if request.decimal_mark == Some(DecimalMark::Comma) || words.len() > rows.len() {
        return Ok(true);
    }
    let evidence = Evidence::gather(text);
    let Some(first) = evidence.first_pair else { return Ok(false) };
    let header = Header::above(&text[..evidence.first_row]);
    let asks_for_column = request.names.iter().any(|name| is_digits(name) && name != "1");
    if evidence.for_columns || asks_for_column || header == Header::Names {
        return Ok(false);
    }
    if request.decimal_mark.is_some() {
        return Ok(evidence.has_whole_numbers());
    }
    if evidence.for_fraction || evidence.has_whole_numbers() || evidence.never_ends_in_zero() {
        return Ok(true);
    }
    let is_numbered = evidence.counts_rows && evidence.pairs > 9;
    if header == Header::Prose || is_numbered || header == Header::None && !request.names.is_empty()
    {
        return Ok(false);
    }
    // Among many real fractions of several digits, some would have started with a zero.
    let is_plausible =
        evidence.long_fractions.len() < 30 || 2 * evidence.below_one > evidence.pairs;
    if header == Header::OneName && is_plausible {
        return Ok(true);
    }
    Err(Error::DecimalMark {
        line: cursor::line_number(text, first),
        text: excerpt(cursor::first_line(&text[first..])),
        readings: "one number with a decimal comma or two columns",
    })
}

/// The whole part and the fraction of a number such as `-1,5` or `1,5e-3`.
pub(super) fn around_comma(word: &str) -> Option<(&str, &str)> {
    let (whole, fraction) = word.split_once(',')?;
    let is_decimal =
        fraction.starts_with(|first: char| first.is_ascii_digit()) && !whole.is_empty();
    (is_decimal && Notation::COMMA.parse(word).is_some()).then_some((whole, fraction))
}

/// The line above the first numbers.
#[derive(PartialEq)]
enum Header {
    None,
    /// `voltage`
    OneName,
    /// `time,voltage`
    Names,
    /// `Voltage, mV`, which may name one column or two.
    Prose,
}

impl Header {
    fn above(before: &str) -> Self {
        let Some(range) = cursor::lines_from_end(before).next() else { return Self::None };
        let (line, is_split) =
            (&before[range.clone()], Cursor::row(before, range.start, b',').nth(1).is_some());
        let is_adjacent = cursor::line_number(&before[range.end..], before.len() - range.end) == 2;
        match () {
            _ if line.starts_with('#') => Self::None,
            _ if is_split && !line.contains(", ") => Self::Names,
            _ if !is_adjacent => Self::None,
            _ if is_split => Self::Prose,
            _ => Self::OneName,
        }
    }
}

/// What the first lines of a file say about its commas.
#[derive(Default)]
struct Evidence {
    /// Where the first line that ends in a number starts, and the first with a comma in it.
    first_row: usize,
    first_pair: Option<usize>,
    pairs: usize,
    /// Lines with a number and no comma.
    whole_numbers: usize,
    /// Whether one of those stands between two lines with commas.
    whole_among_pairs: bool,
    /// The different fractions of more than one digit.
    long_fractions: HashSet<String>,
    /// Lines that start with `0,`.
    below_one: usize,
    /// Something that only one number has: `1,05` or `-0,5`.
    for_fraction: bool,
    /// Something that only two numbers have: `1,-5`, `1,2.5` or `01,5`.
    for_columns: bool,
    /// Whether the parts before the commas rise by one a line.
    counts_rows: bool,
}

impl Evidence {
    /// One line without a comma could be a count at the top, or a row that lost a cell.
    fn has_whole_numbers(&self) -> bool {
        self.whole_numbers > 1 || self.whole_among_pairs && self.pairs < 20
    }

    /// Fractions are often written without final zeros. One whole number in ten has one.
    fn never_ends_in_zero(&self) -> bool {
        let lengths: HashSet<usize> = self.long_fractions.iter().map(String::len).collect();
        let is_varied = self.long_fractions.len() >= 20 && lengths.len() >= 4
            || self.long_fractions.len() >= 150;
        is_varied
            && !self.counts_rows
            && !self.long_fractions.iter().any(|digits| digits.ends_with('0'))
    }

    fn gather(text: &str) -> Self {
        let mut found = Self { counts_rows: true, ..Self::default() };
        let (mut cursor, mut previous) = (Cursor::new(text, 0, SPACES), None);
        let mut first_is_whole = false;
        while found.pairs < 5000 && cursor.next_row() {
            let start = cursor.at;
            let words: Vec<_> = cursor.by_ref().take(SAMPLED_CELLS).collect();
            let pair = words.iter().find_map(|word| around_comma(word));
            let is_whole = words.iter().all(|word| is_digits(word.trim_start_matches('-')));
            if found.pairs + found.whole_numbers == 0 {
                (found.first_row, first_is_whole) = (start, is_whole);
            }
            let Some((whole, fraction)) = pair else {
                found.whole_numbers += usize::from(is_whole);
                let halves = words.last().and_then(|word| word.split_once(','));
                found.for_columns |=
                    halves.is_some_and(|(one, two)| is_number(one) && is_number(two));
                continue;
            };
            found.whole_among_pairs |= found.whole_numbers > 0 && !first_is_whole;
            found.first_pair.get_or_insert(start);
            found.pairs += 1;
            found.long_fractions.extend((fraction.len() > 1).then(|| fraction.into()));
            found.below_one += usize::from(whole == "0");
            found.for_fraction |= whole == "-0" || fraction.len() > 1 && fraction.starts_with('0');
            found.for_columns |= whole.len() > 1 && whole.starts_with('0') || whole.contains('.');
            let count = whole.parse::<i64>().ok();
            found.counts_rows &=
                count.is_some() && previous.is_none_or(|last: i64| count == last.checked_add(1));
            previous = count;
        }
        found
    }
}
