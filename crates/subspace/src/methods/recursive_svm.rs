//! The recursive support vector machine.

use sigmode_core::{Error, Result, check};
use sigmode_numerics::rows::{dot, normalise};

use crate::algebra::decompose::Pairs;
use crate::algebra::dense::{Matrix, View, ViewMut, add_product, product, scaled, view};
use crate::model::Level;
use crate::solver::{Method, Problem, Solution, svm};

/// The recursive SVM, for two classes: take the normal of a linear SVM, remove it from the
/// samples, and repeat (Tao, Chu and Wang 2008).
///
/// Each level minimises ½‖w‖² + C Σ max(0, 1 − yᵢ(w·xᵢ + b)), on samples that were centred and
/// scaled once to a root-mean-square length of 1. The directions are orthonormal. The eigenvalues
/// are the margins 1/‖w‖, which [`levels`](crate::Subspace::levels) gives along with whether each
/// level converged. The recursion ends where the best w is 0, and the fit gives
/// [`Error::Unsuitable`] if that is so from the start or if there are more than two classes.
///
/// ```
/// use sigmode_subspace::RecursiveSvm;
///
/// let samples = [[0.0, 0.0], [0.1, 1.0], [0.0, 2.0], [3.0, 0.0], [2.9, 1.0], [3.0, 2.0]];
/// let model = RecursiveSvm::new().cost(100.0).dim(1).fit(&samples, &[0, 0, 0, 1, 1, 1])?;
/// let level = model.levels().unwrap()[0];
/// assert!(level.converged && (level.margin - 1.4).abs() < 1e-4);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RecursiveSvm {
    dim: Option<usize>,
    cost: f64,
}

impl Default for RecursiveSvm {
    fn default() -> Self {
        Self { dim: None, cost: 1.0 }
    }
}

builder!(RecursiveSvm, "10 levels, as far as they exist", labelled);
learner!(RecursiveSvm);

impl RecursiveSvm {
    /// The cost C of a sample inside the margin. The default is 1. It must be finite, because the
    /// classes overlap once a direction is removed.
    #[must_use]
    pub fn cost(mut self, cost: f64) -> Self {
        self.cost = cost;
        self
    }
}

/// Reflects each row in the plane at right angles to the unit vector `mirror`.
fn reflect(rows: ViewMut, mirror: View) {
    let shares = product(rows.as_ref(), mirror);
    add_product(rows, shares.as_ref(), mirror.transpose(), -2.0);
}

impl Method for RecursiveSvm {
    const NAME: &'static str = "rsvm";
    const NEEDS_PRINCIPAL_AXES: bool = false;

    fn check(&self) -> Result<()> {
        check::positive("cost", self.cost)
    }

    fn solve(&self, problem: &Problem) -> Result<Solution> {
        let (span, classes) = (problem.span, problem.classes()?);
        let unsuitable = |reason| Err(Error::Unsuitable { method: Self::NAME, reason });
        if classes.count() > 2 {
            return unsuitable(format!("it takes two classes, but there are {}", classes.count()));
        }
        let signs: Vec<f64> =
            classes.of_row.iter().map(|&class| 2.0 * class as f64 - 1.0).collect();
        let (rank, rows) = (span.rank(), signs.len() as f64);
        let length = (dot(&span.axes.spreads, &span.axes.spreads) / rows).sqrt();
        let mut points = scaled(view(&span.coordinates), |_, _| 1.0 / length);
        let mut axes = Matrix::identity(rank, rank);
        let mut levels = Vec::new();
        for level in 0..self.dim.unwrap_or(10).min(rank) {
            let left = rank - level;
            let svm::Plane { mut normal, converged } =
                svm::solve(points.subcols(level, left), &signs, self.cost);
            let steepness = dot(&normal, &normal).sqrt();
            // Where the best normal is 0 the solver nears it slowly, and can prove no direction.
            let flat = if converged { 1e-6 } else { 1e-3 };
            if steepness <= flat * (self.cost * rows).min(1.0) {
                break;
            }
            levels.push(Level { margin: length / steepness / span.scaling.scale, converged });
            // Turning the normal into the next axis, which is then left behind, removes it exactly.
            normal[0] += steepness.copysign(normal[0]);
            normalise(&mut normal);
            for matrix in [&mut points, &mut axes] {
                reflect(
                    matrix.as_mut().subcols_mut(level, left),
                    View::from_column_major_slice(&normal, left, 1),
                );
            }
        }
        if levels.is_empty() {
            return unsuitable(
                "no plane does better than putting every sample in one class".into(),
            );
        }
        let dim = problem.wanted.of(levels.len())?;
        let values = levels.iter().map(|level| level.margin).collect();
        let mut solution = Solution::new(Pairs { values, vectors: axes }.first(dim));
        solution.findings.levels = levels;
        Ok(solution.with("cost", self.cost))
    }
}
