//! The delay between a signal and its processed copy.

use std::ops::Range;

use sigmode_core::Result;
use sigmode_numerics::moments::standardised;

use super::gain::prediction_gain;

/// The largest lag that is tried, in samples. It is also at most a quarter of the length.
const MOST_LAG: usize = 1000;

/// Below this correlation, the best lag is more likely chance than a delay.
const LEAST_CORRELATION: f64 = 0.5;

/// A lag beats a shorter one only if it leaves under this fraction of the unexplained variance.
/// Otherwise a periodic signal would be aligned a whole number of periods away.
const CLEARLY_LESS: f64 = 0.9;

/// The lag at which a processed signal is most like its original, and the gain at that lag.
///
/// A causal filter delays its output, and the gain counts that delay as error. Do not align a
/// predictor's output: copying the last sample would then look perfect.
///
/// ```
/// use sigmode_eval::Alignment;
///
/// let signal = sigmode_signals::Benchmark::Ar4.generate(504, 0);
/// let alignment = Alignment::of(&signal[4..], &signal[..500])?;
/// assert_eq!((alignment.lag, alignment.gain_db), (4, f64::INFINITY));
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Alignment {
    /// The samples by which the processed signal trails the original; negative if it leads.
    pub lag: isize,
    /// The [gain](prediction_gain) in dB over the samples that overlap at that lag.
    pub gain_db: f64,
}

impl Alignment {
    /// The lag of greatest correlation, up to 1,000 samples or a quarter of the length either way.
    /// It is 0 if the signals are not alike at any lag.
    ///
    /// # Errors
    /// Those of [`prediction_gain`].
    pub fn of(original: &[f64], processed: &[f64]) -> Result<Self> {
        let unaligned = Self { lag: 0, gain_db: prediction_gain(original, processed)? };
        if processed.iter().all(|&sample| sample == processed[0]) {
            return Ok(unaligned);
        }
        let (a, b) = (standardised(original), standardised(processed));
        let most = MOST_LAG.min(original.len() / 4) as isize;
        let correlations: Vec<f64> = (-most..=most)
            .map(|lag| {
                let [in_a, in_b] = overlap(a.len(), lag);
                correlation(&a[in_a], &b[in_b])
            })
            .collect();
        let at = |lag: isize| correlations.get((lag + most) as usize).copied().unwrap_or(-1.0);
        let peaks = (0..=most).flat_map(|size| [size, -size]).filter(|&lag| {
            at(lag) >= LEAST_CORRELATION && at(lag) >= at(lag - 1) && at(lag) >= at(lag + 1)
        });
        let unexplained = |lag: isize| (1.0 - at(lag).powi(2)).max(1e-12);
        let best = peaks.reduce(|best, lag| {
            if unexplained(lag) < CLEARLY_LESS * unexplained(best) { lag } else { best }
        });
        let alignment = Self { lag: best.unwrap_or(0), ..unaligned };
        let (original, processed) = alignment.apply(original, processed);
        Ok(Self { gain_db: prediction_gain(original, processed)?, ..alignment })
    }

    /// The parts of two equally long signals that overlap at this lag.
    pub fn apply<'a>(&self, original: &'a [f64], processed: &'a [f64]) -> (&'a [f64], &'a [f64]) {
        let [in_original, in_processed] = overlap(original.len().min(processed.len()), self.lag);
        (&original[in_original], &processed[in_processed])
    }
}

fn overlap(length: usize, lag: isize) -> [Range<usize>; 2] {
    let shift = lag.unsigned_abs().min(length);
    let (early, late) = (0..length - shift, shift..length);
    if lag >= 0 { [early, late] } else { [late, early] }
}

/// Pearson's correlation of two roughly standardised series, or 0 if either is constant.
fn correlation(a: &[f64], b: &[f64]) -> f64 {
    // Separate sums for each of four lanes let the compiler use vector instructions.
    let mut sums = [[0.0; 4]; 5];
    let mut add = |lane: usize, a: f64, b: f64| {
        for (sum, term) in sums.iter_mut().zip([a, b, a * a, b * b, a * b]) {
            sum[lane] += term;
        }
    };
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    for (a, b) in a_fours.iter().zip(b_fours) {
        (0..4).for_each(|lane| add(lane, a[lane], b[lane]));
    }
    a_rest.iter().zip(b_rest).for_each(|(&a, &b)| add(0, a, b));
    let [mean_a, mean_b, aa, bb, ab] = sums.map(|lanes| lanes.iter().sum::<f64>() / a.len() as f64);
    let scale = ((aa - mean_a * mean_a) * (bb - mean_b * mean_b)).sqrt();
    if scale > 1e-12 { (ab - mean_a * mean_b) / scale } else { 0.0 }
}
