//! Sliding windows.

use std::ops::Range;

use sigmode_core::{Result, check};

/// Equal stretches of a series. Samples after the last whole window are left out.
///
/// ```
/// let windows = sigmode_signals::Windows::new(4).step(3).over(11)?;
/// assert_eq!(windows, [0..4, 3..7, 6..10]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Windows {
    size: usize,
    step: usize,
}

impl Windows {
    /// Windows of `size` samples that follow each other without overlap.
    pub fn new(size: usize) -> Self {
        Self { size, step: size }
    }

    /// The samples from one window's start to the next's.
    #[must_use]
    pub fn step(self, step: usize) -> Self {
        Self { step, ..self }
    }

    /// The windows of a series of `length` samples.
    ///
    /// # Errors
    /// [`Parameter`](sigmode_core::Error::Parameter) for a size or step of 0,
    /// [`TooShort`](sigmode_core::Error::TooShort) if not even one window fits.
    pub fn over(&self, length: usize) -> Result<Vec<Range<usize>>> {
        check::at_least("the window", self.size, 1)?;
        check::at_least("step", self.step, 1)?;
        check::length(length, self.size, "one window")?;
        let starts = (0..=length - self.size).step_by(self.step);
        Ok(starts.map(|start| start..start + self.size).collect())
    }
}
