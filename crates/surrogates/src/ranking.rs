//! The curves of an original and its surrogates, and the p-value that they give.

use sigmode_core::{Convergence, Curve, CurveComparison, Error, Result, check};
use sigmode_numerics::moments::{mean, variance};

/// Differences below this share of the values are rounding, and count as ties.
const TIE: f64 = 1e-12;

/// The result of a [`RankTest`](crate::RankTest).
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RankOutcome {
    /// The share of all series, the original among them, that lie at least as far out as it does.
    pub p_value: f64,
    /// Whether p ≤ α.
    pub rejected: bool,
    /// The number of surrogates.
    pub surrogates: usize,
    /// How many of them lie at least as far out as the original.
    pub as_extreme: usize,
    /// How many of them ran out of rounds.
    pub unconverged: usize,
    /// For each signature, the original's curve beside the surrogates'.
    pub comparisons: Vec<CurveComparison>,
}

/// The curves that a test has computed so far, for [`RankTest::resume`](crate::RankTest::resume).
#[derive(Debug, Clone, Default)]
pub struct Ranking {
    signatures: Vec<Points>,
    series: usize,
    unconverged: usize,
}

/// One signature's curves.
#[derive(Debug, Clone)]
struct Points {
    original: Curve,
    /// At each point that is valid in every curve, the values of the original and each surrogate.
    columns: Vec<Option<Vec<f64>>>,
}

impl Ranking {
    pub(crate) fn series(&self) -> usize {
        self.series
    }

    /// Adds the curves of one series. The first is the original.
    pub(crate) fn push(
        &mut self,
        curves: Vec<Curve>,
        convergence: Option<Convergence>,
    ) -> Result<()> {
        if self.series == 0 {
            let empty = |curve: &Curve| vec![Some(Vec::new()); curve.values.len()];
            let points = |curve: &Curve| Points { original: curve.clone(), columns: empty(curve) };
            self.signatures = curves.iter().map(points).collect();
        }
        check::same_length(
            ("the ranking", self.signatures.len()),
            ("the list of statistics", curves.len()),
        )?;
        for (points, curve) in self.signatures.iter_mut().zip(curves) {
            check::same_length(
                ("the original's curve", points.columns.len()),
                ("a surrogate's", curve.values.len()),
            )?;
            for (column, value) in points.columns.iter_mut().zip(curve.values) {
                match (column.as_mut(), value) {
                    (Some(values), Some(value)) if value.is_finite() => values.push(value),
                    _ => *column = None,
                }
            }
        }
        self.series += 1;
        self.unconverged +=
            usize::from(matches!(convergence, Some(Convergence::RoundLimit { .. })));
        Ok(())
    }

    pub(crate) fn outcome(&self, alpha: f64) -> Result<RankOutcome> {
        let mut largest = vec![0.0_f64; self.series];
        for points in &self.signatures {
            for (largest, deviation) in largest.iter_mut().zip(points.deviations(self.series)?) {
                *largest = largest.max(deviation);
            }
        }
        let as_extreme =
            largest[1..].iter().filter(|&&far| far >= largest[0] * (1.0 - TIE)).count();
        let p_value = (as_extreme + 1) as f64 / self.series as f64;
        Ok(RankOutcome {
            p_value,
            rejected: p_value <= alpha,
            surrogates: self.series - 1,
            as_extreme,
            unconverged: self.unconverged,
            comparisons: self.signatures.iter().map(Points::comparison).collect(),
        })
    }
}

impl Points {
    /// Each series' squared distance from the mean curve, over the mean of those squares.
    fn deviations(&self, series: usize) -> Result<Vec<f64>> {
        let columns = || self.columns.iter().flatten();
        let size = columns().flatten().map(|value| value.abs()).reduce(f64::max);
        let size = size.ok_or(Error::NoValidPoint)?.max(f64::MIN_POSITIVE);
        let mut squares = vec![0.0; series];
        for column in columns() {
            let centre = mean(column);
            for (square, value) in squares.iter_mut().zip(column) {
                *square += ((value - centre) / size).powi(2);
            }
        }
        let typical = mean(&squares);
        Ok(squares
            .iter()
            .map(|square| if typical > TIE * TIE { square / typical } else { 0.0 })
            .collect())
    }

    fn comparison(&self) -> CurveComparison {
        let over_surrogates = |summary: fn(&[f64]) -> f64| Curve {
            axis: self.original.axis.clone(),
            values: self
                .columns
                .iter()
                .map(|column| Some(summary(&column.as_ref()?[1..])))
                .collect(),
        };
        CurveComparison {
            original: self.original.clone(),
            surrogate_mean: over_surrogates(mean),
            surrogate_std: over_surrogates(|values| variance(values).sqrt()),
        }
    }
}
