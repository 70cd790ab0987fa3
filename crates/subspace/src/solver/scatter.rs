//! Scatter matrices ZᵀAZ of graphs A, built term by term without forming A.

use sigmode_core::Points;

use super::classes::{Classes, add_row};
use crate::algebra::dense::{Matrix, symmetric_product, view};

/// A sum of scatters of the centred points Z.
pub struct Scatter<'a> {
    points: &'a Points,
    /// AZ, for the terms so far.
    image: Points,
}

impl<'a> Scatter<'a> {
    pub fn of(points: &'a Points) -> Self {
        Self { points, image: Points::zeros(points.rows(), points.columns()) }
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
        let mut weighted = classes.residuals(self.points.clone());
        for row in 0..weighted.rows() {
            let weight = weight(row);
            weighted.row_mut(row).iter_mut().for_each(|value| *value *= weight);
        }
        add_row(self.image.values_mut(), 1.0, classes.residuals(weighted).values());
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
