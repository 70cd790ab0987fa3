//! The samples in a basis of their span.

use std::sync::Arc;

use sigmode_core::{Points, Result, Split, TrainingSet};

use super::axes::{Axes, Basis};
use super::gram::Gram;
use super::scaling::Scaling;
use crate::algebra::centred::Centred;
use crate::algebra::dense::{Matrix, View, large_points, product_points, view_mut};
use crate::algebra::lanczos::leading_of_gram;

/// What this file keeps in a training set's cache.
#[derive(Clone, PartialEq)]
enum Key {
    Span,
    HeldOutCoordinates,
}

pub struct Span {
    pub scaling: Scaling,
    pub axes: Axes,
    /// Z: the centred, scaled samples along the axes. For principal axes ZᵀZ is diagonal.
    pub coordinates: Points,
}

fn along(samples: Centred, axes: View) -> Points {
    let mut coordinates = large_points(samples.samples.rows(), axes.ncols());
    samples.add_times(view_mut(&mut coordinates), axes);
    coordinates
}

impl Axes {
    /// The first `count` axes of the uniformly scaled samples, and their total sum of squares.
    pub fn principal(
        training: &TrainingSet,
        scaling: &Scaling,
        count: usize,
    ) -> Result<(Self, f64)> {
        let samples = scaling.apply(training);
        if let Some(pairs) = leading_of_gram(samples, count) {
            return Ok((Self::from_pairs(samples, pairs)?, scaling.total_scatter(training)));
        }
        let gram = &Gram::shared(training)?.products;
        let total = gram.diagonal().column_vector().sum();
        Ok((Self::new(samples, gram.as_ref(), count)?, total))
    }
}

impl Span {
    /// The span of the samples as they are, which all methods and settings share.
    pub fn shared(training: &TrainingSet) -> Result<Arc<Self>> {
        training.cached(&Key::Span, || {
            let scaling = Scaling::uniform(training)?;
            let (axes, _) = Axes::principal(training, &scaling, usize::MAX)?;
            Ok(Self::from_axes(training, scaling, axes))
        })
    }

    /// The same span in whatever orthonormal basis is the quickest to find.
    pub fn any(training: &TrainingSet) -> Result<Arc<Self>> {
        let (scaling, gram) = (Scaling::uniform(training)?, Gram::shared(training)?);
        match Axes::one_a_sample(scaling.apply(training), gram.products.as_ref()) {
            Some((axes, coordinates)) => Ok(Arc::new(Self { scaling, axes, coordinates })),
            None => Self::shared(training),
        }
    }

    /// The span of the samples with each feature rescaled, given their Gram matrix.
    pub fn rescaled(training: &TrainingSet, scaling: Scaling, gram: View) -> Result<Self> {
        let axes = Axes::new(scaling.apply(training), gram, usize::MAX)?;
        Ok(Self::from_axes(training, scaling, axes))
    }

    fn from_axes(training: &TrainingSet, scaling: Scaling, axes: Axes) -> Self {
        let coordinates = match &axes.basis {
            Basis::Explicit(basis) => along(scaling.apply(training), basis.as_ref()),
            Basis::OfSamples(weights) => {
                Points::from_fn(weights.nrows(), weights.ncols(), |i, j| {
                    weights[(i, j)] * axes.spreads[j].powi(2)
                })
            }
        };
        Self { scaling, axes, coordinates }
    }

    pub fn rank(&self) -> usize {
        self.axes.spreads.len()
    }

    /// The samples along the first `count` axes, scaled so that their total scatter is I.
    pub fn whitened(&self, count: usize) -> Points {
        let (rows, spreads) = (self.coordinates.rows(), &self.axes.spreads);
        Points::from_fn(rows, count, |row, axis| self.coordinates.row(row)[axis] / spreads[axis])
    }

    /// Directions among [`whitened`](Self::whitened) samples, in the coordinates of the whole span.
    pub fn unwhiten(&self, directions: View) -> Matrix {
        Matrix::from_fn(self.rank(), directions.ncols(), |axis, column| {
            match axis < directions.nrows() {
                true => directions[(axis, column)] / self.axes.spreads[axis],
                false => 0.0,
            }
        })
    }

    /// A split's held-out rows along the axes, where this is the shared span of its training rows.
    pub fn place(&self, split: &Split) -> Result<Arc<Points>> {
        let (training, held_out) = (split.training(), split.held_out());
        held_out.cached(&Key::HeldOutCoordinates, || {
            let samples = self.scaling.apply_to(held_out.samples(), training);
            let weights = match &self.axes.basis {
                Basis::Explicit(axes) => return Ok(along(samples, axes.as_ref())),
                Basis::OfSamples(weights) => weights.as_ref(),
            };
            if let Some(products) = Gram::shared(training)?.with(held_out) {
                return Ok(product_points(products.as_ref(), weights));
            }
            let mut axes = Matrix::zeros(self.scaling.factors.len(), self.rank());
            self.scaling.apply(training).add_transposed_times(axes.as_mut(), weights);
            Ok(along(samples, axes.as_ref()))
        })
    }
}
