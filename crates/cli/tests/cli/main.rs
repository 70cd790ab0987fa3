//! The command, as a user runs it.

mod classification;
mod embedding;
mod folder;
mod nonlinearity;
mod prediction;
