//! The curves of an original and its surrogates, and the p-value that they give.

use sigmode_core::{Convergence, Curve, CurveComparison, Error, Result, check};
use sigmode_numerics::moments::{mean, variance};

/// Differences below this fraction of the values are rounding, and count as ties.
const TIE: f64 = 1e-12;

/// The result of a [`RankTest`](crate::RankTest).
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RankOutcome {
    /// The fraction of all series, the original among them, that lie at least as far out as it does.
    pub p_value: f64,
    /// Whether p ≤ α.
    pub rejected: bool,
    /// The number of surrogates.
    pub surrogates: usize,
    /// How many of them lie at least as far out as the original.
    pub as_extreme: usize,
    /// How many of them did not reach the spectrum of the signal.
    pub unconverged: usize,
    /// For each signature, the original's curve beside the surrogates'.
    pub comparisons: Vec<CurveComparison>,
    /// For each signature, one number for the original beside those of the surrogates.
    pub statistics: Vec<StatisticSummary>,
}

/// A statistic of a signal, and its distribution over the surrogates.
///
/// For a curve, the statistic is its RMS distance from the mean of all the curves.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct StatisticSummary {
    /// The [name](sigmode_core::Signature::name) of the statistic.
    pub name: String,
    /// Its value for the signal that was ranked.
    pub value: f64,
    /// Its value for the user's own data, where a protocol trimmed them or took their normal scores
    /// before ranking. Curves have none.
    pub raw_value: Option<f64>,
    /// Its mean over the surrogates.
    pub surrogate_mean: f64,
    /// Its standard deviation over the surrogates, with divisor n − 1.
    pub surrogate_sd: f64,
    /// The value less the surrogates' mean, over their standard deviation, unless they are all equal.
    pub z: Option<f64>,
    /// Its value for each surrogate.
    pub surrogate_values: Vec<f64>,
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
        self.unconverged += usize::from(convergence.is_some_and(|stop| !stop.is_converged()));
        Ok(())
    }

    pub(crate) fn outcome(
        &self,
        alpha: f64,
        names: impl Iterator<Item = String>,
    ) -> Result<RankOutcome> {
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
            statistics: self
                .signatures
                .iter()
                .zip(names)
                .map(|(points, name)| points.summary(name, self.series))
                .collect(),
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

    fn summary(&self, name: String, series: usize) -> StatisticSummary {
        let columns: Vec<(&Vec<f64>, f64)> =
            self.columns.iter().flatten().map(|column| (column, mean(column))).collect();
        let distance = |k: usize| {
            let squares: f64 =
                columns.iter().map(|(column, centre)| (column[k] - centre).powi(2)).sum();
            (squares / columns.len() as f64).sqrt()
        };
        let mut values = match &self.columns[..] {
            [Some(scalars)] => scalars.clone(),
            _ => (0..series).map(distance).collect(),
        };
        let value = values.remove(0);
        let (surrogate_mean, surrogate_sd) = (mean(&values), variance(&values).sqrt());
        let z = (surrogate_sd > TIE * surrogate_mean.abs())
            .then(|| (value - surrogate_mean) / surrogate_sd);
        StatisticSummary {
            name,
            value,
            raw_value: None,
            surrogate_mean,
            surrogate_sd,
            z,
            surrogate_values: values,
        }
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
        let std = over_surrogates(|values| variance(values).sqrt());
        CurveComparison::new(self.original.clone(), over_surrogates(mean), std)
    }
}
