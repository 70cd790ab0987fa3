//! The measures of a sweep's cell as text and JSON.

use serde_json::{Value, json};
use sigmode::eval::{Cell, Estimate};

use crate::table::number;

pub fn mean(estimate: Option<Estimate>) -> Option<f64> {
    estimate.map(|estimate| estimate.mean)
}

/// A mean and its standard error.
pub fn with_error(estimate: Option<Estimate>, decimals: usize) -> String {
    let error = estimate.and_then(|estimate| estimate.standard_error);
    let error = error.map_or(String::new(), |error| format!(" ± {error:.decimals$}"));
    number(mean(estimate), decimals) + &error
}

/// Adds a cell's measures to the JSON object of its setting.
pub fn cell_document(mut setting: Value, cell: &Cell) -> Value {
    for (name, estimate) in [("gain_db", cell.gain_db), ("epsilon", cell.epsilon)] {
        setting[name] = json!(mean(estimate));
        setting[format!("{name}_standard_error")] =
            json!(estimate.and_then(|it| it.standard_error));
    }
    setting["module_gain_db"] = cell.module_gain_db.iter().map(|&gain| json!(mean(gain))).collect();
    setting["diverged"] = json!(cell.diverged);
    setting
}
