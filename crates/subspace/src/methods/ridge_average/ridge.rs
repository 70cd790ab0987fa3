//! Kernel ridge regression of the classes, each of which counts equally.

use sigmode_core::Points;

use crate::algebra::decompose::Cholesky;
use crate::algebra::dense::{Matrix, product};
use crate::solver::classes::Classes;

/// Each row's weight, such that every class that is present has the same total and all sum to 1.
pub fn balanced_weights(classes: &Classes, rows: &[usize]) -> Vec<f64> {
    let mut sizes = vec![0.0; classes.count()];
    rows.iter().for_each(|&row| sizes[classes.of_row[row]] += 1.0);
    let present = sizes.iter().filter(|&&size| size > 0.0).count() as f64;
    rows.iter().map(|&row| 1.0 / (present * sizes[classes.of_row[row]])).collect()
}

/// The score that a row should get for a class: its indicator, centred for equal classes.
pub fn target(classes: &Classes, row: usize, class: usize) -> f64 {
    f64::from(classes.of_row[row] == class) - 1.0 / classes.count() as f64
}

/// Some rows and columns of a symmetric matrix.
pub fn block(matrix: &Points, rows: &[usize], columns: &[usize]) -> Matrix {
    let mut block = Matrix::zeros(rows.len(), columns.len());
    for (place, &column) in columns.iter().enumerate() {
        let line = matrix.row(column);
        block
            .col_as_slice_mut(place)
            .iter_mut()
            .zip(rows)
            .for_each(|(slot, &row)| *slot = line[row]);
    }
    block
}

/// The regression on some rows, ready to be solved at any penalty.
pub struct Regression {
    kernel: Matrix,
    /// The targets, and a last column of ones for the intercept.
    sides: Matrix,
    /// What a penalty of 1 adds to each entry of the diagonal.
    ridges: Vec<f64>,
}

/// A solved regression: the scores are kernel values · coefficients + intercepts.
pub struct Ridge {
    pub coefficients: Matrix,
    pub intercepts: Vec<f64>,
}

impl Regression {
    pub fn new(kernel: &Points, classes: &Classes, rows: &[usize]) -> Self {
        let (kernel, weights) = (block(kernel, rows, rows), balanced_weights(classes, rows));
        let from_mean = |(row, weight): (usize, &f64)| {
            weight
                * (kernel[(row, row)]
                    - sigmode_numerics::rows::dot(kernel.col_as_slice(row), &weights))
        };
        let variance: f64 = weights.iter().enumerate().map(from_mean).sum();
        let ridges = weights.iter().map(|weight| variance / (weight * rows.len() as f64)).collect();
        let sides = Matrix::from_fn(rows.len(), classes.count() + 1, |place, class| {
            if class < classes.count() { target(classes, rows[place], class) } else { 1.0 }
        });
        Self { kernel, sides, ridges }
    }

    /// The solution at a penalty that is relative to the rows' variance in the kernel's feature
    /// space. There is none if the rows coincide there.
    pub fn solve(&self, penalty: f64) -> Option<Ridge> {
        let mut system = self.kernel.clone();
        self.ridges
            .iter()
            .enumerate()
            .for_each(|(row, ridge)| system[(row, row)] += penalty * ridge);
        let solved =
            Cholesky::new(system).filter(|_| self.ridges[0] > 1e-12)?.solve(self.sides.clone());
        let last = solved.ncols() - 1;
        let intercepts: Vec<f64> =
            (0..last).map(|class| solved.col(class).sum() / solved.col(last).sum()).collect();
        let coefficients = Matrix::from_fn(solved.nrows(), last, |row, class| {
            solved[(row, class)] - intercepts[class] * solved[(row, last)]
        });
        Some(Ridge { coefficients, intercepts })
    }
}

impl Ridge {
    /// The class scores of samples with these kernel values, one sample a row.
    pub fn scores(&self, kernel: crate::algebra::dense::View) -> Matrix {
        let mut scores = product(kernel, self.coefficients.as_ref());
        for (class, intercept) in self.intercepts.iter().enumerate() {
            scores.col_as_slice_mut(class).iter_mut().for_each(|score| *score += intercept);
        }
        scores
    }
}
