//! The models, one to a file. Each has an entry for the catalogue, which lists them.

pub mod auto;
pub mod echo_state;
pub mod kernel_rls;
pub mod linear;
pub mod persistence;
pub mod prnn;
pub mod prnn_kinds;
pub mod robust_rls;
