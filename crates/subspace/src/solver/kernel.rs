//! The Gaussian kernel matrix of a training set, which the kernel methods share.

use std::sync::Arc;

use nalgebra::DMatrix;
use sigmode_core::{Embedding, Error, Points, Projection, Result, Split, TrainingSet, check};
use sigmode_numerics::{exponential, moments, simd};

use super::Solution;
use super::gram::Gram;
use super::scaling::Scaling;
use crate::algebra::centred::Centred;
use crate::algebra::dense::{Matrix, large_points, row_products, view_mut, view_public};
use crate::features::gaussian::{GaussianKernel, products_to_distances};
use crate::model::{Change, Subspace};

/// The most samples for which a kernel matrix is formed. It then takes 2 GB.
const MOST_ROWS: usize = 16_384;

/// Which kernel a method wants. It is also the key of the matrix in a training set's cache.
#[derive(Clone, Copy, PartialEq)]
pub struct KernelChoice {
    pub standardised: bool,
    /// The γ of exp(−γ‖x − y‖²), if not one over the mean squared distance.
    pub gamma: Option<f64>,
}

pub struct KernelSpace {
    kernel: GaussianKernel,
    /// K: the kernel of every pair of training samples.
    pub matrix: Points,
    /// The mean of each column of K.
    pub means: Vec<f64>,
    pub gamma: f64,
}

impl KernelSpace {
    pub fn shared(
        method: &'static str,
        training: &TrainingSet,
        choice: KernelChoice,
    ) -> Result<Arc<Self>> {
        check::positive("gamma", choice.gamma.unwrap_or(1.0))?;
        if training.rows() > MOST_ROWS {
            let reason = format!(
                "it takes at most {MOST_ROWS} samples, but there are {}; use auto",
                training.rows()
            );
            return Err(Error::Unsuitable { method, reason });
        }
        training.cached(&choice, || Self::new(training, choice))
    }

    fn new(
        training: &TrainingSet,
        KernelChoice { standardised, gamma }: KernelChoice,
    ) -> Result<Self> {
        let scaling = if standardised {
            Scaling::standardised(training)?
        } else {
            Scaling::uniform(training)?
        };
        let (rows, anchors) = (training.rows(), scaling.apply(training).to_points());
        let mut matrix = if scaling.apply(training).is_wide() && !standardised {
            let mut copy = large_points(rows, rows);
            view_mut(&mut copy).transpose_mut().copy_from(&Gram::shared(training)?.products);
            copy
        } else {
            row_products(&anchors)
        };
        let mean_distance =
            2.0 * (0..rows).map(|row| matrix.row(row)[row]).sum::<f64>() / rows as f64;
        let rate = gamma.map_or(1.0 / mean_distance, |gamma| scaling.unscale_square(gamma));
        products_to_distances(&mut matrix);
        exponential::decay(matrix.values_mut(), rate, simd::best());
        let means = (0..rows)
            .map(|row| moments::sum_by(matrix.row(row), |value| value) / rows as f64)
            .collect();
        let gamma = gamma.unwrap_or(rate * scaling.scale * scaling.scale);
        let kernel = GaussianKernel {
            means: training.summary().means.clone(),
            factors: scaling.factors,
            anchors,
            rates: vec![rate],
        };
        Ok(Self { kernel, matrix, means, gamma })
    }

    /// K with both its rows and its columns centred: the Gram matrix in the kernel's feature space.
    pub fn centred(&self) -> Matrix {
        let (size, total) = (self.means.len(), moments::mean(&self.means));
        let mut centred = Matrix::zeros(size, size);
        for (column, own) in self.means.iter().enumerate() {
            let entries = self.matrix.row(column).iter().zip(&self.means);
            for (slot, (value, mean)) in centred.col_as_slice_mut(column).iter_mut().zip(entries) {
                *slot = value - (mean + own) + total;
            }
        }
        centred
    }

    /// The training samples' coordinates for weights on the kernel features.
    pub fn coordinates(&self, weights: crate::algebra::dense::View) -> Points {
        let mut coordinates = Points::zeros(self.means.len(), weights.ncols());
        let factors = vec![1.0; self.means.len()];
        Centred { samples: self.matrix.samples(), means: &self.means, factors: &factors }
            .add_times(view_mut(&mut coordinates), weights);
        coordinates
    }

    /// The model for directions that are given as weights on the samples, each summing to zero.
    pub fn model(&self, method: &'static str, solution: Solution) -> Result<Subspace> {
        let Solution { directions, findings } = solution.with("gamma", self.gamma);
        let directions =
            DMatrix::from_fn(directions.nrows(), directions.ncols(), |i, j| directions[(i, j)]);
        let steps = vec![Change::Kernel(self.kernel.clone())];
        Subspace::from_parts(method, steps, self.means.clone(), directions, findings)
            .oriented(method)
    }

    /// Both parts of a split, where the model is that of its training rows.
    pub fn embed(&self, model: &Subspace, split: &Split) -> Result<Embedding> {
        let training = self.coordinates(view_public(model.directions()));
        let mut embedding = Embedding::new(training, model.project(split.held_out().samples())?);
        embedding.description = model.description();
        Ok(embedding)
    }
}

/// The error for a kernel so wide that it cannot tell the samples apart.
pub fn too_wide(method: &'static str) -> Error {
    Error::Unsuitable {
        method,
        reason: "the kernel is too wide to tell samples apart; raise gamma".into(),
    }
}
