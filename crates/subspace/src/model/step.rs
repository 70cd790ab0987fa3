//! The changes to each sample that come before a projection.

use sigmode_core::{Points, Result, Samples};
use sigmode_numerics::rows::normalise_each;

/// A change that a model makes to each sample before it projects it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// Scaling the sample to length 1, from [`UnitLength`](crate::UnitLength).
    UnitLength,
}

impl Step {
    pub(crate) fn apply(&self, samples: Samples) -> Result<Points> {
        match self {
            Self::UnitLength => {
                samples.check(samples.columns())?;
                let mut points = samples.to_points();
                normalise_each(&mut points);
                Ok(points)
            }
        }
    }

    pub(crate) fn description(&self) -> String {
        match self {
            Self::UnitLength => "on samples of unit length".into(),
        }
    }
}

/// Calls `then` with the samples as the steps leave them.
pub fn after_steps<T>(
    steps: &[Step],
    samples: Samples,
    then: impl FnOnce(Samples) -> Result<T>,
) -> Result<T> {
    let mut changed: Option<Points> = None;
    for step in steps {
        changed = Some(step.apply(changed.as_ref().map_or(samples, Points::samples))?);
    }
    then(changed.as_ref().map_or(samples, Points::samples))
}
