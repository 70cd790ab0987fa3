//! Saving and loading a model.

use std::io;
use std::path::Path;

use nalgebra::DMatrix;
use sigmode_core::{Projection, Result, check};
use sigmode_storage::{Format, Reader, Writer};

use super::step::Step;
use super::subspace::{Findings, Level, Subspace};

/// The frame of a saved projection or classifier.
pub const MODEL_FORMAT: Format = Format::new("model", *b"SIGMODEL", 1);

/// A projection that can be written into a saved model.
pub trait Saveable: Projection + Sized {
    /// Writes its fields.
    ///
    /// # Errors
    /// Those of the writer.
    fn write_fields(&self, writer: &mut Writer) -> io::Result<()>;

    /// Reads what [`write_fields`](Self::write_fields) wrote.
    ///
    /// # Errors
    /// [`Reader::damaged`] for fields that do not agree.
    fn read_fields(reader: &mut Reader) -> Result<Self>;
}

impl Subspace {
    /// Writes the model to a file, which then holds either all of it or what it held before.
    /// It loads to the same bits on any machine, in this release and every later one.
    ///
    /// ```
    /// use sigmode_subspace::{Pca, Subspace};
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("pca.model");
    /// let model = Pca::new().fit(&[[2.0, 0.0], [-2.0, 0.0], [0.0, 1.0]])?;
    /// model.save(&path)?;
    /// assert_eq!(Subspace::load(&path)?, model);
    /// # Ok::<(), sigmode_subspace::Error>(())
    /// ```
    ///
    /// # Errors
    /// The system's reason, within the path.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        MODEL_FORMAT.save(path.as_ref(), &|writer| self.write_fields(writer))
    }

    /// Reads a saved model, or the projection of a saved classifier.
    ///
    /// # Errors
    /// The system's reason or an error of [`from_bytes`](Self::from_bytes), within the path.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        sigmode_storage::load(path.as_ref(), Self::from_bytes)
    }

    /// The bytes that [`save`](Self::save) writes.
    pub fn to_bytes(&self) -> Vec<u8> {
        MODEL_FORMAT.to_bytes(&|writer| self.write_fields(writer))
    }

    /// The model that these bytes hold.
    ///
    /// # Errors
    /// [`Error::NewerFormat`](crate::Error::NewerFormat) or [`Error::Damaged`](crate::Error::Damaged).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read_fields(&mut MODEL_FORMAT.reader(bytes)?)
    }
}

impl Saveable for Subspace {
    fn write_fields(&self, writer: &mut Writer) -> io::Result<()> {
        let Findings { eigenvalues, parameters, variance_ratios, levels } = &self.findings;
        writer.text(&self.method)?;
        writer.count(self.unit_length().into())?;
        writer.texts(self.feature_names.iter())?;
        writer.numbers(&self.mean)?;
        writer.numbers(eigenvalues)?;
        writer.numbers(self.directions.as_slice())?;
        writer.texts(parameters.iter().map(|(name, _)| name))?;
        writer.numbers(&parameters.iter().map(|&(_, value)| value).collect::<Vec<_>>())?;
        writer.numbers(variance_ratios)?;
        writer.count(levels.len())?;
        levels.iter().try_for_each(|level| writer.count(level.converged.into()))
    }

    fn read_fields(reader: &mut Reader) -> Result<Self> {
        let (method, unit_length) = (reader.text()?.to_owned(), reader.count()? != 0);
        let feature_names = reader.texts()?;
        let (mean, eigenvalues, weights) =
            (reader.numbers()?, reader.numbers()?, reader.numbers()?);
        let names = reader.texts()?;
        let (values, variance_ratios) = (reader.numbers()?, reader.numbers()?);
        let converged = reader.list(|reader| Ok(reader.count()? != 0))?;

        let dim = eigenvalues.len();
        if weights.is_empty()
            || mean.len().checked_mul(dim) != Some(weights.len())
            || names.len() != values.len()
            || ![0, mean.len()].contains(&feature_names.len())
            || [variance_ratios.len(), converged.len()]
                .iter()
                .any(|&count| count != 0 && count != dim)
        {
            return Err(reader.damaged("its sizes do not agree"));
        }
        check::finite(&mean)
            .and(check::finite(&weights))
            .map_err(|_| reader.damaged("a weight is not finite"))?;
        let level = |(&margin, converged)| Level { margin, converged };
        let levels = eigenvalues.iter().zip(converged).map(level).collect();
        let parameters = names.into_iter().zip(values).collect();
        let directions = DMatrix::from_vec(mean.len(), dim, weights);
        let findings = Findings { eigenvalues, parameters, variance_ratios, levels };
        let steps = Vec::from_iter(unit_length.then_some(Step::UnitLength));
        Ok(Self { method, steps, feature_names, mean, directions, findings })
    }
}
