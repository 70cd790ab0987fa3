//! A projection with the labelled points to classify by.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::str::FromStr;

use sigmode_core::{Error, Metric, Points, Projection, Result, Rule};
use sigmode_eval::{Gallery, NearestNeighbours};
use sigmode_storage::Writer;
use sigmode_subspace::{AsSamples, MODEL_FORMAT, Preparable, Saveable, Subspace};

/// A [`Subspace`] with its projected training samples: it gives a new sample the label of what is
/// nearest. [`Recipe::fit`](super::Recipe::fit) makes one, and [`new`](Self::new) makes one of any
/// subspace.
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
    model: M,
    gallery: Gallery<L>,
}

impl<L: PartialOrd + Clone, M: Projection> Classifier<L, M> {
    /// Projects labelled samples, which need not be those that the subspace was fitted on.
    ///
    /// # Errors
    /// Those of [`Subspace::transform`] and [`NearestNeighbours::fit`].
    pub fn new(
        model: M,
        rule: Rule,
        samples: &(impl AsSamples + ?Sized),
        labels: &[L],
    ) -> Result<Self> {
        let points = model.project(samples.as_samples())?;
        Ok(Self {
            gallery: NearestNeighbours::new().rule(rule).fit(points.samples(), labels)?,
            model,
        })
    }

    /// [`Subspace::with_feature_names`].
    ///
    /// # Errors
    /// As there.
    pub fn with_feature_names(self, names: Vec<String>) -> Result<Self>
    where
        M: Preparable,
    {
        Ok(Self { model: self.model.named(names)?, ..self })
    }

    /// The projection, which also says what method and settings were chosen.
    pub fn subspace(&self) -> &M {
        &self.model
    }

    /// The projected points that it classifies by, their labels, and the rule.
    pub fn gallery(&self) -> &Gallery<L> {
        &self.gallery
    }

    /// The label of each sample.
    ///
    /// # Errors
    /// Those of [`Subspace::transform`].
    pub fn predict(&self, samples: &(impl AsSamples + ?Sized)) -> Result<Vec<L>> {
        self.model.check_feature_names(samples.feature_names())?;
        self.gallery.predict(self.model.project(samples.as_samples())?.samples())
    }
}

impl<L: Clone + Display> Classifier<L> {
    /// Writes the classifier to a file, which then holds either all of it or what it held before.
    /// Labels are saved as text. [`Subspace::load`] can read the projection from the same file.
    ///
    /// # Errors
    /// The system's reason, within the path.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        MODEL_FORMAT.save(path.as_ref(), &|writer| self.write_fields(writer))
    }

    /// The bytes that [`save`](Self::save) writes.
    pub fn to_bytes(&self) -> Vec<u8> {
        MODEL_FORMAT.to_bytes(&|writer| self.write_fields(writer))
    }

    fn write_fields(&self, writer: &mut Writer) -> io::Result<()> {
        let (rule, labels) = (self.gallery.rule(), self.gallery.labels());
        self.model.write_fields(writer)?;
        writer.count((rule.metric == Metric::Cosine).into())?;
        writer.count(rule.class_means.into())?;
        writer.texts(labels.names.iter().map(L::to_string))?;
        writer.count(labels.classes.len())?;
        labels.classes.iter().try_for_each(|&class| writer.count(class))?;
        writer.numbers(self.gallery.points().values())
    }
}

impl<L: PartialOrd + Clone + FromStr> Classifier<L> {
    /// Reads a saved classifier. Any file loads with `String` labels.
    ///
    /// # Errors
    /// The system's reason or an error of [`from_bytes`](Self::from_bytes), within the path.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        sigmode_storage::load(path.as_ref(), Self::from_bytes)
    }

    /// The classifier that these bytes hold.
    ///
    /// # Errors
    /// [`Error::NewerFormat`] or [`Error::Damaged`], or [`Error::Other`] for a projection without
    /// labels or a label that is no `L`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let damaged = |reason: &dyn Display| MODEL_FORMAT.damaged(reason);
        let mut reader = MODEL_FORMAT.reader(bytes)?;
        let subspace = Subspace::read_fields(&mut reader)?;
        if reader.is_done() {
            return Err(Error::Other(
                "this model was fitted without labels, so it cannot classify".into(),
            ));
        }
        let metric = if reader.count()? == 0 { Metric::Euclidean } else { Metric::Cosine };
        let rule = Rule::new(metric, reader.count()? != 0);
        let names = reader.list(|reader| {
            let name = reader.text()?;
            let wanted = std::any::type_name::<L>();
            name.parse::<L>()
                .map_err(|_| Error::Other(format!("the label {name:?} is not a {wanted}")))
        })?;
        let labels = reader.list(|reader| {
            names.get(reader.count()?).cloned().ok_or_else(|| damaged(&"a class has no name"))
        })?;
        let points = Points::new(reader.numbers()?, labels.len(), subspace.dim())
            .map_err(|error| damaged(&error))?;
        let gallery = NearestNeighbours::new()
            .rule(rule)
            .fit(points.samples(), &labels)
            .map_err(|error| damaged(&error))?;
        Ok(Self { model: subspace, gallery })
    }
}
