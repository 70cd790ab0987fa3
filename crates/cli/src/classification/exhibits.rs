//! The parts of the faces report that need fits of their own.

use std::time::Instant;

use anyhow::Result;
use sigmode::classification::{Method, Recipe};
use sigmode::eval::Partition;
use sigmode::io::Table;
use sigmode::plot::{Bars, Figure, ImageGrid, Panel, Report};
use sigmode::subspace::Subspace;
use sigmode::{Error, Labels, Projection, TrainingSet};

use super::figures;
use super::settings::Settings;
use crate::context::note;

/// The paper's picture of the digits has this many classes, and samples of each.
const DRAWN: (usize, usize) = (10, 20);
const BASIS_IMAGES: usize = 10;

pub struct Exhibits<'a> {
    data: &'a TrainingSet<'a>,
    labels: &'a [String],
    /// Each method's name, its recipe, and that recipe with no neighbourhood size left to choose.
    methods: Vec<(&'static str, Recipe, Recipe)>,
}

/// The first `dim` directions, or all where there are fewer.
fn leading(recipe: Recipe, training: &TrainingSet, dim: usize) -> sigmode::Result<Subspace> {
    match recipe.dim(dim).subspace(training) {
        Err(Error::TooMany { name: "dim", limit, .. }) => recipe.dim(limit).subspace(training),
        outcome => outcome,
    }
}

/// A method that cannot be drawn costs its picture, not the report.
fn drawn<T>(name: &str, outcome: sigmode::Result<T>) -> Option<T> {
    outcome.inspect_err(|error| note(format_args!("{name} is left out of a figure: {error}"))).ok()
}

impl<'a> Exhibits<'a> {
    pub fn new(
        data: &'a TrainingSet<'a>,
        labels: &'a [String],
        methods: &[Method],
        recipes: &[(&'static str, Recipe)],
        settings: &Settings,
    ) -> Self {
        let entry = |(&method, &(name, recipe)): (&Method, &(&'static str, Recipe))| {
            let default =
                method.neighbourhood_sizes().first().map(|&size| size.min(data.rows() / 2));
            (name, recipe, recipe.neighbours(settings.neighbours(method).or(default)))
        };
        Self { data, labels, methods: methods.iter().zip(recipes).map(entry).collect() }
    }

    /// The classes in each method's first two directions, and in those of GBMLWM as k shrinks.
    pub fn planes(&self, report: Report) -> Result<Report> {
        let mut members = Labels::new(self.labels)?.members();
        members.sort_unstable();
        let rows: Vec<usize> = members
            .into_iter()
            .take(DRAWN.0)
            .flat_map(|rows| rows.into_iter().take(DRAWN.1))
            .collect();
        let labels: Vec<String> = rows.iter().map(|&row| self.labels[row].clone()).collect();
        let few = self.data.subset(&rows)?;
        let panel = |title: &str, recipe: Recipe| -> Option<Panel> {
            let points = leading(recipe, &few, 2).and_then(|model| model.project(few.samples()));
            Some(figures::plane(&drawn(title, points)?, Some(&labels)).title(title).into())
        };
        let methods = self.methods.iter().filter_map(|&(name, _, fixed)| panel(name, fixed));
        let sizes = [40, 15, 5, 1].into_iter().filter(|&size| size < rows.len());
        let shrinking = sizes.filter_map(|size| {
            panel(&format!("gbmlwm, k = {size}"), Recipe::new(Method::Gbmlwm).neighbours(size))
        });
        let caption = format!(
            "Fitted on, and showing, up to {} samples of each of the first {} classes. New samples \
             would lie less tightly: with more features than samples, a method can draw each class \
             to a point.",
            DRAWN.1, DRAWN.0
        );
        Ok(report
            .heading("The classes in two dimensions")
            .figure(Figure::grid(2, methods), caption)
            .figure(
                Figure::grid(2, shrinking),
                "The same samples under GBMLWM, as the neighbourhood shrinks.",
            ))
    }

    /// Each method's first directions, as images.
    pub fn basis_images(&self, report: Report, table: &Table) -> Report {
        let report = report.heading("Basis images");
        let Some((height, width)) = table.image_shape else {
            return report.paragraph(
                "There are none, since the samples are not known to be images: give --image HxW.",
            );
        };
        // MATLAB stores an image column by column.
        let mirrored = table.images_transposed;
        let mut grid =
            if mirrored { ImageGrid::new(width, height) } else { ImageGrid::new(height, width) };
        let place = |at: usize| if mirrored { at % height * width + at / height } else { at };
        for &(name, _, fixed) in &self.methods {
            let model = drawn(name, leading(fixed, self.data, BASIS_IMAGES));
            if let Some(model) = model.filter(Subspace::is_linear) {
                let images = model.directions().as_slice().chunks(model.features());
                grid = grid.row(
                    name,
                    images.map(|image| (0..image.len()).map(move |at| image[place(at)])),
                );
            }
        }
        report.figure(
            grid,
            format!(
                "The first {BASIS_IMAGES} directions of each linear method, fitted on every sample."
            ),
        )
    }

    /// How long each method takes to fit, with and without its cross-validation.
    pub fn training_times(&self, report: Report, partition: &Partition) -> Result<Report> {
        let training = self.data.subset(&partition.training)?;
        let (points, classes) = (training.samples().to_points(), training.classes()?);
        // Each fit gets a set of its own, or it would find the last one's work done.
        let milliseconds = |recipe: Recipe| {
            let start = Instant::now();
            let model =
                recipe.subspace(&TrainingSet::labelled(points.samples(), classes).ok()?).ok()?;
            Some((start.elapsed().as_secs_f64() * 1e3, model.dim()))
        };
        let time = |&(_, recipe, fixed): &(_, Recipe, Recipe)| {
            let tuned = milliseconds(recipe);
            let once = tuned.and_then(|(_, dim)| milliseconds(fixed.dim(dim)));
            (once.map(|(time, _)| time), tuned.map(|(time, _)| time))
        };
        let (once, tuned): (Vec<_>, Vec<_>) = self.methods.iter().map(time).unzip();
        let bars = Bars::new(self.methods.iter().map(|method| method.0))
            .group("One fit", once)
            .group("With cross-validation", tuned)
            .value_label("Milliseconds")
            .log();
        let caption = format!(
            "Measured once, on {} training samples, by the computer that wrote this page.",
            points.rows()
        );
        Ok(report.heading("Training time").figure(bars, caption))
    }
}
