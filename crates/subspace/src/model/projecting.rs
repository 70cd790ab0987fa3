//! Taking samples to a model's coordinates and back.

use nalgebra::DMatrix;
use sigmode_core::{AsSamples, Error, Points, Projection, Result, Rule, Samples, check};
use sigmode_numerics::rows::{largest, normalise, scale_for};

use super::step::{Change, Term, project_after, slopes_before};
use super::subspace::Subspace;
use crate::algebra::centred::Centred;
use crate::algebra::decompose::Cholesky;
use crate::algebra::dense::{
    Matrix, ViewMut, column_products, fill_bands, large_points, product_points, public_zeros,
    set_product, view, view_mut, view_public, view_public_mut,
};

impl Subspace {
    /// The coordinates of samples, one sample a row.
    ///
    /// # Errors
    /// [`Error::WrongWidth`] or [`Error::NotFiniteEntry`], [`Error::Numerical`] where a coordinate
    /// overflows, and those of [`Projection::check_feature_names`].
    pub fn transform(&self, samples: &(impl AsSamples + ?Sized)) -> Result<DMatrix<f64>> {
        self.check_feature_names(samples.feature_names())?;
        let samples = samples.as_samples();
        let mut coordinates = public_zeros(samples.rows(), self.dim());
        if self.steps.is_empty() {
            self.add_coordinates(samples, view_public_mut(&mut coordinates))?;
        } else {
            view_public_mut(&mut coordinates).copy_from(view(&self.project(samples)?));
        }
        check_coordinates(samples, coordinates.as_slice())?;
        Ok(coordinates)
    }

    /// Adds the coordinates of samples that have been through the steps.
    fn add_coordinates(&self, samples: Samples, out: ViewMut) -> Result<()> {
        if samples.columns() != self.mean.len() {
            return samples.check(self.mean.len());
        }
        let centred = Centred { samples, means: &self.mean, factors: &vec![1.0; self.mean.len()] };
        centred.add_times(out, view_public(&self.directions));
        Ok(())
    }

    /// The samples nearest to the mean that have these coordinates. For PCA that is the usual
    /// reconstruction, with or without whitening.
    ///
    /// ```
    /// use sigmode_subspace::Pca;
    ///
    /// let model = Pca::new().dim(1).fit(&[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]])?;
    /// let back = model.inverse_transform(&model.transform(&[[3.0, 1.0]])?)?;
    /// assert!((back[(0, 0)] - 2.0).abs() < 1e-12 && (back[(0, 1)] - 2.0).abs() < 1e-12);
    /// # Ok::<(), sigmode_subspace::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::WrongWidth`] unless there are [`dim`](Self::dim) columns, [`Error::NotFiniteEntry`],
    /// [`Error::Unsuitable`] for a model with a kernel or a selection of features, or
    /// [`Error::Numerical`] if the directions depend on each other to rounding.
    pub fn inverse_transform(
        &self,
        coordinates: &(impl AsSamples + ?Sized),
    ) -> Result<DMatrix<f64>> {
        if self.steps.iter().any(|step| *step != Change::UnitLength) {
            let reason = "the model is not linear in all the features".into();
            return Err(Error::Unsuitable { method: "the inverse transform", reason });
        }
        let coordinates = coordinates.as_samples();
        coordinates.check(self.dim())?;
        let (mut units, mut lengths) = (view_public(&self.directions).to_owned(), Vec::new());
        for column in 0..self.dim() {
            let scale = scale_for(largest(units.col_as_slice(column)));
            lengths.push((units.col(column) * scale).norm_l2() / scale);
            normalise(units.col_as_slice_mut(column));
        }
        let overlaps =
            Cholesky::new(column_products(units.as_ref())).ok_or_else(|| Error::Numerical {
                computation: "the inverse transform",
                reason: "the directions are not independent".into(),
            })?;
        let (points, dim) = (coordinates.to_points(), self.dim());
        // The mean is one more direction, along which every sample has the coordinate 1.
        units.resize_with(self.features(), dim + 1, |feature, _| self.mean[feature]);
        let mut samples = public_zeros(points.rows(), self.features());
        fill_bands(view_public_mut(&mut samples), 4096, &|first, band| {
            let scaled = |i: usize, row| points.row(first + row)[i] / lengths[i];
            let mut along = overlaps.solve(Matrix::from_fn(dim, band.nrows(), scaled));
            along.resize_with(dim + 1, band.nrows(), |_, _| 1.0);
            set_product(band, along.transpose(), units.transpose());
        });
        Ok(samples)
    }
}

/// A bad entry spoils its whole row of coordinates, and they are fewer to look through.
fn check_coordinates(samples: Samples, coordinates: &[f64]) -> Result<()> {
    check::finite(coordinates).or_else(|_| {
        samples.check(samples.columns())?;
        let reason = "the samples are too large for this model".into();
        Err(Error::Numerical { computation: "the projection", reason })
    })
}

impl Projection for Subspace {
    fn project(&self, samples: Samples) -> Result<Points> {
        let coordinates = project_after(&self.steps, samples, &|samples| {
            let mut coordinates = large_points(samples.rows(), self.dim());
            self.add_coordinates(samples, view_mut(&mut coordinates))?;
            Ok(coordinates)
        })?;
        check_coordinates(samples, coordinates.values())?;
        Ok(coordinates)
    }

    fn rule(&self) -> Rule {
        self.findings.rule
    }

    fn description(&self) -> Option<String> {
        let steps = self.steps.iter().filter_map(Change::description);
        Some(steps.fold(self.findings.description(&self.method), |text, step| text + ", " + &step))
    }

    fn feature_names(&self) -> Option<&[String]> {
        Self::feature_names(self)
    }

    fn gradient(&self, samples: Samples, along: &[f64]) -> Result<Option<Points>> {
        samples.check(self.features())?;
        let rows = if self.steps.is_empty() { 1 } else { samples.rows() };
        let slopes =
            Points::from_fn(rows, self.dim(), |_, axis| along.get(axis).copied().unwrap_or(0.0));
        self.pull_back(samples, slopes).map(Some)
    }
}

impl Term for Subspace {
    fn widths(&self) -> (usize, usize) {
        (self.features(), self.dim())
    }

    fn apply(&self, samples: Samples) -> Result<Points> {
        self.project(samples)
    }

    fn pull_back(&self, samples: Samples, slopes: Points) -> Result<Points> {
        let last = |_: Samples| {
            Ok(Some(product_points(view(&slopes), view_public(&self.directions).transpose())))
        };
        Ok(slopes_before(&self.steps, samples, &last)?.unwrap_or(slopes))
    }
}
