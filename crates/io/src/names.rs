//! Comparing names, and finding columns by their name, number or pattern.

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result, listed};

/// Text in Unicode's composed form, since macOS stores `é` as two letters and others as one.
pub(crate) fn composed(text: &str) -> String {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

fn folded(name: &str) -> String {
    composed(name.trim()).to_lowercase()
}

/// Whether two names are the same but for letter case and surrounding spaces.
pub(crate) fn same_name(one: &str, other: &str) -> bool {
    match one.is_ascii() && other.is_ascii() {
        true => one.trim().eq_ignore_ascii_case(other.trim()),
        false => folded(one) == folded(other),
    }
}

/// Whether `text` is one of `words`, in any letter case.
pub(crate) fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// The name of column `index`, or its number if it has none.
pub(crate) fn name_or_number(name: Option<&str>, index: usize) -> String {
    name.filter(|name| !name.is_empty()).map_or_else(|| (index + 1).to_string(), String::from)
}

/// The index of a column that is given by its number from 1.
fn numbered(text: &str, columns: usize) -> Option<usize> {
    text.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < columns)
}

/// The index of the column that `wanted` means: by number from 1, else by its exact name, else by
/// its name in any letter case.
pub(crate) fn find(names: &[impl AsRef<str>], wanted: &str) -> Result<usize> {
    let wanted = wanted.trim();
    if let Some(index) = numbered(wanted, names.len()) {
        return Ok(index);
    }
    let matching = |same: fn(&str, &str) -> bool| -> Vec<usize> {
        (0..names.len()).filter(|&index| same(names[index].as_ref(), wanted)).collect()
    };
    let mut found = matching(|name, wanted| name == wanted);
    if found.is_empty() {
        found = matching(same_name);
    }
    match found[..] {
        [index] => Ok(index),
        [] => Err(Error::Selection(format!(
            "there is no column {wanted:?}; the columns, numbered from 1, are {}",
            listed(names)
        ))),
        [first, second, ..] => Err(Error::Selection(format!(
            "columns {} and {} are both named {wanted:?}; choose one by its number",
            first + 1,
            second + 1
        ))),
    }
}

/// As [`find`], and where no column has that name, a range such as `1-4` or a pattern such as `EEG*`.
pub(crate) fn find_all(names: &[impl AsRef<str>], wanted: &str) -> Result<Vec<usize>> {
    let missing = match find(names, wanted) {
        Ok(index) => return Ok(vec![index]),
        Err(error) => error,
    };
    let number = |text| numbered(text, names.len());
    let range = wanted.split_once(['-', '–']).and_then(|(from, to)| number(from).zip(number(to)));
    let found: Vec<usize> = match range {
        Some((first, last)) => (first..=last).collect(),
        None if wanted.contains(['*', '?']) => {
            let letters = |text: &str| folded(text).chars().collect::<Vec<_>>();
            let pattern = letters(wanted);
            (0..names.len()).filter(|&at| fits(&pattern, &letters(names[at].as_ref()))).collect()
        }
        None => Vec::new(),
    };
    if found.is_empty() { Err(missing) } else { Ok(found) }
}

/// Whether a name fits a pattern in which `*` stands for any letters and `?` for one.
fn fits(pattern: &[char], name: &[char]) -> bool {
    // `matched[n]` says whether the pattern so far can stand for the first n letters.
    let mut matched = vec![false; name.len() + 1];
    matched[0] = true;
    for &mark in pattern {
        if mark == '*' {
            (1..matched.len()).for_each(|at| matched[at] |= matched[at - 1]);
        } else {
            for at in (0..name.len()).rev() {
                matched[at + 1] = matched[at] && (mark == '?' || mark == name[at]);
            }
            matched[0] = false;
        }
    }
    matched[name.len()]
}
