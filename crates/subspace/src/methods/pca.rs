//! Principal component analysis.

use sigmode_core::{Embedding, Learner, Result, Split, TrainingSet};

use crate::algebra::dense::Matrix;
use crate::model::{Findings, Subspace};
use crate::solver::axes::Axes;
use crate::solver::scaling::Scaling;
use crate::solver::{self, Method, Problem, Solution, Wanted};

/// Principal component analysis: the directions that maximise the total scatter
/// S_t = Σ (xᵢ − m)(xᵢ − m)ᵀ (Pearson 1901; as eigenfaces, Turk and Pentland 1991).
///
/// The eigenvalues are the variances, with divisor n − 1. There are as many directions as the
/// centred samples have rank, so whitening never divides by rounding noise.
///
/// ```
/// use sigmode_subspace::Pca;
///
/// let model = Pca::new().dim(1).fit(&[[2.0, 0.0], [-2.0, 0.0], [0.0, 1.0], [0.0, -1.0]])?;
/// assert!((model.eigenvalues()[0] - 8.0 / 3.0).abs() < 1e-12);
/// assert!((model.variance_ratios().unwrap()[0] - 0.8).abs() < 1e-12);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Pca {
    dim: Option<usize>,
    whiten: bool,
}

builder!(Pca, "all", unlabelled);

impl Pca {
    /// Whether to scale each direction so that the training samples have variance 1 along it.
    #[must_use]
    pub fn whiten(mut self, whiten: bool) -> Self {
        self.whiten = whiten;
        self
    }

    fn components(&self, axes: &Axes, scaling: &Scaling, rows: usize, count: usize) -> Solution {
        let root = ((rows - 1) as f64).sqrt();
        let deviation = |axis: usize| axes.spreads[axis] / root / scaling.scale;
        let mut directions = Matrix::zeros(axes.spreads.len(), count);
        for axis in 0..count {
            directions[(axis, axis)] = if self.whiten { 1.0 / deviation(axis) } else { 1.0 };
        }
        let eigenvalues = (0..count).map(|axis| deviation(axis).powi(2)).collect();
        let solution =
            Solution { directions, findings: Findings { eigenvalues, ..Findings::default() } };
        solution.with_switch("whiten", self.whiten)
    }
}

impl Method for Pca {
    const NAME: &'static str = "pca";

    fn solve(&self, Problem { training, span, wanted }: &Problem) -> Result<Solution> {
        Ok(self.components(&span.axes, &span.scaling, training.rows(), wanted.of(span.rank())?))
    }
}

impl Learner for Pca {
    type Model = Subspace;

    /// Unlike the other methods, this needs neither the whole span nor the samples in it.
    fn learn(&self, training: &TrainingSet) -> Result<Subspace> {
        let (wanted, scaling) = (Wanted::exactly(self.dim)?, Scaling::uniform(training)?);
        let (axes, total) = Axes::principal(training, &scaling, self.dim.unwrap_or(usize::MAX))?;
        let count = wanted.of(axes.spreads.len())?;
        let Solution { directions, mut findings } =
            self.components(&axes, &scaling, training.rows(), count);
        findings.variance_ratios =
            axes.spreads.iter().map(|spread| spread * spread / total).collect();
        let directions = axes.lift(training, &scaling, directions.as_ref());
        Subspace::new(Self::NAME, training, directions, findings)
    }

    fn embed(&self, split: &Split) -> Result<Embedding> {
        solver::embed(self, self.dim, split)
    }
}
