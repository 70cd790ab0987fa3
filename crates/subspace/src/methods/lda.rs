//! LDA with shrinkage.

use sigmode_core::{Embedding, Learner, Result, Split, TrainingSet, check};
use sigmode_numerics::rows::{dot, scale_for, squared_distance};

use crate::algebra::dense::{column_products, scaled, view};
use crate::model::Subspace;
use crate::solver::classes::Classes;
use crate::solver::scaling::Scaling;
use crate::solver::span::Span;
use crate::solver::{Solution, Wanted, fisher};

const LEAST_SHRINKAGE: f64 = 1e-4;
/// The share of a feature's total variance that counts as spread within classes, so that a feature
/// with none, the best kind, has a finite weight.
const TOTAL_SHARE: f64 = 0.01;

/// The key of the rescaled span in a training set's cache.
#[derive(Clone, PartialEq)]
struct SpanBySpread;

/// Linear discriminant analysis with shrinkage: the safe default, for wide data and mixed units.
///
/// It takes the leading eigenvectors of S_b against (1 − γ) S_w + γ n D. The diagonal D holds each
/// feature's variance within classes, plus 1% of its total variance, and γ is the estimate of
/// Ledoit and Wolf (2004). The directions are whitened by the shrunk covariance, so the coordinates
/// do not depend on any feature's unit and Euclidean distance between them is the right one.
///
/// ```
/// use sigmode_subspace::Lda;
///
/// let metres_and_grams = [[1.50, 900.0], [1.52, 100.0], [1.90, 800.0], [1.92, 200.0]];
/// let model = Lda::new().fit(&metres_and_grams, &["short", "short", "tall", "tall"])?;
/// let projected = model.transform(&[[1.55, 500.0], [1.85, 500.0]])?;
/// assert!(projected[(0, 0)] < 0.0 && projected[(1, 0)] > 0.0);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Lda {
    dim: Option<usize>,
    shrinkage: Option<f64>,
}

builder!(Lda, "all: at most one fewer than the classes", labelled);

impl Lda {
    /// The shrinkage γ, from 0.0001 to 1, in place of the estimate.
    #[must_use]
    pub fn shrinkage(mut self, shrinkage: f64) -> Self {
        self.shrinkage = Some(shrinkage);
        self
    }

    fn find(&self, training: &TrainingSet, wanted: Wanted) -> Result<Subspace> {
        check::in_range("shrinkage", self.shrinkage.unwrap_or(1.0), LEAST_SHRINKAGE..=1.0)?;
        let classes = Classes::of(training)?;
        let span = training
            .cached(&SpanBySpread, || Span::rescaled(training, by_spread(training, &classes)?))?;
        let shrinkage =
            self.shrinkage.unwrap_or_else(|| ledoit_wolf(&span, &classes).max(LEAST_SHRINKAGE));
        // S_t is diagonal, and gives the same directions as S_w.
        let rows = training.rows() as f64;
        let shrunk = |spread: &f64| ((1.0 - shrinkage) * spread * spread + shrinkage * rows).sqrt();
        let spreads: Vec<f64> = span.axes.spreads.iter().map(shrunk).collect();
        let pairs = fisher::against_diagonal(&span, &classes, &spreads)?;
        let dim = wanted.of(pairs.values.len())?;
        let pairs = fisher::whitened(pairs.first(dim), 1.0 - shrinkage, rows);
        let Solution { directions, findings } = Solution::new(pairs).with("shrinkage", shrinkage);
        Subspace::new(
            "lda",
            training,
            span.axes.lift(training, &span.scaling, directions.as_ref()),
            findings,
        )
    }
}

/// The scaling that divides each feature by its spread.
fn by_spread(training: &TrainingSet, classes: &Classes) -> Result<Scaling> {
    let (Scaling { mut factors, .. }, summary) = (Scaling::uniform(training)?, training.summary());
    let scales: Vec<f64> = summary.reaches.iter().map(|&reach| scale_for(reach)).collect();
    let class_means = classes.means_from(training.samples(), &summary.means);
    let mut squares = vec![0.0; scales.len()];
    training.samples().for_each_row(|index, row| {
        let centres = summary.means.iter().zip(class_means.row(classes.of_row[index]));
        for ((sum, (value, scale)), (mean, class_mean)) in
            squares.iter_mut().zip(row.iter().zip(&scales)).zip(centres)
        {
            let offset = value - mean;
            *sum +=
                ((offset - class_mean) * scale).powi(2) + TOTAL_SHARE * (offset * scale).powi(2);
        }
    });
    for ((factor, scale), squares) in factors.iter_mut().zip(scales).zip(squares) {
        *factor =
            if squares > 0.0 { scale / (squares / training.rows() as f64).sqrt() } else { 0.0 };
    }
    Ok(Scaling { factors, scale: 1.0 })
}

/// The Ledoit–Wolf shrinkage of the within-class covariance.
fn ledoit_wolf(span: &Span, classes: &Classes) -> f64 {
    let (points, features) = (&span.coordinates, span.scaling.varying() as f64);
    let (rows, means) = (points.rows() as f64, classes.means(points));
    let square = |(row, &class)| squared_distance(points.row(row), means.row(class), 1.0);
    let squares: Vec<f64> = classes.of_row.iter().enumerate().map(square).collect();
    let trace = squares.iter().sum::<f64>() / rows;
    // S_b − S_t has the norm of S_w, and needs no product of the samples.
    let between = scaled(view(&means), |class, _| (classes.sizes[class] as f64).sqrt());
    let mut within = column_products(between.as_ref());
    span.axes
        .spreads
        .iter()
        .enumerate()
        .for_each(|(axis, spread)| within[(axis, axis)] -= spread * spread);
    let norm = within.squared_norm_l2() / (rows * rows);
    let noise = (dot(&squares, &squares) / rows - norm) / rows;
    let distance = norm - trace * trace / features;
    // With no residuals, or a covariance that is its own target, only rounding would decide.
    if trace < 1e-9 * features || distance <= 1e-12 * norm {
        0.0
    } else {
        (noise / distance).min(1.0)
    }
}

impl Learner for Lda {
    type Model = Subspace;

    fn learn(&self, training: &TrainingSet) -> Result<Subspace> {
        self.find(training, Wanted::exactly(self.dim)?)
    }

    fn embed(&self, split: &Split) -> Result<Embedding> {
        Embedding::by(&self.find(split.training(), Wanted::at_most(self.dim)?)?, split)
    }
}
