//! The fitted model that every method gives, the steps before it, and its saved form.

mod prepared;
mod saved;
mod step;
mod subspace;

pub use prepared::{Preparable, Prepared};
pub use saved::{MODEL_FORMAT, Saveable};
pub use step::Step;
pub(crate) use subspace::Findings;
pub use subspace::{Level, Subspace};
