//! Views and products of dense matrices.

use std::sync::{Mutex, PoisonError};

use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::reborrow::ReborrowMut;
use faer::{Accum, Mat, Par};
use nalgebra::DMatrix;
use sigmode_core::Points;
use sigmode_numerics::memory;
use sigmode_numerics::parallel;

pub type Matrix = Mat<f64>;
pub type View<'a> = faer::MatRef<'a, f64>;
pub type ViewMut<'a> = faer::MatMut<'a, f64>;

pub fn view(points: &Points) -> View<'_> {
    View::from_row_major_slice(points.values(), points.rows(), points.columns())
}

pub fn view_mut(points: &mut Points) -> ViewMut<'_> {
    let (rows, columns) = (points.rows(), points.columns());
    ViewMut::from_row_major_slice_mut(points.values_mut(), rows, columns)
}

/// Zeros for a result with a row for every sample, which may run to gigabytes.
pub fn large_points(rows: usize, columns: usize) -> Points {
    Points::new(memory::zeros(rows * columns), rows, columns)
        .expect("there are rows × columns values")
}

pub fn public_zeros(rows: usize, columns: usize) -> DMatrix<f64> {
    DMatrix::from_vec(rows, columns, memory::zeros(rows * columns))
}

pub fn view_public(matrix: &DMatrix<f64>) -> View<'_> {
    View::from_column_major_slice(matrix.as_slice(), matrix.nrows(), matrix.ncols())
}

pub fn view_public_mut(matrix: &mut DMatrix<f64>) -> ViewMut<'_> {
    let (rows, columns) = matrix.shape();
    ViewMut::from_column_major_slice_mut(matrix.as_mut_slice(), rows, columns)
}

/// `sum += factor · row`.
#[inline]
pub fn add_row(sum: &mut [f64], factor: f64, row: &[f64]) {
    sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
}

/// `sum += factor · left · right`.
pub fn add_product(sum: ViewMut, left: View, right: View, factor: f64) {
    faer::linalg::matmul::matmul(sum, Accum::Add, left, right, factor, Par::Seq);
}

/// `out = left · right`.
pub fn set_product(out: ViewMut, left: View, right: View) {
    faer::linalg::matmul::matmul(out, Accum::Replace, left, right, 1.0, Par::Seq);
}

pub fn product(left: View, right: View) -> Matrix {
    let mut out = Matrix::zeros(left.nrows(), right.ncols());
    set_product(out.as_mut(), left, right);
    out
}

/// Removes from `vectors` their components along an orthonormal basis, and gives those.
pub fn remove_shares(basis: View, vectors: &mut Matrix) -> Matrix {
    let shares = product(basis.transpose(), vectors.as_ref());
    add_product(vectors.as_mut(), basis, shares.as_ref(), -1.0);
    shares
}

/// [`product`] with one vector.
pub fn times(matrix: View, vector: &[f64]) -> Vec<f64> {
    product(matrix, View::from_column_major_slice(vector, vector.len(), 1)).col_as_slice(0).to_vec()
}

/// [`product`], stored row by row.
pub fn product_points(left: View, right: View) -> Points {
    let mut out = large_points(left.nrows(), right.ncols());
    set_product(view_mut(&mut out), left, right);
    out
}

/// `sum += left · right`, in the lower triangle only.
pub fn add_lower_product(sum: ViewMut, left: View, right: View) {
    use BlockStructure::{Rectangular, TriangularLower};
    let (structure, add) = (TriangularLower, Accum::Add);
    triangular::matmul(sum, structure, add, left, Rectangular, right, Rectangular, 1.0, Par::Seq);
}

/// Copies the lower triangle into the upper.
pub fn mirror(mut matrix: ViewMut) {
    const TILE: usize = 32;
    for first in (0..matrix.nrows()).step_by(TILE) {
        for column in first..matrix.nrows() {
            for row in first..column.min(first + TILE) {
                matrix[(row, column)] = matrix[(column, row)];
            }
        }
    }
}

/// A product that is known to be symmetric, at half the cost.
pub fn symmetric_product(left: View, right: View) -> Matrix {
    let mut out = Matrix::zeros(left.nrows(), left.nrows());
    add_lower_product(out.as_mut(), left, right);
    mirror(out.as_mut());
    out
}

/// The products of all pairs of columns, AᵀA.
pub fn column_products(matrix: View) -> Matrix {
    symmetric_product(matrix.transpose(), matrix)
}

/// The products of all pairs of rows, AAᵀ.
pub fn row_products(points: &Points) -> Points {
    let mut out = large_points(points.rows(), points.rows());
    add_lower_product(view_mut(&mut out).transpose_mut(), view(points), view(points).transpose());
    mirror(view_mut(&mut out).transpose_mut());
    out
}

/// The matrix with the mean of each column subtracted from it.
pub fn centre_columns(mut matrix: Matrix) -> Matrix {
    for column in matrix.col_iter_mut() {
        let mean = column.as_ref().sum() / column.nrows() as f64;
        column.iter_mut().for_each(|value| *value -= mean);
    }
    matrix
}

/// The matrix with each entry multiplied by `factor(row, column)`.
pub fn scaled(matrix: View, factor: impl Fn(usize, usize) -> f64) -> Matrix {
    Matrix::from_fn(matrix.nrows(), matrix.ncols(), |i, j| matrix[(i, j)] * factor(i, j))
}

/// The matrix with every column scaled to length 1.
pub fn unit_columns(mut matrix: Matrix) -> Matrix {
    for column in 0..matrix.ncols() {
        sigmode_numerics::rows::normalise(matrix.col_as_slice_mut(column));
    }
    matrix
}

/// Calls `fill` with each band of `height` rows and the index of its first row, on all threads.
pub fn fill_bands(matrix: ViewMut, height: usize, fill: &(dyn Fn(usize, ViewMut) + Sync)) {
    let (mut bands, mut rest) = (Vec::new(), matrix);
    while rest.nrows() > 0 {
        let rows = height.min(rest.nrows());
        let (band, after) = rest.split_at_row_mut(rows);
        bands.push(Mutex::new(band));
        rest = after;
    }
    parallel::map(bands.len(), |index| {
        let mut band = bands[index].lock().unwrap_or_else(PoisonError::into_inner);
        fill(index * height, (*band).rb_mut());
    });
}
