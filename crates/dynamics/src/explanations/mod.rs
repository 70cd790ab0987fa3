//! The linear explanations of a recording, one in each file.

pub(crate) mod artefacts;
pub(crate) mod changes;
pub(crate) mod distortion;
pub(crate) mod drift;
pub(crate) mod gaps;
pub(crate) mod noise;
pub(crate) mod ties;
pub(crate) mod tones;
pub(crate) mod waveform;

pub use artefacts::find_artefacts;
pub use changes::find_changes;
pub use distortion::undistort;
pub use drift::find_drift;
pub use gaps::{fill_gaps, find_gaps};
pub use noise::describe_noise;
pub use ties::find_clipping;
pub use tones::{find_tones, remove_tones};
