//! Dividing labelled rows into those to fit on and those to judge on.

use sigmode_core::{Error, Labels, Result, Split, Stream, TrainingSet, check};

use super::grouped::{Grouping, Sides};

/// The rows to fit on and the rows to hold out.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Partition {
    /// The rows to fit on.
    pub training: Vec<usize>,
    /// The rows to judge on.
    pub held_out: Vec<usize>,
}

/// The rows of each class, the classes in order of their first row, so that names do not matter.
fn members<L: PartialOrd + Clone>(labels: &[L]) -> Result<Vec<Vec<usize>>> {
    let mut members = Labels::new(labels)?.members();
    members.sort_unstable();
    Ok(members)
}

impl Partition {
    /// `train_per_class` random rows of each class to fit on, and the rest held out. Each `trial`
    /// of a seed is a draw of its own.
    ///
    /// ```
    /// use sigmode_eval::Partition;
    ///
    /// let partition = Partition::per_class(&["a", "a", "a", "b", "b", "b", "b"], 2, 7, 0)?;
    /// assert_eq!((partition.training.len(), partition.held_out.len()), (4, 3));
    /// # Ok::<(), sigmode_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Parameter`] for 0, and [`Error::TooMany`] if a class would have no row left to
    /// test on.
    pub fn per_class<L: PartialOrd + Clone>(
        labels: &[L],
        train_per_class: usize,
        seed: u64,
        trial: u64,
    ) -> Result<Self> {
        check::at_least("train_per_class", train_per_class, 1)?;
        let members = members(labels)?;
        let limit = members.iter().map(|rows| rows.len() - 1).min().unwrap_or(0);
        if train_per_class > limit {
            return Err(Error::TooMany { name: "train_per_class", asked: train_per_class, limit });
        }
        let mut stream = Stream::new(seed, "split", trial);
        let mut held = vec![false; labels.len()];
        for mut rows in members {
            stream.shuffle(&mut rows);
            rows[train_per_class..].iter().for_each(|&row| held[row] = true);
        }
        Ok(Self::by(labels.len(), |row| held[row]))
    }

    /// Stratified folds: each holds out a like fraction of every class, and every row is held out once.
    ///
    /// There are fewer than `folds` where no class has that many rows. A class of one row is never
    /// held out, since nothing could then be right, and with only such classes there is no fold.
    ///
    /// ```
    /// use sigmode_eval::Partition;
    ///
    /// let folds = Partition::folds(&[0, 0, 0, 1, 1, 1], 5, 7)?;
    /// assert_eq!(folds.len(), 3);
    /// assert!(folds.iter().all(|fold| fold.held_out.len() == 2));
    /// # Ok::<(), sigmode_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Parameter`] for fewer than 2 folds, and those of [`Labels::new`].
    pub fn folds<L: PartialOrd + Clone>(
        labels: &[L],
        folds: usize,
        seed: u64,
    ) -> Result<Vec<Self>> {
        Self::stratified(labels, folds, Stream::new(seed, "folds", 0))
    }

    /// [`folds`](Self::folds) of a labelled set, which keep each of its groups on one side as
    /// [`Splitting`](crate::Splitting) describes. Each `trial` of a seed is a draw of its own.
    ///
    /// # Errors
    /// As there, and [`Error::NoLabels`].
    pub fn folds_of(data: &TrainingSet, folds: usize, seed: u64, trial: u64) -> Result<Vec<Self>> {
        let (classes, mut stream) = (data.classes()?, Stream::new(seed, "folds", trial));
        let Some(groups) = data.groups() else { return Self::stratified(classes, folds, stream) };
        check::at_least("folds", folds, 2)?;
        Ok(Grouping::new(classes, groups)?
            .folds(folds, &mut stream)
            .into_iter()
            .map(Self::of)
            .collect())
    }

    fn stratified<L: PartialOrd + Clone>(
        labels: &[L],
        folds: usize,
        mut stream: Stream,
    ) -> Result<Vec<Self>> {
        check::at_least("folds", folds, 2)?;
        let mut members = members(labels)?;
        members.retain(|rows| rows.len() > 1);
        let folds = folds.min(members.iter().map(Vec::len).max().unwrap_or(0));
        members.iter_mut().for_each(|rows| stream.shuffle(rows));
        let mut fold_of = vec![None; labels.len()];
        members
            .iter()
            .flatten()
            .enumerate()
            .for_each(|(turn, &row)| fold_of[row] = Some(turn % folds));
        Ok((0..folds)
            .map(|fold| Self::by(labels.len(), |row| fold_of[row] == Some(fold)))
            .collect())
    }

    pub(super) fn of((training, held_out): Sides) -> Self {
        Self { training, held_out }
    }

    pub(super) fn by(rows: usize, held: impl Fn(usize) -> bool) -> Self {
        let (held_out, training) = (0..rows).partition(|&row| held(row));
        Self { training, held_out }
    }

    /// These rows of a labelled set, and the classes of the held-out ones.
    ///
    /// # Errors
    /// Those of [`Split::new`] and [`TrainingSet::classes`].
    pub fn split<'a>(&self, data: &TrainingSet<'a>) -> Result<(Split<'a>, Vec<usize>)> {
        let (split, classes) = (Split::new(data, &self.training, &self.held_out)?, data.classes()?);
        Ok((split, self.held_out.iter().map(|&row| classes[row]).collect()))
    }
}
