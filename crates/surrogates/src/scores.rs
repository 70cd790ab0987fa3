//! Normal scores: undoing whatever monotonic function a signal was seen through.

use sigmode_core::{Result, Signal, Stream};
use sigmode_numerics::moments::variance;
use statrs::function::erf::erfc_inv;

use crate::linear_model::LinearModel;
use crate::ranks::Ranks;

/// The highest order of the model that guides the ties.
const ORDER: usize = 8;
const FITS: usize = 40;
const SWEEPS_A_FIT: usize = 5;
/// Ties are ordered uniformly at random if that adds less than this fraction of the prediction error.
const NEGLIGIBLE: f64 = 0.02;

/// The signal with each channel's values replaced by Gaussian quantiles in the same rank order:
/// rank r of n becomes Φ⁻¹((r + ½) / n).
///
/// A linear Gaussian process seen through a monotonic function becomes linear Gaussian again, and
/// that is the case in which iAAFT surrogates are most faithful.
///
/// Tied values, as clipping or coarse rounding gives, must be put in some order. A uniformly random
/// order would add noise at the tied levels and nowhere else, and a test would take that for
/// nonlinearity. So where ties matter, an order is drawn according to its likelihood under an
/// autoregressive model: tied samples swap scores by the Metropolis rule while the model is refitted.
///
/// ```
/// let scores = sigmode_surrogates::normal_scores(&[5.0, 1e9, -3.0], 0)?;
/// assert_eq!(scores.samples()[0], 0.0);
/// assert!((scores.samples()[1] - 0.967421566).abs() < 1e-8);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
///
/// # Errors
/// If the signal is not finite or is constant.
pub fn normal_scores<'a>(signal: impl Into<Signal<'a>>, seed: u64) -> Result<Signal<'static>> {
    let mut signal = signal.into().to_static();
    signal.check(2, "ranking")?;
    let length = signal.len();
    let quantile =
        |rank| -std::f64::consts::SQRT_2 * erfc_inv((2 * rank + 1) as f64 / length as f64);
    let scores: Vec<f64> = (0..length).map(quantile).collect();
    for (number, channel) in (0..).zip(signal.samples_mut().chunks_mut(length)) {
        let (mut ranks, mut stream) = (Ranks::new(channel), Stream::new(seed, "ties", number));
        ranks.arrange(&mut scores.clone(), &mut stream, channel);
        let blind_noise: f64 =
            ranks.ties.iter().map(|tie| tie.len() as f64 * variance(&scores[tie.clone()])).sum();
        if length > 4 * ORDER
            && blind_noise
                > NEGLIGIBLE * length as f64 * LinearModel::best(channel, ORDER).noise_variance
        {
            ranks.indices.sort_by(|&a, &b| channel[a].total_cmp(&channel[b]));
            for _ in 0..FITS {
                let mut fit = Fit::new(channel);
                (0..SWEEPS_A_FIT).for_each(|_| fit.sweep(&mut ranks, &mut stream));
            }
        }
    }
    Ok(signal)
}

/// A series with its errors under a fitted model, kept up to date as samples change.
struct Fit<'a> {
    series: &'a mut [f64],
    /// The error at k is the sum of `filter[lag]` · x(k − lag), in units of the noise.
    filter: Vec<f64>,
    errors: Vec<f64>,
}

impl<'a> Fit<'a> {
    fn new(series: &'a mut [f64]) -> Self {
        let model = LinearModel::best(series, ORDER);
        let noise = model.noise_variance.sqrt().max(f64::EPSILON);
        let filter: Vec<f64> =
            [-1.0].iter().chain(&model.coefficients).map(|a| a / noise).collect();
        let error =
            |k: usize| filter.iter().zip(series[..=k].iter().rev()).map(|(a, x)| a * x).sum();
        Self { errors: (0..series.len()).map(error).collect(), filter, series }
    }

    /// Offers each tied sample a swap with another of its tie, near or far in rank.
    fn sweep(&mut self, Ranks { indices, ties }: &mut Ranks, stream: &mut Stream) {
        for tie in ties.iter() {
            let (tied, size) = (&mut indices[tie.clone()], tie.len());
            for rank in 0..size {
                let reach = (size - 1) >> stream.below((size - 1).ilog2() as usize + 1);
                let other = (rank + 1 + stream.below(reach)) % size;
                if self.swap(tied[rank], tied[other]) < -stream.uniform().ln() {
                    tied.swap(rank, other);
                } else {
                    self.swap(tied[rank], tied[other]);
                }
            }
        }
    }

    /// Swaps two samples, and returns the fall in log likelihood.
    fn swap(&mut self, a: usize, b: usize) -> f64 {
        let gap = self.series[b] - self.series[a];
        self.series.swap(a, b);
        self.shift(a, gap) + self.shift(b, -gap)
    }

    fn shift(&mut self, index: usize, by: f64) -> f64 {
        // The first errors lack a full past, and do not count.
        let unknown = (self.filter.len() - 1).saturating_sub(index);
        let change = |(error, weight): (&mut f64, &f64)| {
            let step = by * weight;
            *error += step;
            step * (*error - step / 2.0)
        };
        self.errors[index..].iter_mut().zip(&self.filter).skip(unknown).map(change).sum()
    }
}
