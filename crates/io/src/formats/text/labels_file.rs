//! A text file of labels: one a line, all in one row, or in one column among several.

use std::collections::{HashMap, HashSet};

use super::cursor::{self, Cursor};
use super::number::is_number;
use super::words::{LABEL_HEADINGS, is_row_heading};
use super::{body, separator};
use crate::contents::Request;
use crate::error::{Error, Result, Setting, excerpt, listed};
use crate::formula;
use crate::labels::{is_missing, tidy, wrong_count};
use crate::names::{self, is_one_of, name_or_number, same_name};
use crate::source::Input;

struct Row {
    start: usize,
    cells: Vec<String>,
}

impl Row {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn is_blank(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }
}

/// The labels for `table`. They are the last rows, so its length tells what is a title or header.
pub(crate) fn read_labels(
    input: Input,
    request: &Request,
    count: usize,
    row_names: Option<&[String]>,
) -> Result<Vec<String>> {
    let text = body::decode(input)?;
    let wanted = request.names.first().map(String::as_str);
    let place = |start| format!("line {}", cursor::line_number(&text, start));
    let (blanks, rows): (Vec<_>, Vec<_>) =
        split(&text, find_separator(&text, count, request)?).partition(Row::is_blank);
    let rows = one_a_row(rows, count);
    let (above, body) = rows.split_at(rows.len().saturating_sub(count));
    let width = body.iter().map(|row| row.cells.len()).max().ok_or(wrong_count(0, count))?;
    if let Some(row) = body.iter().find(|row| row.cells.len() != width) {
        let problem = format!("the row has {} cells where others have {width}", row.cells.len());
        return Err(Error::Value { place: place(row.start), problem });
    }
    let column = choose_column(above.last(), body, wanted)?;
    let is_heading = |cell: &str| {
        is_one_of(cell, LABEL_HEADINGS)
            || wanted.is_some_and(|name| !is_number(name) && same_name(name, cell))
    };
    let extra = count_labels_above(above, body, column, is_heading);
    let gap = blanks.iter().find(|blank| blank.start > body[0].start);
    // With a gap below it, any lone word on top may be a header that makes up the count.
    let is_suspect = gap.is_some() && above.is_empty();
    let has_header = starts_with_header(body, column, |cell| is_suspect || is_heading(cell));
    if extra > 0 || has_header || body.len() < count {
        let found = body.len() + extra - usize::from(has_header);
        return Err(match gap {
            Some(gap) if found < count => {
                Error::Value { place: place(gap.start), problem: "the label is missing".into() }
            }
            _ => wrong_count(found, count),
        });
    }
    let order = match row_names {
        Some(names) => in_order_of(names, body, column, wanted.is_some())?,
        None => body.iter().collect(),
    };
    let cells: Vec<String> = order.iter().map(|row| row.cell(column).into()).collect();
    tidy(&cells, |at| place(order[at].start))
}

/// The separator of the last `count` rows, and of the header above them if it names the labels.
fn find_separator(text: &str, count: usize, request: &Request) -> Result<u8> {
    let mut rows = cursor::last_rows(text, count + 1);
    let is_one_line = rows.len() < count.min(4);
    let names_labels =
        |&top: &usize| is_one_of(cursor::first_line(&text[top..]).trim(), LABEL_HEADINGS);
    rows.truncate(count + usize::from(rows.get(count).is_some_and(names_labels)));
    // A space is part of a label, unless all are on one line or R has quoted the row names.
    let may_be_spaces = is_one_line || text[rows[0]..].starts_with('"');
    let rows = if is_one_line { &rows[..1] } else { &rows };
    separator::find_among_words(text, rows, separator::given(request)?, may_be_spaces)
}

fn split(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut cursor = Cursor::new(text, 0, separator);
    std::iter::from_fn(move || {
        let start = cursor.next_row().then_some(cursor.at)?;
        Some(Row { start, cells: cursor.by_ref().map(String::from).collect() })
    })
}

/// Turns labels that are all on one line into a row each.
fn one_a_row(mut rows: Vec<Row>, expected: usize) -> Vec<Row> {
    let is_short = rows.len() < expected.min(4);
    let Some(Row { start, mut cells }) = rows.pop_if(|row| is_short && row.cells.len() > 1) else {
        return rows;
    };
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells.into_iter().map(|cell| Row { start, cells: vec![cell] }).collect()
}

