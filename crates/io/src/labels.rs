//! Cells as labels, such that one class has one spelling.

use std::collections::{HashMap, HashSet};

use crate::error::{Error, Result, excerpt};
use crate::formula;
use crate::names::{composed, is_one_of};

/// Cells as labels. `place` puts the index of a cell into words.
pub(crate) fn tidy(cells: &[String], place: impl Fn(usize) -> String) -> Result<Vec<String>> {
    let (mut seen, mut spellings) = (HashSet::new(), HashMap::new());
    let mut all_whole = true;
    for (at, cell) in cells.iter().enumerate().filter(|(_, cell)| seen.insert(*cell)) {
        all_whole &= whole_number(cell).is_some();
        let label = composed(cell);
        let problem = if label.is_empty() {
            "the label is missing".into()
        } else if is_missing(&label) {
            format!("the label is missing ({:?})", excerpt(&label))
        } else if label.contains(char::REPLACEMENT_CHARACTER) {
            // Two labels that differ only in the lost letters would become one class.
            format!("the label {:?} is not UTF-8; save the file as UTF-8", excerpt(&label))
        } else if let Some(other) =
            spellings.insert(loosely(&label), label.clone()).filter(|other| *other != label)
        {
            let both = format!("{:?} and {:?}", excerpt(&other), excerpt(&label));
            format!("{both} may be one class or two; spell them alike, or further apart")
        } else {
            continue;
        };
        return Err(Error::Value { place: place(at), problem });
    }
    let label = |cell: &String| match whole_number(cell).filter(|_| all_whole) {
        // `numpy.savetxt` writes class 1 as 1.000000000000000000e+00.
        Some(value) if cell.contains(['.', ',']) => from_number(value),
        _ => composed(formula::unguarded(cell)),
    };
    Ok(cells.iter().map(label).collect())
}

/// Whether a cell is what R, pandas, MATLAB or a spreadsheet writes for a missing value.
pub(crate) fn is_missing(cell: &str) -> bool {
    let is_spreadsheet_error = cell.starts_with('#') && cell.ends_with(['!', '?']);
    is_spreadsheet_error || is_one_of(cell, &["na", "n/a", "#n/a", "#nv", "<na>", "nan", "?"])
}

fn whole_number(cell: &str) -> Option<f64> {
    let value = cell.replace(',', ".").replace('−', "-").parse::<f64>().ok()?;
    (value.fract() == 0.0 && value.abs() < 1e15 && !cell.starts_with(['.', ','])).then_some(value)
}

/// A word without the differences that are usually slips. Case does matter in `a`, `Aa` and `AaBb`.
fn loosely(label: &str) -> String {
    let word = label.trim_end_matches('.');
    let rest: String = word.chars().skip(1).collect();
    let is_plainly_cased = rest == rest.to_lowercase() || word == word.to_uppercase();
    let letters = word.chars().filter(|letter| letter.is_alphabetic()).count();
    if letters >= 3 && is_plainly_cased { word.to_lowercase() } else { label.into() }
}

/// A class that is stored as a number. Whole numbers get no fraction, and zero no sign.
pub(crate) fn from_number(value: f64) -> String {
    (value + 0.0).to_string()
}

pub(crate) fn check_count(labels: Vec<String>, rows: usize) -> Result<Vec<String>> {
    if labels.len() == rows { Ok(labels) } else { Err(wrong_count(labels.len(), rows)) }
}

pub(crate) fn wrong_count(labels: usize, rows: usize) -> Error {
    Error::Selection(format!("there are {labels} labels for {rows} rows"))
}
