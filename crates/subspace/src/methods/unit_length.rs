//! Scaling each sample to length 1 before another method.

use sigmode_core::{Embedding, Learner, Points, Result, Split, TrainingSet};
use sigmode_numerics::rows::normalise_each;

use crate::model::{Change, Preparable, Step, Subspace};

/// The key of the scaled samples in a training set's cache.
#[derive(Clone, PartialEq)]
struct Scaled;

/// Another method, on samples that are first scaled to length 1. For images this removes the
/// overall brightness. The model remembers the step, and a sample of zeros stays as it is.
///
/// It is the one step whose result changes when a constant is added to the data. For a learner of
/// your own, write `UnitLength(yours.boxed())`.
///
/// ```
/// use sigmode_subspace::{Lda, UnitLength};
///
/// let images = [[9.0, 1.0], [4.0, 1.0], [1.0, 8.0], [1.0, 3.0]];
/// let model = UnitLength(Lda::new()).fit(&images, &[0, 0, 1, 1])?;
/// let dim_and_bright = model.transform(&[[2.0, 1.0], [200.0, 100.0]])?;
/// assert!((dim_and_bright[(0, 0)] - dim_and_bright[(1, 0)]).abs() < 1e-12);
/// # Ok::<(), sigmode_subspace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct UnitLength<M>(pub M);

impl<M: Learner<Model = Subspace>> UnitLength<M> {
    builder!(labelled);
}

impl<M: Learner<Model: Preparable>> Learner for UnitLength<M> {
    type Model = M::Model;

    fn learn(&self, training: &TrainingSet) -> Result<M::Model> {
        Ok(self.learn_cross_validated(training)?.0)
    }

    fn learn_cross_validated(&self, training: &TrainingSet) -> Result<(M::Model, Option<Points>)> {
        let scaled = training.mapped(&Scaled, &normalise_each)?;
        let (model, coordinates) = self.0.learn_cross_validated(&scaled)?;
        Ok((model.after(Step(Change::UnitLength)), coordinates))
    }

    fn embed(&self, split: &Split) -> Result<Embedding> {
        let mut embedding = self.0.embed(&split.mapped(&Scaled, &normalise_each)?)?;
        let step = Change::<Subspace>::UnitLength.description();
        embedding.description =
            embedding.description.zip(step).map(|(text, step)| text + ", " + &step);
        Ok(embedding)
    }
}
