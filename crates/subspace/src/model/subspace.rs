//! The fitted model that every method gives.

use nalgebra::DMatrix;
use sigmode_core::{AsSamples, Error, Points, Projection, Result, Samples, TrainingSet, check};
use sigmode_numerics::rows::{largest, normalise, scale_for};

use super::prepared::Preparable;
use super::step::{Step, after_steps};
use crate::algebra::centred::Centred;
use crate::algebra::decompose::Cholesky;
use crate::algebra::dense::{
    Matrix, ViewMut, column_products, fill_bands, large_points, public_zeros, set_product,
    view_mut, view_public, view_public_mut,
};

/// One level of a [recursive SVM](crate::RecursiveSvm).
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Level {
    /// The distance 1/‖w‖ from the plane to either edge of its margin, in the samples' own units.
    pub margin: f64,
    /// Whether the duality gap proves the direction right to about 0.001 radians.
    pub converged: bool,
}

/// What a fit found besides its directions.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Findings {
    pub eigenvalues: Vec<f64>,
    pub parameters: Vec<(String, f64)>,
    pub variance_ratios: Vec<f64>,
    pub levels: Vec<Level>,
}

impl Findings {
    /// The method's name, and then each parameter with its value.
    pub fn description(&self, method: &str) -> String {
        self.parameters.iter().fold(method.to_owned(), |text, (name, value)| {
            format!("{text}, {} {}", name.replace('_', " "), (value * 1e6).round() / 1e6)
        })
    }
}

/// A fitted linear projection, y = (x − mean) W.
///
/// ```
/// use sigmode_subspace::Lda;
///
/// let samples = [[0.0, 0.0], [0.0, 1.0], [3.0, 0.0], [3.0, 1.0]];
/// let model = Lda::new().fit(&samples, &["left", "left", "right", "right"])?;
/// assert_eq!((model.features(), model.dim()), (2, 1));
/// let projected = model.transform(&[[0.5, 9.0], [2.5, 9.0]])?;
/// assert!(projected[(0, 0)] < 0.0 && projected[(1, 0)] > 0.0);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Subspace {
    pub(super) method: String,
    pub(super) steps: Vec<Step>,
    pub(super) feature_names: Vec<String>,
    pub(super) mean: Vec<f64>,
    pub(super) directions: DMatrix<f64>,
    pub(super) findings: Findings,
}

impl Subspace {
    pub(crate) fn new(
        method: &'static str,
        training: &TrainingSet,
        mut directions: DMatrix<f64>,
        findings: Findings,
    ) -> Result<Self> {
        let features = directions.nrows();
        for direction in directions.as_mut_slice().chunks_exact_mut(features) {
            // The allowance keeps rounding from choosing between two equally large weights.
            let large = largest(direction) * (1.0 - 1e-6);
            match direction.iter().find(|weight| weight.abs() >= large) {
                Some(&weight) if weight.is_finite() && weight > 0.0 => {}
                Some(&weight) if weight.is_finite() && weight < 0.0 => {
                    direction.iter_mut().for_each(|weight| *weight = 0.0 - *weight);
                }
                _ => {
                    let reason = "the values are too small or too large; rescale them".into();
                    return Err(Error::Unsuitable { method, reason });
                }
            }
        }
        let mean = training.summary().means.clone();
        Ok(Self {
            method: method.into(),
            steps: Vec::new(),
            feature_names: Vec::new(),
            mean,
            directions,
            findings,
        })
    }

    /// The method's name, as the `sigmode` command spells it.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// The number of features that a sample must have.
    pub fn features(&self) -> usize {
        self.mean.len()
    }

    /// The features' names, if they were [given](Self::with_feature_names).
    pub fn feature_names(&self) -> Option<&[String]> {
        Some(&self.feature_names[..]).filter(|names| !names.is_empty())
    }

    /// The model with a name for each feature. The names are saved with it, so that whoever loads it
    /// can tell whether their columns are in the same order.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless there is one for each feature.
    pub fn with_feature_names(self, feature_names: Vec<String>) -> Result<Self> {
        check::same_length(
            ("a sample", self.features()),
            ("the list of names", feature_names.len()),
        )?;
        Ok(Self { feature_names, ..self })
    }

    /// The number of directions.
    pub fn dim(&self) -> usize {
        self.directions.ncols()
    }

    /// The mean of the training samples.
    pub fn mean(&self) -> &[f64] {
        &self.mean
    }

    /// W: the directions as columns, best first. Each has its largest weight positive and, unless
    /// its method whitens, length 1.
    pub fn directions(&self) -> &DMatrix<f64> {
        &self.directions
    }

