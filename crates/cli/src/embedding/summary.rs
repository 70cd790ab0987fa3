//! What `embed` prints.

use sigmode::dvv::{DelayEstimate, EmbeddingEstimates};

use crate::table::{Table, number};

/// The most artefacts whose samples are listed.
const LISTED: usize = 5;

/// `artefacts` are samples of the file, counted from 1.
pub fn summary(found: &EmbeddingEstimates, delay: usize, artefacts: &[usize]) -> String {
    let EmbeddingEstimates { cao, false_neighbours, .. } = found;
    let mut table = Table::new(["dimension", "E1", "E2", "false neighbours"]);
    for (index, share) in false_neighbours.shares.iter().enumerate() {
        let [e1, e2] = [Some(cao.e1[index]), cao.e2[index]].map(|value| number(value, 3));
        table.row([(index + 1).to_string(), e1, e2, format!("{:.1}%", 100.0 * share)]);
    }

    let not_found = format!("not found up to dimension {}", cao.e1.len());
    let by_cao = match cao.dimension {
        Some(dimension) => dimension.to_string(),
        None if cao.looks_like_noise() => "none, as E2 stays near 1 like that of noise".into(),
        None => not_found.clone(),
    };
    let by_false_neighbours = false_neighbours.dimension.map_or(not_found, |d| d.to_string());
    format!(
        "{table}\n\
         Dimension by Cao's method, at delay {delay}: {by_cao}\n\
         Dimension by false neighbours, at delay {delay}: {by_false_neighbours}\n\
         Delay by autocorrelation: {}\n\
         Delay by mutual information: {}{}",
        delay_text(&found.autocorrelation),
        delay_text(&found.mutual_information),
        artefact_text(artefacts),
    )
}

fn artefact_text(artefacts: &[usize]) -> String {
    if artefacts.is_empty() {
        return String::new();
    }
    let listed: Vec<String> = artefacts.iter().take(LISTED).map(usize::to_string).collect();
    let rest = if artefacts.len() > LISTED { ", …" } else { "" };
    format!("\nSamples left out as artefacts: {} (at {}{rest})", artefacts.len(), listed.join(", "))
}

fn delay_text(estimate: &DelayEstimate) -> String {
    match estimate.delay {
        Some(delay) => delay.to_string(),
        None => format!("not found up to lag {}", estimate.curve.values.len() - 1),
    }
}
