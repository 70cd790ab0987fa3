//! `classify`: label samples with a saved model.

use anyhow::Result;
use serde_json::json;
use sigmode::Projection;
use sigmode::classification::Classifier;
use sigmode::eval::accuracy;
use sigmode::io::Export;

use super::apply::Application;
use super::{figures, percent, samples};
use crate::context::{Context, note};
use crate::files::{check_room_for_text, export};
use crate::table::{Table, counted};

pub fn run(job: Application, context: &Context) -> Result<()> {
    job.check(context)?;
    job.output.as_deref().map_or(Ok(()), check_room_for_text)?;
    let classifier: Classifier = Classifier::load(&job.model)?;
    let table = job.read(classifier.subspace())?;
    let points = classifier.subspace().project(samples(&table)?)?;
    let labels = classifier.gallery().predict(points.samples())?;
    let truth = table.labels.as_deref();
    let known = &classifier.gallery().labels().names;
    if let Some(label) =
        truth.into_iter().flatten().find(|label| known.binary_search(label).is_err())
    {
        note(format_args!("the model has no class {label:?}, so its samples count as wrong"));
    }
    job.plot.write(|| figures::plane(&points, Some(&labels)))?;

    let name = |row: usize| match &table.row_names {
        Some(names) => names[row].clone(),
        None => (row + 1).to_string(),
    };
    let names = (0..labels.len()).map(name);
    let mut text = String::new();
    if let Some(output) = &job.output {
        export(context, Some(output), &Export::new().text("sample", names).text("label", &labels))?;
    } else if !context.json {
        text = listing(names, &labels, truth).to_string();
    }

    let mut document = json!({ "labels": labels });
    if let Some(names) = &table.row_names {
        document["samples"] = json!(names);
    }
    if let Some(truth) = truth {
        let accuracy = accuracy(&labels, truth)?;
        document["accuracy"] = json!(accuracy);
        text +=
            &format!("{}% of {} are right.", percent(accuracy), counted(labels.len(), "sample"));
    } else {
        text += &format!("Labelled {}.", counted(labels.len(), "sample"));
    }
    context.print(&document, text)
}

fn listing(
    names: impl Iterator<Item = String>,
    labels: &[String],
    truth: Option<&[String]>,
) -> Table {
    let mut table = Table::new(["sample", "label"].into_iter().chain(truth.map(|_| "given")));
    for (row, (name, label)) in names.zip(labels).enumerate() {
        table.row([&name, label].into_iter().chain(truth.map(|truth| &truth[row])));
    }
    table
}