    /// What the method maximised, for each direction; its own page says what that is. A value in
    /// squared units is infinite or 0 where the squares of the samples are.
    pub fn eigenvalues(&self) -> &[f64] {
        &self.findings.eigenvalues
    }

    /// The settings that the fit used and the estimates that it made, such as `neighbours` and
    /// `shrinkage`. A switch is listed, as 1, where it is on.
    pub fn parameters(&self) -> &[(String, f64)] {
        &self.findings.parameters
    }

    /// Whether each sample is first [scaled to length 1](crate::UnitLength).
    pub fn unit_length(&self) -> bool {
        self.steps.contains(&Step::UnitLength)
    }

    /// For [PCA](crate::Pca): each direction's fraction of the total variance.
    pub fn variance_ratios(&self) -> Option<&[f64]> {
        Some(&self.findings.variance_ratios[..]).filter(|ratios| !ratios.is_empty())
    }

    /// For a [recursive SVM](crate::RecursiveSvm): each level's margin, and whether it converged.
    pub fn levels(&self) -> Option<&[Level]> {
        Some(&self.findings.levels[..]).filter(|levels| !levels.is_empty())
    }

    /// The model with only its first `dim` directions.
    ///
    /// # Errors
    /// [`Error::Parameter`] for 0, and [`Error::TooMany`] for more than it has.
    pub fn truncated(self, dim: usize) -> Result<Self> {
        check::at_least("dim", dim, 1)?;
        if dim > self.dim() {
            return Err(Error::TooMany { name: "dim", asked: dim, limit: self.dim() });
        }
        Ok(self.leading(dim))
    }

    /// The coordinates of samples, one sample a row.
    ///
    /// # Errors
    /// [`Error::WrongWidth`] or [`Error::NotFiniteEntry`], or [`Error::Numerical`] where a coordinate
    /// overflows, and those of [`Projection::check_feature_names`].
    pub fn transform(&self, samples: &(impl AsSamples + ?Sized)) -> Result<DMatrix<f64>> {
        self.check_feature_names(samples.feature_names())?;
        let samples = samples.as_samples();
        let mut coordinates = public_zeros(samples.rows(), self.dim());
        self.add_coordinates(samples, view_public_mut(&mut coordinates))?;
        self.check_coordinates(samples, coordinates.as_slice())?;
        Ok(coordinates)
    }

    fn add_coordinates(&self, samples: Samples, out: ViewMut) -> Result<()> {
        if samples.columns() != self.features() {
            return samples.check(self.features());
        }
        after_steps(&self.steps, samples, |samples| {
            let centred =
                Centred { samples, means: &self.mean, factors: &vec![1.0; self.mean.len()] };
            centred.add_times(out, view_public(&self.directions));
            Ok(())
        })
    }

    /// A bad entry spoils its whole row of coordinates, and they are fewer to look through.
    fn check_coordinates(&self, samples: Samples, coordinates: &[f64]) -> Result<()> {
        check::finite(coordinates).or_else(|_| {
            samples.check(self.features())?;
            let reason = "the samples are too large for this model".into();
            Err(Error::Numerical { computation: "the projection", reason })
        })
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
    /// or [`Error::Numerical`] if the directions depend on each other to rounding.
    pub fn inverse_transform(
        &self,
        coordinates: &(impl AsSamples + ?Sized),
    ) -> Result<DMatrix<f64>> {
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

impl Projection for Subspace {
    fn project(&self, samples: Samples) -> Result<Points> {
        let mut coordinates = large_points(samples.rows(), self.dim());
        self.add_coordinates(samples, view_mut(&mut coordinates))?;
        self.check_coordinates(samples, coordinates.values())?;
        Ok(coordinates)
    }

    fn description(&self) -> Option<String> {
        let parts = [self.findings.description(&self.method)].into_iter();
        Some(parts.chain(self.steps.iter().map(Step::description)).collect::<Vec<_>>().join(", "))
    }

    fn feature_names(&self) -> Option<&[String]> {
        Self::feature_names(self)
    }
}

impl Preparable for Subspace {
    fn after(mut self, step: Step) -> Self {
        // Scaling to unit length twice is scaling once.
        if step != Step::UnitLength || self.steps.first() != Some(&step) {
            self.steps.insert(0, step);
        }
        self
    }

    fn leading(mut self, dim: usize) -> Self {
        let dim = dim.max(1);
        if dim < self.dim() {
            self.directions = self.directions.resize_horizontally(dim, 0.0);
        }
        self.findings.eigenvalues.truncate(dim);
        self.findings.variance_ratios.truncate(dim);
        self.findings.levels.truncate(dim);
        self
    }

    fn named(self, feature_names: Vec<String>) -> Result<Self> {
        self.with_feature_names(feature_names)
    }
}
