//! Fisher's direction, again and again.

use sigmode_core::{Error, Result};
use sigmode_numerics::rows::normalise;

use crate::algebra::decompose::Pairs;
use crate::algebra::dense::{Matrix, column_products, product, remove_shares, unit_columns};
use crate::algebra::leading::leading;
use crate::solver::fisher::Fisher;
use crate::solver::{Method, Problem, Solution};

/// The between-class fraction of the scatter below which no direction is left.
const NO_SEPARATION: f64 = 1e-12;

/// Recursive LDA: find Fisher's direction, remove it from the samples, and repeat (Xiang, Fan and
/// Lee 2006).
///
/// Direction k maximises wᵀS_b w / wᵀS_t w, its eigenvalue, at right angles to those before it.
/// So there can be more directions than classes. Those that tie at 1 come in order of their
/// between-class scatter, and the recursion ends where the class means coincide.
///
/// ```
/// use sigmode_subspace::RecursiveLda;
///
/// let samples = [[0.0, 0.0], [0.5, 1.0], [0.0, 2.0], [3.0, 1.0], [2.0, 2.0], [3.0, 4.0]];
/// let model = RecursiveLda::new().dim(2).fit(&samples, &[0, 0, 0, 1, 1, 1])?;
/// assert!(model.eigenvalues()[0] > model.eigenvalues()[1]);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct RecursiveLda {
    dim: Option<usize>,
}

builder!(RecursiveLda, "twice the classes, and at least 10, as far as they exist", labelled);
learner!(RecursiveLda);

impl Method for RecursiveLda {
    const NAME: &'static str = "recursive-lda";

    fn solve(&self, problem: &Problem) -> Result<Solution> {
        let (span, classes) = (problem.span, problem.classes()?);
        let most = self.dim.unwrap_or((2 * classes.count()).max(10)).min(span.rank());
        let tied = Fisher::new(span, &classes, span.rank())?.null_space(span, &classes)?.vectors;
        // Among whitened samples, a right angle to w is one to w divided by the spreads.
        let mut between = span.unwhiten(classes.between_factor(&span.coordinates).as_ref());
        let mut barred = Matrix::zeros(span.rank(), most);
        let mut pairs = Pairs { values: Vec::new(), vectors: Matrix::zeros(span.rank(), most) };
        for level in 0..most {
            let (ratio, direction) = if level < tied.ncols() {
                (1.0, tied.subcols(level, 1).to_owned())
            } else {
                let best = leading(column_products(between.as_ref()).as_ref(), 1)?;
                if best.values[0] < NO_SEPARATION {
                    break;
                }
                let whitened = outside(&barred, product(between.as_ref(), best.vectors.as_ref()));
                (best.values[0], unit_columns(span.unwhiten(whitened.as_ref())))
            };
            let bar = outside(&barred, span.unwhiten(direction.as_ref()));
            remove_shares(bar.as_ref(), &mut between);
            barred.col_mut(level).copy_from(bar.col(0));
            pairs.vectors.col_mut(level).copy_from(direction.col(0));
            pairs.values.push(ratio);
        }
        if pairs.values.is_empty() {
            let reason = "the classes have the same mean".into();
            return Err(Error::Unsuitable { method: Self::NAME, reason });
        }
        let dim = problem.wanted.of(pairs.values.len())?;
        Ok(Solution::new(pairs.first(dim)))
    }
}

/// The part of a vector at right angles to some orthonormal (or zero) columns, at length 1.
fn outside(columns: &Matrix, mut vector: Matrix) -> Matrix {
    for _ in 0..2 {
        remove_shares(columns.as_ref(), &mut vector);
    }
    normalise(vector.col_as_slice_mut(0));
    vector
}
