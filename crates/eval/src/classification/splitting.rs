//! The ways of splitting a table for a comparison.

use sigmode_core::{Error, Labels, Result, Stream, TrainingSet, check};

use super::grouped::Grouping;
use super::partition::Partition;

/// How a labelled table is divided into training and test rows.
///
/// If the table has [groups](TrainingSet::with_groups), each stays on one side of every split. A
/// class that has only one group is the exception: that group is cut in time, and the rows that
/// overlap the other side are left out.
///
/// ```
/// use sigmode_core::{Groups, Samples, TrainingSet};
/// use sigmode_eval::Splitting;
///
/// let data = TrainingSet::labelled(Samples::from_rows(&[[0.0]; 8]), &[0, 0, 0, 0, 1, 1, 1, 1])?;
/// let data = data.with_groups(Groups::new(&["a", "a", "b", "b", "c", "c", "d", "d"])?)?;
/// assert_eq!(Splitting::LeaveOneOut.partitions(&data, 0, 0)?[1].held_out, [2, 3]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Splitting {
    /// So many random rows of each class to train on, and the rest to test on.
    PerClass(usize),
    /// Stratified K-fold cross-validation. There are fewer folds where no class has that many rows
    /// or groups.
    Folds(usize),
    /// Each row, or each group, is held out in turn.
    LeaveOneOut,
}

impl Splitting {
    /// The splits of one trial: one for [`PerClass`](Self::PerClass), and otherwise one for each
    /// fold. Each `trial` of a seed is a draw of its own.
    ///
    /// # Errors
    /// [`Error::NoLabels`], [`Error::Parameter`] for an impossible count, [`Error::TooMany`] for
    /// more training rows than a class can spare, or [`Error::Unsuitable`] if a class would be
    /// missing from a training set or never be tested.
    pub fn partitions(self, data: &TrainingSet, seed: u64, trial: u64) -> Result<Vec<Partition>> {
        let classes = data.classes()?;
        let grouping = data.groups().map(|groups| Grouping::new(classes, groups)).transpose()?;
        let partitions = match (self, grouping) {
            (Self::Folds(folds), _) => Partition::folds_of(data, folds, seed, trial)?,
            (Self::PerClass(count), None) => {
                vec![Partition::per_class(classes, count, seed, trial)?]
            }
            (Self::PerClass(count), Some(grouping)) => {
                check::at_least("train_per_class", count, 1)?;
                vec![Partition::of(
                    grouping.per_class(count, &mut Stream::new(seed, "split", trial))?,
                )]
            }
            (Self::LeaveOneOut, None) => {
                (0..data.rows()).map(|out| Partition::by(data.rows(), |row| row == out)).collect()
            }
            (Self::LeaveOneOut, Some(grouping)) => {
                grouping.each_in_turn().into_iter().map(Partition::of).collect()
            }
        };
        check_coverage(&partitions, classes)?;
        Ok(partitions)
    }
}

/// A score that leaves a class out would pass for one over all classes.
fn check_coverage(partitions: &[Partition], classes: &[usize]) -> Result<()> {
    let labels = Labels::new(classes)?;
    let missing = |rows: &mut dyn Iterator<Item = &usize>| {
        let mut seen = vec![false; labels.names.len()];
        rows.for_each(|&row| seen[labels.classes[row]] = true);
        labels.classes.iter().position(|&class| !seen[class])
    };
    let untested = missing(&mut partitions.iter().flat_map(|partition| &partition.held_out));
    match untested
        .or_else(|| partitions.iter().find_map(|partition| missing(&mut partition.training.iter())))
    {
        None => Ok(()),
        Some(row) => Err(Error::Unsuitable {
            method: "this way of splitting",
            reason: format!(
                "the class of row {row} (from 0) has too few separate rows to be both trained on and tested"
            ),
        }),
    }
}

/// The classes whose rows all lie in one group, so that the group has to be cut in time. A score
/// for them shows that their recordings differ, and not that a new recording would be recognised.
///
/// ```
/// use sigmode_core::{Groups, Samples, TrainingSet};
///
/// let data = TrainingSet::labelled(Samples::from_rows(&[[0.0]; 4]), &[0, 0, 1, 1])?;
/// let data = data.with_groups(Groups::new(&["a", "b", "c", "c"])?)?;
/// assert_eq!(sigmode_eval::classes_with_one_group(&data)?, [1]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
///
/// # Errors
/// [`Error::NoLabels`].
pub fn classes_with_one_group(data: &TrainingSet) -> Result<Vec<usize>> {
    let classes = data.classes()?;
    data.groups().map_or(Ok(Vec::new()), |groups| Ok(Grouping::new(classes, groups)?.lone_classes))
}
