//! Checked samples, their classes, and what learners have already computed from them.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::cache::{Cache, CacheKey};
use super::columns::ColumnSummary;
use super::groups::Groups;
use super::labels::Labels;
use super::matrices::AsSamples;
use super::points::Points;
use super::samples::Samples;
use crate::{Error, Result, check};

/// What a [`Learner`](crate::Learner) fits on: finite samples and, optionally, their classes.
///
/// Clones and [subsets](Self::subset) copy no sample. Each set keeps what learners
/// [compute](Self::cached) from it, such as its Gram matrix, and a subset can reach that of the
/// [whole](Self::whole). So methods and folds pay for the products of the rows only once.
///
/// ```
/// use sigmode_core::{Samples, TrainingSet};
///
/// let rows = [[0.0, 0.0], [0.0, 1.0], [3.0, 0.0], [3.0, 1.0]];
/// let training = TrainingSet::labelled(Samples::from_rows(&rows), &["a", "a", "b", "b"])?;
/// let half = training.subset(&[3, 0])?;
/// assert_eq!(half.samples().to_points().values(), [3.0, 1.0, 0.0, 0.0]);
/// assert_eq!(half.classes()?, [1, 0]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Clone)]
pub struct TrainingSet<'a>(Arc<Shared<'a>>);

struct Shared<'a> {
    source: Source<'a>,
    classes: Option<Vec<usize>>,
    groups: Option<Groups>,
    summary: OnceLock<ColumnSummary>,
    cache: Cache,
}

