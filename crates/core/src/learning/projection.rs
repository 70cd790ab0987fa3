//! The trait of fitted models, and the rules that classify by their coordinates.

use super::feature_names::{self, RenamedFeature};
use super::points::Points;
use super::samples::Samples;
use crate::Result;

/// How the distance between projected samples is measured.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Metric {
    /// The length of the difference, ‖a − b‖.
    #[default]
    Euclidean,
    /// The angle at the origin, as 1 − a·b / (‖a‖ ‖b‖). A zero vector is at a right angle to all.
    Cosine,
}

impl Metric {
    /// Every metric.
    pub const ALL: &[Self] = &[Self::Euclidean, Self::Cosine];

    /// Its name in a saved model.
    pub fn name(self) -> &'static str {
        match self {
            Self::Euclidean => "euclidean",
            Self::Cosine => "cosine",
        }
    }
}

/// How a projected sample gets its class: it takes that of the nearest training sample or of the
/// nearest class mean.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Rule {
    /// How distance is measured.
    pub metric: Metric,
    /// Whether each class is represented by its mean, in place of all its training samples.
    pub class_means: bool,
}

impl Rule {
    /// The nearest training sample by Euclidean distance: plain 1-NN, and the default.
    pub const NEAREST: Self = Self::new(Metric::Euclidean, false);
    /// The training sample at the smallest angle.
    pub const COSINE: Self = Self::new(Metric::Cosine, false);
    /// The nearest class mean by Euclidean distance.
    pub const CLASS_MEANS: Self = Self::new(Metric::Euclidean, true);

    /// The rule that measures by `metric`, to the class means or to every training sample.
    pub const fn new(metric: Metric, class_means: bool) -> Self {
        Self { metric, class_means }
    }
}

/// A fitted map, linear or not, from samples to a few coordinates, the most useful first.
///
/// Only [`project`](Self::project) is required; [`Learner`](crate::Learner) has an example.
pub trait Projection: Send + Sync {
    /// The coordinates of each sample.
    ///
    /// # Errors
    /// Those of [`Samples::check`], at least.
    fn project(&self, samples: Samples) -> Result<Points>;

    /// How to classify by the coordinates.
    fn rule(&self) -> Rule {
        Rule::NEAREST
    }

    /// The method and the settings that the fit chose, in a few words, for reports.
    fn description(&self) -> Option<String> {
        None
    }

    /// At each sample, how fast the sum of the coordinates weighted by `along` changes with each
    /// feature; one row will do where that is the same at all samples. Feature weights are computed
    /// from this, so a model without it reports none.
    ///
    /// # Errors
    /// As for [`project`](Self::project).
    fn gradient(&self, samples: Samples, along: &[f64]) -> Result<Option<Points>> {
        let _ = (samples, along);
        Ok(None)
    }

    /// The names of the features that it was fitted on, if it keeps them.
    fn feature_names(&self) -> Option<&[String]> {
        None
    }

    /// Checks that new samples with these column names have their columns in the order of the
    /// fit. A name that is merely new is no error; the first such column is returned.
    ///
    /// # Errors
    /// [`Error::Unsuitable`](crate::Error::Unsuitable), naming a column that has moved.
    fn check_feature_names(&self, given: Option<&[String]>) -> Result<Option<RenamedFeature>> {
        let names = self.feature_names().zip(given);
        names.map_or(Ok(None), |(fitted, given)| feature_names::compare(fitted, given))
    }
}

impl<P: Projection + ?Sized> Projection for Box<P> {
    fn project(&self, samples: Samples) -> Result<Points> {
        (**self).project(samples)
    }

    fn rule(&self) -> Rule {
        (**self).rule()
    }

    fn description(&self) -> Option<String> {
        (**self).description()
    }

    fn gradient(&self, samples: Samples, along: &[f64]) -> Result<Option<Points>> {
        (**self).gradient(samples, along)
    }

    fn feature_names(&self) -> Option<&[String]> {
        (**self).feature_names()
    }
}
