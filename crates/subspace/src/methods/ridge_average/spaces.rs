//! The versions of the features that the averaged models work on.

use sigmode_core::{Error, Learner, Points, Projection, Result, TrainingSet};
use sigmode_numerics::rows::dot;

use crate::algebra::centred::Centred;
use crate::features::logarithms::Logarithms;
use crate::methods::lda::Lda;
use crate::model::{Change, Steps, pick_columns};
use crate::solver::ranking::ranking;
use crate::solver::scaling::Scaling;

/// What is done to the values themselves, without looking at the labels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Values {
    Plain,
    Logarithms,
    /// Logarithms, less each sample's mean.
    Levelled,
}

/// How the features are then weighted or combined.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Standardised,
    Unstandardised,
    /// So many of the best features, each weighted by how far it beats the next after them.
    Best(usize),
    /// The coordinates of shrinkage LDA.
    Discriminants,
}

impl Space {
    /// Whether it depends on the labels, and so must be found anew for each fold.
    pub fn uses_labels(self) -> bool {
        matches!(self, Self::Best(_) | Self::Discriminants)
    }

    pub fn description(self, values: Values) -> String {
        let name = match values {
            Values::Plain => "features",
            Values::Logarithms => "logarithms",
            Values::Levelled => "logarithms less each sample's mean",
        };
        match self {
            Self::Standardised if values == Values::Levelled => name.into(),
            Self::Standardised => format!("standardised {name}"),
            Self::Unstandardised => format!("unstandardised {name}"),
            Self::Best(count) => format!("the {count} best {name}"),
            Self::Discriminants => "the coordinates of lda".into(),
        }
    }
}

/// A training set with its [`Values`] changed.
pub struct Table<'a> {
    pub steps: Steps,
    pub set: TrainingSet<'a>,
    /// What brings the features to a common unit. Levelled logarithms have one already.
    scaling: Scaling,
}

/// Every row in one [`Space`], centred, and scaled to a mean squared length of 1.
pub struct Features {
    /// What leads from the table's values to those that `means` and `factors` apply to.
    pub steps: Steps,
    pub means: Vec<f64>,
    pub factors: Vec<f64>,
    pub points: Points,
}

impl<'a> Table<'a> {
    pub fn new(training: &TrainingSet<'a>, values: Values) -> Result<Self> {
        let steps = match values {
            Values::Plain => Vec::new(),
            Values::Logarithms => vec![Change::Logarithms(Logarithms::of_skewed(training))],
            Values::Levelled => {
                vec![Change::Logarithms(Logarithms::of_log_normal(training)), Change::Level]
            }
        };
        let mut set = training.clone();
        for step in &steps {
            set = set.with_features(step.apply(set.samples())?)?;
        }
        let scaling = if values == Values::Levelled {
            Scaling::uniform(&set)?
        } else {
            Scaling::standardised(&set)?
        };
        Ok(Self { steps, set, scaling })
    }

    /// Every row in a space that is fitted to the labels of `fitted` alone.
    pub fn features(&self, space: Space, fitted: &TrainingSet) -> Result<Features> {
        let (samples, means) = (self.set.samples(), &self.set.summary().means);
        let scaled = |steps, samples, means: Vec<f64>, mut factors: Vec<f64>| {
            let mut points = Centred { samples, means: &means, factors: &factors }.to_points();
            let length = (dot(points.values(), points.values()) / points.rows() as f64).sqrt();
            if !length.is_normal() {
                return Err(Error::AllRowsEqual);
            }
            points
                .values_mut()
                .iter_mut()
                .chain(&mut factors)
                .for_each(|value| *value *= 1.0 / length);
            Ok(Features { steps, means, factors, points })
        };
        let (picked, coordinates);
        match space {
            Space::Standardised => {
                scaled(Vec::new(), samples, means.clone(), self.scaling.factors.clone())
            }
            Space::Unstandardised => {
                scaled(Vec::new(), samples, means.clone(), Scaling::uniform(&self.set)?.factors)
            }
            Space::Best(count) => {
                let ranked = ranking(fitted)?;
                let factor = |&(feature, separation): &(usize, f64)| {
                    self.scaling.factors[feature] * (separation - ranked[count].1).sqrt()
                };
                let (kept, factors): (Vec<usize>, _) =
                    ranked[..count].iter().map(|best| (best.0, factor(best))).unzip();
                let means = kept.iter().map(|&feature| means[feature]).collect();
                picked = pick_columns(samples, &kept);
                scaled(
                    vec![Change::Select { features: samples.columns(), kept }],
                    picked.samples(),
                    means,
                    factors,
                )
            }
            Space::Discriminants => {
                let lda = Lda::new().learn(fitted)?;
                coordinates = lda.project(samples)?;
                let dim = lda.dim();
                scaled(
                    vec![Change::Sum(vec![lda])],
                    coordinates.samples(),
                    vec![0.0; dim],
                    vec![1.0; dim],
                )
            }
        }
    }
}