enum Source<'a> {
    Borrowed(Samples<'a>),
    Owned(Points),
    Rows(TrainingSet<'a>, Vec<usize>),
}

impl<'a> TrainingSet<'a> {
    /// Samples without labels, for methods that need none.
    ///
    /// # Errors
    /// [`Error::NotFiniteEntry`], [`Error::Empty`], or [`Error::Numerical`] if a column's sum
    /// overflows.
    pub fn new(samples: Samples<'a>) -> Result<Self> {
        Self::checked(Source::of(samples), None, None)
    }

    /// Samples with one label each. Labels can be numbers or strings.
    ///
    /// # Errors
    /// As for [`new`](Self::new) and [`Labels::new`], and [`Error::LengthMismatch`].
    pub fn labelled<L: PartialOrd + Clone>(samples: Samples<'a>, labels: &[L]) -> Result<Self> {
        check::same_length(
            ("the list of samples", samples.rows()),
            ("that of labels", labels.len()),
        )?;
        Self::checked(Source::of(samples), Some(Labels::new(labels)?.classes), None)
    }

    /// [`labelled`](Self::labelled) for any matrix, with the groups that it knows of. Use this for
    /// a table from a file, so that its recordings are kept apart.
    ///
    /// # Errors
    /// As there, and those of [`with_groups`](Self::with_groups).
    pub fn from_table<L: PartialOrd + Clone>(
        table: &'a (impl AsSamples + ?Sized),
        labels: &[L],
    ) -> Result<Self> {
        let set = Self::labelled(table.as_samples(), labels)?;
        table.row_groups()?.into_iter().try_fold(set, Self::with_groups)
    }

    /// The set with its rows in groups, which no split will separate.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless every row has a group.
    pub fn with_groups(self, groups: Groups) -> Result<Self> {
        check::same_length(
            ("the list of samples", self.rows()),
            ("that of groups", groups.of_row().len()),
        )?;
        Ok(match Arc::try_unwrap(self.0) {
            Ok(shared) => {
                Self(Arc::new(Shared { groups: Some(groups), cache: Cache::default(), ..shared }))
            }
            Err(shared) => {
                let set = Self(shared);
                Self::from_parts(set.every_row()?, set.0.classes.clone(), Some(groups))
            }
        })
    }

    /// The same samples and groups with other labels. What learners computed from the samples alone
    /// is still shared, which makes permutation tests fast.
    ///
    /// # Errors
    /// Those of [`Labels::new`], and [`Error::LengthMismatch`].
    pub fn relabelled<L: PartialOrd + Clone>(&self, labels: &[L]) -> Result<Self> {
        check::same_length(("the list of samples", self.rows()), ("that of labels", labels.len()))?;
        Ok(Self::from_parts(
            self.every_row()?,
            Some(Labels::new(labels)?.classes),
            self.0.groups.clone(),
        ))
    }

    /// The same rows, classes and groups with other features.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and [`Error::LengthMismatch`] for another number of rows.
    pub fn with_features(&self, features: Points) -> Result<TrainingSet<'static>> {
        check::same_length(("the set", self.rows()), ("the changed set", features.rows()))?;
        TrainingSet::checked(Source::Owned(features), self.0.classes.clone(), self.0.groups.clone())
    }

    fn from_parts(source: Source<'a>, classes: Option<Vec<usize>>, groups: Option<Groups>) -> Self {
        Self(Arc::new(Shared {
            source,
            classes,
            groups,
            summary: OnceLock::new(),
            cache: Cache::default(),
        }))
    }

    fn checked(
        source: Source<'a>,
        classes: Option<Vec<usize>>,
        groups: Option<Groups>,
    ) -> Result<Self> {
        let set = Self::from_parts(source, classes, groups);
        let (rows, columns) = (set.rows(), set.samples().columns());
        if rows == 0 || columns == 0 {
            return Err(Error::Empty { what: if rows == 0 { "samples" } else { "features" } });
        }
        let ColumnSummary { means, reaches } = set.summary();
        let sound = |(mean, reach): (&f64, &f64)| (mean.abs() + reach * rows as f64).is_finite();
        if let Some(column) = means.iter().zip(reaches).position(|pair| !sound(pair)) {
            set.samples().check(columns)?;
            let reason = format!("column {column} (from 0) is too large to add up");
            return Err(Error::Numerical { computation: "centring the samples", reason });
        }
        Ok(set)
    }

    /// The samples.
    pub fn samples(&self) -> Samples<'_> {
        match &self.0.source {
            Source::Borrowed(samples) => *samples,
            Source::Owned(points) => points.samples(),
            Source::Rows(whole, rows) => Samples { picked: Some(rows), ..whole.samples() },
        }
    }

    /// The number of samples, which is at least 1.
    pub fn rows(&self) -> usize {
        self.samples().rows()
    }

    /// Each sample's class, numbered as by [`Labels`] in the whole set. A subset may lack some.
    ///
    /// # Errors
    /// [`Error::NoLabels`].
    pub fn classes(&self) -> Result<&[usize]> {
        self.0.classes.as_deref().ok_or(Error::NoLabels)
    }

    /// The groups of the rows, if they were [given](Self::with_groups).
    pub fn groups(&self) -> Option<&Groups> {
        self.0.groups.as_ref()
    }

    /// The mean and the range of each column.
    pub fn summary(&self) -> &ColumnSummary {
        self.0.summary.get_or_init(|| ColumnSummary::of(self.samples()))
    }

    /// The given rows, in the given order.
    ///
    /// # Errors
    /// [`Error::Parameter`] if there are none, or [`Error::TooMany`] for a row that does not exist.
    pub fn subset(&self, rows: &[usize]) -> Result<Self> {
        let source = self.rows_of_whole(rows)?;
        let pick = |classes: &Vec<usize>| rows.iter().map(|&row| classes[row]).collect();
        let groups = self.groups().map(|groups| groups.pick(rows));
        Ok(Self::from_parts(source, self.0.classes.as_ref().map(pick), groups))
    }

    pub(super) fn unlabelled_subset(&self, rows: &[usize]) -> Result<Self> {
        Ok(Self::from_parts(self.rows_of_whole(rows)?, None, None))
    }

    fn every_row(&self) -> Result<Source<'a>> {
        self.rows_of_whole(&Vec::from_iter(0..self.rows()))
    }

    fn rows_of_whole(&self, rows: &[usize]) -> Result<Source<'a>> {
        check::at_least("the number of rows", rows.len(), 1)?;
        let limit = self.rows() - 1;
        if let Some(&asked) = rows.iter().find(|&&row| row > limit) {
            return Err(Error::TooMany { name: "a row's index", asked, limit });
        }
        Ok(match self.whole() {
            Some((whole, own)) => {
                Source::Rows(whole.clone(), rows.iter().map(|&i| own[i]).collect())
            }
            None => Source::Rows(self.clone(), rows.to_vec()),
        })
    }

    /// For a subset: the set that it first came from, and its rows there.
    ///
    /// This is for sharing work, such as the products of pairs of rows. What a learner finds must
    /// not depend on the other rows, which may be its test.
    pub fn whole(&self) -> Option<(&Self, &[usize])> {
        match &self.0.source {
            Source::Rows(whole, rows) => Some((whole, rows)),
            _ => None,
        }
    }

    /// The value that this set keeps under `key`, computed on first use. Use a private type as the
    /// [key](CacheKey), so that no other learner can pick the same one.
    ///
    /// # Errors
    /// Those of `compute`, which are not kept.
    pub fn cached<T: Any + Send + Sync>(
        &self,
        key: &(impl CacheKey + ?Sized),
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        self.0.cache.get_or_compute(key, compute)
    }

    /// The set with every row changed by `change`, which must treat each row on its own. The
    /// result is kept under `key`, and subsets share that of the whole.
    ///
    /// # Errors
    /// As for [`new`](Self::new), on the changed rows.
    pub fn mapped(
        &self,
        key: &(impl CacheKey + ?Sized),
        change: &dyn Fn(&mut Points),
    ) -> Result<TrainingSet<'static>> {
        let compute = || {
            if let Some((whole, rows)) = self.whole() {
                let source = Source::Rows(whole.mapped(key, change)?, rows.to_vec());
                return Ok(TrainingSet::from_parts(
                    source,
                    self.0.classes.clone(),
                    self.0.groups.clone(),
                ));
            }
            let mut points = self.samples().to_points();
            change(&mut points);
            self.with_features(points)
        };
        self.cached(key, compute).map(Arc::unwrap_or_clone)
    }
}

impl<'a> Source<'a> {
    /// A subset picks rows of a plain matrix, so any other view is copied.
    fn of(samples: Samples<'a>) -> Self {
        if samples.is_contiguous() {
            Self::Borrowed(samples)
        } else {
            Self::Owned(samples.to_points())
        }
    }
}

impl fmt::Debug for TrainingSet<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("TrainingSet")
            .field("rows", &self.rows())
            .field("columns", &self.samples().columns())
            .field("labelled", &self.0.classes.is_some())
            .finish()
    }
}
