//! Checked samples, their classes, and what learners have already computed from them.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::{ColumnSummary, Error, Labels, Points, Result, Samples, check};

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
    summary: OnceLock<ColumnSummary>,
    cache: Mutex<Vec<(String, Arc<dyn Any + Send + Sync>)>>,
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
    /// [`Error::NotFiniteEntry`], or [`Error::Other`] for an empty matrix or one whose sums
    /// overflow.
    pub fn new(samples: Samples<'a>) -> Result<Self> {
        Self::checked(Source::of(samples), None)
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
        Self::checked(Source::of(samples), Some(Labels::new(labels)?.classes))
    }

    fn from_parts(source: Source<'a>, classes: Option<Vec<usize>>) -> Self {
        Self(Arc::new(Shared {
            source,
            classes,
            summary: OnceLock::new(),
            cache: Mutex::default(),
        }))
    }

    fn checked(source: Source<'a>, classes: Option<Vec<usize>>) -> Result<Self> {
        let set = Self::from_parts(source, classes);
        let (rows, columns) = (set.rows(), set.samples().columns());
        if rows == 0 || columns == 0 {
            return Err(Error::Other(format!(
                "the data are empty: {rows} rows of {columns} columns"
            )));
        }
        let ColumnSummary { means, reaches } = set.summary();
        let sound = |(mean, reach): (&f64, &f64)| (mean.abs() + reach * rows as f64).is_finite();
        if let Some(column) = means.iter().zip(reaches).position(|pair| !sound(pair)) {
            set.samples().check(columns)?;
            return Err(Error::Other(format!("column {column} (from 0) is too large to add up")));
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
    /// [`Error::Other`] if the set has no labels.
    pub fn classes(&self) -> Result<&[usize]> {
        let missing = || Error::Other("the samples have no labels, but labels are needed".into());
        self.0.classes.as_deref().ok_or_else(missing)
    }

    /// The mean and the reach of each column.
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
        Ok(Self::from_parts(source, self.0.classes.as_ref().map(pick)))
    }

    pub(super) fn unlabelled_subset(&self, rows: &[usize]) -> Result<Self> {
        Ok(Self::from_parts(self.rows_of_whole(rows)?, None))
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

    /// The value that this set keeps under `key`, computed on first use.
    ///
    /// # Errors
    /// Those of `compute`, which are not kept.
    pub fn cached<T: Any + Send + Sync>(
        &self,
        key: &str,
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        let lock = || self.0.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let find = |cache: &[(String, Arc<dyn Any + Send + Sync>)]| {
            let mut named = cache.iter().filter(|(name, _)| name == key);
            named.find_map(|(_, value)| value.clone().downcast().ok())
        };
        if let Some(value) = find(&lock()) {
            return Ok(value);
        }
        // Two threads may both compute. Waiting instead could deadlock a work-stealing pool.
        let value = Arc::new(compute()?);
        let mut cache = lock();
        Ok(find(&cache).unwrap_or_else(|| {
            cache.push((key.to_owned(), value.clone()));
            value
        }))
    }

    /// The set with every row changed by `change`, which must treat each row on its own. The
    /// result is kept under `key`, and subsets share that of the whole.
    ///
    /// # Errors
    /// As for [`new`](Self::new), on the changed rows.
    pub fn mapped(&self, key: &str, change: &dyn Fn(&mut Points)) -> Result<TrainingSet<'static>> {
        let compute = || {
            let classes = self.0.classes.clone();
            if let Some((whole, rows)) = self.whole() {
                let source = Source::Rows(whole.mapped(key, change)?, rows.to_vec());
                return Ok(TrainingSet::from_parts(source, classes));
            }
            let mut points = self.samples().to_points();
            change(&mut points);
            check::same_length(("the set", self.rows()), ("the changed set", points.rows()))?;
            TrainingSet::checked(Source::Owned(points), classes)
        };
        self.cached(key, compute).map(Arc::unwrap_or_clone)
    }
}

impl<'a> Source<'a> {
    /// A subset picks rows of a plain matrix, so a view that already picks rows is copied.
    fn of(samples: Samples<'a>) -> Self {
        match samples.picked {
            Some(_) => Self::Owned(samples.to_points()),
            None => Self::Borrowed(samples),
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
