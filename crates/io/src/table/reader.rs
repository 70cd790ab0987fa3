//! Choosing a table's features, labels and groups, whatever the format.

use super::data::Table;
use super::images::{self, ImageOrder};
use super::sorting::Sorting;
use crate::contents::{DecimalMark, Request};
use crate::error::Result;
use crate::source::Source;
use crate::{formats, limits};

/// Reads a table from text, a workbook or an array, or a folder with a sub-folder of images for each class.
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
    label_column: Option<String>,
    groups: Option<Source>,
    group_column: Option<String>,
    ignored: Vec<String>,
    kept: Vec<String>,
    image_shape: Option<(usize, usize)>,
    image_order: Option<ImageOrder>,
    request: Request,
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

    /// Takes the [groups](Table::groups) from another file, which has one for each row.
    #[must_use]
    pub fn groups(mut self, source: impl Into<Source>) -> Self {
        self.groups = Some(source.into());
        self
    }

    /// Takes the [groups](Table::groups) from this column or variable, in place of the column
    /// `recording`. It is looked for in the file of [`groups`](Self::groups) if there is one, and
    /// otherwise in the table and then in the file of labels.
    #[must_use]
    pub fn group_column(mut self, name_or_number: impl ToString) -> Self {
        self.group_column = Some(name_or_number.to_string());
        self
    }

    /// Takes each row of the file as a feature and each column as a sample, as in a table of genes.
    /// The other settings then name rows of the file where they speak of columns. A GEO series
    /// matrix is transposed unless this says otherwise.
    #[must_use]
    pub fn transposed(mut self, transposed: bool) -> Self {
        self.request.transposed = Some(transposed);
        self
    }

    /// Adds a column that is a feature although it looks like an identifier.
    #[must_use]
    pub fn keep_column(mut self, name_or_number: impl ToString) -> Self {
        self.kept.push(name_or_number.to_string());
        self
    }

    /// Adds columns that are not features: a name, a number from 1, a range such as `1-4` or a
    /// pattern such as `qc_*`.
    #[must_use]
    pub fn ignore_column(mut self, name_or_number: impl ToString) -> Self {
        self.ignored.push(name_or_number.to_string());
        self
    }

    /// Names the variable that holds the samples, in a MAT file with several matrices.
    #[must_use]
    pub fn variable(mut self, name: impl Into<String>) -> Self {
        self.request.variable = Some(name.into());
        self
    }

    /// Says how the pixels of [`image_shape`](Self::image_shape) are stored.
    #[must_use]
    pub fn image_order(mut self, order: impl Into<Option<ImageOrder>>) -> Self {
        self.image_order = order.into();
        self
    }

    /// Says that each row is an image of this size. It is taken as stored row by row, or in a MAT
    /// file column by column, unless the pixels show otherwise; see [`ImageOrder`].
    #[must_use]
    pub fn image_shape(mut self, height: usize, width: usize) -> Self {
        self.image_shape = Some((height, width));
        self
    }

    /// Settles the decimal mark of a text file, which is otherwise told from its numbers.
    #[must_use]
    pub fn decimal_mark(mut self, mark: impl Into<Option<DecimalMark>>) -> Self {
        self.request.decimal_mark = mark.into();
        self
    }

    /// Settles what separates the cells of a text file. A space stands for any run of spaces and tabs.
    #[must_use]
    pub fn separator(mut self, separator: impl Into<Option<char>>) -> Self {
        self.request.separator = separator.into();
        self
    }

    /// Passes over this many lines at the top of a text file or sheet, whatever they hold.
    #[must_use]
    pub fn skip_rows(mut self, lines: impl Into<Option<usize>>) -> Self {
        self.request.skip_rows = lines.into();
        self
    }

    /// Names the sheet of a workbook that has several, or gives its number from 1.
    #[must_use]
    pub fn sheet(mut self, name_or_number: impl ToString) -> Self {
        self.request.sheet = Some(name_or_number.to_string());
        self
    }

    /// Reads the table and its labels.
    ///
    /// # Errors
    /// If a file cannot be read, is damaged or ambiguous, or is past a [limit](crate::limits);
    /// [`Value`](crate::Error::Value) for a gap, word or infinity among the features, or a missing
    /// label; [`Selection`](crate::Error::Selection) if a column is not there, or the labels or
    /// image shape do not fit; [`Undecided`](crate::Error::Undecided) where a setting is needed, as
    /// for a column that may number the rows.
    pub fn read(&self, source: impl Into<Source>) -> Result<Table> {
        let source = source.into();
        let mut table = source.blame(|| self.read_alone(&source))?;
        let read = |file: &Source, column: &Option<String>, table: &Table| {
            let rows = (table.rows, table.row_names.as_deref());
            let names = column.iter().cloned().collect();
            let request =
                Request { names, separator: self.request.separator, ..Request::default() };
            file.blame(|| formats::read_labels(file, &request, rows))
        };
        if let Some(file) = &self.labels {
            table.labels = Some(read(file, &self.label_column, &table)?);
        }
        let is_missing = self.group_column.is_some() && table.groups.is_none();
        if let Some(file) = self.groups.as_ref().or(self.labels.as_ref().filter(|_| is_missing)) {
            table.groups = Some(read(file, &self.group_column, &table)?);
        }
        if table.groups.is_some() {
            table.repeated_identifiers.clear();
        }
        Ok(table)
    }

    fn read_alone(&self, source: &Source) -> Result<Table> {
        if let Some((height, width)) = self.image_shape {
            limits::within(limits::PIXELS, "pixels", &[height as u64, width as u64])?;
        }
        let label_column = self.label_column.as_ref().filter(|_| self.labels.is_none());
        let group_column = self.group_column.as_ref().filter(|_| self.groups.is_none());
        let named = label_column.into_iter().chain(group_column).chain(&self.ignored);
        let names = named.chain(&self.kept).cloned().collect();
        let request = Request { names, ..self.request.clone() };
        let mut contents = formats::open_table(source, &request)?;
        let frame = contents.frame(&request)?;
        let is_transposed = request.transposed.unwrap_or(frame.features_in_rows);
        let frame = if is_transposed { frame.transposed()? } else { frame };
        let mut sorting = Sorting::new(frame);
        sorting.table.labels = match label_column {
            Some(name) => Some(sorting.take_labels(name)?),
            None => sorting.frame.labels.take(),
        };
        // With a file of labels, the groups may be a column of that file.
        let is_elsewhere = |name: &&String| self.labels.is_some() && !sorting.has(name);
        if let Some(name) = group_column.filter(|name| !is_elsewhere(name)) {
            sorting.table.groups = Some(sorting.take_labels(name)?);
        }
        let kept = sorting.find_all(&self.kept)?;
        sorting.take_origin(&kept, self.group_column.is_none() && self.groups.is_none())?;
        sorting.ignore(&self.ignored)?;
        let is_images = self.image_shape.or(sorting.frame.image_shape).is_some();
        let usual = if sorting.frame.by_columns { ImageOrder::Columns } else { ImageOrder::Rows };
        let table = sorting.finish(&kept, is_images)?;
        match self.image_shape {
            Some(shape) => images::with_shape(table, shape, self.image_order, usual),
            None => Ok(table),
        }
    }
}
