//! Scaling each sample to length 1 before another method.

use sigmode_core::{Embedding, Learner, Result, Split, TrainingSet};
use sigmode_numerics::rows::normalise_each;

use crate::Subspace;

const KEY: &str = "unit length";

/// Another method, on samples that are first scaled to length 1. For images this removes the
/// overall brightness. The model remembers the step, and a sample of zeros stays as it is.
///
/// It is the one step whose result changes when a constant is added to the data.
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

impl<M: Learner<Model = Subspace>> Learner for UnitLength<M> {
    type Model = Subspace;

    fn learn(&self, training: &TrainingSet) -> Result<Subspace> {
        let mut model = self.0.learn(&training.mapped(KEY, &normalise_each)?)?;
        model.unit_length = true;
        Ok(model)
    }

    fn embed(&self, split: &Split) -> Result<Embedding> {
        self.0.embed(&split.mapped(KEY, &normalise_each)?)
    }
}
