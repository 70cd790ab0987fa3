//! A projection with the labelled points to classify by.

use std::fmt::Debug;

use sigmode_core::{AsSamples, Error, Points, Projection, Result, Rule};
use sigmode_eval::{Calibration, Gallery, NearestNeighbours};
use sigmode_subspace::{Preparable, Subspace};

/// A projection with its projected training samples: it gives a new sample the label of the nearest
/// class. [`Recipe::fit`](super::Recipe::fit) makes one that also gives probabilities, and in which
/// the classes count equally. [`new`](Self::new) makes a plain one of any projection.
///
/// ```
/// use sigmode::Rule;
/// use sigmode::classification::Classifier;
/// use sigmode::subspace::Mmc;
///
/// let (samples, labels) = ([[-1.0, 3.0], [-1.0, -3.0], [1.0, 2.0], [1.0, -2.0]], [7, 7, 9, 9]);
/// let subspace = Mmc::new().dim(1).fit(&samples, &labels)?;
/// let classifier = Classifier::new(subspace, Rule::NEAREST, &samples, &labels)?;
/// assert_eq!(classifier.predict(&[[0.2, 3.0]])?, [9]);
/// # Ok::<(), sigmode::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Classifier<L = String, M = Subspace> {
    pub(super) model: M,
    pub(super) gallery: Gallery<L>,
    pub(super) calibration: Option<Calibration>,
}

impl<L> Classifier<L> {
    /// The projection, which also says what method and settings were chosen.
    pub fn subspace(&self) -> &Subspace {
        &self.model
    }
}

impl<L: PartialOrd + Clone, M: Projection> Classifier<L, M> {
    /// Projects labelled samples, which need not be those that the model was fitted on. It has no
    /// [`calibration`](Self::calibration), since that needs fits that have not seen the samples.
    ///
    /// # Errors
    /// Those of [`Projection::project`] and [`NearestNeighbours::fit`].
    pub fn new(
        model: M,
        rule: Rule,
        samples: &(impl AsSamples + ?Sized),
        labels: &[L],
    ) -> Result<Self> {
        let points = coordinates(&model, samples)?;
        let gallery = NearestNeighbours::new().rule(rule).fit(points.samples(), labels)?;
        Ok(Self { model, gallery, calibration: None })
    }

    /// The classifier with a name for each feature, so that it can refuse a table whose columns
    /// have moved.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless there is one for each feature.
    pub fn with_feature_names(self, names: Vec<String>) -> Result<Self>
    where
        M: Preparable,
    {
        Ok(Self { model: self.model.named(names)?, ..self })
    }

    /// The classifier for a population in which the classes occur in these proportions, which need
    /// not sum to 1. Without priors every class counts equally, whatever its size in the training set.
    ///
    /// ```
    /// use sigmode::classification::Recipe;
    ///
    /// let samples = [[1.0], [2.0], [3.0], [4.0], [3.5], [4.5], [5.5], [6.5]];
    /// let labels = ["well", "well", "well", "well", "ill", "ill", "ill", "ill"];
    /// let clinic = Recipe::auto().fit(&samples, &labels)?;
    /// let screening = clinic.clone().with_priors(&[("ill", 0.01), ("well", 0.99)])?;
    /// assert_eq!([clinic.predict(&[[5.0]])?, screening.predict(&[[5.0]])?], [["ill"], ["well"]]);
    /// # Ok::<(), sigmode::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Parameter`] unless each class is named once, with a positive number, or
    /// [`Error::Unsuitable`] if there is no [`calibration`](Self::calibration).
    pub fn with_priors(self, priors: &[(L, f64)]) -> Result<Self>
    where
        L: Debug,
    {
        let of_class =
            |class: &L| priors.iter().find(|(label, _)| label == class).map(|&(_, prior)| prior);
        let ordered: Vec<f64> = self.classes().iter().filter_map(of_class).collect();
        if ordered.len() != self.classes().len() || ordered.len() != priors.len() {
            let given: Vec<&L> = priors.iter().map(|(label, _)| label).collect();
            let accepted = format!("for each of {:?} once", self.classes());
            return Err(Error::parameter(
                "the list of priors",
                format_args!("for {given:?}"),
                accepted,
            ));
        }
        let calibration = Some(self.calibrated()?.clone().with_priors(&ordered)?);
        Ok(Self { calibration, ..self })
    }

    /// The projection.
    pub fn model(&self) -> &M {
        &self.model
    }

    /// The projected points that it classifies by, their labels, and the rule.
    pub fn gallery(&self) -> &Gallery<L> {
        &self.gallery
    }

    /// The labels that it can give, in increasing order.
    pub fn classes(&self) -> &[L] {
        &self.gallery.labels().names
    }

    /// Its thresholds and the sharpness of its probabilities. It has none if it was made by
    /// [`new`](Self::new), saved by release 0.1, or fitted on too few rows to hold any out.
    pub fn calibration(&self) -> Option<&Calibration> {
        self.calibration.as_ref()
    }

    fn calibrated(&self) -> Result<&Calibration> {
        self.calibration().ok_or_else(|| Error::Unsuitable {
            method: "this model",
            reason: "it has no probabilities; fit it again, on at least two rows of each class"
                .into(),
        })
    }

    /// The label of each sample.
    ///
    /// # Errors
    /// Those of [`Projection::project`] and [`Projection::check_feature_names`].
    pub fn predict(&self, samples: &(impl AsSamples + ?Sized)) -> Result<Vec<L>> {
        let points = coordinates(&self.model, samples)?;
        match &self.calibration {
            Some(calibration) => calibration.predict(&self.gallery, points.samples()),
            None => self.gallery.predict(points.samples()),
        }
    }

    /// For each sample, the probability of each of the [`classes`](Self::classes). The highest is
    /// that of the [predicted](Self::predict) label.
    ///
    /// ```
    /// use sigmode::classification::Recipe;
    ///
    /// let samples = [[1.0], [2.0], [3.0], [4.0], [3.5], [4.5], [5.5], [6.5]];
    /// let classifier = Recipe::auto().fit(&samples, &[0, 0, 0, 0, 1, 1, 1, 1])?;
    /// let probabilities = classifier.probabilities(&[[4.0], [6.0]])?;
    /// assert!(probabilities.row(0)[1] < probabilities.row(1)[1]);
    /// # Ok::<(), sigmode::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`predict`](Self::predict), and [`Error::Unsuitable`] if there is no
    /// [`calibration`](Self::calibration).
    pub fn probabilities(&self, samples: &(impl AsSamples + ?Sized)) -> Result<Points> {
        self.calibrated()?
            .probabilities(&self.gallery, coordinates(&self.model, samples)?.samples())
    }
}

fn coordinates(model: &impl Projection, samples: &(impl AsSamples + ?Sized)) -> Result<Points> {
    model.check_feature_names(samples.feature_names())?;
    model.project(samples.as_samples())
}
