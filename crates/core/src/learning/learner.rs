//! The traits of projections and of what fits them.

use crate::{Points, Result, Samples, Split, TrainingSet};

/// How nearness is measured between projected samples.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Metric {
    /// The length of the difference, ‖a − b‖.
    #[default]
    Euclidean,
    /// The angle at the origin, as 1 − a·b / (‖a‖ ‖b‖). A zero vector is at a right angle to all.
    Cosine,
}

/// How a projected sample gets its class: that of what is nearest to it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rule {
    /// How nearness is measured.
    pub metric: Metric,
    /// Whether each class is stood for by its mean, in place of all its training samples.
    pub class_means: bool,
}

impl Rule {
    /// The nearest training sample by Euclidean distance: plain 1-NN, and the default.
    pub const NEAREST: Self = Self { metric: Metric::Euclidean, class_means: false };
    /// The training sample at the smallest angle.
    pub const COSINE: Self = Self { metric: Metric::Cosine, class_means: false };
    /// The nearest class mean by Euclidean distance.
    pub const CLASS_MEANS: Self = Self { metric: Metric::Euclidean, class_means: true };
}

/// A fitted map from samples to a few coordinates, the most useful first.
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
}

/// Both parts of a [`Split`], as projected by a fit on its training rows.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Embedding {
    /// The coordinates of the training rows.
    pub training: Points,
    /// The coordinates of the held-out rows.
    pub held_out: Points,
    /// How many of the leading coordinates the fitted model keeps.
    pub dim: usize,
    /// How it classifies.
    pub rule: Rule,
}

impl Embedding {
    /// An embedding that keeps every coordinate, for plain 1-NN.
    pub fn new(training: Points, held_out: Points) -> Self {
        Self { dim: training.columns(), training, held_out, rule: Rule::NEAREST }
    }

    /// Both parts of a split, as a fitted model projects them.
    ///
    /// # Errors
    /// Those of [`Projection::project`].
    pub fn by(model: &dyn Projection, split: &Split) -> Result<Self> {
        let training = model.project(split.training().samples())?;
        let held_out = model.project(split.held_out().samples())?;
        Ok(Self { rule: model.rule(), ..Self::new(training, held_out) })
    }
}

/// A method with its settings, which fits a [`Projection`].
///
/// Implement it, and your method can be tuned, compared and checked like ours.
///
/// ```
/// use sigmode_core::{Learner, Points, Projection, Result, Samples, TrainingSet};
///
/// /// Keeps the feature that reaches furthest.
/// struct WidestFeature;
/// struct Feature { index: usize, of: usize }
///
/// impl Learner for WidestFeature {
///     type Model = Feature;
///     fn learn(&self, training: &TrainingSet) -> Result<Feature> {
///         let reaches = &training.summary().reaches;
///         let widest = (0..reaches.len()).max_by(|&a, &b| reaches[a].total_cmp(&reaches[b]));
///         Ok(Feature { index: widest.unwrap_or(0), of: reaches.len() })
///     }
/// }
///
/// impl Projection for Feature {
///     fn project(&self, samples: Samples) -> Result<Points> {
///         samples.check(self.of)?;
///         let mut points = Points::zeros(samples.rows(), 1);
///         samples.for_each_row(|index, row| points.row_mut(index)[0] = row[self.index]);
///         Ok(points)
///     }
/// }
///
/// let samples = Samples::from_rows(&[[0.0, 5.0], [1.0, -5.0]]);
/// let model = WidestFeature.learn(&TrainingSet::new(samples)?)?;
/// assert_eq!(model.project(samples)?.values(), [5.0, -5.0]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
pub trait Learner: Send + Sync {
    /// What a fit gives.
    type Model: Projection;

    /// Fits on a training set.
    ///
    /// # Errors
    /// A bad setting, or data that the method cannot use.
    fn learn(&self, training: &TrainingSet) -> Result<Self::Model>;

    /// Fits on a split's training rows and projects both its parts, up to each coordinate's sign.
    /// Cross-validation calls only this, so override it where there is a shorter way than
    /// building the model.
    ///
    /// # Errors
    /// As for [`learn`](Self::learn).
    fn embed(&self, split: &Split) -> Result<Embedding> {
        Embedding::by(&self.learn(split.training())?, split)
    }
}

impl<L: Learner + ?Sized> Learner for Box<L> {
    type Model = L::Model;

    fn learn(&self, training: &TrainingSet) -> Result<Self::Model> {
        (**self).learn(training)
    }

    fn embed(&self, split: &Split) -> Result<Embedding> {
        (**self).embed(split)
    }
}
