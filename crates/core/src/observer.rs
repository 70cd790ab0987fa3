//! Progress and cancellation.

/// Watches a long job. Every method does nothing by default, and any thread may call it.
///
/// ```
/// use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
/// use sigmode_core::Observer;
///
/// /// Gives up after ten steps.
/// struct Impatient(AtomicU64);
///
/// impl Observer for Impatient {
///     fn advance(&self, steps: u64) {
///         self.0.fetch_add(steps, Relaxed);
///     }
///     fn cancelled(&self) -> bool {
///         self.0.load(Relaxed) >= 10
///     }
/// }
/// ```
pub trait Observer: Sync {
    /// A stage of `steps` steps starts. A job may have several stages, one after another.
    fn begin(&self, steps: u64) {
        let _ = steps;
    }

    /// `steps` more steps of the stage are done.
    fn advance(&self, steps: u64) {
        let _ = steps;
    }

    /// Whether to stop. The job then returns [`Error::Cancelled`](crate::Error::Cancelled).
    fn cancelled(&self) -> bool {
        false
    }
}

/// The observer that ignores progress and never cancels.
#[derive(Debug, Clone, Copy, Default)]
pub struct Silent;

impl Observer for Silent {}
