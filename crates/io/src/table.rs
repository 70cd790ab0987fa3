//! Reading samples in rows, with their labels.

use crate::error::listed;
use crate::source::Hints;
use crate::{DecimalMark, Error, Result, Source, column, labels, limits};

/// Samples in rows, as the subspace methods take them.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// The numbers, row by row, all finite.
    pub values: Vec<f64>,
    /// The number of samples.
    pub rows: usize,
    /// The number of features.
    pub columns: usize,
    /// The name of each feature, if the file has a header.
    pub column_names: Option<Vec<String>>,
    /// The name of each sample: a column of row names, or an image's path within its folder.
    pub row_names: Option<Vec<String>>,
    /// The class of each sample.
    pub labels: Option<Vec<String>>,
    /// The height and width, if each row is an image stored row by row.
    pub image_shape: Option<(usize, usize)>,
    /// What was passed over: columns of text, dates or row names, and images outside any class.
    pub ignored: Vec<String>,
}

impl Table {
    /// Keeps the columns at these rising indices, in place.
    pub(crate) fn keep_columns(&mut self, kept: &[usize]) {
        if kept.len() < self.columns {
            for row in 0..self.rows {
                for (to, from) in kept.iter().enumerate() {
                    self.values[row * kept.len() + to] = self.values[row * self.columns + from];
                }
            }
            self.values.truncate(self.rows * kept.len());
            self.columns = kept.len();
        }
    }
}

/// Reads a table from text, NPY or MAT, or a folder with a sub-folder of images for each class.
///
/// ```
/// use sigmode_io::{Source, TableReader};
///
/// let file = Source::Bytes(b"id,x,y,Class\n1,0.5,2,rock\n2,1.5,4,mine\n"[..].into());
/// let table = TableReader::new().label_column("class").read(file)?;
/// assert_eq!((table.rows, table.columns), (2, 2));
/// assert_eq!(table.values, [0.5, 2.0, 1.5, 4.0]);
/// assert_eq!(table.labels.unwrap(), ["rock", "mine"]);
/// # Ok::<(), sigmode_io::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct TableReader {
    labels: Option<Source>,
    pub(crate) label_column: Option<String>,
    pub(crate) ignored: Vec<String>,
    pub(crate) variable: Option<String>,
    image_shape: Option<(usize, usize)>,
    decimal_mark: Option<DecimalMark>,
}

impl TableReader {
    /// A reader of every numeric column, with no labels but those of a folder's classes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the labels from another file, which has one for each row.
    #[must_use]
    pub fn labels(mut self, source: impl Into<Source>) -> Self {
        self.labels = Some(source.into());
        self
    }

    /// Takes the labels from this column or MAT variable, by name or number from 1. It is looked
    /// for in the file of [`labels`](Self::labels) if there is one.
    #[must_use]
    pub fn label_column(mut self, name_or_number: impl ToString) -> Self {
        self.label_column = Some(name_or_number.to_string());
        self
    }

    /// Adds a column that is not a feature, by name or number from 1.
    #[must_use]
    pub fn ignore_column(mut self, name_or_number: impl ToString) -> Self {
        self.ignored.push(name_or_number.to_string());
        self
    }

    /// Names the variable that holds the samples, in a MAT file with several matrices.
    #[must_use]
    pub fn variable(mut self, name: impl Into<String>) -> Self {
        self.variable = Some(name.into());
        self
    }

    /// Says that each row is an image of this size, stored row by row.
    #[must_use]
    pub fn image_shape(mut self, height: usize, width: usize) -> Self {
        self.image_shape = Some((height, width));
        self
    }

    /// Settles the decimal mark of a text file, which is otherwise told from its numbers.
    #[must_use]
    pub fn decimal_mark(mut self, mark: impl Into<Option<DecimalMark>>) -> Self {
        self.decimal_mark = mark.into();
        self
    }

    /// Reads the table and its labels.
    ///
    /// # Errors
    /// If a file cannot be read, is damaged or ambiguous, or is past a [limit](crate::limits);
    /// [`Error::Value`] for a gap, word or infinity among the features, or a missing label;
    /// [`Error::Selection`] if a column is not there, or the labels or image shape do not fit.
    pub fn read(&self, source: impl Into<Source>) -> Result<Table> {
        let source = source.into();
        let Some(labels) = &self.labels else {
            return source.blame(|| self.read_alone(&source));
        };
        let unlabelled = Self { label_column: None, ..self.clone() };
        let mut table = source.blame(|| unlabelled.read_alone(&source))?;
        let column = self.label_column.as_deref();
        table.labels = Some(labels.blame(|| labels::read(labels, column, &table))?);
        Ok(table)
    }

    fn read_alone(&self, source: &Source) -> Result<Table> {
        if let Some((height, width)) = self.image_shape {
            limits::within(limits::PIXELS, "pixels", &[height as u64, width as u64])?;
        }
        let mut table = self.read_format(source)?;
        if table.values.is_empty() {
            let others = if table.ignored.is_empty() { "" } else { ", only " };
            let others = format!("{others}{}", listed(&table.ignored));
            return Err(Error::Selection(format!("there is no numeric column{others}")));
        }
        if let Some((height, width)) = self.image_shape {
            let found = match table.image_shape.replace((height, width)) {
                Some(own) if own != (height, width) => format!("images of {}x{}", own.0, own.1),
                _ if height * width != table.columns => format!("{} numbers a row", table.columns),
                _ => return Ok(table),
            };
            let pixels = height * width;
            let claim = format!("an image of {height}x{width} has {pixels} pixels");
            return Err(Error::Selection(format!("{claim}, but there are {found}")));
        }
        Ok(table)
    }

    fn read_format(&self, source: &Source) -> Result<Table> {
        let names: Vec<String> = self.label_column.iter().chain(&self.ignored).cloned().collect();
        let without_columns = |table: Table| match names.first() {
            Some(name) => Err(Error::Selection(format!("images have no column {name:?}"))),
            None => Ok(table),
        };
        #[cfg(feature = "images")]
        if let Source::Path(folder) = source
            && folder.is_dir()
        {
            return without_columns(crate::images::read_folder(folder)?);
        }
        let input = source.open()?;
        #[cfg(feature = "images")]
        if input.format == crate::Format::Images {
            return without_columns(crate::images::read_file(input)?);
        }
        input.contents(&Hints { decimal_mark: self.decimal_mark, names: &names })?.table(self)
    }

    /// The indices of the columns to ignore.
    pub(crate) fn ignored_among(&self, names: &[String]) -> Result<Vec<usize>> {
        self.ignored.iter().map(|wanted| column::find(names, wanted)).collect()
    }
}
