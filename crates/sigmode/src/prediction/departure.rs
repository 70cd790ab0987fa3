//! How far a signal lies from its own surrogates.

use sigmode_core::{CurveComparison, Observer, Result};
use sigmode_dvv::{Dvv, References};
use sigmode_eval::Estimate;

use crate::nonlinearity::{NonlinearityTest, Protocol};

/// The surrogates of each signal, and the reference vectors of each curve.
const SURROGATES: usize = 19;
const REFERENCES: usize = 500;

/// The distance of a signal's DVV curves from the mean curves of its own iAAFT surrogates: how much
/// structure it has beyond its spectrum and its values. Distances are root mean squares over the
/// points of all the curves, in the units of ε.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Departure {
    /// The signal's distance from the surrogates' mean.
    pub distance: f64,
    /// The distance that chance alone gives: that of a typical surrogate.
    pub chance: f64,
    /// How many of the 19 surrogates did not converge to the signal's spectrum.
    pub unconverged: usize,
}

impl Departure {
    /// Whether chance cannot explain it.
    pub(super) fn is_clear(self) -> bool {
        self.distance > 3.5 * self.chance
    }

    /// Whether it exceeds the other by more than chance would, and by at least this factor.
    pub(super) fn exceeds(self, other: Self, factor: f64) -> bool {
        let beyond_chance = |it: Self| (it.distance.powi(2) - it.chance.powi(2)).max(0.0).sqrt();
        self.distance - other.distance > 1.5 * self.chance.hypot(other.chance)
            && beyond_chance(self) > factor * beyond_chance(other)
    }
}

/// The settings with which departures are measured.
pub(super) struct Gauge<'a> {
    pub dimension: Option<usize>,
    pub delay: usize,
    pub seed: u64,
    pub observer: &'a dyn Observer,
}

impl Gauge<'_> {
    pub fn departure(&self, series: &[f64]) -> Result<Departure> {
        let dvv = Dvv::new(1).delay(self.delay).references(References::AtMost(REFERENCES));
        let test = NonlinearityTest::new().protocol(Protocol::Calibrated).dvv(dvv);
        let test = test.dimensions(self.dimension.map_or(vec![2, 3, 5], |given| vec![given]));
        let test = test.surrogates(SURROGATES).seed(self.seed);
        let outcome = test.run_observed(series, self.observer)?;
        let rms = |gap: fn([f64; 3]) -> f64| {
            let squares = outcome.comparisons.iter().flat_map(points).map(|at| gap(at).powi(2));
            Estimate::of(squares).map_or(0.0, |estimate| estimate.mean.sqrt())
        };
        Ok(Departure {
            distance: rms(|[own, mean, _]| own - mean),
            chance: rms(|[.., std]| std),
            unconverged: outcome.unconverged,
        })
    }
}

/// The signal's value and the surrogates' mean and standard deviation, wherever all are valid.
fn points(comparison: &CurveComparison) -> impl Iterator<Item = [f64; 3]> {
    let CurveComparison { original, surrogate_mean, surrogate_std, .. } = comparison;
    let all = original.values.iter().zip(&surrogate_mean.values).zip(&surrogate_std.values);
    all.filter_map(|((&own, &mean), &std)| Some([own?, mean?, std?]))
}
