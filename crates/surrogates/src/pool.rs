//! Buffers that outlive one surrogate.

use std::sync::{Mutex, PoisonError};

/// As many workspaces as there have been threads at once.
///
/// The allocator gives large freed buffers back to the system, and getting their pages again can
/// take as long as a quick surrogate does.
pub struct Pool<T>(Mutex<Vec<T>>);

impl<T> Pool<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// Does `work` in an idle workspace, or else in one from `make`.
    pub fn with<R>(&self, make: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let used = idle().pop();
        let mut workspace = used.unwrap_or_else(make);
        let outcome = work(&mut workspace);
        idle().push(workspace);
        outcome
    }
}
