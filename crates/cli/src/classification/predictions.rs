//! The file of a comparison's splits and predictions.

use std::path::Path;

use anyhow::Result;
use sigmode::eval::{MethodScore, SplitPredictions};
use sigmode::io::{Export, Table};

use super::names::sample_name;
use crate::context::Context;
use crate::files::export;

/// One sample in one split for one method. A test row has a place among the held-out rows.
struct Line<'a> {
    method: &'a str,
    number: usize,
    split: &'a SplitPredictions,
    row: usize,
    place: Option<usize>,
}

pub fn write(
    context: &Context,
    output: Option<&Path>,
    table: &Table,
    labels: &[String],
    classes: &[String],
    scores: &[MethodScore],
) -> Result<()> {
    let mut lines = Vec::new();
    for score in scores {
        for (split, number) in score.splits.iter().zip(1..) {
            let training = split.partition.training.iter().map(|&row| (row, None));
            let tested =
                split.partition.held_out.iter().zip(0..).map(|(&row, place)| (row, Some(place)));
            lines.extend(training.chain(tested).map(|(row, place)| Line {
                method: &score.name,
                number,
                split,
                row,
                place,
            }));
        }
    }
    let margins = |class: usize| {
        lines.iter().map(|line| Some(line.split.margins.row(line.place?)[class])).collect()
    };
    let margins: Vec<Vec<Option<f64>>> = (0..classes.len()).map(margins).collect();
    let predicted =
        |line: &Line| line.place.map_or("", |place| &classes[line.split.predicted[place]]);

    let mut file = Export::new()
        .text("method", lines.iter().map(|line| line.method))
        .counts("split", lines.iter().map(|line| line.number))
        .text("set", lines.iter().map(|line| if line.place.is_some() { "test" } else { "train" }))
        .counts("row", lines.iter().map(|line| line.row + 1))
        .text("sample", lines.iter().map(|line| sample_name(table, line.row)));
    if let Some(groups) = &table.groups {
        file = file.text("group", lines.iter().map(|line| &groups[line.row]));
    }
    file = file
        .text("label", lines.iter().map(|line| &labels[line.row]))
        .text("predicted", lines.iter().map(predicted));
    for (class, margins) in classes.iter().zip(&margins) {
        file = file.optional(format_args!("score_{class}"), margins);
    }
    export(context, output, &file)
}
