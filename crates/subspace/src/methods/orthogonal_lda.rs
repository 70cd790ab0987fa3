//! LDA with orthonormal directions.

use sigmode_core::Result;

use crate::algebra::decompose::orthonormalised;
use crate::solver::fisher::Fisher;
use crate::solver::{Method, Problem, Solution};

/// Orthogonal LDA: the Q factor of the leading eigenvectors of S_b against S_t (Ye 2005).
///
/// The eigenvalues are those of that problem, from 0 to 1. Directions that tie at 1 are put in
/// order of their between-class scatter, so on independent samples it is
/// [null-space LDA](crate::NullSpaceLda). Unlike that, it works on tall data too.
///
/// ```
/// use sigmode_subspace::OrthogonalLda;
///
/// let samples = [[0.0, 0.0], [0.1, 1.0], [0.0, 2.0], [3.0, 0.0], [2.9, 1.0], [3.0, 2.0]];
/// let directions = OrthogonalLda::new().fit(&samples, &[0, 0, 1, 1, 2, 2])?.directions().clone();
/// assert!(directions.column(0).dot(&directions.column(1)).abs() < 1e-12);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct OrthogonalLda {
    dim: Option<usize>,
}

builder!(OrthogonalLda, "all: at most one fewer than the classes", labelled);
learner!(OrthogonalLda);

impl Method for OrthogonalLda {
    const NAME: &'static str = "olda";

    fn solve(&self, problem: &Problem) -> Result<Solution> {
        let (span, classes) = (problem.span, problem.classes()?);
        let fisher = Fisher::new(span, &classes, span.rank())?;
        let tied = fisher.null_space(span, &classes)?.vectors;
        let mut pairs = fisher.pairs;
        pairs.vectors.as_mut().subcols_mut(0, tied.ncols()).copy_from(&tied);
        let mut pairs = pairs.first(problem.wanted.of(fisher.within.len())?);
        pairs.vectors = orthonormalised(pairs.vectors);
        Ok(Solution::new(pairs))
    }
}
