//! The record of the forecasts at one horizon.

use std::io;

use sigmode_core::Result;
use sigmode_storage::{Reader, Writer};

use crate::saved;
use crate::weights::Weights;

/// The most errors from which an interval is taken.
pub const ERRORS: usize = 1000;

/// The forecasts that are always among the candidates, after the experts': the last sample, the
/// recent mean and the long-run mean.
pub const FALLBACKS: usize = 3;

/// The fields of a [`Due`].
const HEAD: usize = 3;

/// What was forecast for the next sample, some steps before it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Due {
    /// The forecaster's own forecast.
    pub forecast: f64,
    /// The persistence baseline: the last sample that was known then.
    pub persistence: f64,
    /// The linear baseline: the forecast of [RLS](crate::LinearFilter::rls) with its defaults.
    pub linear: f64,
}

#[derive(Debug, Clone)]
pub struct Horizon {
    pub steps: usize,
    /// A row for each forecast that is not yet due, at its sample's index modulo `steps`: the
    /// fields of a [`Due`] and then the candidates. NaN marks a missing one.
    pending: Vec<f64>,
    weights: Weights,
    /// The blend's last errors, as a ring.
    errors: Vec<f64>,
    scored: usize,
}

impl Horizon {
    pub fn new(steps: usize, candidates: usize) -> Self {
        Self {
            steps,
            pending: vec![f64::NAN; steps * (HEAD + candidates)],
            weights: Weights::new(candidates),
            errors: vec![0.0; ERRORS],
            scored: 0,
        }
    }

    fn row(&self, index: usize) -> std::ops::Range<usize> {
        let width = HEAD + self.weights.rms.len();
        index % self.steps * width..(index % self.steps + 1) * width
    }

    /// The forecasts of sample `index`, which must be one of the next `steps`.
    pub fn due(&self, index: usize) -> Option<Due> {
        let &[forecast, persistence, linear, ..] = &self.pending[self.row(index)] else {
            return None;
        };
        (!forecast.is_nan()).then_some(Due { forecast, persistence, linear })
    }

    /// Scores the forecasts of sample `index`.
    pub fn score(&mut self, index: usize, sample: f64) {
        let Some(due) = self.due(index) else { return };
        self.errors[self.scored % ERRORS] = (sample - due.forecast).clamp(f64::MIN, f64::MAX);
        self.scored += 1;
        if self.steps > 1 {
            // Errors far ahead stay alike for longer, so more of them are needed to judge by.
            let memory = 70.0 + 10.0 * self.steps as f64;
            let rate = 1.0 / memory.min((self.scored + self.steps) as f64);
            let candidates = &self.pending[self.row(index)][HEAD..];
            self.weights.update(candidates, sample, rate);
        }
    }

    /// The forecast that the candidates give, of which the last is the long-run mean.
    pub fn blend(&self, candidates: &[f64]) -> f64 {
        // Until the candidates have a record, only the mean is safe far ahead.
        let (mean, scored) = (candidates[candidates.len() - 1], self.scored as f64);
        let trust = scored / (scored + self.steps as f64);
        mean + (trust * self.weights.blend(candidates) - trust * mean)
    }

    /// Records the forecasts of sample `index`. One step ahead there are no candidates.
    pub fn record(&mut self, index: usize, due: Due, candidates: &[f64]) {
        let row = self.row(index);
        let (head, rest) = self.pending[row].split_at_mut(HEAD);
        head.copy_from_slice(&[due.forecast, due.persistence, due.linear]);
        rest[..candidates.len()].copy_from_slice(candidates);
    }

    /// The errors that are still typical: the newer half, since the model learns, but at least 100
    /// and at least those `needed` if there are so many.
    pub fn recent_errors(&self, needed: usize) -> Vec<f64> {
        let count = (self.scored / 2).max(needed).clamp(100, ERRORS).min(self.scored);
        (self.scored - count..self.scored).map(|index| self.errors[index % ERRORS]).collect()
    }

    pub fn write(&self, writer: &mut Writer) -> io::Result<()> {
        writer.count(self.steps)?;
        writer.count(self.scored)?;
        [&self.pending, &self.weights.rms, &self.errors]
            .iter()
            .try_for_each(|it| writer.numbers(it))
    }

    pub fn read(reader: &mut Reader, candidates: usize) -> Result<Self> {
        let (steps, scored, pending) = (reader.count()?, reader.count()?, reader.numbers()?);
        let fits = steps > 0 && steps.checked_mul(HEAD + candidates) == Some(pending.len());
        if !fits || isize::try_from(scored).is_err() {
            return Err(reader.damaged("its forecasts do not fit their horizon"));
        }
        let mut horizon = Self { pending, scored, ..Self::new(steps, candidates) };
        saved::read_exactly(reader, &mut horizon.weights.rms)?;
        saved::read_exactly(reader, &mut horizon.errors)?;
        Ok(horizon)
    }
}
