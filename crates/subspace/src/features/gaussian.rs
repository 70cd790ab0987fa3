//! The Gaussian kernel between any samples and those of a training set.

use std::io;

use sigmode_core::{Points, Result, Samples};
use sigmode_numerics::rows::dot;
use sigmode_numerics::{exponential, simd};
use sigmode_storage::{Reader, Writer};

use crate::algebra::centred::Centred;
use crate::algebra::dense::{add_row, large_points, product_points, view, view_mut};

/// For each rate and each anchor a, the feature exp(−rate · ‖z − a‖²) of the rescaled sample z.
#[derive(Debug, Clone, PartialEq)]
pub struct GaussianKernel {
    pub(crate) means: Vec<f64>,
    pub(crate) factors: Vec<f64>,
    /// The training samples, centred and rescaled.
    pub(crate) anchors: Points,
    pub(crate) rates: Vec<f64>,
}

/// Turns the products of all pairs of rows into their squared distances.
pub fn products_to_distances(products: &mut Points) {
    let squares: Vec<f64> = (0..products.rows()).map(|row| products.row(row)[row]).collect();
    (0..products.rows())
        .for_each(|row| to_distances(products.row_mut(row), squares[row], &squares));
}

fn to_distances(products: &mut [f64], own_square: f64, squares: &[f64]) {
    for (product, square) in products.iter_mut().zip(squares) {
        *product = (own_square + square) - 2.0 * *product;
    }
}

impl GaussianKernel {
    /// The numbers of features that it takes and that it gives.
    pub(crate) fn widths(&self) -> (usize, usize) {
        (self.means.len(), self.anchors.rows() * self.rates.len())
    }

    fn rescaled(&self, samples: Samples) -> Points {
        Centred { samples, means: &self.means, factors: &self.factors }.to_points()
    }

    pub(crate) fn apply(&self, samples: Samples) -> Points {
        let (points, count) = (self.rescaled(samples), self.anchors.rows());
        let square = |row: &[f64]| dot(row, row);
        let squares: Vec<f64> = (0..count).map(|row| square(self.anchors.row(row))).collect();
        let mut features = large_points(points.rows(), self.widths().1);
        let products = view_mut(&mut features).subcols_mut(0, count);
        crate::algebra::dense::set_product(
            products,
            view(&points),
            view(&self.anchors).transpose(),
        );
        for row in 0..points.rows() {
            let line = features.row_mut(row);
            to_distances(&mut line[..count], square(points.row(row)), &squares);
            (1..self.rates.len()).for_each(|place| line.copy_within(..count, place * count));
            for (part, &rate) in line.chunks_exact_mut(count).zip(&self.rates) {
                exponential::decay(part, rate, simd::best());
            }
        }
        features
    }

    /// The chain rule: from slopes along the kernel features to slopes along the samples' own.
    pub(crate) fn pull_back(&self, samples: Samples, slopes: &Points) -> Points {
        let (features, count) = (self.apply(samples), self.anchors.rows());
        let pulls = Points::from_fn(features.rows(), count, |row, anchor| {
            let places = self.rates.iter().zip((anchor..).step_by(count));
            places.map(|(rate, at)| 2.0 * rate * features.row(row)[at] * slopes.row(row)[at]).sum()
        });
        let (mut pulled, points) =
            (product_points(view(&pulls), view(&self.anchors)), self.rescaled(samples));
        for row in 0..pulled.rows() {
            add_row(pulled.row_mut(row), -pulls.row(row).iter().sum::<f64>(), points.row(row));
            pulled
                .row_mut(row)
                .iter_mut()
                .zip(&self.factors)
                .for_each(|(slope, factor)| *slope *= factor);
        }
        pulled
    }

    pub(crate) fn write(&self, writer: &mut Writer) -> io::Result<()> {
        let fields = [&self.means[..], &self.factors, self.anchors.values(), &self.rates];
        fields.into_iter().try_for_each(|numbers| writer.numbers(numbers))
    }

    pub(crate) fn read(reader: &mut Reader) -> Result<Self> {
        let (means, factors) = (reader.numbers()?, reader.numbers()?);
        let (anchors, rates) = (reader.numbers()?, reader.numbers()?);
        let rows = anchors.len() / means.len().max(1);
        match Points::new(anchors, rows, means.len()) {
            Ok(anchors) if rows > 0 && !rates.is_empty() && factors.len() == means.len() => {
                Ok(Self { means, factors, anchors, rates })
            }
            _ => Err(reader.damaged("the sizes of its kernel do not agree")),
        }
    }
}
