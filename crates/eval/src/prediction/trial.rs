//! One trial of a sweep: its signal, and what every cell's score of it shares.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use sigmode_core::{Curve, Error, Prediction, Result, Signature, Trial, check};
use sigmode_numerics::moments::{extent, mean, variance};

use super::estimate::Estimate;
use super::gain::decibels;
use super::sweep_outcome::Cell;

/// A series scaled to [0, 1], as a [`Sweep`](crate::Sweep) gives it to a predictor.
///
/// This looks ahead, so it is for reproducing published experiments and not for real prediction.
///
/// ```
/// assert_eq!(sigmode_eval::unit_range(&[2.0, 6.0, 3.0])?, [0.0, 1.0, 0.25]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
///
/// # Errors
/// If the series is not finite, is constant or has fewer than two samples.
pub fn unit_range(series: &[f64]) -> Result<Vec<f64>> {
    check::varying(series)?;
    let (low, high) = extent(series);
    // Halved, so that no difference overflows.
    let (low, width) = (low / 2.0, high / 2.0 - low / 2.0);
    Ok(series.iter().map(|sample| (sample / 2.0 - low) / width).collect())
}

pub(super) struct Subject {
    series: Vec<f64>,
    seed: u64,
    /// The sums of the centred samples and of their squares, up to each index.
    sums: Vec<(f64, f64)>,
    /// The curve of the series from each first predicted sample.
    curves: Mutex<HashMap<usize, Curve>>,
}

impl Subject {
    pub fn new(series: &[f64], seed: u64) -> Result<Self> {
        let series = unit_range(series)?;
        let centre = mean(&series);
        let running = series.iter().scan((0.0, 0.0), |(sum, squares), sample| {
            *sum += sample - centre;
            *squares += (sample - centre).powi(2);
            Some((*sum, *squares))
        });
        let sums = [(0.0, 0.0)].into_iter().chain(running).collect();
        Ok(Self { series, seed, sums, curves: Mutex::default() })
    }

    pub fn trial(&self) -> Trial<'_> {
        Trial::new(&self.series, self.seed).in_unit_range()
    }

    /// The cell that this trial alone would make.
    pub fn score(
        &self,
        run: Result<Prediction>,
        signature: Option<&dyn Signature>,
    ) -> Result<Cell> {
        let prediction = match run {
            Err(error) if matches!(error.root(), Error::Diverged { .. }) => {
                return Ok(Cell { diverged: 1, ..Cell::default() });
            }
            other => other?,
        };
        let targets = prediction.targets(&self.series)?;
        let gain = |lag: usize, error_std: f64| {
            let stretch = prediction.first.checked_sub(lag)?..self.series.len() - lag;
            Estimate::of([decibels(self.std(stretch), error_std)])
        };
        let errors: Vec<f64> = targets.iter().zip(&prediction.values).map(|(a, b)| a - b).collect();
        let modules = prediction.diagnostic("module_error_std").iter().enumerate();
        let epsilon =
            signature.map(|signature| self.epsilon(signature, &prediction)).transpose()?;
        Ok(Cell {
            gain_db: gain(0, variance(&errors).sqrt()),
            module_gain_db: modules.map(|(lag, &error_std)| gain(lag, error_std)).collect(),
            epsilon: Estimate::of(epsilon.flatten()),
            diverged: 0,
        })
    }

    fn std(&self, stretch: Range<usize>) -> f64 {
        let (before, after) = (self.sums[stretch.start], self.sums[stretch.end]);
        let (sum, squares, count) = (after.0 - before.0, after.1 - before.1, stretch.len() as f64);
        ((squares - sum * sum / count) / (count - 1.0)).sqrt()
    }

    /// ε, unless the prediction has no curve to compare, as when a network is stuck at a constant.
    fn epsilon(&self, signature: &dyn Signature, prediction: &Prediction) -> Result<Option<f64>> {
        let curves = || self.curves.lock().unwrap_or_else(PoisonError::into_inner);
        // The lock is not held while a curve is computed, since that may run other tasks.
        let known = curves().get(&prediction.first).cloned();
        let original =
            known.map_or_else(|| signature.of(&self.series[prediction.first..].into()), Ok)?;
        curves().entry(prediction.first).or_insert_with(|| original.clone());
        let predicted = signature.of(&(&prediction.values).into());
        match predicted.and_then(|predicted| original.distance(&predicted)) {
            Err(error) if matches!(error.root(), Error::Constant | Error::NoValidPoint) => Ok(None),
            other => other.map(Some),
        }
    }
}
