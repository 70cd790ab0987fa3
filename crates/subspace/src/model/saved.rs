//! Saving and loading a model.

use std::io;
use std::path::Path;

use sigmode_core::{Error, Projection, Result};
use sigmode_storage::{Format, Reader, Writer};

use super::fields::{read_steps, read_subspace, write_steps, write_subspace};
use super::prepared::Prepared;
use super::subspace::Subspace;

/// The frame of a saved projection or classifier.
pub const MODEL_FORMAT: Format = Format::new("model", *b"SIGMODEL", 2);

/// A projection that can be saved, alone or inside a classifier. Implement it for a model of your
/// own, and a classifier that holds that model can be saved and loaded like ours.
///
/// ```
/// use sigmode_core::{Points, Projection, Result, Samples};
/// use sigmode_storage::{Reader, Writer};
/// use sigmode_subspace::{MODEL_FORMAT, Saveable};
///
/// struct Gain(f64);
///
/// impl Projection for Gain {
///     fn project(&self, samples: Samples) -> Result<Points> {
///         Ok(Points::from_fn(samples.rows(), 1, |row, _| self.0 * samples.row(row).sum::<f64>()))
///     }
/// }
///
/// impl Saveable for Gain {
///     fn kind() -> String {
///         "gain".into()
///     }
///     fn write_fields(&self, writer: &mut Writer) -> std::io::Result<()> {
///         writer.number(self.0)
///     }
///     fn read_fields(reader: &mut Reader) -> Result<Self> {
///         Ok(Gain(reader.number()?))
///     }
/// }
///
/// let bytes = MODEL_FORMAT.to_bytes(&|writer| Gain(2.0).write(writer));
/// assert_eq!(Gain::read(&mut MODEL_FORMAT.reader(&bytes)?)?.0, 2.0);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
pub trait Saveable: Projection + Sized {
    /// A name for the type, which keeps a file from being read as another type. Never change it.
    fn kind() -> String;

    /// Writes the model's own fields.
    ///
    /// # Errors
    /// Those of the writer.
    fn write_fields(&self, writer: &mut Writer) -> io::Result<()>;

    /// Reads what [`write_fields`](Self::write_fields) wrote.
    ///
    /// # Errors
    /// [`Reader::damaged`] for fields that do not agree.
    fn read_fields(reader: &mut Reader) -> Result<Self>;

    /// Writes the kind, and then the fields.
    ///
    /// # Errors
    /// Those of the writer.
    fn write(&self, writer: &mut Writer) -> io::Result<()> {
        writer.text(&Self::kind())?;
        self.write_fields(writer)
    }

    /// Reads what [`write`](Self::write) wrote.
    ///
    /// # Errors
    /// [`Error::Unsuitable`] for another kind, and those of [`read_fields`](Self::read_fields).
    fn read(reader: &mut Reader) -> Result<Self> {
        let found = if reader.version() == 1 { "subspace" } else { reader.text()? };
        if found != Self::kind() {
            let reason = format!("it is of the kind {found:?}, but {:?} is needed", Self::kind());
            return Err(Error::Unsuitable { method: "the saved model", reason });
        }
        Self::read_fields(reader)
    }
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
        MODEL_FORMAT.save(path.as_ref(), &|writer| self.write(writer))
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
        MODEL_FORMAT.to_bytes(&|writer| self.write(writer))
    }

    /// The model that these bytes hold.
    ///
    /// # Errors
    /// [`Error::NewerFormat`] or [`Error::Damaged`], or [`Error::Unsuitable`] for a model of
    /// someone's own type.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(&mut MODEL_FORMAT.reader(bytes)?)
    }
}

impl<P: Saveable> Saveable for Prepared<P> {
    fn kind() -> String {
        format!("prepared {}", P::kind())
    }

    fn write_fields(&self, writer: &mut Writer) -> io::Result<()> {
        write_steps(&self.steps, writer)?;
        writer.texts(self.feature_names.iter())?;
        writer.count(self.dim.unwrap_or(0))?;
        self.model.write_fields(writer)
    }

    fn read_fields(reader: &mut Reader) -> Result<Self> {
        let (steps, feature_names) = (read_steps(reader, 0)?.0, reader.texts()?);
        let dim = Some(reader.count()?).filter(|&dim| dim > 0);
        Ok(Self { steps, feature_names, dim, model: P::read_fields(reader)? })
    }
}

impl Saveable for Subspace {
    fn kind() -> String {
        "subspace".into()
    }

    fn write_fields(&self, writer: &mut Writer) -> io::Result<()> {
        write_subspace(self, writer)
    }

    fn read_fields(reader: &mut Reader) -> Result<Self> {
        read_subspace(reader, 0)
    }
}
