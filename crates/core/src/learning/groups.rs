//! Rows that belong together, such as the windows of one recording.

use std::ops::Range;

use super::labels::Labels;
use crate::{Result, check};

/// The recording, patient or site that each row comes from.
///
/// Rows of one group resemble each other whatever their class, so a classifier that is tested on
/// a group that it was trained on looks far better than it is. Give the groups to a
/// [`TrainingSet`](crate::TrainingSet::with_groups), and every split keeps each on one side.
///
/// ```
/// use sigmode_core::Groups;
///
/// let windows = Groups::new(&["ann", "ann", "bob"])?.with_spans(vec![0..200, 100..300, 0..200])?;
/// assert_eq!(windows.of_row(), [0, 0, 1]);
/// assert_eq!(windows.span(1), 100..300);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Groups {
    of_row: Vec<usize>,
    spans: Vec<Range<usize>>,
    timed: bool,
}

impl Groups {
    /// One group for each distinct name. The rows of a group are taken to follow each other in
    /// time without overlap, unless [`with_spans`](Self::with_spans) says otherwise.
    ///
    /// # Errors
    /// Those of [`Labels::new`].
    pub fn new<L: PartialOrd + Clone>(names: &[L]) -> Result<Self> {
        let spans = (0..names.len()).map(|row| row..row + 1).collect();
        Ok(Self { of_row: Labels::new(names)?.classes, spans, timed: false })
    }

    /// Says which samples of its recording each row was computed from. A recording that has to be
    /// split in time is then cut so that no training row overlaps a test row.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`](crate::Error::LengthMismatch) unless there is one for each row.
    pub fn with_spans(self, spans: Vec<Range<usize>>) -> Result<Self> {
        check::same_length(
            ("the list of groups", self.of_row.len()),
            ("that of spans", spans.len()),
        )?;
        Ok(Self { spans, timed: true, ..self })
    }

    /// The number of each row's group.
    pub fn of_row(&self) -> &[usize] {
        &self.of_row
    }

    /// Whether the rows are windows in time, with [spans](Self::with_spans) of their own.
    pub fn are_timed(&self) -> bool {
        self.timed
    }

    /// The stretch of its recording that a row covers.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn span(&self, row: usize) -> Range<usize> {
        self.spans[row].clone()
    }

    pub(super) fn pick(&self, rows: &[usize]) -> Self {
        let (of_row, spans) = rows.iter().map(|&row| (self.of_row[row], self.span(row))).unzip();
        Self { of_row, spans, timed: self.timed }
    }
}
