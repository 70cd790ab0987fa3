//! The maximum margin criterion.

use sigmode_core::Result;

use crate::solver::scatter::Scatter;
use crate::solver::{Method, Problem, Solution};

/// The maximum margin criterion: the leading eigenvectors of S_b − S_w, the between-class less the
/// within-class scatter (Li, Jiang and Zhang 2006).
///
/// Nothing is inverted, so it needs no more samples than features. Eigenvalues can be negative.
///
/// ```
/// use sigmode_subspace::Mmc;
///
/// let samples = [[-1.0, 3.0], [-1.0, -3.0], [1.0, 3.0], [1.0, -3.0]];
/// let model = Mmc::new().fit(&samples, &[0, 0, 1, 1])?;
/// assert!((model.eigenvalues()[0] - 4.0).abs() < 1e-12);
/// assert!((model.eigenvalues()[1] + 36.0).abs() < 1e-12);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Mmc {
    dim: Option<usize>,
}

builder!(Mmc, "all", labelled);
learner!(Mmc);

impl Method for Mmc {
    const NAME: &'static str = "mmc";
    const NEEDS_PRINCIPAL_AXES: bool = false;

    fn solve(&self, problem: &Problem) -> Result<Solution> {
        let classes = problem.classes()?;
        let scatter = Scatter::of(&problem.span.coordinates);
        problem.maximise(&scatter.between(&classes, 1.0).within(&classes, |_| -1.0).matrix())
    }
}
