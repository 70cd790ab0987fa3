//! A table as its format gives it, before its columns are sorted into features, labels and the rest.

use crate::column::ColumnKind;
use crate::error::{Error, Result};
use crate::names::name_or_number;
use crate::{labels, memory, roles};

/// The cells of a format that has text as well as numbers.
pub(crate) trait Cells {
    /// The text of each cell in a column.
    fn column(&self, column: usize) -> Vec<String>;
    /// The text of each cell in a row.
    fn row(&self, row: usize) -> Vec<String>;
    /// Where a cell is, for a message.
    fn place(&self, row: usize, column: usize) -> String;
    /// Why a cell has no finite value.
    fn fault(&self, row: usize, column: usize) -> Error;
}

#[derive(Default)]
pub(crate) struct Frame<'a> {
    /// Row by row. NaN is a gap, and infinity is anything else that is no number.
    pub values: Vec<f64>,
    /// True if all values are known to be finite.
    pub finite: bool,
    pub rows: usize,
    pub kinds: Vec<ColumnKind>,
    pub names: Option<Vec<String>>,
    pub cells: Option<Box<dyn Cells + 'a>>,
    /// Named labels that are stored beside the matrix, one for each row.
    pub beside: Vec<(String, Vec<String>)>,
    /// Whether the layout is known to have a feature in each row.
    pub features_in_rows: bool,
    /// Named rows above the matrix. They are beside it once it is transposed.
    pub above: Vec<(String, Vec<String>)>,
    pub row_names: Option<Vec<String>>,
    pub labels: Option<Vec<String>>,
    pub image_shape: Option<(usize, usize)>,
    /// Whether the format's own software stores an image in a row column by column.
    pub by_columns: bool,
    /// The other variables that could hold labels, for a message.
    pub variables: Vec<String>,
    pub ignored: Vec<String>,
}

impl<'a> Frame<'a> {
    /// A matrix of numbers alone.
    pub fn matrix(values: Vec<f64>, rows: usize, finite: bool) -> Self {
        let kinds = vec![ColumnKind::Numbers; values.len() / rows];
        Self { values, finite, rows, kinds, ..Self::default() }
    }

    pub fn width(&self) -> usize {
        self.kinds.len()
    }

    /// The name of a column, or else its number from 1.
    pub fn name(&self, column: usize) -> String {
        name_or_number(self.names.as_ref().map(|names| names[column].as_str()), column)
    }

    pub fn numbers(&self, column: usize) -> impl Iterator<Item = f64> + Clone {
        self.values.iter().skip(column).step_by(self.width()).copied()
    }

    /// The cells of a column as they are written.
    pub fn text(&self, column: usize) -> Vec<String> {
        match &self.cells {
            Some(cells) => cells.column(column),
            None => self.numbers(column).map(labels::from_number).collect(),
        }
    }

    pub fn place(&self, row: usize, column: usize) -> String {
        match &self.cells {
            Some(cells) => cells.place(row, column),
            None => format!("row {}, column {}", row + 1, column + 1),
        }
    }

    /// Why a cell has no finite value.
    pub fn fault(&self, row: usize, column: usize) -> Error {
        match &self.cells {
            Some(cells) => cells.fault(row, column),
            None => {
                Error::not_finite(self.values[row * self.width() + column], self.place(row, column))
            }
        }
    }

    /// The table with its numeric columns as rows, and its first column of text as their names.
    pub fn transposed(self) -> Result<Self> {
        if self.image_shape.is_some() {
            return Err(Error::Selection("a table of images cannot be transposed".into()));
        }
        // Genes and probes may be named by numbers.
        let is_numbered = self.names.as_ref().is_some_and(|names| roles::names_features(&names[0]));
        let is_sample = |&at: &usize| self.kinds[at].is_numeric() && !(at == 0 && is_numbered);
        let (samples, others): (Vec<usize>, Vec<usize>) = (0..self.width()).partition(is_sample);
        let mut others = others.into_iter().filter(|&at| self.kinds[at] != ColumnKind::Empty);
        let names = others.next().map(|column| self.text(column));
        let ignored = others.map(|at| format!("column {} ({})", self.name(at), self.kinds[at]));
        let mut values = memory::room_for(samples.len() * self.rows)?;
        values.resize(samples.len() * self.rows, 0.0);
        let mut kinds = Vec::with_capacity(self.rows);
        for (row, cells) in self.values.chunks_exact(self.width()).enumerate() {
            for (to, &from) in samples.iter().enumerate() {
                values[to * self.rows + row] = cells[from];
            }
            let is_text = self.cells.is_some() && samples.iter().all(|&at| cells[at].is_infinite());
            kinds.push(if is_text { ColumnKind::Text } else { ColumnKind::Numbers });
        }
        let of_samples = |row: &[String]| samples.iter().map(|&at| row[at].clone()).collect();
        Ok(Self {
            values,
            finite: self.finite,
            rows: samples.len(),
            kinds,
            names,
            by_columns: self.by_columns,
            variables: self.variables.clone(),
            ignored: ignored.collect(),
            row_names: self.names.as_deref().map(of_samples),
            beside: (self.above.iter().map(|(name, row)| (name.clone(), of_samples(row))))
                .chain(self.beside)
                .collect(),
            cells: self.cells.map(|cells| Box::new(Turned { cells, samples }) as Box<dyn Cells>),
            ..Self::default()
        })
    }
}

/// Cells whose rows are some of the columns of others.
struct Turned<'a> {
    cells: Box<dyn Cells + 'a>,
    samples: Vec<usize>,
}

impl Cells for Turned<'_> {
    fn column(&self, column: usize) -> Vec<String> {
        let row = self.cells.row(column);
        self.samples.iter().map(|&at| row.get(at).cloned().unwrap_or_default()).collect()
    }

    fn row(&self, row: usize) -> Vec<String> {
        self.cells.column(self.samples[row])
    }

    fn place(&self, row: usize, column: usize) -> String {
        self.cells.place(column, self.samples[row])
    }

    fn fault(&self, row: usize, column: usize) -> Error {
        self.cells.fault(column, self.samples[row])
    }
}
