#![doc = include_str!("../README.md")]

mod algebra;
mod features;
mod methods;
mod model;
mod solver;

pub use methods::*;
pub use model::{
    Level, MODEL_FORMAT, Preparable, Prepared, Saveable, Step, Subspace, read_rule, write_rule,
};
pub use nalgebra;
pub use sigmode_core::{AsSamples, Error, Learner, Projection, Result, Samples, TrainingSet};
