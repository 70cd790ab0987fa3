//! Which class does a sample belong to, and which features tell?
//!
//! A [`Recipe`] is a [`subspace`](crate::subspace) method with whatever you leave open chosen by
//! cross-validation on the training rows. It fits a [`Classifier`], which gives labels and
//! probabilities and can be saved. [`eval`](crate::eval) estimates how well it will do.
//! [`Recipe::auto`] chooses the method too.
//!
//! ```
//! use sigmode::classification::{Classifier, Recipe};
//!
//! let samples = [[1.50, 900.0], [1.52, 100.0], [1.90, 800.0], [1.92, 200.0]];
//! let classifier = Recipe::auto().fit(&samples, &["short", "short", "tall", "tall"])?;
//! assert_eq!(classifier.predict(&[[1.85, 500.0]])?, ["tall"]);
//!
//! let loaded: Classifier = Classifier::from_bytes(&classifier.to_bytes())?;
//! assert_eq!(loaded.predict(&[[1.55, 500.0]])?, ["short"]);
//! # Ok::<(), sigmode::Error>(())
//! ```

mod auto;
mod classifier;
mod family;
mod method;
mod recipe;
mod saved;
mod settings;

pub use classifier::Classifier;
pub use family::Own;
pub use method::Method;
pub use recipe::Recipe;
pub use settings::Setting;
