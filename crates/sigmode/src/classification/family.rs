//! What a recipe chooses among: the forms of one of our methods, or a learner of the user's own.

use std::sync::Arc;

use sigmode_core::{Embedding, Learner, Points, Result, Split, TrainingSet};
use sigmode_eval::Tuner;
use sigmode_subspace::{Preparable, Prepared, Subspace};

use super::settings::Settings;

pub type Candidate<M = Subspace> = Box<dyn Learner<Model = M>>;

/// Applies each of a builder's setters for which the settings have a value, and boxes it.
macro_rules! candidate {
    ($method:expr, $settings:expr $(, $setter:ident)*) => {{
        let method = $method;
        let method = $settings.dim.map_or(method, |dim| method.dim(dim));
        $(let method = $settings.$setter.map_or(method, |value| method.$setter(value));)*
        Box::new(method) as super::family::Candidate
    }};
}
pub(super) use candidate;

/// The learners that a recipe chooses among.
pub trait Family: Send + Sync {
    type Model: Preparable + 'static;

    /// The candidates for so many rows, the default first.
    fn candidates(&self, settings: &Settings, rows: usize) -> Result<Vec<Candidate<Self::Model>>>;

    /// Tells a tuner what else to choose, and how.
    fn tune<L: Learner>(&self, tuner: Tuner<L>, settings: &Settings) -> Tuner<L>;
}

/// Learners of your own inside a recipe, from [`Recipe::of`](crate::classification::Recipe::of).
#[derive(Debug)]
pub struct Own<L>(pub(super) Vec<Arc<L>>);

impl<L> Clone for Own<L> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<L: Learner + 'static> Family for Own<L> {
    type Model = Prepared<L::Model>;

    fn candidates(&self, settings: &Settings, _: usize) -> Result<Vec<Candidate<Self::Model>>> {
        let dim = settings.dim.unwrap_or(usize::MAX);
        sigmode_core::check::at_least("dim", dim, 1)?;
        let candidate = |learner: &Arc<L>| -> Candidate<Self::Model> {
            Box::new(Leading { learner: learner.clone(), dim })
        };
        Ok(self.0.iter().map(candidate).collect())
    }

    fn tune<T: Learner>(&self, tuner: Tuner<T>, _: &Settings) -> Tuner<T> {
        tuner
    }
}

/// A learner cut to its first coordinates.
struct Leading<L> {
    learner: Arc<L>,
    dim: usize,
}

impl<L: Learner> Learner for Leading<L> {
    type Model = Prepared<L::Model>;

    fn learn(&self, training: &TrainingSet) -> Result<Self::Model> {
        Ok(self.learn_cross_validated(training)?.0)
    }

    fn learn_cross_validated(
        &self,
        training: &TrainingSet,
    ) -> Result<(Self::Model, Option<Points>)> {
        let (model, coordinates) = self.learner.learn_cross_validated(training)?;
        Ok((Prepared::new(model).leading(self.dim), coordinates.map(|all| all.leading(self.dim))))
    }

    fn embed(&self, split: &Split) -> Result<Embedding> {
        let mut embedding = self.learner.embed(split)?;
        embedding.dim = embedding.dim.min(self.dim);
        Ok(embedding)
    }
}
