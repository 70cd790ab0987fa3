#![doc = include_str!("../README.md")]

mod algebra;
mod autoregression;
mod dynamics_test;
mod explanations;
mod finding;
mod prediction;
mod robust;
mod trace;
mod view;

pub use dynamics_test::{DynamicsOutcome, DynamicsTest, test};
pub use explanations::*;
pub use finding::{ChannelFinding, Drifting, Finding};
pub use sigmode_core::{Error, Result, Signal};
