//! The command, as a user runs it.

mod classification;
mod folder;
mod nonlinearity;
mod prediction;
