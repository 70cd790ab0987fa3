//! How `predict` and `assess` show gain and ε.

use serde_json::{Value, json};
use sigmode::plot::Chart;
use sigmode::prediction::{Assessment, AssessmentOutcome};

use crate::context::note;
use crate::progress::Progress;
use crate::table::{Table, number};

/// The DVV plot and scatter diagram of both signals. Their surrogates are drawn only for a figure.
pub fn nature_panels(
    original: &[f64],
    processed: &[f64],
    outcome: &AssessmentOutcome,
    seed: u64,
) -> Vec<Chart> {
    let assessment = Assessment::new().dimension(outcome.dimension.value).seed(seed);
    let assessment = assessment.surrogates(0).test(None).diagrams(true);
    let drawn = assessment.run_observed(original, processed, &Progress::new("Figure"));
    let drawn = drawn.inspect_err(|error| note(format_args!("there is no DVV plot: {error}")));
    let Some(pair) = drawn.ok().and_then(|drawn| drawn.diagrams) else { return Vec::new() };
    vec![
        Chart::dvv_plot_pair(&pair.original, &pair.processed).title("DVV plot"),
        Chart::dvv_scatter_pair(&pair.original, &pair.processed).title("DVV scatter diagram"),
    ]
}

/// Adds ε, its yardstick and its dimension to a JSON object.
pub fn nature_fields(outcome: Option<&AssessmentOutcome>, document: &mut Value) {
    let yardstick = outcome.and_then(|outcome| outcome.yardstick);
    document["epsilon"] = json!(outcome.map(|outcome| outcome.epsilon));
    document["surrogate_epsilon"] = json!(yardstick.map(|yardstick| yardstick.mean));
    document["dim"] = json!(outcome.map(|outcome| outcome.dimension.value));
    document["dim_source"] = json!(outcome.map(|outcome| outcome.dimension.source));
}

pub fn measures(gain_db: Option<f64>, outcome: Option<&AssessmentOutcome>) -> Table {
    let mut table = Table::new(["gain (dB)", &number(gain_db, 2)]);
    if let Some(outcome) = outcome {
        let yardstick = outcome.yardstick.map(|yardstick| yardstick.mean);
        table.row(["epsilon", &number(outcome.epsilon, 4)]);
        table.row(["epsilon of the original's surrogates", &number(yardstick, 4)]);
        table.row(["dimension", &outcome.dimension.to_string()]);
    }
    table
}
