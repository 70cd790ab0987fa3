//! The leading eigenpairs, by whichever solver is faster.

use sigmode_core::Result;

use super::decompose::{Cholesky, Pairs, eigen, no_convergence};
use super::dense::{Matrix, View};
use super::lanczos;

/// The `count` algebraically largest eigenpairs, without the others where that is faster.
pub fn leading(matrix: View, count: usize) -> Result<Pairs> {
    match lanczos::leading(matrix, count) {
        Some(pairs) => Ok(pairs),
        None => Ok(eigen(matrix)?.first(count)),
    }
}

/// The `count` leading pairs of A v = λ B v, for B positive definite.
pub fn leading_against(mut matrix: Matrix, against: Matrix, count: usize) -> Result<Pairs> {
    let factor = Cholesky::new(against).ok_or_else(no_convergence)?;
    factor.forward(matrix.as_mut());
    factor.forward(matrix.as_mut().transpose_mut());
    let mut pairs = leading(matrix.as_ref(), count)?;
    factor.backward(pairs.vectors.as_mut());
    Ok(pairs)
}
