//! LDA in the null space of the within-class scatter.

use sigmode_core::{Error, Result};

use crate::solver::fisher::Fisher;
use crate::solver::{Method, Problem, Solution};

/// Null-space LDA: the leading eigenvectors of S_b inside the null space of S_w (Chen, Liao, Ko,
/// Lin and Yu 2000).
///
/// Each class of the training set becomes one point, and the eigenvalues are the between-class
/// scatters. With many more samples than features there is no such null space, and the fit gives
/// [`Error::Unsuitable`].
///
/// ```
/// use sigmode_subspace::NullSpaceLda;
///
/// let samples = [[0.0, 0.0, 0.0], [0.0, 5.0, 0.0], [1.0, 2.0, 0.0], [1.0, 2.0, 7.0]];
/// let model = NullSpaceLda::new().fit(&samples, &[0, 0, 1, 1])?;
/// assert!((model.directions()[(0, 0)] - 1.0).abs() < 1e-12);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct NullSpaceLda {
    dim: Option<usize>,
}

builder!(NullSpaceLda, "all: at most one fewer than the classes", labelled);
learner!(NullSpaceLda);

impl Method for NullSpaceLda {
    const NAME: &'static str = "nlda";

    fn solve(&self, problem: &Problem) -> Result<Solution> {
        let (span, classes) = (problem.span, problem.classes()?);
        let mut pairs = Fisher::new(span, &classes, span.rank())?.null_space(span, &classes)?;
        if pairs.values.is_empty() {
            let reason =
                "the classes spread in every direction, so S_w has no null space; use lda".into();
            return Err(Error::Unsuitable { method: Self::NAME, reason });
        }
        pairs.values.iter_mut().for_each(|value| *value = span.scaling.unscale_square(*value));
        let dim = problem.wanted.of(pairs.values.len())?;
        Ok(Solution::new(pairs.first(dim)))
    }
}
