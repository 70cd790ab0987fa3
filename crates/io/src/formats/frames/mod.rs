//! Recordings whose samples lie in files of their own, frame after frame, as in WFDB and BrainVision.
//!
//! A frame holds one instant of every channel. The chosen channels are picked out of each block of
//! frames while it is in the cache, so a file is read once and the other channels are never decoded.

mod coding;
mod recording;

pub(super) use coding::Coding;
pub(super) use recording::{Channel, Lane, Recording, Scale, Store};
