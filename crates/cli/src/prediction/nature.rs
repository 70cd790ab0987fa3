//! How `predict` and `assess` show gain and ε.

use serde_json::{Value, json};
use sigmode::plot::Chart;
use sigmode::prediction::{Assessment, AssessmentOutcome};

use super::cells::with_error;
use crate::context::note;
use crate::progress::Progress;
use crate::table::{Table, number};

/// The DVV plot and scatter diagram of both signals. Their surrogates are drawn only for a figure.
pub fn nature_panels(
    original: &[f64],
    processed: &[f64],
    outcome: &AssessmentOutcome,
    assessment: &Assessment,
) -> Vec<Chart> {
    let assessment = assessment.clone().dimension(outcome.dimension.value).align(false);
    let assessment = assessment.surrogates(0).test(None).diagrams(true);
    let drawn = assessment.run_observed(original, processed, &Progress::new("Figure"));
    let drawn = drawn.inspect_err(|error| note(format_args!("there is no DVV plot: {error}")));
    let Some(pair) = drawn.ok().and_then(|drawn| drawn.diagrams) else { return Vec::new() };
    vec![
        Chart::dvv_plot_pair(&pair.original, &pair.processed).title("DVV plot"),
        Chart::dvv_scatter_pair(&pair.original, &pair.processed).title("DVV scatter diagram"),
    ]
}

/// Adds ε, its baseline and its dimension to a JSON object.
pub fn nature_fields(outcome: Option<&AssessmentOutcome>, document: &mut Value) {
    let baseline = outcome.and_then(|outcome| outcome.yardstick);
    document["epsilon"] = json!(outcome.map(|outcome| outcome.epsilon));
    document["epsilon_standard_error"] = json!(outcome.and_then(|it| it.epsilon_standard_error));
    document["surrogate_epsilon"] = json!(baseline.map(|baseline| baseline.mean));
    document["unconverged"] = json!(outcome.map(|outcome| outcome.unconverged));
    document["dim"] = json!(outcome.map(|outcome| outcome.dimension.value));
    document["dim_source"] = json!(outcome.map(|outcome| outcome.dimension.source));
}

/// Adds the same to a table, and tells of surrogates that missed the spectrum.
pub fn nature_rows(outcome: &AssessmentOutcome, table: &mut Table) {
    let error = outcome.epsilon_standard_error.map(|error| format!(" ± {error:.4}"));
    table.row(["epsilon", &(number(outcome.epsilon, 4) + &error.unwrap_or_default())]);
    table.row(["epsilon of the original's surrogates", &with_error(outcome.yardstick, 4)]);
    table.row(["dimension", &outcome.dimension.to_string()]);
    if let Some(baseline) = outcome.yardstick.filter(|_| outcome.unconverged > 0) {
        note(format_args!(
            "{} of the original's {} surrogates did not converge to its spectrum, so their epsilon \
             also reflects a difference of spectra",
            outcome.unconverged, baseline.count
        ));
    }
}
