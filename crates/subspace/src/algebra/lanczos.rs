//! A few leading eigenpairs of a large symmetric matrix.

use sigmode_core::Stream;
use sigmode_numerics::rows::{dot, normalise};

use super::decompose::{Cholesky, Pairs, eigen};
use super::dense::{Matrix, View, add_lower_product, add_product, product, scaled, set_product};

/// The residual, as a share of the matrix's norm, at which a pair is as good as a dense solver's.
const TOLERANCE: f64 = 1e-15;

/// The `count` largest eigenpairs by the Lanczos iteration, or none where the dense solver is
/// faster or the iteration cannot prove that it has missed nothing.
pub fn leading(matrix: View, count: usize) -> Option<Pairs> {
    let size = matrix.nrows();
    if size < 100 || count > size / 8 {
        return None;
    }
    let most_steps = size * 2 / 3;
    let mut stream = Stream::new(0, "lanczos", 0);
    let mut next = Matrix::from_fn(size, 1, |_, _| stream.normal());
    let mut basis = Matrix::zeros(size, 0);
    let (mut diagonal, mut beside) = (Vec::new(), Vec::new());
    let (mut next_look, mut norm) = (2 * count + 10, 0.0_f64);
    for steps in 1..=most_steps {
        normalise(next.col_as_slice_mut(0));
        if steps.is_power_of_two() {
            basis.reserve(size, 2 * steps);
        }
        basis.resize_with(size, steps, |row, _| next[(row, 0)]);
        set_product(next.as_mut(), matrix, basis.subcols(steps - 1, 1));
        diagonal.push(dot(next.col_as_slice(0), basis.col_as_slice(steps - 1)));
        // Orthogonalising twice keeps the basis orthogonal to rounding.
        for _ in 0..2 {
            let shares = product(basis.transpose(), next.as_ref());
            add_product(next.as_mut(), basis.as_ref(), shares.as_ref(), -1.0);
        }
        let remainder = next.norm_l2();
        norm = norm.max(remainder).max(diagonal[steps - 1].abs());
        let exhausted = remainder <= TOLERANCE * norm;
        if steps >= count && (exhausted || steps == next_look || steps == most_steps) {
            let small = eigen(tridiagonal(&diagonal, &beside).as_ref()).ok()?.first(count);
            let residual = |pair| remainder * f64::abs(small.vectors[(steps - 1, pair)]);
            if (0..count).all(|pair| residual(pair) <= TOLERANCE * norm) {
                let vectors = product(basis.as_ref(), small.vectors.as_ref());
                let pairs = Pairs { values: small.values, vectors };
                return nothing_larger(matrix, &pairs, norm).then_some(pairs);
            }
            next_look = steps + steps / 2;
        }
        if exhausted {
            return None;
        }
        beside.push(remainder);
    }
    None
}

fn tridiagonal(diagonal: &[f64], beside: &[f64]) -> Matrix {
    Matrix::from_fn(diagonal.len(), diagonal.len(), |i, j| match i.abs_diff(j) {
        0 => diagonal[i],
        1 => beside[i.min(j)],
        _ => 0.0,
    })
}

/// Lanczos sees one vector of a repeated eigenvalue. None is missing if, with the pairs that were
/// found moved out of the way, λI − A is positive definite just above the last λ.
fn nothing_larger(matrix: View, Pairs { values, vectors }: &Pairs, norm: f64) -> bool {
    let shift = values[values.len() - 1] + 1e-13 * norm;
    let mut rest = scaled(matrix, |_, _| -1.0);
    (0..rest.nrows()).for_each(|i| rest[(i, i)] += shift);
    let lifted = scaled(vectors.as_ref(), |_, pair| values[pair] - shift + norm);
    add_lower_product(rest.as_mut(), lifted.as_ref(), vectors.transpose());
    Cholesky::new(rest).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::decompose::{self, orthonormalised};
    use crate::algebra::dense::symmetric_product;

    fn with_spectrum(value: impl Fn(usize) -> f64) -> Matrix {
        let mut stream = Stream::new(1, "spectrum", 0);
        let axes = orthonormalised(Matrix::from_fn(150, 150, |_, _| stream.normal()));
        symmetric_product(scaled(axes.as_ref(), |_, j| value(j)).as_ref(), axes.transpose())
    }

    #[test]
    fn agrees_with_the_dense_solver_on_an_indefinite_matrix() {
        let matrix = with_spectrum(|j| 10.0 / (j + 1) as f64 - 3.0);
        let (few, all) = (leading(matrix.as_ref(), 6).unwrap(), eigen(matrix.as_ref()).unwrap());
        for pair in 0..6 {
            assert!((few.values[pair] - all.values[pair]).abs() < 1e-12);
            let cosine = dot(few.vectors.col_as_slice(pair), all.vectors.col_as_slice(pair));
            assert!((cosine.abs() - 1.0).abs() < 1e-12);
        }
    }

    #[test]
    fn a_repeated_eigenvalue_comes_as_often_as_it_is_there() {
        for value in [|j| 1.0 / f64::from(j as u8 / 3 + 1), |j| if j < 4 { 1.0 } else { 0.0 }] {
            let value: fn(usize) -> f64 = value;
            let found = decompose::leading(with_spectrum(value).as_ref(), 5).unwrap().values;
            assert!((0..5).all(|j| (found[j] - value(j)).abs() < 1e-12), "{found:?}");
        }
    }
}
