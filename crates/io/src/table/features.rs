//! Telling a table's features from its identifiers.
//!
//! Tables are often sorted by class. A column that numbers the rows then predicts the class almost
//! perfectly, and the accuracy means nothing.

use std::collections::HashSet;

use crate::column::ColumnKind;
use crate::error::{Result, Setting, excerpt};
use crate::frame::Frame;
use crate::names::same_name;
use crate::roles;

/// A rising column is taken for chance if a table of this size has one more often than this.
const CHANCE: f64 = 1e-3;

fn is_whole(frame: &Frame, column: usize) -> bool {
    frame.numbers(column).all(|value| value.is_nan() || value.fract() == 0.0)
}

pub(super) fn is_distinct(cells: &[String]) -> bool {
    cells.iter().collect::<HashSet<_>>().len() == cells.len()
}

/// Whether a column's name and numbers show that it identifies the rows.
pub(super) fn is_identifier(frame: &Frame, column: usize, features: &[usize]) -> bool {
    let Some(names) = &frame.names else { return false };
    let name = &names[column];
    // R calls a column of row numbers `X`. Beside a feature `Y` it is a coordinate.
    let is_r_default = || {
        matches!(name.as_str(), "X" | "X.1")
            && !features.iter().any(|&other| same_name(&names[other], "y"))
            && is_distinct(&frame.text(column))
    };
    match frame.kinds[column] {
        ColumnKind::Numbers | ColumnKind::Text if roles::is_identifier(name) => true,
        ColumnKind::Numbers => {
            is_whole(frame, column) && (roles::may_number_rows(name) || is_r_default())
        }
        ColumnKind::Text => roles::may_number_rows(name),
        kind => kind == ColumnKind::RowNames,
    }
}

/// Refuses a column of whole numbers that never falls, unless chance can explain that.
pub(super) fn check_not_rising(frame: &Frame, column: usize) -> Result<()> {
    // The values are in order in (product of the factorials of their counts) of n! orders.
    let (mut chance, mut run, mut steps) = (frame.width() as f64, 0.0, 0);
    let mut previous = f64::NEG_INFINITY;
    for (row, value) in frame.numbers(column).enumerate() {
        if value < previous || value.fract() != 0.0 {
            return Ok(());
        }
        steps += usize::from(value > previous);
        run = if value > previous { 1.0 } else { run + 1.0 };
        chance *= run / (row + 1) as f64;
        previous = value;
    }
    // Two values are a yes or no, and cannot tell rows apart.
    if steps < 3 || chance > CHANCE {
        return Ok(());
    }
    let name = excerpt(&frame.name(column));
    Err(Setting::ColumnRole.needed(format!(
        "column {name:?} holds whole numbers that only rise from the first sample to the last, \
         so it may number the samples and give away their classes"
    )))
}
