//! Telling what separates the cells.

use std::borrow::Cow;

use super::commas;
use super::cursor::{self, Cursor, NO_SEPARATOR, SPACES};
use super::number::is_number;
use crate::contents::{DecimalMark, Request};
use crate::error::{Error, Result, Setting, excerpt};

/// The marks that may separate cells. Of two that do equally well, the later wins.
const MARKS: [u8; 4] = [b',', b'\t', b';', b'|'];

/// Where some last rows start. Unlike the first rows, they are data and not titles.
pub(super) fn last_rows(text: &str) -> Vec<usize> {
    let mut starts = cursor::last_rows(text, 48);
    starts.truncate(starts.len().div_ceil(2));
    starts
}

/// How many of the rows `separator` splits.
fn split_rows(text: &str, rows: &[usize], separator: u8) -> usize {
    rows.iter().filter(|&&row| Cursor::row(text, row, separator).nth(1).is_some()).count()
}

fn cells<'a>(text: &'a str, rows: &[usize], separator: u8) -> impl Iterator<Item = Cow<'a, str>> {
    rows.iter().flat_map(move |&row| Cursor::sample(text, row, separator))
}

fn numbers(text: &str, rows: &[usize], separator: u8) -> usize {
    cells(text, rows, separator).filter(|cell| is_number(cell)).count()
}

/// The marks that split `enough` of the rows, best last. A mark is better if it sets more numbers
/// apart, and then if it splits the first line too, so a semicolon within a note or a label loses.
fn ranked(text: &str, rows: &[usize], enough: usize) -> Vec<((usize, usize), u8)> {
    let mut top = Cursor::new(text, 0, NO_SEPARATOR);
    let first = [if top.next_row() { top.at } else { 0 }];
    let marks = MARKS.into_iter().filter(|&mark| split_rows(text, rows, mark) >= enough);
    let mut ranked: Vec<_> = marks
        .map(|mark| ((numbers(text, rows, mark), split_rows(text, &first, mark)), mark))
        .collect();
    ranked.sort_by_key(|entry| entry.0);
    ranked
}

/// The separator that the caller gave, as a byte.
pub(super) fn given(request: &Request) -> Result<Option<u8>> {
    let byte = |mark: char| match mark {
        '\t' | '\n' | ' ' | ',' => Ok(mark as u8),
        _ if mark.is_ascii_punctuation() && !"\"+-.".contains(mark) => Ok(mark as u8),
        _ => Err(Error::Selection(format!("{mark:?} cannot separate cells"))),
    };
    request.separator.map(byte).transpose()
}

/// Where commas stand both within numbers and, before a space, between them, as in `0, 26,09`,
/// makes tabs of the latter. Says whether it did.
pub(super) fn part_spaced_commas(
    text: &mut String,
    rows: &[usize],
    request: &Request,
) -> Result<bool> {
    let lines = || rows.iter().map(|&row| cursor::first_line(&text[row..]));
    let parts = || lines().flat_map(|line| line.split(", ").take(cursor::SAMPLED_CELLS));
    let is_spaced = lines().all(|line| {
        line.len() < 1 << 16 && line.contains(", ") && !line.contains([';', '\t', '"'])
    }) && parts().any(|part| commas::around_comma(part.trim()).is_some())
        && parts().all(|part| !part.contains(',') || commas::around_comma(part.trim()).is_some());
    match request.decimal_mark.filter(|_| is_spaced) {
        Some(DecimalMark::Comma) => {
            *text = text.replace(", ", "\t ");
            Ok(true)
        }
        None if is_spaced => Err(Error::DecimalMark {
            line: cursor::line_number(text, rows[0]),
            text: excerpt(cursor::first_line(&text[rows[0]..])),
            readings: "numbers with decimal commas or a column for each comma",
        }),
        _ => Ok(false),
    }
}

/// The separator of a file of numbers.
pub(super) fn find(text: &str, rows: &[usize], request: &Request) -> Result<u8> {
    let half = rows.len().div_ceil(2);
    let mut ranked = ranked(text, rows, half);
    ranked.retain(|&((numbers, _), _)| numbers > 0);
    // Beside another mark, commas are decimal marks or prose, unless that mark leaves whole rows
    // of numbers in one cell.
    let holds_row =
        |cell: &Cow<str>| !is_number(cell) && cell.split(',').next().is_some_and(is_number);
    let is_sound = |mark| 2 * cells(text, rows, mark).filter(holds_row).count() < rows.len();
    let commas_lead = matches!(ranked.last(), Some((_, b',')));
    match ranked
        .iter()
        .map(|entry| entry.1)
        .rfind(|&mark| mark != b',' && (!commas_lead || is_sound(mark)))
    {
        Some(b'\t') => return Ok(beside_tabs(text, rows)),
        Some(mark) => return Ok(mark),
        None => {}
    }
    let with_commas = split_rows(text, rows, b',');
    if with_commas > 0 && !commas::are_within_numbers(text, rows, request)? && with_commas >= half {
        return Ok(b',');
    }
    let has_spaces = split_rows(text, rows, SPACES) >= half && numbers(text, rows, SPACES) > 0;
    Ok(if has_spaces { SPACES } else { NO_SEPARATOR })
}

/// Tabs may be only the padding after commas, or one kind of space among others.
fn beside_tabs(text: &str, rows: &[usize]) -> u8 {
    let any = |is: fn(&str) -> bool| cells(text, rows, b'\t').any(|cell| is(&cell));
    if any(|cell| cell.strip_suffix(',').is_some_and(is_number)) {
        b','
    } else if any(|cell| {
        cell.contains(' ') && !is_number(cell) && cell.split_whitespace().all(is_number)
    }) {
        SPACES
    } else {
        b'\t'
    }
}

/// The separator of a file of labels. A mark that does not split all the `rows` is part of a label.
pub(super) fn find_among_words(
    text: &str,
    rows: &[usize],
    given: Option<u8>,
    may_be_spaces: bool,
) -> Result<u8> {
    let splits_all =
        |&mark: &u8| mark == NO_SEPARATOR || split_rows(text, rows, mark) == rows.len();
    if let Some(mark) = given.filter(splits_all) {
        return Ok(mark);
    }
    let mut ranked = ranked(text, rows, rows.len());
    // A tab is never part of a label, and a comma before a space usually is.
    if ranked.iter().any(|entry| entry.1 == b'\t') {
        return Ok(b'\t');
    }
    let line = cursor::first_line(&text[rows[0]..]);
    if ranked.len() > 1 && line.contains(", ") {
        ranked.retain(|entry| entry.1 != b',');
    }
    match ranked[..] {
        [.., (one, first), (other, second)] if one == other && one.0 == 0 => {
            Err(Setting::Separator.needed(format!(
                "line {}: the cells of {:?} may end at {:?} or at {:?}",
                cursor::line_number(text, rows[0]),
                excerpt(line),
                first as char,
                second as char
            )))
        }
        [.., (_, mark)] => Ok(mark),
        [] => Ok(Some(SPACES)
            .filter(|mark| may_be_spaces && splits_all(mark))
            .unwrap_or(NO_SEPARATOR)),
    }
}
