//! Cells of text as labels, such that one class has one spelling.

use std::collections::{HashMap, HashSet};

use super::number::{Notation, is_missing};
use crate::error::excerpt;
use crate::labels::{composed, from_number};
use crate::{Error, Result, formula};

/// Cells as labels. Each comes with a position, which `place` puts into words.
pub(super) fn tidy(
    cells: Vec<(usize, String)>,
    place: impl Fn(usize) -> String,
) -> Result<Vec<String>> {
    let (mut seen, mut spellings) = (HashSet::new(), HashMap::new());
    let mut all_whole = true;
    for (at, cell) in cells.iter().filter(|(_, cell)| seen.insert(cell)) {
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
        return Err(Error::Value { place: place(*at), problem });
    }
    let label = |(_, cell): &(usize, String)| match whole_number(cell).filter(|_| all_whole) {
        // `numpy.savetxt` writes class 1 as 1.000000000000000000e+00.
        Some(value) if cell.contains(['.', ',']) => from_number(value),
        _ => composed(formula::unguarded(cell)),
    };
    Ok(cells.iter().map(label).collect())
}

fn whole_number(cell: &str) -> Option<f64> {
    let notation = if cell.contains(',') { Notation::COMMA } else { Notation::POINT };
    notation
        .parse(cell)
        .filter(|value| value.fract() == 0.0 && value.abs() < 1e15 && !cell.starts_with(['.', ',']))
}

/// A word without the differences that are usually slips. Case does matter in `a`, `Aa` and `AaBb`.
fn loosely(label: &str) -> String {
    let word = label.trim_end_matches('.');
    let rest: String = word.chars().skip(1).collect();
    let is_plainly_cased = rest == rest.to_lowercase() || word == word.to_uppercase();
    let letters = word.chars().filter(|letter| letter.is_alphabetic()).count();
    if letters >= 3 && is_plainly_cased { word.to_lowercase() } else { label.into() }
}
