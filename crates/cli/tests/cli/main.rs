//! The command, as a user runs it.

mod classification;
mod embedding;
mod files;
mod folder;
mod nonlinearity;
mod prediction;
mod study;
mod surrogates;
