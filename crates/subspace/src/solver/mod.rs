//! The one solver: every method finds its directions in the span of the centred samples.

pub mod axes;
pub mod classes;
pub mod fisher;
mod gram;
pub mod kernel;
pub mod neighbourhood;
pub mod ranking;
pub mod scaling;
pub mod scatter;
pub mod shrinkage;
pub mod span;
pub mod svm;

use sigmode_core::{Embedding, Error, Result, Split, TrainingSet, check};

use crate::algebra::decompose::Pairs;
use crate::algebra::dense::{Matrix, product_points, scaled, view};
use crate::algebra::leading::leading;
use crate::model::{Findings, Subspace};
use classes::Classes;
use neighbourhood::Neighbourhood;
use span::Span;

/// How many directions to find.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub dim: Option<usize>,
    /// Whether fewer will do. A fold is smaller than the set that it came from, and may hold fewer.
    pub or_fewer: bool,
}

impl Wanted {
    pub fn exactly(dim: Option<usize>) -> Result<Self> {
        check::at_least("dim", dim.unwrap_or(1), 1)?;
        Ok(Self { dim, or_fewer: false })
    }

    pub fn at_most(dim: Option<usize>) -> Result<Self> {
        Ok(Self { or_fewer: true, ..Self::exactly(dim)? })
    }

    /// The number to keep where `limit` exist.
    pub fn of(self, limit: usize) -> Result<usize> {
        match self.dim {
            Some(asked) if asked > limit && !self.or_fewer => {
                Err(Error::TooMany { name: "dim", asked, limit })
            }
            dim => Ok(dim.unwrap_or(limit).min(limit)),
        }
    }
}

/// What a method is given.
pub struct Problem<'a> {
    pub training: &'a TrainingSet<'a>,
    pub span: &'a Span,
    pub wanted: Wanted,
}

/// What it answers: directions as columns, in the span's coordinates.
pub struct Solution {
    pub directions: Matrix,
    pub findings: Findings,
}

impl Solution {
    pub fn new(Pairs { values, vectors }: Pairs) -> Self {
        Self {
            directions: vectors,
            findings: Findings { eigenvalues: values, ..Findings::default() },
        }
    }

    /// Notes a setting or an estimate for the model to report.
    pub fn with(mut self, name: &str, value: f64) -> Self {
        self.findings.parameters.push((name.to_owned(), value));
        self
    }

    /// Notes a switch, if it is on.
    pub fn with_switch(self, name: &str, on: bool) -> Self {
        if on { self.with(name, 1.0) } else { self }
    }
}

impl Problem<'_> {
    pub fn classes(&self) -> Result<Classes> {
        Classes::of(self.training)
    }

    pub fn neighbourhood(&self) -> Result<Neighbourhood<'_>> {
        Neighbourhood::of(self.training, &self.span.scaling)
    }

    /// The principal components for LPP and NPE to work in: those asked for, or else n − c for
    /// labelled samples and all for unlabelled ones.
    pub fn components(&self, asked: Option<usize>) -> Result<usize> {
        let (limit, rows) = (self.span.rank(), self.training.rows());
        let spare = self.classes().map_or(0, |classes| rows - classes.count());
        match asked {
            Some(asked) if asked > limit && !self.wanted.or_fewer => {
                Err(Error::TooMany { name: "components", asked, limit })
            }
            _ => Ok(asked.unwrap_or(if spare > 0 { spare } else { limit }).min(limit)),
        }
    }

    /// The leading eigenvectors of a scatter matrix, with eigenvalues in the samples' own units.
    pub fn maximise(&self, scatter: &Matrix) -> Result<Solution> {
        let mut pairs = leading(scatter.as_ref(), self.wanted.of(self.span.rank())?)?;
        pairs.values.iter_mut().for_each(|value| *value = self.span.scaling.unscale_square(*value));
        Ok(Solution::new(pairs))
    }
}

/// A method whose answer lies in the span of the samples as they are.
pub trait Method {
    /// Its name on the command line.
    const NAME: &'static str;
    /// Whether the span's axes must be the principal ones.
    const NEEDS_PRINCIPAL_AXES: bool = true;

    /// Checks the settings that are wrong whatever the data.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    fn solve(&self, problem: &Problem) -> Result<Solution>;
}

pub fn learn<M: Method>(
    method: &M,
    dim: Option<usize>,
    training: &TrainingSet,
) -> Result<Subspace> {
    method.check()?;
    let wanted = Wanted::exactly(dim)?;
    let span = if M::NEEDS_PRINCIPAL_AXES { Span::shared(training)? } else { Span::any(training)? };
    let Solution { directions, findings } =
        method.solve(&Problem { training, span: &span, wanted })?;
    let directions = span.axes.lift(training, &span.scaling, directions.as_ref());
    Subspace::new(M::NAME, training, directions, findings)
}

/// Projects both parts of a split without leaving the span, at a cost free of the features.
pub fn embed<M: Method>(method: &M, dim: Option<usize>, split: &Split) -> Result<Embedding> {
    method.check()?;
    let (wanted, training) = (Wanted::at_most(dim)?, split.training());
    let span = Span::shared(training)?;
    let solution = method.solve(&Problem { training, span: &span, wanted })?;
    let directions = scaled(solution.directions.as_ref(), |_, _| 1.0 / span.scaling.scale);
    let project = |points| product_points(view(points), directions.as_ref());
    let mut embedding = Embedding::new(project(&span.coordinates), project(&*span.place(split)?));
    embedding.description = Some(solution.findings.description(M::NAME));
    Ok(embedding)
}
