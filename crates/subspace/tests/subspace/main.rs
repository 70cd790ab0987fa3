//! The tests of the subspace crate.

mod edge_cases;
mod every_learner;
mod graphs;
mod literal;
mod nonlinear;
mod principal;
mod saved;

use sigmode_core::{Points, Stream};
use sigmode_subspace::nalgebra::DMatrix;
use sigmode_subspace::*;

type Boxed = Box<dyn Learner<Model = Subspace>>;

/// Every method that takes any number of classes and any shape of table.
fn general_learners() -> Vec<(&'static str, Boxed)> {
    vec![
        ("pca", Box::new(Pca::new().dim(2))),
        ("whitened pca", Box::new(Pca::new().whiten(true))),
        ("lda", Box::new(Lda::new())),
        ("fisherfaces", Box::new(Fisherfaces::new())),
        ("olda", Box::new(OrthogonalLda::new().dim(1))),
        ("recursive-lda", Box::new(RecursiveLda::new().dim(3))),
        ("mmc", Box::new(Mmc::new().dim(3))),
        ("lpp", Box::new(Lpp::new().dim(3))),
        ("lpp within classes", Box::new(Lpp::new().within_classes(true).dim(3))),
        ("npe", Box::new(Npe::new().dim(3))),
        ("anmm", Box::new(Anmm::new().neighbours(3).dim(3))),
        ("gbmlwm", Box::new(Gbmlwm::new().dim(3))),
    ]
}

/// Gaussian classes, taken in turn, whose centres are `separation` noises apart in each feature.
fn clouds(
    rows: usize,
    columns: usize,
    classes: usize,
    separation: f64,
    seed: u64,
) -> (Points, Vec<usize>) {
    let mut stream = Stream::new(seed, "clouds", 0);
    let centres = Points::from_fn(classes, columns, |_, _| separation * stream.normal());
    let samples =
        Points::from_fn(rows, columns, |i, j| centres.row(i % classes)[j] + stream.normal());
    (samples, (0..rows).map(|row| row % classes).collect())
}

fn fit(learner: &Boxed, samples: &impl AsSamples, labels: &[usize]) -> Result<Subspace> {
    learner.learn(&TrainingSet::labelled(samples.as_samples(), labels)?)
}

/// The greatest angle between corresponding columns.
fn angle(first: &DMatrix<f64>, second: &DMatrix<f64>) -> f64 {
    assert_eq!(first.shape(), second.shape());
    let between = |column| {
        let [a, b] = [first, second]
            .map(|matrix| (matrix.column(column) / matrix.column(column).amax()).normalize());
        (&a - &b).norm().min((a + b).norm())
    };
    let angles: Vec<f64> = (0..first.ncols()).map(between).collect();
    assert!(angles.iter().all(|angle| angle.is_finite()));
    angles.into_iter().fold(0.0, f64::max)
}

fn direction(weights: &[f64]) -> DMatrix<f64> {
    DMatrix::from_column_slice(weights.len(), 1, weights)
}
