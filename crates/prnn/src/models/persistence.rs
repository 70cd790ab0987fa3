//! The simplest predictor.

use sigmode_core::{Predictor, PredictorFamily, Result};

use crate::kind::{AnyPredictor, Blueprint, ModelKind, check_samples};
use crate::saved;

/// Predicts that each sample repeats the one before: the baseline for any slowly varying signal.
///
/// ```
/// use sigmode_prnn::{Persistence, Predictor};
///
/// assert_eq!(Persistence::new().run(&[3.0, 1.0, 4.0])?.values, [3.0, 1.0]);
/// # Ok::<(), sigmode_prnn::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Persistence {
    last: f64,
    observed: usize,
    /// The samples that it lets pass without a prediction, after the first.
    wait: usize,
}

impl Persistence {
    /// A predictor that has observed nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// One that makes its first prediction together with experts that have this warm-up.
    pub(crate) fn after(warm_up: usize) -> Self {
        Self { wait: warm_up - 1, ..Self::new() }
    }
}

impl Predictor for Persistence {
    fn predict(&self) -> Option<f64> {
        (self.observed > self.wait).then_some(self.last)
    }

    fn observe(&mut self, sample: f64) -> Result<()> {
        check_samples(self.observed, sample, &[], 0)?;
        (self.last, self.observed) = (sample, self.observed.saturating_add(1));
        Ok(())
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(saved::to_bytes(KIND.name, &|writer| {
            writer.numbers(&[self.last])?;
            writer.count(self.observed)?;
            writer.count(self.wait)
        }))
    }
}

impl PredictorFamily for Persistence {
    fn predictor(&self, _seed: u64) -> Result<Box<dyn Predictor + '_>> {
        Ok(Box::new(Self::new()))
    }
}

impl Blueprint for Persistence {
    fn experts(&self, _seed: u64) -> Result<Vec<(&'static str, AnyPredictor)>> {
        Ok(vec![(KIND.name, Box::new(Self::new()))])
    }
}

pub const KIND: ModelKind = ModelKind {
    name: "persistence",
    summary: "The last sample",
    options: &[],
    build: |_| Box::new(Persistence::new()),
    read: Some(|reader| {
        let mut last = [0.0];
        saved::read_exactly(reader, &mut last)?;
        let (observed, wait) = (reader.count()?, reader.count()?);
        Ok(Box::new(Persistence { last: last[0], observed, wait }))
    }),
};