fn choose_column(header: Option<&Row>, body: &[Row], wanted: Option<&str>) -> Result<usize> {
    let width = body[0].cells.len();
    // R leaves the column of row names out of the header.
    let header = header.map(|row| (row, width.saturating_sub(row.cells.len())));
    let name = |at: usize| header.and_then(|(row, shift)| Some(row.cell(at.checked_sub(shift)?)));
    let names: Vec<String> = (0..width).map(|at| name_or_number(name(at), at)).collect();
    if let Some(wanted) = wanted {
        return names::find(&names, wanted);
    }
    let distinct = |at: usize| body.iter().map(|row| row.cell(at)).collect::<HashSet<_>>().len();
    let names_rows = |at: usize| is_row_heading(&names[at]) && distinct(at) == body.len();
    let only = |fits: &dyn Fn(usize) -> bool| {
        let mut found = (0..width).filter(|&at| fits(at) && !names_rows(at));
        found.next().filter(|_| found.next().is_none())
    };
    let found = only(&|at| is_one_of(&names[at], LABEL_HEADINGS))
        .or_else(|| only(&|at| body.iter().any(|row| !row.cell(at).is_empty())))
        .or_else(|| only(&|at| (2..body.len()).contains(&distinct(at))));
    found.ok_or_else(|| {
        Setting::LabelColumn.needed(format!("name the label column among {}", listed(&names)))
    })
}

/// The rows above the body that are labels and not titles, which means that there are too many.
fn count_labels_above(
    above: &[Row],
    body: &[Row],
    column: usize,
    is_heading: impl Fn(&str) -> bool,
) -> usize {
    // Without their digits, `s1` and `s2` are alike, and so are all numbers.
    fn stem(cell: &str) -> &str {
        if is_number(cell) { "" } else { cell.trim_end_matches(|last: char| last.is_ascii_digit()) }
    }
    let stems: HashSet<&str> = body.iter().map(|row| stem(row.cell(column))).collect();
    let is_label = |&(at, row): &(usize, &Row)| {
        let cell = row.cell(column);
        // A class that is listed first may lie wholly above the body.
        let repeats = above.get(at + 1).is_some_and(|next| next.cell(column) == cell)
            || at > 0 && above[at - 1].cell(column) == cell;
        let is_pandas_header = row.cells.len() == 2 && row.cells[0].is_empty();
        let could_be =
            row.cells.len() == body[0].cells.len() && !cell.is_empty() && !is_pandas_header;
        could_be
            && (stems.contains(stem(cell)) || repeats)
            && !(is_heading(cell) && at + 1 == above.len())
    };
    above.iter().enumerate().filter(is_label).count()
}

/// Whether the header has slipped into the body, which means that there are too few labels.
fn starts_with_header(body: &[Row], column: usize, is_heading: impl Fn(&str) -> bool) -> bool {
    let (first, rest) = (body[0].cell(column), || body[1..].iter().map(|row| row.cell(column)));
    let is_word_above_numbers =
        body.len() > 2 && !is_number(first) && !is_missing(first) && rest().all(is_number);
    rest().all(|cell| cell != first) && (is_heading(first) || is_word_above_numbers)
}

/// The rows in the table's order: by name if a column has the table's row names, else as they stand.
fn in_order_of<'a>(
    names: &[String],
    body: &'a [Row],
    labels: usize,
    is_chosen: bool,
) -> Result<Vec<&'a Row>> {
    for column in 0..body[0].cells.len() {
        let name_of = |row: &'a Row| formula::unguarded(row.cell(column));
        let by_name: HashMap<&str, &Row> = body.iter().map(|row| (name_of(row), row)).collect();
        let found: Vec<&Row> =
            names.iter().filter_map(|name| by_name.get(&**name).copied()).collect();
        let in_place = names.iter().zip(body).filter(|(name, row)| *name == name_of(row)).count();
        // Row numbers that overlap by chance are no names.
        let is_shuffled = 2 * found.len() > names.len()
            && in_place < found.len()
            && !names.iter().all(|name| is_number(name));
        match names.iter().find(|name| !by_name.contains_key(name.as_str())) {
            _ if column == labels && is_chosen => {}
            None if column == labels && names.len() > 3 => {
                return Err(Setting::LabelColumn
                    .needed("the only labels are the names of the table's rows"));
            }
            _ if column == labels => {}
            None => return Ok(found),
            Some(name) if is_shuffled => {
                return Err(Error::Selection(format!(
                    "the labels are listed by name, and there is none for {:?}",
                    excerpt(name)
                )));
            }
            Some(_) => {}
        }
    }
    Ok(body.iter().collect())
}
