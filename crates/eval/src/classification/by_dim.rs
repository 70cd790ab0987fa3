//! Accuracy against dimension, in one pass.

use sigmode_core::{Embedding, Error, Labels, Result, Rule, check};
use sigmode_numerics::rows::nearest_by_dim;
use sigmode_numerics::simd;

use super::nearest::class_means;

/// For each held-out row, whether it is classified right in the first 1, 2, … coordinates.
pub(super) struct Hits {
    right: Vec<bool>,
    pub dims: usize,
    pub rule: Rule,
}

impl Hits {
    pub fn new<L: PartialOrd + Clone>(
        embedding: &Embedding,
        training: &[L],
        truth: &[L],
        rule: Rule,
    ) -> Result<Self> {
        let (references, queries) = (&embedding.training, &embedding.held_out);
        check::same_length(
            ("the training set", references.rows()),
            ("its list of labels", training.len()),
        )?;
        check::same_length(
            ("the held-out set", queries.rows()),
            ("its list of labels", truth.len()),
        )?;
        let dims = references.columns();
        if dims == 0 || training.is_empty() || truth.is_empty() {
            return Err(Error::Empty { what: "rows or coordinates in the embedding" });
        }
        references.samples().check(dims).and(queries.samples().check(dims))?;
        let labels = Labels::new(training)?;
        let means = rule.class_means.then(|| class_means(references, &labels));
        let names = if rule.class_means { &labels.names } else { training };
        let nearest = nearest_by_dim(
            means.as_ref().unwrap_or(references),
            queries,
            rule.metric,
            simd::best(),
        );
        let rows = nearest.chunks_exact(dims).zip(truth);
        let right =
            rows.flat_map(|(nearest, truth)| nearest.iter().map(move |&row| names[row] == *truth));
        Ok(Self { right: right.collect(), dims, rule })
    }

    /// Whether each row is right in `dim` coordinates, or in all where there are fewer.
    pub fn at(&self, dim: usize) -> impl ExactSizeIterator<Item = bool> {
        self.right.chunks_exact(self.dims).map(move |row| row[dim.clamp(1, self.dims) - 1])
    }

    pub fn count(&self, dim: usize) -> usize {
        self.at(dim).filter(|&right| right).count()
    }

    pub fn accuracy(&self, dim: usize) -> f64 {
        self.count(dim) as f64 / self.at(dim).len() as f64
    }
}

/// The accuracy on an embedding's held-out rows in the first coordinate, the first two, and so
/// on, by the embedding's rule. Each coordinate is added to running distances, so the whole curve
/// costs about as much as its last point.
///
/// ```
/// use sigmode_core::{Embedding, Points};
///
/// let training = Points::new(vec![0.0, 0.0, 1.0, 5.0], 2, 2)?;
/// let embedding = Embedding::new(training, Points::new(vec![0.1, 4.0], 1, 2)?);
/// assert_eq!(sigmode_eval::accuracy_by_dim(&embedding, &["a", "b"], &["b"])?, [0.0, 1.0]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
///
/// # Errors
/// [`Error::LengthMismatch`] unless there is a label a row, [`Error::WrongWidth`],
/// [`Error::NotFiniteEntry`], or [`Error::Empty`] for an empty embedding.
pub fn accuracy_by_dim<L: PartialOrd + Clone>(
    embedding: &Embedding,
    training_labels: &[L],
    held_out_labels: &[L],
) -> Result<Vec<f64>> {
    let hits = Hits::new(embedding, training_labels, held_out_labels, embedding.rule)?;
    Ok((1..=hits.dims).map(|dim| hits.accuracy(dim)).collect())
}
