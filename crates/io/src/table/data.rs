//! A table that has been read.

use std::ops::Range;

use sigmode_core::{AsSamples, Groups, Samples};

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
    /// The subject or recording that each sample comes from. A fair split into training and test
    /// samples keeps each group on one side.
    pub groups: Option<Vec<String>>,
    /// The samples of its recording, counted from 0, that each row was computed from. They are
    /// read from the columns `start` and `end` of a table that has a column `recording`.
    pub spans: Option<Vec<Range<usize>>>,
    /// The height and width, if each row is an image stored row by row.
    pub image_shape: Option<(usize, usize)>,
    /// Whether the file stores its images column by column. [`image_shape`](Self::image_shape) then
    /// describes them mirrored in their diagonal, with the height and the width exchanged.
    pub images_transposed: bool,
    /// What was passed over: columns of text, dates or identifiers, and files in a folder.
    pub ignored: Vec<String>,
    /// The columns of identifiers in which a value repeats, if there are no [`groups`](Self::groups).
    /// Several rows then come from one subject, and such a column should usually be the groups.
    pub repeated_identifiers: Vec<String>,
}

/// Views the table as the methods take it, without a copy.
///
/// ```
/// use sigmode_core::{AsSamples, Groups, Samples};
/// use sigmode_io::{Source, TableReader};
///
/// let table = TableReader::new().read(Source::Bytes(b"x,y\n0.5,2\n1.5,4\n"[..].into()))?;
/// assert_eq!(Samples::from(&table).row_slice(1), Some(&[1.5, 4.0][..]));
/// # Ok::<(), sigmode_io::Error>(())
/// ```
impl<'a> From<&'a Table> for Samples<'a> {
    fn from(table: &'a Table) -> Self {
        // The fields are public, so the view covers only the rows that are really there.
        let rows = table.rows.min(table.values.len().checked_div(table.columns).unwrap_or(0));
        Self::row_major(&table.values[..rows * table.columns], rows, table.columns)
            .expect("the slice was cut to this shape")
    }
}

/// A method that is given the table itself also gets its column names and keeps its groups apart.
impl AsSamples for Table {
    fn as_samples(&self) -> Samples<'_> {
        self.into()
    }

    fn feature_names(&self) -> Option<&[String]> {
        self.column_names.as_deref()
    }

    fn row_groups(&self) -> sigmode_core::Result<Option<Groups>> {
        let Some(names) = &self.groups else { return Ok(None) };
        let groups = Groups::new(names)?;
        match self.spans.clone() {
            Some(spans) => groups.with_spans(spans).map(Some),
            None => Ok(Some(groups)),
        }
    }
}
