//! A borrowed matrix with one sample a row.

use std::fmt;
use std::ops::Range;
use std::panic::RefUnwindSafe;

use crate::{Error, Result, check};

/// A matrix whose entries do not fill one slice, such as some rows of a nalgebra matrix.
pub(super) trait Entries: Sync + RefUnwindSafe {
    fn entry(&self, row: usize, column: usize) -> f64;
}

impl fmt::Debug for dyn Entries + '_ {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Entries")
    }
}

/// A borrowed matrix with one sample a row, stored row by row (ndarray, NumPy, C) or column by
/// column (nalgebra, Fortran). Making one copies nothing.
///
/// ```
/// use sigmode_core::Samples;
///
/// let by_rows = Samples::row_major(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0], 2, 3)?;
/// let by_columns = Samples::column_major(&[1.0, 4.0, 2.0, 5.0, 3.0, 6.0], 2, 3)?;
/// assert_eq!(by_rows.to_points(), by_columns.to_points());
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Samples<'a> {
    pub(super) values: &'a [f64],
    pub(super) stored_rows: usize,
    pub(super) columns: usize,
    pub(super) by_rows: bool,
    /// The stored rows that the view shows, where it does not show all.
    pub(super) picked: Option<&'a [usize]>,
    /// The matrix that takes the place of `values`, if there is one.
    pub(super) scattered: Option<&'a dyn Entries>,
}

impl<'a> Samples<'a> {
    pub(super) fn contiguous(
        values: &'a [f64],
        rows: usize,
        columns: usize,
        by_rows: bool,
    ) -> Self {
        Self { values, stored_rows: rows, columns, by_rows, picked: None, scattered: None }
    }

    #[cfg(any(feature = "nalgebra", feature = "ndarray"))]
    pub(super) fn scattered(matrix: &'a dyn Entries, rows: usize, columns: usize) -> Self {
        Self { scattered: Some(matrix), ..Self::contiguous(&[], rows, columns, false) }
    }

    /// Views values that are stored one sample after another.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless there are `rows` × `columns` values.
    pub fn row_major(values: &'a [f64], rows: usize, columns: usize) -> Result<Self> {
        let expected = ("a matrix of that shape", rows.saturating_mul(columns));
        check::same_length(("the slice", values.len()), expected)?;
        Ok(Self::contiguous(values, rows, columns, true))
    }

    /// Views values that are stored one feature after another.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless there are `rows` × `columns` values.
    pub fn column_major(values: &'a [f64], rows: usize, columns: usize) -> Result<Self> {
        Ok(Self { by_rows: false, ..Self::row_major(values, rows, columns)? })
    }

    /// Views one array a sample.
    pub fn from_rows<const COLUMNS: usize>(rows: &'a [[f64; COLUMNS]]) -> Self {
        Self::contiguous(rows.as_flattened(), rows.len(), COLUMNS, true)
    }

    /// The number of samples.
    #[inline]
    pub fn rows(&self) -> usize {
        self.picked.map_or(self.stored_rows, <[usize]>::len)
    }

    /// The number of features.
    #[inline]
    pub fn columns(&self) -> usize {
        self.columns
    }

    #[inline]
    fn stored(&self, row: usize) -> usize {
        self.picked.map_or(row, |picked| picked[row])
    }

    /// The features of one sample.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = f64> + Clone + use<'a> {
        assert!(row < self.rows(), "row {row} of {}", self.rows());
        let (samples, row) = (*self, self.stored(row));
        (0..self.columns).map(move |column| samples.entry(row, column))
    }

    /// One sample's features, if they are stored side by side.
    #[inline]
    pub fn row_slice(&self, row: usize) -> Option<&'a [f64]> {
        let stored = (self.by_rows && row < self.rows()).then(|| self.stored(row))?;
        Some(&self.values[stored * self.columns..][..self.columns])
    }

    /// One feature's values, if they are stored side by side.
    #[inline]
    pub fn column_slice(&self, column: usize) -> Option<&'a [f64]> {
        (!self.by_rows && self.is_contiguous() && column < self.columns)
            .then(|| self.stored_column(column))
    }

    /// Fills `block`, row by row, with a rectangle of the matrix.
    ///
    /// # Panics
    /// If the rectangle reaches outside the matrix, or `block` has another size.
    pub fn copy_block(&self, rows: Range<usize>, columns: Range<usize>, block: &mut [f64]) {
        let width = columns.len();
        assert!(rows.end <= self.rows() && columns.end <= self.columns);
        assert_eq!(block.len(), rows.len() * width);
        if width == 0 {
            return;
        }
        if self.by_rows {
            for (row, line) in rows.zip(block.chunks_exact_mut(width)) {
                let start = self.stored(row) * self.columns;
                line.copy_from_slice(&self.values[start..][columns.clone()]);
            }
            return;
        }
        for (row, line) in rows.zip(block.chunks_exact_mut(width)) {
            let row = self.stored(row);
            line.iter_mut()
                .zip(columns.clone())
                .for_each(|(slot, column)| *slot = self.entry(row, column));
        }
    }

    #[inline]
    fn entry(&self, stored_row: usize, column: usize) -> f64 {
        match self.scattered {
            Some(matrix) => matrix.entry(stored_row, column),
            None if self.by_rows => self.values[stored_row * self.columns + column],
            None => self.values[column * self.stored_rows + stored_row],
        }
    }

    /// Whether the view shows all of one slice, and nothing else.
    pub(super) fn is_contiguous(&self) -> bool {
        self.picked.is_none() && self.scattered.is_none()
    }

    #[inline]
    pub(super) fn stored_column(&self, column: usize) -> &'a [f64] {
        &self.values[column * self.stored_rows..][..self.stored_rows]
    }

    /// Calls `visit` with each row's index and features, in order.
    pub fn for_each_row(&self, mut visit: impl FnMut(usize, &[f64])) {
        let (rows, width) = (self.rows(), self.columns);
        if self.by_rows || width == 0 {
            return (0..rows).for_each(|row| visit(row, self.row_slice(row).unwrap_or_default()));
        }
        let mut line = vec![0.0; width];
        for row in 0..rows {
            self.copy_block(row..row + 1, 0..width, &mut line);
            visit(row, &line);
        }
    }

    /// Checks that a model fitted on `columns` features can take these samples.
    ///
    /// # Errors
    /// [`Error::WrongWidth`], or [`Error::NotFiniteEntry`] with the first such entry.
    pub fn check(&self, columns: usize) -> Result<()> {
        if self.columns != columns {
            return Err(Error::WrongWidth { expected: columns, found: self.columns });
        }
        if self.is_contiguous() && check::finite(self.values).is_ok() {
            return Ok(());
        }
        let mut outcome = Ok(());
        self.for_each_row(|row, values| {
            if let (Ok(()), Err(Error::NotFinite { index, value })) =
                (&outcome, check::finite(values))
            {
                outcome = Err(Error::NotFiniteEntry { row, column: index, value });
            }
        });
        outcome
    }
}
