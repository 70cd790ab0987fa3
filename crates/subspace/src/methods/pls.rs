//! Partial least squares discriminant analysis.

use nalgebra::DMatrix;
use sigmode_core::{Embedding, Error, Learner, Result, Split, TrainingSet};

use crate::algebra::decompose::eigen;
use crate::algebra::dense::{Matrix, add_product, column_products, product, unit_columns};
use crate::model::{Findings, Subspace};
use crate::solver::Wanted;
use crate::solver::classes::Classes;
use crate::solver::scaling::Scaling;

const NAME: &str = "pls";
/// The covariance between standardised variables below which no component is left.
const LEAST_COVARIANCE: f64 = 1e-8;

/// Partial least squares discriminant analysis (PLS-DA): PLS regression of the class indicators on
/// the features, both standardised (Wold, Sjöström and Eriksson 2001).
///
/// Each component has the largest covariance with the indicators, which is its eigenvalue, once the
/// components before it are regressed out of the features. The coordinates are the X scores. The
/// fit gives [`Error::Unsuitable`] if the classes have the same mean.
///
/// ```
/// use sigmode_subspace::Pls;
///
/// let metres_and_grams = [[1.50, 900.0], [1.52, 100.0], [1.90, 800.0], [1.92, 200.0]];
/// let model = Pls::new().dim(1).fit(&metres_and_grams, &["short", "short", "tall", "tall"])?;
/// let scores = model.transform(&[[1.55, 500.0], [1.85, 500.0]])?;
/// assert!(scores[0] < 0.0 && scores[1] > 0.0);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Pls {
    dim: Option<usize>,
}

builder!(Pls, "twice the classes, and at least 10, as far as they exist", labelled);

impl Pls {
    /// Deflates the covariances in place of the samples, which are then never copied.
    fn find(&self, training: &TrainingSet, wanted: Wanted) -> Result<Subspace> {
        let (classes, scaling) = (Classes::of(training)?, Scaling::standardised(training)?);
        let (samples, features, rows) =
            (scaling.apply(training), scaling.factors.len(), training.rows());
        let degrees = (rows - 1) as f64;
        let indicators =
            classes.indicators(|size| (degrees / (size * (1.0 - size / rows as f64))).sqrt());
        let mut covariances = Matrix::zeros(features, classes.count());
        samples.add_transposed_times(covariances.as_mut(), indicators.as_ref());

        let most = self.dim.unwrap_or((2 * classes.count()).max(10)).min(features).min(rows - 1);
        let (mut rotations, mut loadings) =
            (Matrix::zeros(features, most), Matrix::zeros(features, most));
        let mut eigenvalues = Vec::new();
        for component in 0..most {
            let best = eigen(column_products(covariances.as_ref()).as_ref())?.first(1);
            let covariance = best.values[0].max(0.0).sqrt() / degrees;
            if covariance < LEAST_COVARIANCE {
                break;
            }
            let mut rotation = unit_columns(product(covariances.as_ref(), best.vectors.as_ref()));
            let explained = product(rotation.transpose(), covariances.as_ref());
            let overlaps = product(loadings.subcols(0, component).transpose(), rotation.as_ref());
            add_product(
                rotation.as_mut(),
                rotations.subcols(0, component),
                overlaps.as_ref(),
                -1.0,
            );

            let mut scores = Matrix::zeros(rows, 1);
            samples.add_times(scores.as_mut(), rotation.as_ref());
            scores /= scores.squared_norm_l2();
            samples.add_transposed_times(loadings.subcols_mut(component, 1), scores.as_ref());
            add_product(
                covariances.as_mut(),
                loadings.subcols(component, 1),
                explained.as_ref(),
                -1.0,
            );
            rotations.subcols_mut(component, 1).copy_from(&rotation);
            eigenvalues.push(covariance);
        }
        if eigenvalues.is_empty() {
            return Err(Error::Unsuitable {
                method: NAME,
                reason: "the classes have the same mean".into(),
            });
        }
        let dim = wanted.of(eigenvalues.len())?;
        let directions =
            DMatrix::from_fn(features, dim, |i, j| rotations[(i, j)] * scaling.factors[i]);
        Subspace::new(NAME, training, directions, Findings { eigenvalues, ..Findings::default() })
    }
}

impl Learner for Pls {
    type Model = Subspace;

    fn learn(&self, training: &TrainingSet) -> Result<Subspace> {
        self.find(training, Wanted::exactly(self.dim)?)
    }

    fn embed(&self, split: &Split) -> Result<Embedding> {
        Embedding::by(&self.find(split.training(), Wanted::at_most(self.dim)?)?, split)
    }
}
