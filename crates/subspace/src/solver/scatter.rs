//! Scatter matrices ZᵀAZ of graphs A, built term by term without forming A.

use sigmode_core::Points;

use super::classes::Classes;
use crate::algebra::dense::{Matrix, add_row, large_points, symmetric_product, view};

/// A sum of scatters of the centred points Z.
pub struct Scatter<'a> {
    points: &'a Points,
    /// AZ, for the terms so far.
    image: Points,
}

impl<'a> Scatter<'a> {
    pub fn of(points: &'a Points) -> Self {
        Self { points, image: large_points(points.rows(), points.columns()) }
    }

    /// Adds Σᵢ weight(i) zᵢzᵢᵀ.
    pub fn total(mut self, weight: impl Fn(usize) -> f64) -> Self {
        for row in 0..self.points.rows() {
            add_row(self.image.row_mut(row), weight(row), self.points.row(row));
        }
        self
    }

    /// Adds `weight` times the between-class scatter.
    pub fn between(mut self, classes: &Classes, weight: f64) -> Self {
        let means = classes.means(self.points);
        for (row, &class) in classes.of_row.iter().enumerate() {
            add_row(self.image.row_mut(row), weight, means.row(class));
        }
        self
    }

    /// Adds Σᵢ weight(i) (zᵢ − m)(zᵢ − m)ᵀ, where m is the mean of the class of i.
    pub fn within(mut self, classes: &Classes, weight: impl Fn(usize) -> f64) -> Self {
        // The term is the weighted residuals, less their own class means.
        let means = classes.means(self.points);
        let mut drifts = Points::zeros(classes.count(), self.points.columns());
        let mut residual = vec![0.0; self.points.columns()];
        for (row, &class) in classes.of_row.iter().enumerate() {
            residual.copy_from_slice(self.points.row(row));
            add_row(&mut residual, -1.0, means.row(class));
            add_row(self.image.row_mut(row), weight(row), &residual);
            add_row(drifts.row_mut(class), weight(row) / classes.sizes[class] as f64, &residual);
        }
        for (row, &class) in classes.of_row.iter().enumerate() {
            add_row(self.image.row_mut(row), -1.0, drifts.row(class));
        }
        self
    }

    /// Adds Σ w (zᵢ − zⱼ)(zᵢ − zⱼ)ᵀ over edges (i, j, w).
    pub fn pairs(mut self, edges: impl IntoIterator<Item = (usize, usize, f64)>) -> Self {
        for (i, j, weight) in edges {
            for (from, to) in [(i, j), (j, i)] {
                let ends = self.points.row(from).iter().zip(self.points.row(to));
                for (sum, (from, to)) in self.image.row_mut(from).iter_mut().zip(ends) {
                    *sum += weight * (from - to);
                }
            }
        }
        self
    }

    pub fn matrix(self) -> Matrix {
        symmetric_product(view(self.points).transpose(), view(&self.image))
    }
}
