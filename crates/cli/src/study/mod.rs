//! What the commands that take many series share: windows, resumable runs, groups and reports.

mod groups;
mod overview;
mod recordings;
mod rows;
mod signal;
mod table;

pub use groups::{Groups, Quantity};
pub use overview::{Overview, StudyArgs};
pub use recordings::{Piece, RecordingArgs};
pub use rows::{Batch, Row, Rows};
pub use signal::SignalArgs;
pub use table::Cell;
