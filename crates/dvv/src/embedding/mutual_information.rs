//! The delay at the first minimum of mutual information.

use sigmode_core::{Result, check};
use sigmode_numerics::moments;

use super::artefacts::Cleaned;
use super::delay::{DelayEstimate, checked_max_lag, over_lags};

/// The delay by mutual information: the first lag after which it stops falling.
///
/// With p the joint histogram of x(k) and x(k + τ), and p₁ and p₂ its margins,
///
/// ```text
/// I(τ) = Σ p(a, b) · log₂( p(a, b) / (p₁(a) · p₂(b)) )   bits
/// ```
///
/// The bins' centres span the series' range evenly, and each sample is shared between the two
/// nearest in proportion to its nearness. Hard bin edges make the curve of a regular signal jagged,
/// and its first minimum an accident. So that spikes cannot squeeze the rest into one bin, the range
/// ends at most half the span from the 1st to the 99th percentile beyond those two.
///
/// A. Fraser and H. Swinney, "Independent coordinates for strange attractors from mutual
/// information", Physical Review A 33 (1986).
///
/// ```
/// use sigmode_dvv::MutualInformationDelay;
///
/// // A quarter of the period of 40.
/// let turn = std::f64::consts::TAU / 40.0;
/// let sine: Vec<f64> = (0..2000).map(|k| (turn * f64::from(k)).sin()).collect();
/// assert_eq!(MutualInformationDelay::new().run(&sine)?.delay, Some(10));
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MutualInformationDelay {
    max_lag: Option<usize>,
    keep_artefacts: bool,
    bins: usize,
}

impl Default for MutualInformationDelay {
    fn default() -> Self {
        Self { max_lag: None, bins: 16, keep_artefacts: false }
    }
}

impl MutualInformationDelay {
    /// 16 bins, and 100 lags or a quarter of the series, whichever is less.
    pub fn new() -> Self {
        Self::default()
    }

    /// The largest lag to compute. A minimum there cannot be told from a further fall.
    #[must_use]
    pub fn max_lag(self, max_lag: usize) -> Self {
        Self { max_lag: Some(max_lag), ..self }
    }

    /// The bins along each side of the histogram, from 2 to 256. Default 16.
    #[must_use]
    pub fn bins(self, bins: usize) -> Self {
        Self { bins, ..self }
    }

    /// Whether isolated spikes count as part of the signal. By default they are bridged, as
    /// [`EmbeddingEstimates::artefacts`](crate::EmbeddingEstimates::artefacts) describes.
    #[must_use]
    pub fn keep_artefacts(self, keep_artefacts: bool) -> Self {
        Self { keep_artefacts, ..self }
    }

    /// The mutual information and the delay of a series.
    ///
    /// # Errors
    /// [`Error::Parameter`](sigmode_core::Error::Parameter) for an impossible setting. Other errors
    /// if the series is not finite, is constant, or is shorter than `max_lag` + 2.
    pub fn run(&self, series: &[f64]) -> Result<DelayEstimate> {
        check::in_range("bins", self.bins, 2..=256)?;
        let max_lag = checked_max_lag(self.max_lag, series, "mutual information")?;
        let series = Cleaned::new(series, self.keep_artefacts).series;
        let places = places(moments::standardised(&series), self.bins);
        let work = 4 * places.len() + 16 * self.bins.pow(2);
        let values = over_lags(max_lag, work, |lag| {
            information(&joint_histogram(&places, lag, self.bins), self.bins)
        });
        // Equal values, as a periodic series can have, must not hang on rounding.
        let delay = (1..max_lag).find(|&lag| values[lag + 1] >= values[lag] - 1e-12);
        Ok(DelayEstimate::new(values.into_iter().map(Some).collect(), delay))
    }
}

/// Where a sample lies: `share` of the way from the centre of `bin` to the next.
struct Place {
    bin: usize,
    share: f64,
}

fn places(series: Vec<f64>, bins: usize) -> Vec<Place> {
    let (low, high) = range_without_spikes(series.clone());
    let last = (bins - 1) as f64;
    let place = |value: f64| {
        let position = ((value - low) / (high - low)).clamp(0.0, 1.0) * last;
        let bin = (position as usize).min(bins - 2);
        Place { bin, share: position - bin as f64 }
    };
    series.into_iter().map(place).collect()
}

fn range_without_spikes(mut series: Vec<f64>) -> (f64, f64) {
    let ((low, high), count) = (moments::extent(&series), series.len());
    let [first, last] = [count / 100, count - 1 - count / 100]
        .map(|rank| *series.select_nth_unstable_by(rank, f64::total_cmp).1);
    let margin = (last - first) / 2.0;
    // Where nearly all samples are equal, the spikes are the signal.
    if margin > 0.0 { (low.max(first - margin), high.min(last + margin)) } else { (low, high) }
}

fn joint_histogram(places: &[Place], lag: usize, bins: usize) -> Vec<f64> {
    // Summing 1, a, b and ab for each square of four bins makes a sample one wide addition.
    let mut squares = vec![[0.0; 4]; bins * bins];
    for (first, second) in places.iter().zip(&places[lag..]) {
        let sums = &mut squares[first.bin * bins + second.bin];
        let terms = [1.0, second.share, first.share, first.share * second.share];
        *sums = std::array::from_fn(|term| sums[term] + terms[term]);
    }
    let mut joint = vec![0.0; bins * bins];
    for (cell, &[count, b, a, ab]) in squares.iter().enumerate().filter(|(_, sums)| sums[0] > 0.0) {
        joint[cell] += count - a - b + ab;
        joint[cell + 1] += b - ab;
        joint[cell + bins] += a - ab;
        joint[cell + bins + 1] += ab;
    }
    joint
}

/// The mutual information in bits of a square histogram of weights.
fn information(joint: &[f64], bins: usize) -> f64 {
    let weighted_log = |weight: f64| if weight > 0.0 { weight * weight.log2() } else { 0.0 };
    let rows = joint.chunks(bins).map(|row| row.iter().sum());
    let columns = (0..bins).map(|column| joint[column..].iter().step_by(bins).sum());
    let margins: f64 = rows.chain(columns).map(weighted_log).sum();
    let (cells, total) = (moments::sum_by(joint, weighted_log), joint.iter().sum::<f64>());
    ((cells - margins + weighted_log(total)) / total).max(0.0)
}
