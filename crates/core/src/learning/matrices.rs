//! The matrix types that every method takes.

use super::groups::Groups;
use super::points::Points;
use super::samples::Samples;
use crate::Result;

/// A matrix with one sample a row: arrays of rows, any slice with its shape as [`Samples`], a
/// nalgebra matrix or view, an ndarray array or view (with the feature `ndarray`), or a table from
/// `sigmode-io`. A matrix that lies in one piece in memory is not copied.
///
/// ```
/// use sigmode_core::{AsSamples, Samples};
///
/// let from_slice = Samples::row_major(&[2.0, 0.0, -2.0, 0.0], 2, 2)?;
/// assert_eq!([[2.0, 0.0], [-2.0, 0.0]].as_samples().to_points(), from_slice.to_points());
/// # Ok::<(), sigmode_core::Error>(())
/// ```
pub trait AsSamples {
    /// A view of the matrix.
    fn as_samples(&self) -> Samples<'_>;

    /// The names of the columns, if it has any. A classifier saves them, and refuses a later table
    /// whose columns have moved.
    fn feature_names(&self) -> Option<&[String]> {
        None
    }

    /// The rows that belong together, if it knows of any.
    ///
    /// # Errors
    /// Those of making the [`Groups`].
    fn row_groups(&self) -> Result<Option<Groups>> {
        Ok(None)
    }
}

impl AsSamples for Samples<'_> {
    fn as_samples(&self) -> Samples<'_> {
        *self
    }
}

impl AsSamples for Points {
    fn as_samples(&self) -> Samples<'_> {
        self.samples()
    }
}

impl<const ROWS: usize, const COLUMNS: usize> AsSamples for [[f64; COLUMNS]; ROWS] {
    fn as_samples(&self) -> Samples<'_> {
        Samples::from_rows(self)
    }
}

impl<const COLUMNS: usize> AsSamples for [[f64; COLUMNS]] {
    fn as_samples(&self) -> Samples<'_> {
        Samples::from_rows(self)
    }
}

impl<const COLUMNS: usize> AsSamples for Vec<[f64; COLUMNS]> {
    fn as_samples(&self) -> Samples<'_> {
        Samples::from_rows(self)
    }
}

#[cfg(feature = "nalgebra")]
mod of_nalgebra {
    use std::panic::RefUnwindSafe;

    use nalgebra::{Dim, Matrix, RawStorage};

    use super::super::samples::Entries;
    use super::{AsSamples, Samples};

    impl<R: Dim, C: Dim, S: RawStorage<f64, R, C>> Entries for Matrix<f64, R, C, S>
    where
        Self: Sync + RefUnwindSafe,
    {
        fn entry(&self, row: usize, column: usize) -> f64 {
            self[(row, column)]
        }
    }

    impl<R: Dim, C: Dim, S: RawStorage<f64, R, C>> AsSamples for Matrix<f64, R, C, S>
    where
        Self: Sync + RefUnwindSafe,
    {
        #[allow(unsafe_code)]
        fn as_samples(&self) -> Samples<'_> {
            let (rows, columns) = self.shape();
            if self.is_empty() || self.strides() != (1, rows) {
                return Samples::scattered(self, rows, columns);
            }
            // SAFETY: with these strides, the entries of this borrowed matrix, and nothing else,
            // fill the rows × columns places from its first.
            let values = unsafe { std::slice::from_raw_parts(self.as_ptr(), rows * columns) };
            Samples::contiguous(values, rows, columns, false)
        }
    }

    #[test]
    fn a_view_with_any_strides_shows_its_own_entries() {
        let matrix = nalgebra::DMatrix::from_fn(5, 4, |row, column| (10 * row + column) as f64);
        let values = |samples: Samples| samples.to_points().into_values();
        assert_eq!(values(matrix.view((1, 2), (2, 2)).as_samples()), [12.0, 13.0, 22.0, 23.0]);
        assert_eq!(values(matrix.rows_with_step(0, 2, 2).as_samples())[3..5], [3.0, 30.0]);
        assert_eq!(matrix.columns(1, 2).as_samples().column_slice(1).unwrap()[4], 42.0);
    }
}

#[cfg(feature = "ndarray")]
mod of_ndarray {
    use std::panic::RefUnwindSafe;

    use ndarray::{ArrayBase, Data, Ix2};

    use super::super::samples::Entries;
    use super::{AsSamples, Samples};

    impl<S: Data<Elem = f64>> Entries for ArrayBase<S, Ix2>
    where
        Self: Sync + RefUnwindSafe,
    {
        fn entry(&self, row: usize, column: usize) -> f64 {
            self[(row, column)]
        }
    }

    impl<S: Data<Elem = f64>> AsSamples for ArrayBase<S, Ix2>
    where
        Self: Sync + RefUnwindSafe,
    {
        fn as_samples(&self) -> Samples<'_> {
            let (rows, columns) = self.dim();
            match (self.as_slice(), self.t().to_slice()) {
                (Some(values), _) => Samples::contiguous(values, rows, columns, true),
                (_, Some(values)) => Samples::contiguous(values, rows, columns, false),
                _ => Samples::scattered(self, rows, columns),
            }
        }
    }

    #[test]
    fn a_view_with_any_strides_shows_its_own_entries() {
        let array =
            ndarray::Array2::from_shape_fn((3, 2), |(row, column)| (10 * row + column) as f64);
        let values = |samples: Samples| samples.to_points().into_values();
        assert_eq!(values(array.as_samples()), [0.0, 1.0, 10.0, 11.0, 20.0, 21.0]);
        assert_eq!(values(array.t().as_samples()), [0.0, 10.0, 20.0, 1.0, 11.0, 21.0]);
        let mut flipped = array.view();
        flipped.invert_axis(ndarray::Axis(0));
        assert_eq!(values(flipped.as_samples()), [20.0, 21.0, 10.0, 11.0, 0.0, 1.0]);
    }
}
