//! `fit`: learn a projection and save it.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use sigmode::classification::Method;
use sigmode::subspace::Subspace;
use sigmode::{Metric, Projection, Rule, TrainingSet};

use super::settings::{Settings, method_name};
use super::{figures, percent, samples};
use crate::context::{Context, note};
use crate::figures::PlotArgs;
use crate::files::{LabelledArgs, check_output};
use crate::table::Table;

/// The directions that the table lists.
const SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Fit {
    /// A table with one sample a row, or a folder with one sub-folder of images a class
    data: PathBuf,
    /// The method; pca, lpp and npe need no labels
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = method_name())]
    method: Method,
    /// Where to save the model
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    #[command(flatten)]
    input: LabelledArgs,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    settings: Settings,
}

impl Fit {
    pub fn run(self, context: &Context) -> Result<()> {
        let inputs = self.input.inputs(&self.data);
        check_output(&self.output, &[], &inputs)?;
        self.plot.check(inputs.into_iter().chain([self.output.as_path()]))?;
        self.settings.note_unread(&[self.method]);
        let (table, labels) = if self.settings.needs_labels(self.method) {
            self.input.read_labelled(&self.data).map(|(table, labels)| (table, Some(labels)))?
        } else {
            let mut table = self.input.read(&self.data)?;
            let labels = table.labels.take();
            (table, labels)
        };
        let recipe = self.settings.recipe(self.method, &table, context.seed)?;
        let (samples, names) = (samples(&table)?, table.column_names.clone());
        let finish = |subspace: &Subspace, rule| {
            let plane = || Ok(figures::plane(&subspace.project(samples)?, labels.as_deref()));
            self.plot.try_write(plane)?;
            if subspace.levels().is_some_and(|levels| levels.iter().any(|level| !level.converged)) {
                note(
                    "a level did not converge, so its direction is approximate; try a lower --cost",
                );
            }
            context.print(&document(subspace, rule), summary(subspace, rule)?)
        };
        if let Some(labels) = &labels {
            let classifier = recipe.fit(&samples, labels)?;
            let classifier = names
                .into_iter()
                .try_fold(classifier, |model, names| model.with_feature_names(names))?;
            classifier.save(&self.output)?;
            finish(classifier.subspace(), Some(classifier.gallery().rule()))
        } else {
            let subspace = recipe.subspace(&TrainingSet::new(samples)?)?;
            let subspace = names.into_iter().try_fold(subspace, Subspace::with_feature_names)?;
            subspace.save(&self.output)?;
            finish(&subspace, None)
        }
    }
}

/// A count as an integer.
fn parameter(value: f64) -> Value {
    if value.fract() == 0.0 && value < 1e15 { json!(value as u64) } else { json!(value) }
}

fn document(subspace: &Subspace, rule: Option<Rule>) -> Value {
    let mut document = json!({
        "method": subspace.method(),
        "features": subspace.features(),
        "dim": subspace.dim(),
        "eigenvalues": subspace.eigenvalues(),
        "variance_ratios": subspace.variance_ratios(),
        "levels": subspace.levels(),
        "unit_length": subspace.unit_length(),
        "metric": rule.map(|rule| rule.metric),
        "class_means": rule.map(|rule| rule.class_means),
    });
    for (name, value) in subspace.parameters() {
        document[name] = parameter(*value);
    }
    document
}

fn summary(subspace: &Subspace, rule: Option<Rule>) -> Result<String> {
    let (method, dim) = (subspace.method(), subspace.dim());
    let mut text = format!("{method}: from {} features to {dim}", subspace.features());
    for (name, value) in subspace.parameters() {
        write!(text, ", {} {}", name.replace('_', " "), parameter((value * 1e6).round() / 1e6))?;
    }
    if subspace.unit_length() {
        text += ", on samples of unit length";
    }
    if let Some(Rule { metric, class_means, .. }) = rule {
        let nearest = if class_means { "class mean" } else { "sample" };
        let by = if metric == Metric::Cosine { " in angle" } else { "" };
        write!(text, "; classifies by the nearest {nearest}{by}")?;
    }

    let value = if subspace.levels().is_some() { "margin" } else { "eigenvalue" };
    let ratios = subspace.variance_ratios();
    let extra = ratios.map(|_| "variance %").or(subspace.levels().map(|_| "converged"));
    let mut table = Table::new(["direction", value].into_iter().chain(extra));
    for (place, value) in subspace.eigenvalues().iter().take(SHOWN).enumerate() {
        let converged =
            subspace.levels().map(|levels| if levels[place].converged { "yes" } else { "no" });
        let extra = ratios.map(|ratios| percent(ratios[place])).or(converged.map(String::from));
        table.row([(place + 1).to_string(), format!("{value:.4e}")].into_iter().chain(extra));
    }
    write!(text, "\n{table}")?;
    if dim > SHOWN {
        write!(text, "and {} more", dim - SHOWN)?;
    }
    Ok(text)
}
