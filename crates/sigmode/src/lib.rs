#![doc = include_str!("../README.md")]

#[cfg(feature = "classification")]
pub mod classification;
#[cfg(feature = "nonlinearity")]
pub mod features;
pub mod groups;
#[cfg(feature = "nonlinearity")]
pub mod nonlinearity;
#[cfg(feature = "prediction")]
pub mod prediction;

#[cfg(feature = "nonlinearity")]
pub use sigmode_complexity as complexity;
pub use sigmode_core::*;
#[cfg(feature = "nonlinearity")]
pub use sigmode_dvv as dvv;
#[cfg(feature = "nonlinearity")]
pub use sigmode_dynamics as dynamics;
#[cfg(any(feature = "prediction", feature = "classification"))]
pub use sigmode_eval as eval;
#[cfg(feature = "io-text")]
pub use sigmode_io as io;
#[cfg(feature = "plot")]
pub use sigmode_plot as plot;
#[cfg(feature = "prediction")]
pub use sigmode_prnn as prnn;
#[cfg(feature = "nonlinearity")]
pub use sigmode_signals as signals;
pub use sigmode_storage as storage;
#[cfg(feature = "classification")]
pub use sigmode_subspace as subspace;
#[cfg(feature = "nonlinearity")]
pub use sigmode_surrogates as surrogates;
