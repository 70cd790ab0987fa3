//! Tables of results as CSV, text or NPY.

use std::io::{self, Write};

use crate::error::Error;
use crate::formula;

#[derive(Debug, Clone)]
enum Cells<'a> {
    Text(Vec<String>),
    Optional(&'a [Option<f64>]),
    /// Whole numbers, with NaN for a missing one.
    Counts(Vec<f64>),
    /// Row-major values, and how many there are in a row.
    Numbers(&'a [f64], usize),
}

impl Cells<'_> {
    fn len(&self) -> usize {
        match self {
            Self::Text(cells) => cells.len(),
            Self::Optional(values) => values.len(),
            Self::Counts(values) => values.len(),
            Self::Numbers(values, _) => values.len(),
        }
    }

    fn width(&self) -> usize {
        if let Self::Numbers(_, width) = self { *width } else { 1 }
    }

    /// The numbers in a row, with NaN for a missing one, as NPY stores it.
    fn numbers(&self, row: usize) -> &[f64] {
        match self {
            Self::Text(_) => &[],
            Self::Optional(values) => {
                values[row].as_ref().map_or(&[f64::NAN], std::slice::from_ref)
            }
            Self::Counts(values) => &values[row..=row],
            Self::Numbers(values, width) => &values[row * width..][..*width],
        }
    }
}

/// Columns to write, from left to right.
///
/// Numbers get the shortest digits that read back to the same bits, and a missing or non-finite one
/// is an empty cell. Text that a spreadsheet would run as a formula gets an apostrophe before it,
/// which this crate's readers take off again. There is a header if any column has a name.
///
/// ```
/// use sigmode_io::Export;
///
/// let mut csv = Vec::new();
/// Export::new().text("class", ["rock", "=1+1"]).column("x", &[0.1, 2.0]).write_csv(&mut csv)?;
/// assert_eq!(csv, b"class,x\nrock,0.1\n'=1+1,2.0\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Export<'a> {
    names: Vec<String>,
    blocks: Vec<Cells<'a>>,
    has_matrix: bool,
}

