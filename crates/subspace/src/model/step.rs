//! The changes to each sample that come before a projection.

use sigmode_core::{Points, Result, Samples};
use sigmode_numerics::parallel;
use sigmode_numerics::rows::{dot, normalise, normalise_each};

use crate::algebra::dense::add_row;
use crate::features::gaussian::GaussianKernel;
use crate::features::logarithms::Logarithms;

/// The samples that go through the steps at a time, which bounds the memory of kernel features.
const BATCH: usize = 512;

/// A model that can be one term of a [`Change::Sum`].
pub trait Term {
    /// The numbers of features that it takes and of coordinates that it gives.
    fn widths(&self) -> (usize, usize);
    fn apply(&self, samples: Samples) -> Result<Points>;
    /// The chain rule: from slopes along its coordinates to slopes along its features.
    fn pull_back(&self, samples: Samples, slopes: Points) -> Result<Points>;
}

/// A change that a model makes to each sample before it projects it. `T` is the type of the model
/// itself, since models nest.
#[derive(Debug, Clone, PartialEq)]
pub enum Change<T> {
    UnitLength,
    Select {
        features: usize,
        kept: Vec<usize>,
    },
    Logarithms(Logarithms),
    /// Subtracting the sample's own mean. Among logarithms, that removes a factor that is common to
    /// a whole sample, such as the brightness of one microarray.
    Level,
    Kernel(GaussianKernel),
    /// The sum of the coordinates of at least one model.
    Sum(Vec<T>),
}

impl<T: Term> Change<T> {
    /// The numbers of features that it takes and that it gives, unless it takes any number.
    pub fn widths(&self) -> Option<(usize, usize)> {
        Some(match self {
            Self::UnitLength | Self::Level => return None,
            Self::Select { features, kept } => (*features, kept.len()),
            Self::Logarithms(columns) => (columns.features(), columns.features()),
            Self::Kernel(kernel) => kernel.widths(),
            Self::Sum(terms) => terms[0].widths(),
        })
    }

    /// The changed samples, which must have the width that it takes.
    pub fn apply(&self, samples: Samples) -> Result<Points> {
        Ok(match self {
            Self::UnitLength => {
                let mut points = samples.to_points();
                normalise_each(&mut points);
                points
            }
            Self::Select { kept, .. } => pick_columns(samples, kept),
            Self::Logarithms(columns) => columns.apply(samples),
            Self::Level => levelled(samples.to_points()),
            Self::Kernel(kernel) => kernel.apply(samples),
            Self::Sum(terms) => sum(terms, |term| term.apply(samples))?,
        })
    }

    fn pull_back(&self, samples: Samples, mut slopes: Points) -> Result<Points> {
        Ok(match self {
            Self::UnitLength => {
                samples.for_each_row(|row, values| {
                    let mut unit = values.to_vec();
                    normalise(&mut unit);
                    let (length, slopes) = (dot(&unit, values), slopes.row_mut(row));
                    add_row(slopes, -dot(slopes, &unit), &unit);
                    slopes.iter_mut().for_each(|slope| {
                        *slope = if length > 0.0 { *slope / length } else { 0.0 }
                    });
                });
                slopes
            }
            Self::Select { features, kept } => {
                let mut all = Points::zeros(slopes.rows(), *features);
                for row in 0..slopes.rows() {
                    kept.iter()
                        .zip(slopes.row(row))
                        .for_each(|(&at, &slope)| all.row_mut(row)[at] = slope);
                }
                all
            }
            Self::Logarithms(columns) => columns.pull_back(samples, slopes),
            Self::Level => levelled(slopes),
            Self::Kernel(kernel) => kernel.pull_back(samples, &slopes),
            Self::Sum(terms) => sum(terms, |term| term.pull_back(samples, slopes.clone()))?,
        })
    }

    /// A phrase for a model's description, for the changes that a user asks for by name.
    pub fn description(&self) -> Option<String> {
        match self {
            Self::UnitLength => Some("on samples of unit length".into()),
            Self::Select { kept, .. } => Some(format!("on the {} best features", kept.len())),
            _ => None,
        }
    }
}

fn levelled(mut points: Points) -> Points {
    for row in 0..points.rows() {
        let mean = points.row(row).iter().sum::<f64>() / points.columns() as f64;
        points.row_mut(row).iter_mut().for_each(|value| *value -= mean);
    }
    points
}

/// Some columns, in the given order.
pub fn pick_columns(samples: Samples, kept: &[usize]) -> Points {
    let mut points = Points::zeros(samples.rows(), kept.len());
    samples.for_each_row(|index, row| {
        points.row_mut(index).iter_mut().zip(kept).for_each(|(slot, &column)| *slot = row[column]);
    });
    points
}

fn sum<T>(terms: &[T], value: impl Fn(&T) -> Result<Points>) -> Result<Points> {
    terms[1..].iter().try_fold(value(&terms[0])?, |mut total, term| {
        add_row(total.values_mut(), 1.0, value(term)?.values());
        Ok(total)
    })
}

/// The number of features that the steps take, unless they take any number.
pub fn features_of<T: Term>(steps: &[Change<T>]) -> Option<usize> {
    steps.iter().find_map(Change::widths).map(|(taken, _)| taken)
}

/// Applies the steps and then `project`, a batch of samples at a time and on all threads.
pub fn project_after<T: Term + Sync>(
    steps: &[Change<T>],
    samples: Samples,
    project: &(dyn Fn(Samples) -> Result<Points> + Sync),
) -> Result<Points> {
    if steps.is_empty() {
        return project(samples);
    }
    samples.check(features_of(steps).unwrap_or(samples.columns()))?;
    let batches = parallel::map(samples.rows().div_ceil(BATCH).max(1), |batch| {
        let rows = batch * BATCH..samples.rows().min((batch + 1) * BATCH);
        let mut points = Points::zeros(rows.len(), samples.columns());
        samples.copy_block(rows, 0..samples.columns(), points.values_mut());
        project(
            steps.iter().try_fold(points, |points, step| step.apply(points.samples()))?.samples(),
        )
    });
    let batches = batches.into_iter().collect::<Result<Vec<_>>>()?;
    let values = batches.iter().flat_map(Points::values).copied().collect();
    Points::new(values, samples.rows(), batches[0].columns())
}

/// The slopes along the samples' own features, given those that `last` finds after the steps.
pub fn slopes_before<T: Term>(
    steps: &[Change<T>],
    samples: Samples,
    last: &dyn Fn(Samples) -> Result<Option<Points>>,
) -> Result<Option<Points>> {
    let Some((first, rest)) = steps.split_first() else { return last(samples) };
    samples.check(features_of(steps).unwrap_or(samples.columns()))?;
    let slopes = slopes_before(rest, first.apply(samples)?.samples(), last)?;
    let Some(slopes) = slopes else { return Ok(None) };
    // A linear model gives one row for all samples.
    let slopes =
        Points::from_fn(samples.rows(), slopes.columns(), |i, j| slopes.row(i % slopes.rows())[j]);
    first.pull_back(samples, slopes).map(Some)
}
