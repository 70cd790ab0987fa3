//! The columns of a file, and finding one by its name or number.

use crate::error::listed;
use crate::labels::composed;
use crate::{Error, Result};

/// A column of a table or array, a channel of a recording, or a variable.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Column {
    /// Its name in the file, or else its number from 1.
    pub name: String,
    /// What it holds.
    pub kind: ColumnKind,
    /// The number of samples.
    pub len: usize,
    /// Samples a second, where the file says.
    pub rate: Option<f64>,
    /// The physical unit, where the file says.
    pub unit: Option<String>,
    /// The variable that it is part of. That name picks all the parts.
    pub variable: Option<String>,
}

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColumnKind {
    /// Real samples.
    Numbers,
    /// The real part of complex samples. The next column is the imaginary part.
    RealPart,
    /// The imaginary part of complex samples.
    ImaginaryPart,
    /// One number among longer variables, such as a sampling rate.
    Scalar,
    /// Row names or row numbers.
    RowNames,
    /// Dates or times of day.
    Dates,
    /// Any other text.
    Text,
    /// Nothing.
    Empty,
    /// Something that is not read, such as a MATLAB struct.
    Other(&'static str),
}

impl ColumnKind {
    /// Whether such a column counts as a series or a feature without being asked for by name.
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Numbers | Self::RealPart | Self::ImaginaryPart)
    }
}

impl std::fmt::Display for ColumnKind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Numbers => "numbers",
            Self::RealPart => "real part",
            Self::ImaginaryPart => "imaginary part",
            Self::Scalar => "scalar",
            Self::RowNames => "row names",
            Self::Dates => "dates",
            Self::Text => "text",
            Self::Empty => "empty",
            Self::Other(what) => what,
        })
    }
}

impl Column {
    pub(crate) fn new(name: String, kind: ColumnKind, len: usize) -> Self {
        Self { name, kind, len, rate: None, unit: None, variable: None }
    }
}

/// The name of column `index`, or its number if it has none.
pub(crate) fn name_or_number(name: Option<&str>, index: usize) -> String {
    name.filter(|name| !name.is_empty()).map_or_else(|| (index + 1).to_string(), String::from)
}

/// Whether two names are the same but for letter case and surrounding spaces.
pub(crate) fn same_name(one: &str, other: &str) -> bool {
    let folded = |name: &str| composed(name.trim()).to_lowercase();
    folded(one) == folded(other)
}

/// Whether `text` is one of `words`, in any letter case.
pub(crate) fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// The index of the column that `wanted` means: by number from 1, else by its exact name, else by
/// its name in any letter case.
pub(crate) fn find(names: &[impl AsRef<str>], wanted: &str) -> Result<usize> {
    let wanted = wanted.trim();
    if let Some(number) = wanted.parse().ok().filter(|number| (1..=names.len()).contains(number)) {
        return Ok(number - 1);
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
