//! The record of the forecasts at one horizon.

use std::io;

use sigmode_core::Result;
use sigmode_storage::{Reader, Writer};

use crate::history::History;
use crate::saved;
use crate::weights::Weights;

/// The most errors from which an interval is taken.
pub const ERRORS: usize = 1000;

/// The forecasts that are always among the candidates, after the experts': the last sample, the
/// recent mean and the long-run mean.
pub const FALLBACKS: usize = 3;

/// The fields of a [`Due`], and the blend before it is drawn towards the mean.
const HEAD: usize = 4;

/// The errors that a loss remembers, beside ten for each step ahead.
const MEMORY: usize = 70;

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
    /// [`HEAD`] and then the candidates. NaN marks a missing one.
    pending: Vec<f64>,
    weights: Weights,
    /// Running means that regress the samples on the blend, both less the long-run mean.
    moments: [f64; 2],
    /// The blend's last errors, as a ring.
    errors: Vec<f64>,
    scored: usize,
}

impl Horizon {
    pub fn new(steps: usize, candidates: usize) -> Self {
        Self {
            steps,
            pending: vec![f64::NAN; steps * (HEAD + candidates)],
            weights: Weights::new(candidates, 4),
            moments: [0.0; 2],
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

    /// Scores the forecasts of sample `index`, which `history` already holds.
    pub fn score(&mut self, index: usize, history: &History) {
        let (Some(due), sample) = (self.due(index), history.at(index)) else { return };
        self.errors[self.scored % ERRORS] = (sample - due.forecast).clamp(f64::MIN, f64::MAX);
        self.scored += 1;
        if self.steps == 1 {
            return;
        }
        // Errors far ahead stay alike for longer, so more of them are needed to judge by.
        let rate = 1.0 / (MEMORY + 10 * self.steps).min(self.scored + self.steps) as f64;
        let (blend, candidates) = self.pending[self.row(index)][HEAD - 1..].split_at(1);
        self.weights.update(candidates, sample, rate);
        let mean = history.standardise(candidates[candidates.len() - 1]);
        let [claimed, found] = [blend[0], sample].map(|value| history.standardise(value) - mean);
        for (moment, product) in self.moments.iter_mut().zip([claimed * found, claimed * claimed]) {
            *moment += rate * (product - *moment);
        }
    }

    /// Records the forecasts of sample `index` when there is nothing to blend: one step ahead.
    pub fn record(&mut self, index: usize, due: Due) {
        let row = self.row(index);
        self.pending[row][..3].copy_from_slice(&[due.forecast, due.persistence, due.linear]);
    }

    /// Records the blend of the candidates, of which the last is the long-run mean, as the forecast
    /// of sample `index`.
    pub fn record_blend(
        &mut self,
        index: usize,
        candidates: &[f64],
        persistence: f64,
        linear: f64,
    ) {
        // The blend departs from the mean only as far as such departures have come true, and only
        // once the candidates have a record. That is complete at twenty times the horizon.
        let [covariance, variance] = self.moments;
        let slope = if variance > 0.0 { (covariance / variance).clamp(0.0, 1.0) } else { 1.0 };
        let record = 1.05 * self.scored as f64 / (self.scored + self.steps) as f64;
        let trust = slope * record.min(1.0);
        let (blend, mean) = (self.weights.blend(candidates), candidates[candidates.len() - 1]);
        let forecast = mean + (trust * blend - trust * mean);
        let row = self.row(index);
        let (head, rest) = self.pending[row].split_at_mut(HEAD);
        head.copy_from_slice(&[forecast, persistence, linear, blend]);
        rest.copy_from_slice(candidates);
    }

    /// The errors that are still typical: the newest quarter, since the model learns, but at least 100
    /// and at least those `needed` if there are so many.
    pub fn recent_errors(&self, needed: usize) -> Vec<f64> {
        let count = (self.scored / 4).max(needed).clamp(100, ERRORS).min(self.scored);
        (self.scored - count..self.scored).map(|index| self.errors[index % ERRORS]).collect()
    }

    pub fn write(&self, writer: &mut Writer) -> io::Result<()> {
        writer.count(self.steps)?;
        writer.count(self.scored)?;
        [&self.pending[..], &self.weights.rms, &self.moments, &self.errors]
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
        saved::read_exactly(reader, &mut horizon.moments)?;
        saved::read_exactly(reader, &mut horizon.errors)?;
        Ok(horizon)
    }
}
