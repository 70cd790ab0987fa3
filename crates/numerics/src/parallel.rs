//! Work spread over threads, with results that do not depend on how many there are.

use sigmode_core::{Error, Observer, Result};

/// `work(k)` for each k below `count`, in order of k.
pub fn map<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
    // Waking the pool costs more than a small job does.
    #[cfg(feature = "parallel")]
    if count > 1 && threads() > 1 {
        use rayon::prelude::*;
        return (0..count).into_par_iter().with_max_len(1).map(work).collect();
    }
    (0..count).map(work).collect()
}

/// [`map`] for work that can fail, as one stage of `count` steps for the observer.
///
/// # Errors
/// The error of the lowest k that fails, or [`Error::Cancelled`].
pub fn try_map<T: Send>(
    count: usize,
    observer: &dyn Observer,
    work: impl Fn(usize) -> Result<T> + Sync + Send,
) -> Result<Vec<T>> {
    observer.begin(count as u64);
    let step = |item| {
        if observer.cancelled() {
            return Err(Error::Cancelled);
        }
        let outcome = work(item);
        observer.advance(1);
        outcome
    };
    map(count, step).into_iter().collect()
}

/// Lifts the errors that end a whole job out of those that belong to one item's data.
///
/// # Errors
/// A cancellation, or an error in the settings.
pub fn survivable<T>(outcome: Result<T>) -> Result<Result<T>> {
    match outcome {
        Err(error) if error == Error::Cancelled || error.is_in_settings() => Err(error),
        outcome => Ok(outcome),
    }
}

/// The threads that [`map`] would use here.
pub fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}
