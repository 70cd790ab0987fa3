//! Keeping the best features before another method.

use sigmode_core::{Embedding, Error, Learner, Result, Split, TrainingSet, check};

use crate::model::{Change, Preparable, Step, pick_columns};
use crate::solver::ranking::ranking;

/// Another method, on the features with the largest F statistic between the classes.
///
/// The features are chosen anew in every fit, from its training rows alone. Choosing them once on
/// the whole table and then cross-validating would make even pure noise look predictive. The model
/// takes samples with all their features.
///
/// ```
/// use sigmode_subspace::{Lda, Learner, Samples, Select, TrainingSet};
///
/// let rows = [[5.0, 0.0, 1.0], [1.0, 0.1, 9.0], [2.0, 3.0, 2.0], [6.0, 3.1, 8.0]];
/// let training = TrainingSet::labelled(Samples::from_rows(&rows), &[0, 0, 1, 1])?;
/// let model = Select::new(1, Lda::new()).learn(&training)?;
/// assert_eq!((model.features(), model.selected()), (3, Some(&[1][..])));
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Select<M> {
    count: usize,
    method: M,
}

/// The key of the narrowed set or split in a cache, with the number of features kept.
#[derive(Clone, PartialEq)]
struct Narrowed(usize);

impl<M> Select<M> {
    /// The method on the `count` best features. A fit gives [`Error::TooMany`] if there are fewer.
    pub fn new(count: usize, method: M) -> Self {
        Self { count, method }
    }

    fn kept(&self, training: &TrainingSet) -> Result<Vec<usize>> {
        check::at_least("select", self.count, 1)?;
        let ranked = ranking(training)?;
        let too_many = Error::TooMany { name: "select", asked: self.count, limit: ranked.len() };
        Ok(ranked.get(..self.count).ok_or(too_many)?.iter().map(|&(feature, _)| feature).collect())
    }
}

// The inner method's cross-validated coordinates are not passed on: the selection saw every row.
impl<M: Learner<Model: Preparable>> Learner for Select<M> {
    type Model = M::Model;

    fn learn(&self, training: &TrainingSet) -> Result<M::Model> {
        let (kept, features) = (self.kept(training)?, training.samples().columns());
        let model =
            self.method.learn(&training.with_features(pick_columns(training.samples(), &kept))?)?;
        Ok(model.after(Step(Change::Select { features, kept })))
    }

    fn embed(&self, split: &Split) -> Result<Embedding> {
        let narrowed = split.held_out().cached(&Narrowed(self.count), || {
            let kept = self.kept(split.training())?;
            split.with_features(&|part| Ok(pick_columns(part.samples(), &kept)))
        })?;
        let mut embedding = self.method.embed(&narrowed)?;
        embedding.cross_validated = None;
        Ok(embedding)
    }
}
