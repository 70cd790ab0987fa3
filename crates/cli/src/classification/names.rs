//! How samples, features and fractions are written.

use sigmode::io::Table;

use crate::table::number;

/// A row's name, or else its number from 1.
pub fn sample_name(table: &Table, row: usize) -> String {
    table.row_names.as_ref().map_or_else(|| (row + 1).to_string(), |names| names[row].clone())
}

/// A feature's name, or else its number from 1.
pub fn feature_name(table: &Table, feature: usize) -> String {
    table
        .column_names
        .as_ref()
        .map_or_else(|| (feature + 1).to_string(), |names| names[feature].clone())
}

pub fn percent(fraction: impl Into<Option<f64>>) -> String {
    number(fraction.into().map(|fraction| 100.0 * fraction), 1)
}
