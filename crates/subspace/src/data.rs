//! The matrix types that every method takes.

use nalgebra::DMatrix;
use sigmode_core::{Points, Samples};

/// A matrix with one sample a row: a nalgebra matrix, arrays of rows, or any slice with its shape
/// as [`Samples`]. None is copied.
///
/// ```
/// use sigmode_subspace::{Pca, Samples, nalgebra::DMatrix};
///
/// let values = [2.0, 0.0, -2.0, 0.0, 0.0, 1.0]; // such as ndarray's `as_slice()`
/// let from_slice = Pca::new().fit(&Samples::row_major(&values, 3, 2)?)?;
/// let from_matrix = Pca::new().fit(&DMatrix::from_row_slice(3, 2, &values))?;
/// let from_arrays = Pca::new().fit(&[[2.0, 0.0], [-2.0, 0.0], [0.0, 1.0]])?;
/// assert_eq!(from_slice, from_arrays);
/// assert_eq!(from_slice, Pca::new().fit(values.as_chunks::<2>().0)?);
/// assert!((from_slice.directions() - from_matrix.directions()).norm() < 1e-12);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
pub trait AsSamples {
    /// A view of the matrix.
    fn as_samples(&self) -> Samples<'_>;
}

impl AsSamples for DMatrix<f64> {
    fn as_samples(&self) -> Samples<'_> {
        Samples::column_major(self.as_slice(), self.nrows(), self.ncols())
            .expect("a matrix holds rows × columns values")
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