impl<'a> Export<'a> {
    /// The endings that [`save`](Self::save) knows.
    pub const ENDINGS: &'static [&'static str] =
        if cfg!(feature = "npy") { &["csv", "txt", "npy"] } else { &["csv", "txt"] };

    /// A table with no columns yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// One value a line, with no header.
    pub fn series(values: &'a [f64]) -> Self {
        Self::new().column("", values)
    }

    /// Adds a column of numbers.
    #[must_use]
    pub fn column(self, name: impl ToString, values: &'a [f64]) -> Self {
        self.with([name], Cells::Numbers(values, 1))
    }

    /// Adds a column of numbers, some of which may be missing.
    #[must_use]
    pub fn optional(self, name: impl ToString, values: &'a [Option<f64>]) -> Self {
        self.with([name], Cells::Optional(values))
    }

    /// Adds a column of counts or indices below 2⁵³, some of which may be missing. They are written
    /// without a decimal point.
    #[must_use]
    pub fn counts(
        self,
        name: impl ToString,
        counts: impl IntoIterator<Item: Into<Option<usize>>>,
    ) -> Self {
        let number = |count: Option<usize>| count.map_or(f64::NAN, |count| count as f64);
        self.with([name], Cells::Counts(counts.into_iter().map(Into::into).map(number).collect()))
    }

    /// Adds a column of text. NPY has no place for it, and holds the numbers alone.
    #[must_use]
    pub fn text(self, name: impl ToString, cells: impl IntoIterator<Item: ToString>) -> Self {
        self.with([name], Cells::Text(cells.into_iter().map(|cell| cell.to_string()).collect()))
    }

    /// Adds a row-major matrix with a column for each of the `names`, which may be empty strings.
    #[must_use]
    pub fn matrix(mut self, names: impl IntoIterator<Item: ToString>, values: &'a [f64]) -> Self {
        let names: Vec<_> = names.into_iter().collect();
        self.has_matrix = true;
        let cells = Cells::Numbers(values, names.len());
        self.with(names, cells)
    }

    fn with(mut self, names: impl IntoIterator<Item: ToString>, cells: Cells<'a>) -> Self {
        self.names.extend(names.into_iter().map(|name| name.to_string()));
        self.blocks.push(cells);
        self
    }

    /// Writes CSV to a stream, such as standard output.
    ///
    /// # Errors
    /// If the stream fails, or the columns differ in length.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        self.write_delimited(&mut out, b',', true)
    }

    pub(super) fn rows(&self) -> io::Result<usize> {
        let mut counts =
            self.blocks.iter().filter_map(|cells| cells.len().checked_div(cells.width()));
        let rows = counts.next().unwrap_or(0);
        if self.blocks.iter().any(|cells| cells.len() != rows * cells.width()) {
            return Err(invalid("the columns to write differ in length"));
        }
        Ok(rows)
    }

    /// The shape of an NPY array of so many rows like these.
    pub(super) fn npy_shape(&self, rows: usize) -> io::Result<Vec<u64>> {
        let numeric = self.blocks.iter().filter(|cells| !matches!(cells, Cells::Text(_)));
        match numeric.map(Cells::width).sum::<usize>() as u64 {
            0 => Err(invalid("NPY holds numbers only; write text as .csv or .txt")),
            1 if !self.has_matrix => Ok(vec![rows as u64]),
            width => Ok(vec![rows as u64, width]),
        }
    }

    /// The numbers, row by row.
    pub(super) fn numbers(&self) -> io::Result<impl Iterator<Item = f64>> {
        let row = move |row| self.blocks.iter().flat_map(move |cells| cells.numbers(row));
        Ok((0..self.rows()?).flat_map(row).copied())
    }

    pub(super) fn write_delimited(
        &self,
        out: &mut dyn Write,
        separator: u8,
        with_header: bool,
    ) -> io::Result<()> {
        let rows = self.rows()?;
        let (mut pending, mut digits) = (Vec::new(), zmij::Buffer::new());
        if with_header && self.names.iter().any(|name| !name.is_empty()) {
            // `numpy.loadtxt` and MATLAB's `readmatrix` pass over a header that is a comment.
            if separator == b'\t'
                && !self.blocks.iter().any(|cells| matches!(cells, Cells::Text(_)))
            {
                pending.extend(b"# ");
            }
            self.names.iter().for_each(|name| push_text(&mut pending, name, separator));
            end_row(&mut pending);
        }
        for row in 0..rows {
            for cells in &self.blocks {
                if let Cells::Text(text) = cells {
                    push_text(&mut pending, &text[row], separator);
                }
                for &value in cells.numbers(row) {
                    if value.is_finite() && matches!(cells, Cells::Counts(_)) {
                        write!(pending, "{value}")?;
                    } else {
                        push_number(&mut pending, value, &mut digits, self.names.len() == 1);
                    }
                    pending.push(separator);
                }
            }
            end_row(&mut pending);
            if pending.len() >= 1 << 16 {
                out.write_all(&pending)?;
                pending.clear();
            }
        }
        out.write_all(&pending)?;
        out.flush()
    }
}

pub(super) fn invalid(problem: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, Error::Output(problem.into()))
}

/// Turns the separator after the last cell into a line end.
pub(super) fn end_row(pending: &mut Vec<u8>) {
    pending.pop();
    pending.push(b'\n');
}

/// A missing or non-finite number is an empty cell.
pub(super) fn push_number(
    pending: &mut Vec<u8>,
    value: f64,
    digits: &mut zmij::Buffer,
    is_alone: bool,
) {
    if value.is_finite() {
        pending.extend(digits.format_finite(value).as_bytes());
    } else if is_alone {
        // A blank line would be passed over by most readers.
        pending.extend(b"\"\"");
    }
}

pub(super) fn push_text(pending: &mut Vec<u8>, text: &str, separator: u8) {
    let text = formula::guarded(text);
    if text.is_empty() || text.contains([',', ';', '|', '\t', ' ', '"', '#', '%', '`', '\n', '\r'])
    {
        pending.extend(format!("\"{}\"", text.replace('"', "\"\"")).as_bytes());
    } else {
        pending.extend(text.as_bytes());
    }
    pending.push(separator);
}
