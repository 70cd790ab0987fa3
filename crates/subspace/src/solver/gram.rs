//! The Gram matrix of a training set, cut from that of the whole set where it can be.

use std::sync::Arc;

use sigmode_core::{Result, TrainingSet};

use super::scaling::Scaling;
use crate::algebra::dense::Matrix;

/// The most rows of a whole set whose Gram matrix is worth forming for its subsets.
const MOST_SHARED_ROWS: usize = 2048;
/// How much further from the whole's mean than from their own a subset's rows may lie, in squares.
/// Beyond that, moving the origin would cost too many digits.
const MOST_CANCELLATION: f64 = 100.0;

/// The key of the Gram matrix in a training set's cache.
#[derive(Clone, PartialEq)]
struct GramKey;

/// XXᵀ for wide samples and XᵀX for tall ones, centred and uniformly scaled.
pub struct Gram {
    pub products: Matrix,
    scale: f64,
    origin: Option<Origin>,
}

/// The move from the mean of the whole set to that of a subset.
struct Origin {
    whole: Arc<Gram>,
    rows: Vec<usize>,
    /// The product of each row of the whole with the subset's mean.
    with_mean: Vec<f64>,
    mean_squared: f64,
    factor: f64,
}

impl Origin {
    fn new(training: &TrainingSet, scale: f64) -> Option<Self> {
        let (whole, rows) = training.whole()?;
        let most_rows = MOST_SHARED_ROWS.min(whole.samples().columns());
        if whole.rows() > most_rows || rows.len() > whole.samples().columns() {
            return None;
        }
        let whole = Gram::shared(whole).ok()?;
        let mean = |entry: &dyn Fn(usize) -> f64| {
            rows.iter().map(|&row| entry(row)).sum::<f64>() / rows.len() as f64
        };
        let with_mean: Vec<f64> = (0..whole.products.ncols())
            .map(|column| whole.products.col_as_slice(column))
            .map(|column| mean(&|row| column[row]))
            .collect();
        let mean_squared = mean(&|row| with_mean[row]);
        let squares = mean(&|row| whole.products[(row, row)]);
        let factor = (scale / whole.scale).powi(2);
        let safe = squares < MOST_CANCELLATION * (squares - mean_squared) && factor < 1e100;
        safe.then(|| Self { whole, rows: rows.to_vec(), with_mean, mean_squared, factor })
    }

    /// The products of some rows of the whole with those of the subset.
    fn products(&self, rows: &[usize]) -> Matrix {
        Matrix::from_fn(rows.len(), self.rows.len(), |i, j| {
            let (i, j) = (rows[i], self.rows[j]);
            let moved = self.with_mean[i] + self.with_mean[j] - self.mean_squared;
            (self.whole.products[(i, j)] - moved) * self.factor
        })
    }
}

impl Gram {
    pub fn shared(training: &TrainingSet) -> Result<Arc<Self>> {
        training.cached(&GramKey, || {
            let scaling = Scaling::uniform(training)?;
            let origin = Origin::new(training, scaling.scale);
            let products = match &origin {
                Some(origin) => origin.products(&origin.rows),
                None => scaling.apply(training).gram(),
            };
            Ok(Self { products, scale: scaling.scale, origin })
        })
    }

    /// The products of other rows of the same whole with the training rows, if they are at hand.
    pub fn with(&self, others: &TrainingSet) -> Option<Matrix> {
        Some(self.origin.as_ref()?.products(others.whole()?.1))
    }
}
