//! The error of local-constant prediction.

use sigmode_core::{Curve, Result, Signal, Signature, check};
use sigmode_numerics::moments;
use sigmode_numerics::neighbours::{Search, TIE_SHARE, delay_columns};

/// Local prediction error: how well each sample is predicted by what followed similar pasts.
///
/// The past of x(k) is the vector \[x(k−mτ), …, x(k−τ)\], and its prediction x̂(k) is the mean of the
/// samples that followed the K nearest other pasts in the maximum norm. The statistic is
///
/// ```text
/// √( mean of (x(k) − x̂(k))² ) / standard deviation of x
/// ```
///
/// It is near √(1 + 1/K) for noise and near 0 for a deterministic signal. Of equally near pasts the
/// earliest are taken, and distances within 10⁻⁹ of the range are equal, so units do not matter.
///
/// The past of a multichannel signal holds the lags of every standardised channel (the two parts of
/// a complex one share a scale), and the curve has one point for each channel. Source: Schreiber and
/// Schmitz (Phys. Rev. E 55, 1997), who average over a fixed radius in place of a fixed number.
///
/// ```
/// use sigmode_core::{Signal, Signature};
/// use sigmode_surrogates::PredictionError;
///
/// // The logistic map is uncorrelated, yet predictable.
/// let x: Vec<f64> = std::iter::successors(Some(0.3), |x| Some(4.0 * x * (1.0 - x))).take(1000).collect();
/// let error = PredictionError::new().dimension(1).of(&Signal::from(&x))?.values[0];
/// assert!(error.is_some_and(|error| error < 0.02));
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PredictionError {
    dimension: usize,
    delay: usize,
    neighbours: usize,
    theiler: usize,
}

impl Default for PredictionError {
    fn default() -> Self {
        Self { dimension: 3, delay: 1, neighbours: 5, theiler: 30 }
    }
}

impl PredictionError {
    /// Dimension 3, delay 1, five neighbours and a Theiler window of 30.
    pub fn new() -> Self {
        Self::default()
    }

    /// The lags of each channel in a past (m), from 1 to 100.
    #[must_use]
    pub fn dimension(self, dimension: usize) -> Self {
        Self { dimension, ..self }
    }

    /// The delay, τ.
    #[must_use]
    pub fn delay(self, delay: usize) -> Self {
        Self { delay, ..self }
    }

    /// The neighbours that a prediction averages (K), from 1 to 1,000.
    #[must_use]
    pub fn neighbours(self, neighbours: usize) -> Self {
        Self { neighbours, ..self }
    }

    /// Pasts this close in time, or closer, are not neighbours. Without a window, a smooth signal
    /// is predicted from its own adjacent samples, and a test mistakes that for determinism.
    #[must_use]
    pub fn theiler(self, window: usize) -> Self {
        Self { theiler: window, ..self }
    }

    fn check(&self, signal: &Signal) -> Result<()> {
        let Self { dimension, delay, neighbours, theiler } = *self;
        check::in_range("the dimension", dimension, 1..=100)?;
        check::at_least("delay", delay, 1)?;
        check::in_range("neighbours", neighbours, 1..=1000)?;
        let vectors = theiler.saturating_mul(2).saturating_add(neighbours + 1);
        signal.check(
            dimension.saturating_mul(delay).saturating_add(vectors),
            format_args!("prediction from {neighbours} neighbours in dimension {dimension}"),
        )
    }
}

impl Signature for PredictionError {
    fn of(&self, signal: &Signal) -> Result<Curve> {
        self.check(signal)?;
        let Self { dimension, delay, neighbours, theiler } = *self;
        let channels = moments::comparable_channels(signal);
        let stds: Vec<f64> = channels.iter().map(|all| moments::variance(all).sqrt()).collect();
        let lags = |channel| delay_columns(channel, dimension, delay).take(dimension);
        let pasts: Vec<&[f64]> = channels.iter().map(Vec::as_slice).flat_map(lags).collect();
        let targets: Vec<&[f64]> = channels.iter().map(|all| &all[dimension * delay..]).collect();

        let ranges = channels.iter().map(|all| moments::extent(all)).map(|(low, high)| high - low);
        let tie = TIE_SHARE * ranges.fold(0.0, f64::max);
        let search = Search { count: neighbours, theiler, tie, skip_coincident: false };
        let misses = search.table(&pasts, targets.len(), |index, found, misses| {
            for (miss, target) in misses.iter_mut().zip(&targets) {
                let sum: f64 = found.iter().map(|near| target[near.index]).sum();
                *miss = target[index] - sum / neighbours as f64;
            }
        });

        let error = |(channel, std): (usize, &f64)| {
            let squares = misses[channel..].iter().step_by(stds.len()).map(|miss| miss * miss);
            let error = (squares.sum::<f64>() / targets[0].len() as f64).sqrt() / std;
            error.is_finite().then_some(error)
        };
        Ok(super::one_point_a_channel(stds.iter().enumerate().map(error).collect()))
    }

