//! The fitted model that every method gives, the steps before it, and its saved form.

mod fields;
mod findings;
mod prepared;
mod projecting;
mod saved;
mod step;
mod subspace;

pub use fields::{read_rule, write_rule};
pub(crate) use findings::Findings;
pub use findings::Level;
pub use prepared::{Preparable, Prepared, Step};
pub use saved::{MODEL_FORMAT, Saveable};
pub(crate) use step::{Change, pick_columns};
pub(crate) use subspace::Steps;
pub use subspace::Subspace;
