//! The fitted model that every method gives.

use nalgebra::DMatrix;
use sigmode_core::{Error, Result, TrainingSet, check};
use sigmode_numerics::rows::largest;

use super::findings::{Findings, Level};
use super::step::{Change, features_of};

/// The changes that a model makes to each sample before it projects it, in order.
pub type Steps = Vec<Change<Subspace>>;

/// A fitted projection, y = (x − mean) W.
///
/// For most methods x is the sample itself. A kernel method, [`Select`](crate::Select) or
/// [`UnitLength`](crate::UnitLength) first changes the sample, and x is the result; see
/// [`is_linear`](Self::is_linear).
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
    pub(super) steps: Steps,
    pub(super) feature_names: Vec<String>,
    pub(super) mean: Vec<f64>,
    pub(super) directions: DMatrix<f64>,
    pub(super) findings: Findings,
}

impl Subspace {
    pub(crate) fn new(
        method: &'static str,
        training: &TrainingSet,
        directions: DMatrix<f64>,
        findings: Findings,
    ) -> Result<Self> {
        let mean = training.summary().means.clone();
        Self::from_parts(method, Vec::new(), mean, directions, findings).oriented(method)
    }

    pub(crate) fn from_parts(
        method: &str,
        steps: Steps,
        mean: Vec<f64>,
        directions: DMatrix<f64>,
        findings: Findings,
    ) -> Self {
        Self { method: method.into(), steps, feature_names: Vec::new(), mean, directions, findings }
    }

    /// The model with the largest weight of each direction made positive.
    pub(crate) fn oriented(mut self, method: &'static str) -> Result<Self> {
        let features = self.directions.nrows();
        for direction in self.directions.as_mut_slice().chunks_exact_mut(features) {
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
        Ok(self)
    }

    /// The method's name, as the `sigmode` command spells it.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// The number of features that a sample must have.
    pub fn features(&self) -> usize {
        features_of(&self.steps).unwrap_or(self.mean.len())
    }

    /// Whether [`mean`](Self::mean) and [`directions`](Self::directions) have one entry for each
    /// feature of a sample. With a kernel or a selection they refer to the changed sample instead,
    /// and [`Projection::gradient`](crate::Projection::gradient) says which features matter.
    pub fn is_linear(&self) -> bool {
        features_of(&self.steps).is_none()
    }

    /// The features that [`Select`](crate::Select) kept, the best first.
    pub fn selected(&self) -> Option<&[usize]> {
        self.steps.iter().find_map(|step| match step {
            Change::Select { kept, .. } => Some(&kept[..]),
            _ => None,
        })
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
    /// its method whitens, standardises or uses a kernel, length 1.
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
        self.steps.contains(&Change::UnitLength)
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
        Ok(self.keep_leading(dim))
    }

    pub(super) fn keep_leading(mut self, dim: usize) -> Self {
        if dim < self.dim() {
            self.directions = self.directions.resize_horizontally(dim, 0.0);
        }
        self.findings.eigenvalues.truncate(dim);
        self.findings.variance_ratios.truncate(dim);
        self.findings.levels.truncate(dim);
        self
    }
}
