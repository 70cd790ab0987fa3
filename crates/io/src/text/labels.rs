//! Labels as text: in a file of their own, or in a column of a table.

use std::collections::{HashMap, HashSet};

use super::cursor::{self, Cursor, NO_SEPARATOR, SPACES};
use super::number::{Notation, is_missing, is_number};
use super::separator::{last_rows, splits};
use crate::column::{self, is_one_of, name_or_number};
use crate::error::{excerpt, listed};
use crate::source::Input;
use crate::{Error, Result, Table, formula};

/// The usual names of a column of labels.
pub(super) const HEADINGS: &[&str] =
    &["label", "labels", "class", "classes", "target", "category", "species", "diagnosis"];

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

/// The labels for `table`: one a line, all in one row, or in one column among several.
pub(crate) fn read_labels(
    input: Input,
    wanted: Option<&str>,
    table: &Table,
) -> Result<Vec<String>> {
    let text = super::decode(input)?;
    let place = |start| format!("line {}", cursor::line_number(&text, start));
    let mut rows = split(&text, table.rows);
    let gap = rows
        .iter()
        .skip_while(|row| row.is_blank())
        .find(|row| row.is_blank())
        .map(|row| row.start);
    rows.retain(|row| !row.is_blank());
    if rows.len() < table.rows
        && let Some(row) = rows.pop_if(|row| row.cells.len() >= table.rows.min(4).max(2))
    {
        let filled = row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let cells = row.cells.into_iter().take(filled);
        rows = cells.map(|cell| Row { start: row.start, cells: vec![cell] }).collect();
    }
    let (above, body) = rows.split_at(rows.len().saturating_sub(table.rows));
    let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if let Some(row) = body.iter().find(|row| row.cells.len() != width && width > 1) {
        let problem = format!("the row has {} cells where others have {width}", row.cells.len());
        return Err(Error::Value { place: place(row.start), problem });
    }
    let column = choose_column(above.last(), body, width, wanted)?;
    let classes: HashSet<&str> = body.iter().map(|row| row.cell(column)).collect();
    let is_heading = |row: &Row| {
        is_one_of(row.cell(column), HEADINGS)
            || wanted
                .is_some_and(|name| !is_number(name) && column::same_name(name, row.cell(column)))
    };
    let is_label = |row: &Row| {
        let cell = row.cell(column);
        let is_default_header = row.cells.len() == 2 && row.cells[0].is_empty();
        row.cells.len() == width
            && !is_default_header
            && !is_heading(row)
            && (classes.contains(cell) || is_number(cell) || is_like_a_class(cell, &classes))
    };
    let has_words_on_top = body.len() > 2
        && !is_number(body[0].cell(column))
        && !is_missing(body[0].cell(column))
        && body[1..].iter().all(|row| is_number(row.cell(column)));
    let starts_with_header = body.first().is_some_and(|first| {
        let is_lone = body[1..].iter().all(|row| row.cell(column) != first.cell(column));
        is_lone && (is_heading(first) || has_words_on_top)
    });
    let count = body.len() + above.iter().filter(|row| is_label(row)).count()
        - usize::from(starts_with_header);
    // A header or a lone label can stand in for a missing one, so a gap is never passed over then.
    let gap = gap.filter(|&gap| body.first().is_some_and(|first| gap > first.start));
    if let Some(gap) = gap.filter(|_| count != table.rows) {
        return Err(Error::Value { place: place(gap), problem: "the label is missing".into() });
    }
    if count != table.rows || starts_with_header {
        return Err(Error::Selection(format!("there are {count} labels for {} rows", table.rows)));
    }
    let order = order_by_name(body, column, table).unwrap_or_else(|| body.iter().collect());
    tidy(order.iter().map(|row| (row.start, row.cell(column).into())).collect(), place)
}

/// Whether a word above the labels could be a class of one sample, as `s1` could among `s2`, `s3`.
fn is_like_a_class(cell: &str, classes: &HashSet<&str>) -> bool {
    let stem = |text: &str| text.trim_end_matches(|last: char| last.is_ascii_digit()).to_owned();
    stem(cell) != cell && classes.iter().all(|class| stem(class) == stem(cell))
}

