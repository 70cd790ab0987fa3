//! Steps, names and a dimension around a projection of any type.

use sigmode_core::{Points, Projection, Result, Rule, Samples};

use super::step::{Change, project_after, slopes_before};
use super::subspace::{Steps, Subspace};

/// A change that a model makes to each sample before it projects it, such as that of
/// [`UnitLength`](crate::UnitLength) or [`Select`](crate::Select).
#[derive(Debug, Clone, PartialEq)]
pub struct Step(pub(crate) Change<Subspace>);

/// A model that can take on what a wrapper such as [`UnitLength`](crate::UnitLength) or a recipe
/// adds to a fit. [`Subspace`](crate::Subspace) is one. You need not implement it: a model of
/// your own becomes one inside [`Prepared`] or through [`Learner::boxed`](crate::Learner::boxed).
pub trait Preparable: Projection + Sized {
    /// The model that first applies `step` to each sample.
    #[must_use]
    fn after(self, step: Step) -> Self;

    /// The model with at most its first `dim` coordinates.
    #[must_use]
    fn leading(self, dim: usize) -> Self;

    /// The model with a name for each feature.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`](crate::Error::LengthMismatch), if the model knows that it has
    /// another number of features.
    fn named(self, feature_names: Vec<String>) -> Result<Self>;
}

/// A projection of any type, with the steps that come before it and the names of its features.
///
/// ```
/// use sigmode_subspace::{Pca, Preparable, Prepared, Projection, Samples};
///
/// let rows = [[2.0, 0.0], [-2.0, 0.0], [0.0, 1.0]];
/// let first = Prepared::new(Pca::new().fit(&rows)?).leading(1);
/// assert_eq!(first.project(Samples::from_rows(&rows))?.columns(), 1);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Prepared<P> {
    pub(super) steps: Steps,
    pub(super) feature_names: Vec<String>,
    pub(super) dim: Option<usize>,
    pub(super) model: P,
}

impl<P> Prepared<P> {
    /// The model as it is.
    pub fn new(model: P) -> Self {
        Self { steps: Vec::new(), feature_names: Vec::new(), dim: None, model }
    }

    /// The model inside, which takes samples as the steps leave them.
    pub fn model(&self) -> &P {
        &self.model
    }
}

impl<P: Projection> Projection for Prepared<P> {
    fn project(&self, samples: Samples) -> Result<Points> {
        let points = project_after(&self.steps, samples, &|samples| self.model.project(samples))?;
        Ok(points.leading(self.dim.unwrap_or(usize::MAX)))
    }

    fn rule(&self) -> Rule {
        self.model.rule()
    }

    fn description(&self) -> Option<String> {
        self.model.description()
    }

    fn feature_names(&self) -> Option<&[String]> {
        Some(&self.feature_names[..]).filter(|names| !names.is_empty())
    }

    fn gradient(&self, samples: Samples, along: &[f64]) -> Result<Option<Points>> {
        slopes_before(&self.steps, samples, &|samples| self.model.gradient(samples, along))
    }
}

impl Preparable for Subspace {
    fn after(mut self, Step(change): Step) -> Self {
        // Scaling to unit length twice is scaling once.
        if change != Change::UnitLength || self.steps.first() != Some(&change) {
            self.steps.insert(0, change);
        }
        self
    }

    fn leading(self, dim: usize) -> Self {
        self.keep_leading(dim.max(1))
    }

    fn named(self, feature_names: Vec<String>) -> Result<Self> {
        self.with_feature_names(feature_names)
    }
}

impl<P: Projection> Preparable for Prepared<P> {
    fn after(mut self, step: Step) -> Self {
        self.steps.insert(0, step.0);
        self
    }

    fn leading(self, dim: usize) -> Self {
        Self {
            dim: Some(dim.clamp(1, self.dim.unwrap_or(usize::MAX))).filter(|&dim| dim < usize::MAX),
            ..self
        }
    }

    fn named(self, feature_names: Vec<String>) -> Result<Self> {
        Ok(Self { feature_names, ..self })
    }
}

impl Preparable for Box<dyn Projection> {
    fn after(self, step: Step) -> Self {
        Box::new(Prepared::new(self).after(step))
    }

    fn leading(self, dim: usize) -> Self {
        Box::new(Prepared::new(self).leading(dim))
    }

    fn named(self, feature_names: Vec<String>) -> Result<Self> {
        Ok(Box::new(Prepared::new(self).named(feature_names)?))
    }
}
