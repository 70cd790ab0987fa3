//! What a fit found besides its directions.

use sigmode_core::Rule;

/// One level of a [recursive SVM](crate::RecursiveSvm).
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Level {
    /// The distance 1/‖w‖ from the plane to either edge of its margin, in the samples' own units.
    pub margin: f64,
    /// Whether the duality gap proves the direction right to about 0.001 radians.
    pub converged: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Findings {
    pub eigenvalues: Vec<f64>,
    pub parameters: Vec<(String, f64)>,
    pub variance_ratios: Vec<f64>,
    pub levels: Vec<Level>,
    /// Words that describe the fit better than its parameters do, or nothing.
    pub remark: String,
    /// The rule that suits the coordinates.
    pub rule: Rule,
}

impl Findings {
    /// The method's name, and then the remark or each parameter with its value.
    pub fn description(&self, method: &str) -> String {
        if !self.remark.is_empty() {
            return format!("{method}, {}", self.remark);
        }
        self.parameters.iter().fold(method.to_owned(), |text, &(ref name, value)| {
            let short = format!("{value:.2e}").parse().unwrap_or(value);
            let shown = if value.fract() == 0.0 { value } else { short };
            format!("{text}, {} {shown}", name.replace('_', " "))
        })
    }
}
