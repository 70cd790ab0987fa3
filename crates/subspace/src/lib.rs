#![doc = include_str!("../README.md")]

mod algebra;
mod data;
mod methods;
mod model;
mod solver;

pub use data::AsSamples;
pub use methods::{
    Anmm, Domain, Domains, Fisherfaces, Gbmlwm, GlobalScatter, Lda, Lpp, Mmc, Npe, NullSpaceLda,
    OrthogonalLda, Pca, RecursiveLda, RecursiveSvm, SmoothLda, UnitLength, Weights,
};
#[doc(hidden)]
pub use model::archive;
pub use model::{Level, Subspace};
pub use nalgebra;
pub use sigmode_core::{Error, Learner, Projection, Result, Samples, TrainingSet};
