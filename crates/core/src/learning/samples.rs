//! A borrowed matrix with one sample a row.

use std::ops::Range;

use crate::{Error, Points, Result, check};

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
}

impl<'a> Samples<'a> {
    /// Views values that are stored one sample after another.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless there are `rows` × `columns` values.
    pub fn row_major(values: &'a [f64], rows: usize, columns: usize) -> Result<Self> {
        let expected = ("a matrix of that shape", rows.saturating_mul(columns));
        check::same_length(("the slice", values.len()), expected)?;
        Ok(Self { values, stored_rows: rows, columns, by_rows: true, picked: None })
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
        let values = rows.as_flattened();
        Self { values, stored_rows: rows.len(), columns: COLUMNS, by_rows: true, picked: None }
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
        let (values, row) = (self.values, self.stored(row));
        let (start, step) =
            if self.by_rows { (row * self.columns, 1) } else { (row, self.stored_rows) };
        (0..self.columns).map(move |column| values[start + column * step])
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
        (!self.by_rows && self.picked.is_none() && column < self.columns)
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
        // Eight columns at a time fill whole cache lines of the block.
        let column = |index: usize| self.stored_column(columns.start + index);
        let tiled = width - width % 8;
        for first in (0..tiled).step_by(8) {
            let sources: [&[f64]; 8] = std::array::from_fn(|offset| column(first + offset));
            for (row, line) in rows.clone().zip(block.chunks_exact_mut(width)) {
                let row = self.stored(row);
                for (slot, source) in line[first..first + 8].iter_mut().zip(sources) {
                    *slot = source[row];
                }
            }
        }
        for index in tiled..width {
            let source = column(index);
            for (row, line) in rows.clone().zip(block.chunks_exact_mut(width)) {
                line[index] = source[self.stored(row)];
            }
        }
    }

    #[inline]
    pub(super) fn stored_column(&self, column: usize) -> &'a [f64] {
        &self.values[column * self.stored_rows..][..self.stored_rows]
    }

    /// Calls `visit` with each row's index and features, in order.
    pub fn for_each_row(&self, mut visit: impl FnMut(usize, &[f64])) {
        let (rows, width) = (self.rows(), self.columns);
        if self.by_rows || width == 0 {
            return (0..rows)
                .for_each(|row| visit(row, &self.values[self.stored(row) * width..][..width]));
        }
        let height = (32_768 / width).max(16).min(rows.max(1));
        let mut block = vec![0.0; height * width];
        for first in (0..rows).step_by(height) {
            let part = first..(first + height).min(rows);
            let block = &mut block[..part.len() * width];
            self.copy_block(part.clone(), 0..width, block);
            part.zip(block.chunks_exact(width)).for_each(|(row, line)| visit(row, line));
        }
    }

    /// A copy, stored row by row.
    pub fn to_points(&self) -> Points {
        let mut points = Points::zeros(self.rows(), self.columns);
        self.for_each_row(|index, row| points.row_mut(index).copy_from_slice(row));
        points
    }

    /// Checks that a model fitted on `columns` features can take these samples.
    ///
    /// # Errors
    /// [`Error::WrongWidth`], or [`Error::NotFiniteEntry`] with the first such entry.
    pub fn check(&self, columns: usize) -> Result<()> {
        if self.columns != columns {
            return Err(Error::WrongWidth { expected: columns, found: self.columns });
        }
        if self.picked.is_none() && check::finite(self.values).is_ok() {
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
