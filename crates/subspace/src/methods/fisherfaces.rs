//! LDA in the leading principal components.

use sigmode_core::{Error, Result};

use crate::algebra::dense::unit_columns;
use crate::solver::fisher::Fisher;
use crate::solver::{Method, Problem, Solution};

/// Fisherfaces: the leading eigenvectors of S_b against S_w, among the first rank(S_w) principal
/// components (Belhumeur, Hespanha and Kriegman 1997). This is the LDA of the GBMLWM paper.
///
/// The eigenvalues are the ratios of between-class to within-class scatter. Where S_w is singular
/// even in those components, the fit gives [`Error::Unsuitable`]. [`Lda`](crate::Lda) has no such
/// limit, and usually classifies better.
///
/// ```
/// use sigmode_subspace::Fisherfaces;
///
/// let samples = [[0.0, 0.0], [0.1, 1.0], [0.0, 2.0], [3.0, 0.0], [2.9, 1.0], [3.0, 2.0]];
/// let model = Fisherfaces::new().fit(&samples, &[0, 0, 0, 1, 1, 1])?;
/// assert!(model.dim() == 1 && model.directions()[(0, 0)] > 0.99);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Fisherfaces {
    dim: Option<usize>,
}

builder!(Fisherfaces, "all: one fewer than the classes, and at most rank(S_w)", labelled);
learner!(Fisherfaces);

impl Method for Fisherfaces {
    const NAME: &'static str = "fisherfaces";

    fn solve(&self, problem: &Problem) -> Result<Solution> {
        let (span, classes) = (problem.span, problem.classes()?);
        let mut fisher = Fisher::new(span, &classes, span.rank())?;
        let components = span.rank() - fisher.nullity();
        if 0 < components && components < span.rank() {
            fisher = Fisher::new(span, &classes, components)?;
        }
        if fisher.nullity() > 0 {
            let reason = "the classes have no spread along one of its directions; use lda".into();
            return Err(Error::Unsuitable { method: Self::NAME, reason });
        }
        let mut pairs = fisher.pairs.first(problem.wanted.of(fisher.within.len())?);
        pairs.values.iter_mut().zip(fisher.within).for_each(|(between, within)| *between /= within);
        pairs.vectors = unit_columns(pairs.vectors);
        Ok(Solution::new(pairs).with("components", components as f64))
    }
}
