//! A projection with the labelled points to classify by.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::str::FromStr;

use sigmode_core::{Error, Metric, Points, Projection, Result, Rule};
use sigmode_eval::{Gallery, NearestNeighbours};
use sigmode_subspace::archive::{self, Reader, Writer, damaged};
use sigmode_subspace::{AsSamples, Subspace};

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
pub struct Classifier<L = String> {
    subspace: Subspace,
    gallery: Gallery<L>,
}

impl<L: PartialOrd + Clone> Classifier<L> {
    /// Projects labelled samples, which need not be those that the subspace was fitted on.
    ///
    /// # Errors
    /// Those of [`Subspace::transform`] and [`NearestNeighbours::fit`].
    pub fn new(
        subspace: Subspace,
        rule: Rule,
        samples: &(impl AsSamples + ?Sized),
        labels: &[L],
    ) -> Result<Self> {
        let points = subspace.project(samples.as_samples())?;
        Ok(Self {
            gallery: NearestNeighbours::new().rule(rule).fit(points.samples(), labels)?,
            subspace,
        })
    }

    /// [`Subspace::with_feature_names`].
    ///
    /// # Errors
    /// As there.
    pub fn with_feature_names(self, names: Vec<String>) -> Result<Self> {
        Ok(Self { subspace: self.subspace.with_feature_names(names)?, ..self })
    }

    /// The projection, which also says what method and settings were chosen.
    pub fn subspace(&self) -> &Subspace {
        &self.subspace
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
        self.gallery.predict(self.subspace.project(samples.as_samples())?.samples())
    }
}

impl<L: Clone + Display> Classifier<L> {
    /// Writes the classifier to a file, which then holds either all of it or what it held before.
    /// Labels are saved as text. [`Subspace::load`] can read the projection from the same file.
    ///
    /// # Errors
    /// The system's reason, within the path.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        archive::save(path.as_ref(), &|writer| self.write_fields(writer))
    }

    /// The bytes that [`save`](Self::save) writes.
    pub fn to_bytes(&self) -> Vec<u8> {
        archive::to_bytes(&|writer| self.write_fields(writer))
    }

    fn write_fields(&self, writer: &mut Writer) -> io::Result<()> {
        let (rule, labels) = (self.gallery.rule(), self.gallery.labels());
        self.subspace.write_fields(writer)?;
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
        archive::load(path.as_ref(), Self::from_bytes)
    }

    /// The classifier that these bytes hold.
    ///
    /// # Errors
    /// [`Error::NewerFormat`] or [`Error::Damaged`], or [`Error::Other`] for a projection without
    /// labels or a label that is no `L`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes)?;
        let subspace = Subspace::read_fields(&mut reader)?;
        if reader.is_done() {
            return Err(Error::Other(
                "this model was fitted without labels, so it cannot classify".into(),
            ));
        }
        let metric = if reader.count()? == 0 { Metric::Euclidean } else { Metric::Cosine };
        let rule = Rule { metric, class_means: reader.count()? != 0 };
        let names = reader.list(|reader| {
            let name = reader.text()?;
            let wanted = std::any::type_name::<L>();
            name.parse::<L>()
                .map_err(|_| Error::Other(format!("the label {name:?} is not a {wanted}")))
        })?;
        let labels = reader.list(|reader| {
            names.get(reader.count()?).cloned().ok_or_else(|| damaged("a class has no name"))
        })?;
        let points =
            Points::new(reader.numbers()?, labels.len(), subspace.dim()).map_err(damaged)?;
        let gallery =
            NearestNeighbours::new().rule(rule).fit(points.samples(), &labels).map_err(damaged)?;
        Ok(Self { subspace, gallery })
    }
}