    fn name(&self) -> String {
        "prediction-error".into()
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;
    use sigmode_core::{Error, Stream};

    use super::*;

    fn noise(length: usize, item: u64) -> Vec<f64> {
        let mut stream = Stream::new(0, "prediction error", item);
        (0..length).map(|_| stream.normal()).collect()
    }

    fn errors(statistic: PredictionError, signal: &Signal) -> Vec<f64> {
        statistic.of(signal).unwrap().values.into_iter().flatten().collect()
    }

    /// The definition, for a signal with no ties whose channels are measured in `units`.
    fn literal(statistic: PredictionError, signal: &Signal, units: &[f64]) -> Vec<f64> {
        let PredictionError { dimension, delay, neighbours, theiler } = statistic;
        let times = dimension * delay..signal.len();
        let distance = |a: usize, b: usize| {
            let gaps = signal.channels().zip(units).flat_map(|(x, unit)| {
                (1..=dimension)
                    .map(move |lag| (x[a - lag * delay] - x[b - lag * delay]).abs() / unit)
            });
            gaps.fold(0.0, f64::max)
        };
        let error = |x: &[f64]| {
            let square = |k: usize| {
                let mut others: Vec<_> =
                    times.clone().filter(|j| j.abs_diff(k) > theiler).collect();
                others.sort_by_cached_key(|&j| distance(k, j).to_bits());
                let sum: f64 = others[..neighbours].iter().map(|&j| x[j]).sum();
                (x[k] - sum / neighbours as f64).powi(2)
            };
            let mean_square = times.clone().map(square).sum::<f64>() / times.len() as f64;
            (mean_square / moments::variance(x)).sqrt()
        };
        signal.channels().map(error).collect()
    }

    #[test]
    fn real_multichannel_and_complex_signals_follow_the_definition() {
        let (a, b) =
            (noise(200, 0), noise(200, 1).iter().map(|x| 3.0 * x + 50.0).collect::<Vec<_>>());
        let stds = [&a, &b].map(|x| moments::variance(x).sqrt());
        let statistic = PredictionError::new().dimension(2).delay(3).neighbours(4).theiler(6);
        for (signal, units) in [
            (Signal::from(&a), stds),
            (Signal::multichannel(&[&a, &b]).unwrap(), stds),
            (Signal::complex(&a, &b).unwrap(), [1.0, 1.0]),
        ] {
            let expected = literal(statistic, &signal, &units);
            assert_relative_eq!(errors(statistic, &signal)[..], expected[..], max_relative = 1e-12);
        }
    }

    #[test]
    fn noise_is_unpredictable_and_a_cycle_is_exact() {
        let error = |x: Vec<f64>| errors(PredictionError::new(), &x.into())[0];
        assert_relative_eq!(error(noise(20_000, 2)), 1.2_f64.sqrt(), epsilon = 0.02);
        assert!(error((0..20_000).map(|k| f64::from(k % 7)).collect()) < 1e-15);
    }

    #[test]
    fn quantised_data_give_the_same_error_in_any_units() {
        let steps: Vec<f64> = noise(1000, 3).iter().map(|x| (3.0 * x).round()).collect();
        let error = |scale: f64, offset: f64| {
            let x: Vec<f64> = steps.iter().map(|step| step * scale + offset).collect();
            errors(PredictionError::new(), &x.into())[0]
        };
        for (scale, offset) in [(0.1, 0.7), (1e-170, 0.0), (1e160, 0.0), (1.0, 1e9)] {
            assert_relative_eq!(error(scale, offset), error(1.0, 0.0), max_relative = 1e-9);
        }
    }

    #[test]
    fn the_shortest_series_is_named_and_works() {
        let statistic = PredictionError::new().theiler(2);
        for length in 0..13 {
            let outcome = statistic.of(&noise(length, 4).into());
            assert!(matches!(outcome, Err(Error::TooShort { needed: 13, .. })), "{length}");
        }
        let shortest = Signal::from(noise(13, 4));
        let expected = literal(statistic, &shortest, &[1.0]);
        assert_relative_eq!(errors(statistic, &shortest)[0], expected[0], max_relative = 1e-12);
        for impossible in [statistic.dimension(0), statistic.delay(0), statistic.neighbours(0)] {
            assert!(matches!(impossible.of(&shortest), Err(Error::Parameter { .. })));
        }
    }
}