fn split(text: &str, expected: usize) -> Vec<Row> {
    let last = last_rows(text);
    let is_one_line =
        expected > 2 && cursor::lines_from_end(text).nth(expected.min(4) - 1).is_none();
    // A space is part of a label, unless there is only one line or R has quoted the row names.
    let has_spaces = is_one_line || text[last[0]..].starts_with('"');
    let candidates = [b'\t', b';', b','].into_iter().chain(has_spaces.then_some(SPACES));
    let splits_all = |&byte: &u8| last.iter().all(|row| splits(text, &[*row], byte));
    let separator = candidates.into_iter().find(splits_all).unwrap_or(NO_SEPARATOR);
    let (mut cursor, mut rows) = (Cursor::new(text, 0, separator), Vec::new());
    while cursor.next_row() {
        rows.push(Row { start: cursor.at, cells: cursor.by_ref().map(String::from).collect() });
    }
    rows
}

fn choose_column(
    header: Option<&Row>,
    body: &[Row],
    width: usize,
    wanted: Option<&str>,
) -> Result<usize> {
    // R leaves the column of row names out of the header.
    let header = header.map(|row| (row, width.saturating_sub(row.cells.len())));
    let name = |at: usize| header.and_then(|(row, shift)| Some(row.cell(at.checked_sub(shift)?)));
    let names: Vec<String> = (0..width).map(|at| name_or_number(name(at), at)).collect();
    if let Some(wanted) = wanted {
        return column::find(&names, wanted);
    }
    let distinct = |at: usize| body.iter().map(|row| row.cell(at)).collect::<HashSet<_>>().len();
    let only = |fits: &dyn Fn(usize) -> bool| {
        let mut found = (0..width).filter(|&at| fits(at));
        found.next().filter(|_| found.next().is_none())
    };
    let found = only(&|at| body.iter().any(|row| !row.cell(at).is_empty()))
        .or_else(|| only(&|at| is_one_of(&names[at], HEADINGS)))
        .or_else(|| only(&|at| (2..body.len()).contains(&distinct(at))));
    found.ok_or_else(|| Error::Selection(format!("name the label column among {}", listed(&names))))
}

/// The rows in the table's order, if a column beside the labels has just the table's row names.
fn order_by_name<'a>(body: &'a [Row], labels: usize, table: &Table) -> Option<Vec<&'a Row>> {
    let names = table.row_names.as_ref()?;
    (0..body.first()?.cells.len()).filter(|&column| column != labels).find_map(|column| {
        let by_name: HashMap<&str, &Row> =
            body.iter().map(|row| (formula::unguarded(row.cell(column)), row)).collect();
        names.iter().map(|name| by_name.get(name.as_str()).copied()).collect()
    })
}

/// Cells as labels. Each comes with a position, which `place` puts into words.
pub(super) fn tidy(
    cells: Vec<(usize, String)>,
    place: impl Fn(usize) -> String,
) -> Result<Vec<String>> {
    for (at, cell) in &cells {
        let problem = match cell.as_str() {
            "" => "the label is missing".into(),
            _ if is_missing(cell) => format!("the label is missing ({cell:?})"),
            // Two labels that differ only in the lost letters would become one class.
            _ if cell.contains(char::REPLACEMENT_CHARACTER) => {
                format!("the label {:?} is not UTF-8; save the file as UTF-8", excerpt(cell))
            }
            _ => continue,
        };
        return Err(Error::Value { place: place(*at), problem });
    }
    // `numpy.savetxt` writes class 1 as 1.000000000000000000e+00.
    let whole = |(_, cell): &(usize, String)| {
        let value = Notation::POINT
            .parse(cell)
            .filter(|_| !cell.contains(','))
            .or_else(|| Notation::COMMA.parse(cell))?;
        let is_exact = value.fract() == 0.0 && value.abs() < 1e15;
        is_exact.then(|| {
            if cell.contains(['.', ',']) { crate::labels::from_number(value) } else { cell.clone() }
        })
    };
    let as_text = || cells.iter().map(|(_, cell)| formula::unguarded(cell).into()).collect();
    Ok(cells.iter().map(whole).collect::<Option<_>>().unwrap_or_else(as_text))
}
