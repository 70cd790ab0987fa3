//! Which of a file's columns are read.

use super::data::Series;
use crate::column::Column;
use crate::error::{Error, Result, Setting, listed};
use crate::names::{self, is_one_of, same_name};

/// The `wanted` columns in their order, or every numeric one if none is named.
pub(super) fn choose(columns: &[Column], wanted: &[String]) -> Result<Vec<usize>> {
    if wanted.is_empty() {
        return numeric(columns);
    }
    let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
    let mut chosen = Vec::new();
    for wanted in wanted {
        match names::find_all(&names, wanted) {
            Ok(found) => chosen.extend(found),
            Err(error) => chosen.extend(
                parts_of(columns, wanted).or_else(|| part_of(columns, wanted)).ok_or(error)?,
            ),
        }
    }
    Ok(chosen)
}

/// The columns of the variable named `wanted`, if there is one.
fn parts_of(columns: &[Column], wanted: &str) -> Option<Vec<usize>> {
    let variables = || columns.iter().filter_map(|column| column.variable.as_deref());
    let exact = variables().find(|&variable| variable == wanted);
    let variable = exact.or_else(|| variables().find(|variable| same_name(variable, wanted)))?;
    let is_part = |&index: &usize| columns[index].variable.as_deref() == Some(variable);
    Some((0..columns.len()).filter(is_part).collect())
}

/// The column that a name such as `EEG.data:3` means, if that column goes by its channel's name.
fn part_of(columns: &[Column], wanted: &str) -> Option<Vec<usize>> {
    let (variable, number) = wanted.rsplit_once(':')?;
    Some(vec![*parts_of(columns, variable)?.get(number.parse::<usize>().ok()?.checked_sub(1)?)?])
}

/// Refuses a column of a matrix so wide that its rows are more likely to be the series.
pub(super) fn check_orientation(columns: &[Column], chosen: &Column) -> Result<()> {
    let is_beside = |other: &&Column| other.may_be_sample && other.variable == chosen.variable;
    let (rows, width) = (chosen.len, columns.iter().filter(is_beside).count());
    if !chosen.may_be_sample || width < 32 || width / 8 < rows {
        return Ok(());
    }
    Err(Setting::Transpose.needed(format!(
        "the matrix has {rows} rows and {width} columns, so its series may be the rows"
    )))
}

fn numeric(columns: &[Column]) -> Result<Vec<usize>> {
    let mut found: Vec<_> =
        (0..columns.len()).filter(|&at| columns[at].kind.is_numeric()).collect();
    if found.iter().any(|&at| !columns[at].secondary) {
        found.retain(|&at| !columns[at].secondary);
    }
    // A lone time axis means that the column beside it failed to export.
    let is_time = |index: usize| is_one_of(&columns[index].name, &["t", "time", "seconds"]);
    let lacking = match found[..] {
        [] => "there is no numeric column",
        [only] if columns.len() > 1 && is_time(only) => "the only numeric column is the time",
        _ => return Ok(found),
    };
    let describe = |column: &Column| format!("{} ({})", column.name, column.kind);
    let all: Vec<String> = columns.iter().map(describe).collect();
    Err(Error::Selection(format!("{lacking}; the file has {}", listed(&all))))
}

pub(super) fn several_columns(columns: &[Column], chosen: &[usize]) -> Error {
    Error::SeveralColumns(chosen.iter().map(|&index| columns[index].name.clone()).collect())
}

pub(super) fn check_simultaneous(first: &Series, other: &Series) -> Result<()> {
    let difference = match (first.rate, other.rate) {
        (Some(one), Some(two)) if one != two => format!("{one} and {two} samples a second"),
        _ if first.values.len() == other.values.len() => return Ok(()),
        _ => format!("{} and {} samples", first.values.len(), other.values.len()),
    };
    Err(Error::Selection(format!("{:?} and {:?} have {difference}", first.name, other.name)))
}
