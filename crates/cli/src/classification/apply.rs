//! `transform` and `classify`: use a saved model.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;
use sigmode::Projection;
use sigmode::classification::Classifier;
use sigmode::eval::accuracy;
use sigmode::io::{self, Export};
use sigmode::subspace::Subspace;

use super::{figures, percent, samples};
use crate::context::{Context, note};
use crate::figures::PlotArgs;
use crate::files::{LabelledArgs, check_export, check_output, export};
use crate::table::Table;

#[derive(clap::Args)]
struct Application {
    /// A model from `fit`
    model: PathBuf,
    /// A table with one sample a row, or a folder of images
    data: PathBuf,
    /// Write the result to this .csv, .txt or .npy file [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: LabelledArgs,
    #[command(flatten)]
    plot: PlotArgs,
}

impl Application {
    fn check(&self) -> Result<()> {
        let mut inputs = self.input.inputs(&self.data);
        inputs.push(&self.model);
        check_export(self.output.as_deref(), &inputs)?;
        self.plot.check(inputs)
    }

    /// The file that the result goes to, unless that is standard output.
    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// The samples, provided that no column has moved since the fit.
    fn read(&self, subspace: &Subspace) -> Result<io::Table> {
        let table = self.input.read(&self.data)?;
        let names = subspace.feature_names().zip(table.column_names.as_deref());
        let Some((fitted, given)) = names.filter(|(fitted, given)| fitted.len() == given.len())
        else {
            return Ok(table);
        };
        let places: HashMap<&String, usize> = fitted.iter().zip(1..).collect();
        let mut changed =
            given.iter().zip(fitted).zip(1..).filter(|((given, fitted), _)| given != fitted);
        if let Some(((name, _), place)) =
            changed.clone().find(|((name, _), _)| places.contains_key(name))
        {
            bail!("{name:?} is feature {place} here, but was feature {} in the fit", places[name]);
        }
        if let Some(((given, fitted), place)) = changed.next() {
            note(format_args!(
                "feature {place} is named {given:?} here, but was {fitted:?} in the fit"
            ));
        }
        Ok(table)
    }
}

#[derive(clap::Args)]
pub struct Transform {
    #[command(flatten)]
    application: Application,
}

impl Transform {
    pub fn run(self, context: &Context) -> Result<()> {
        let job = self.application;
        job.check()?;
        let subspace = Subspace::load(&job.model)?;
        let table = job.read(&subspace)?;
        let points = subspace.project(samples(&table)?)?;
        job.plot.write(|| figures::plane(&points, table.labels.as_deref()))?;
        let (rows, dim) = (points.rows(), points.columns());
        if context.json && job.file().is_none() {
            let coordinates: Vec<&[f64]> = points.values().chunks(dim).collect();
            return context
                .print(&json!({ "rows": rows, "dim": dim, "coordinates": coordinates }), "");
        }
        export(job.file(), &Export::new().matrix(vec![""; dim], points.values()))?;
        job.file().map_or(Ok(()), |file| {
            let text = format!("{rows} samples in {dim} dimensions are in {}", file.display());
            context.print(&json!({ "rows": rows, "dim": dim }), text)
        })
    }
}

#[derive(clap::Args)]
pub struct Classify {
    #[command(flatten)]
    application: Application,
}

impl Classify {
    pub fn run(self, context: &Context) -> Result<()> {
        let job = self.application;
        job.check()?;
        if let Some(file) = job.file() {
            // NPY has no place for text.
            check_output(file, &["csv", "txt"], None::<&Path>)?;
        }
        let classifier: Classifier = Classifier::load(&job.model)?;
        let table = job.read(classifier.subspace())?;
        let points = classifier.subspace().project(samples(&table)?)?;
        let labels = classifier.gallery().predict(points.samples())?;
        let accuracy = table.labels.as_ref().map(|truth| accuracy(&labels, truth)).transpose()?;
        let known = &classifier.gallery().labels().names;
        if let Some(label) =
            table.labels.iter().flatten().find(|label| known.binary_search(label).is_err())
        {
            note(format_args!("the model has no class {label:?}, so its samples count as wrong"));
        }
        job.plot.write(|| figures::plane(&points, Some(&labels)))?;

        let name = |row: usize| {
            table
                .row_names
                .as_ref()
                .map_or_else(|| (row + 1).to_string(), |names| names[row].clone())
        };
        let mut text = String::new();
        if job.file().is_some() {
            let names = (0..labels.len()).map(name);
            export(job.file(), &Export::new().text("sample", names).text("label", &labels))?;
        } else if !context.json {
            let mut rows =
                Table::new(["sample", "label"].into_iter().chain(accuracy.map(|_| "given")));
            for (row, label) in labels.iter().enumerate() {
                let given = table.labels.as_ref().map(|truth| &truth[row]);
                let cells = [&name(row), label]
                    .into_iter()
                    .chain(given)
                    .map(|cell| cell.replace(char::is_control, " "))
                    .collect::<Vec<_>>();
                rows.row(cells);
            }
            text = rows.to_string();
        }
        let mut document = json!({ "labels": labels });
        if let Some(names) = &table.row_names {
            document["samples"] = json!(names);
        }
        match accuracy {
            Some(accuracy) => {
                document["accuracy"] = json!(accuracy);
                text += &format!("{}% of {} samples are right.", percent(accuracy), labels.len());
            }
            None => text += &format!("{} samples are labelled.", labels.len()),
        }
        context.print(&document, text)
    }
}
