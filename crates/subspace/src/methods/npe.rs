//! Neighbourhood preserving embedding.

use sigmode_core::{Points, Result, check};
use sigmode_numerics::rows::Neighbour;

use crate::algebra::decompose::Cholesky;
use crate::algebra::dense::{Matrix, add_row, column_products, scaled, unit_columns, view};
use crate::algebra::leading::leading;
use crate::solver::neighbourhood;
use crate::solver::{Method, Problem, Solution};

/// The ridge on each local Gram matrix, as a fraction of its trace.
const RIDGE: f64 = 1e-3;

/// Neighbourhood preserving embedding: the directions along which each sample is best rebuilt from
/// its neighbours (He, Cai, Yan and Zhang 2005).
///
/// Row i of W holds the weights, summing to 1, that best rebuild xᵢ from its k nearest neighbours,
/// with a ridge of 0.001 of the local trace. The directions are the leading eigenvectors of
/// −(X − WX)ᵀ(X − WX) against the total scatter, so no eigenvalue is above 0.
///
/// ```
/// use sigmode_subspace::Npe;
///
/// let samples = [[0.0, 0.0], [0.1, 1.0], [0.0, 2.0], [3.0, 0.0], [2.9, 1.0], [3.0, 2.0]];
/// let model = Npe::new().neighbours(2).fit(&samples)?;
/// assert!(model.dim() == 2 && model.eigenvalues()[0] > -0.01);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Npe {
    dim: Option<usize>,
    neighbours: Option<usize>,
    components: Option<usize>,
}

builder!(Npe, "one for each principal component", unlabelled);
learner!(Npe);

impl Npe {
    builder!(neighbourhood);
}

/// The weights that rebuild a row from its neighbours; equal ones where they all coincide with it.
fn rebuilding_weights(points: &Points, row: usize, list: &[Neighbour]) -> Vec<f64> {
    let offset = |axis: usize, j: usize| match list[j].squared_distance {
        0.0 => 0.0,
        _ => points.row(list[j].row)[axis] - points.row(row)[axis],
    };
    let mut local = column_products(Matrix::from_fn(points.columns(), list.len(), offset).as_ref());
    let ridge = RIDGE * local.diagonal().column_vector().sum();
    (0..list.len()).for_each(|j| local[(j, j)] += ridge);
    let ones = Matrix::ones(list.len(), 1);
    let weights = match Cholesky::new(local) {
        Some(factor) if ridge.is_normal() => factor.solve(ones),
        _ => ones,
    };
    let sum = weights.sum();
    weights.col_as_slice(0).iter().map(|weight| weight / sum).collect()
}

impl Method for Npe {
    const NAME: &'static str = "npe";

    fn check(&self) -> Result<()> {
        check::at_least("components", self.components.unwrap_or(1), 1)?;
        check::at_least("neighbours", self.neighbours.unwrap_or(1), 1)
    }

    fn solve(&self, problem: &Problem) -> Result<Solution> {
        let (span, components) = (problem.span, problem.components(self.components)?);
        let count =
            neighbourhood::count("neighbours", self.neighbours, 5, problem.training.rows())?;
        let dim = problem.wanted.of(components)?;
        let points = span.whitened(components);
        let mut residuals = points.clone();
        for (row, list) in problem.neighbourhood()?.nearest(count, &|_, _| true).iter().enumerate()
        {
            for (near, weight) in list.iter().zip(rebuilding_weights(&span.coordinates, row, list))
            {
                add_row(residuals.row_mut(row), -weight, points.row(near.row));
            }
        }
        let gain = scaled(column_products(view(&residuals)).as_ref(), |_, _| -1.0);
        let mut pairs = leading(gain.as_ref(), dim)?;
        pairs.vectors = unit_columns(span.unwhiten(pairs.vectors.as_ref()));
        Ok(Solution::new(pairs)
            .with("neighbours", count as f64)
            .with("components", components as f64))
    }
}
