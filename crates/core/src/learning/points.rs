//! An owned matrix with one sample a row.

use super::samples::Samples;
use crate::Result;

/// An owned matrix with one sample a row, stored row by row: what a
/// [`Projection`](crate::Projection) gives.
///
/// ```
/// use sigmode_core::Points;
///
/// let points = Points::new(vec![1.0, 2.0, 3.0, 4.0], 2, 2)?;
/// assert_eq!(points.row(1), [3.0, 4.0]);
/// assert_eq!(points.leading(1).values(), [1.0, 3.0]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Points {
    values: Vec<f64>,
    rows: usize,
    columns: usize,
}

impl Points {
    /// Takes values that are stored one sample after another.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`](crate::Error::LengthMismatch) unless there are `rows` × `columns`
    /// values.
    pub fn new(values: Vec<f64>, rows: usize, columns: usize) -> Result<Self> {
        Samples::row_major(&values, rows, columns)?;
        Ok(Self { values, rows, columns })
    }

    /// A matrix of zeros.
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { values: vec![0.0; rows * columns], rows, columns }
    }

    /// The matrix of `entry(row, column)`, filled row by row.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut entry: impl FnMut(usize, usize) -> f64,
    ) -> Self {
        let mut values = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            values.extend((0..columns).map(|column| entry(row, column)));
        }
        Self { values, rows, columns }
    }

    /// The number of samples.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of coordinates of each.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Every value, row by row.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// Every value, row by row, to change.
    pub fn values_mut(&mut self) -> &mut [f64] {
        &mut self.values
    }

    /// Every value, row by row, without a copy.
    pub fn into_values(self) -> Vec<f64> {
        self.values
    }

    /// One sample.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline]
    pub fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.columns..][..self.columns]
    }

    /// One sample, to change.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.values[row * self.columns..][..self.columns]
    }

    /// The first `columns` coordinates of every sample, or all where there are fewer.
    #[must_use]
    pub fn leading(self, columns: usize) -> Self {
        if columns >= self.columns {
            return self;
        }
        Self::from_fn(self.rows, columns, |row, column| self.row(row)[column])
    }

    /// A view of the matrix.
    pub fn samples(&self) -> Samples<'_> {
        Samples::contiguous(&self.values, self.rows, self.columns, true)
    }
}

impl Samples<'_> {
    /// A copy, stored row by row.
    pub fn to_points(&self) -> Points {
        let mut points = Points::zeros(self.rows(), self.columns());
        self.copy_block(0..self.rows(), 0..self.columns(), points.values_mut());
        points
    }
}
