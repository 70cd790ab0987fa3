//! The command, as a user runs it.

mod folder;
mod nonlinearity;
mod prediction;
