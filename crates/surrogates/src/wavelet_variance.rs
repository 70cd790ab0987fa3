//! The local variance of a series in each octave, and how to give it to another series.

use std::f64::consts::PI;
use std::ops::Range;

use realfft::num_complex::Complex64;
use sigmode_numerics::moments::{Scaling, sum_by};
use sigmode_numerics::rows::sum_by_pairs;

use crate::linear_model::LinearModel;
use crate::spectrum::Transform;

/// The least distance between an octave's knots, in units of its shortest period.
const PERIODS_BETWEEN_KNOTS: usize = 4;
/// The power of each round's rescaling that is carried into later rounds. Imposing the spectrum and
/// the values undoes part of a rescaling, so without this the variance would end up too even.
const FEEDBACK: f64 = 0.4;

/// The undecimated wavelet transform (MODWT) of one channel, reduced to its smoothed energy.
///
/// The channel is whitened first. Otherwise an octave's energy would be that of its strongest
/// frequencies, and the variance of the others would be left free.
pub struct WaveletVariance {
    transform: Transform,
    whitening: Vec<f64>,
    bands: Vec<Band>,
    /// 0.5, 1.5, …: how far each sample of a span lies past its first knot.
    offsets: Vec<f64>,
}

struct Band {
    /// The filter's gain in each frequency bin. Squared gains sum to 1 over the bands.
    gains: Vec<f64>,
    /// The original's energy around each of equally spaced knots.
    energies: Vec<f64>,
}

impl WaveletVariance {
    /// The variances of a standardised series, with knots about `window` apart.
    pub fn new(transform: &Transform, standard: &[f64], window: usize) -> Self {
        let length = transform.len();
        let (mut coefficients, mut scratch) = (vec![0.0; length], transform.scratch());
        let whitening = whitening_gains(transform, standard);
        let bins = &filtered(&transform.of(standard, Scaling::NONE).bins, &whitening);
        let octaves = (length / (4 * PERIODS_BETWEEN_KNOTS)).max(1).ilog2();
        let offsets: Vec<f64> = (0..length).map(|sample| sample as f64 + 0.5).collect();
        let band = |octave: u32| {
            let gain = |bin| squared_gain(octave, octaves, bin as f64 / length as f64).sqrt();
            let gains: Vec<f64> = (0..bins.len()).map(gain).collect();
            transform.inverse(&mut filtered(bins, &gains), &mut coefficients, &mut scratch);
            let spacing = window.max(PERIODS_BETWEEN_KNOTS << (octave + 1));
            Band {
                gains,
                energies: energies(&coefficients, length.div_ceil(spacing) + 1, &offsets),
            }
        };
        Self {
            transform: transform.clone(),
            whitening,
            bands: (0..=octaves).map(band).collect(),
            offsets,
        }
    }

    /// What [`impose`](Self::impose) carries from round to round, as it is before the first.
    pub fn first_corrections(&self) -> Vec<Vec<f64>> {
        self.bands.iter().map(|band| vec![1.0; band.energies.len()]).collect()
    }

    /// Rescales the wavelet coefficients of the series whose spectrum is `bins`, so that their local
    /// variance is the original's. `series` is overwritten.
    pub fn impose(
        &self,
        bins: &mut [Complex64],
        corrections: &mut [Vec<f64>],
        series: &mut [f64],
        scratch: &mut [Complex64],
    ) {
        let given = filtered(bins, &self.whitening);
        bins.fill(Complex64::ZERO);
        for (Band { gains, energies: wanted }, corrections) in self.bands.iter().zip(corrections) {
            let mut part = filtered(&given, gains);
            self.transform.inverse(&mut part, series, scratch);
            let mut factors = energies(series, wanted.len(), &self.offsets);
            for ((factor, wanted), correction) in factors.iter_mut().zip(wanted).zip(corrections) {
                let ratio = if *factor > 0.0 { (wanted / *factor).sqrt() } else { 1.0 };
                *factor = ratio * *correction / series.len() as f64;
                *correction = (*correction * ratio.clamp(0.7, 1.4).powf(FEEDBACK)).clamp(0.1, 10.0);
            }
            for (ends, span) in factors.windows(2).zip(spans(series.len(), wanted.len())) {
                let slope = (ends[1] - ends[0]) / span.len() as f64;
                for (value, &offset) in series[span].iter_mut().zip(&self.offsets) {
                    *value *= ends[0] + slope * offset;
                }
            }
            self.transform.forward(series, &mut part, scratch);
            for ((bin, part), gain) in bins.iter_mut().zip(&part).zip(gains) {
                *bin += part * gain;
            }
        }
        bins.iter_mut().zip(&self.whitening).for_each(|(bin, gain)| *bin /= gain);
    }
}

/// The gains of the filter that turns the series into the residuals of its AR model.
fn whitening_gains(transform: &Transform, standard: &[f64]) -> Vec<f64> {
    let model = LinearModel::best(standard, LinearModel::usual_highest_order(standard.len()));
    let mut taps: Vec<f64> =
        [1.0].into_iter().chain(model.coefficients.iter().map(|a| -a)).collect();
    taps.resize(standard.len(), 0.0);
    // A pure tone gives a gain of 0, which could not be undone.
    transform.of(&taps, Scaling::NONE).bins.iter().map(|bin| bin.norm().max(1e-6)).collect()
}

fn filtered(bins: &[Complex64], gains: &[f64]) -> Vec<Complex64> {
    bins.iter().zip(gains).map(|(bin, gain)| bin * gain).collect()
}

/// The samples between each knot and the next.
fn spans(length: usize, knots: usize) -> impl Iterator<Item = Range<usize>> {
    (1..knots).map(move |knot| (knot - 1) * length / (knots - 1)..knot * length / (knots - 1))
}

/// The sum of squares around each knot, weighted by nearness to it.
fn energies(coefficients: &[f64], knots: usize, offsets: &[f64]) -> Vec<f64> {
    let mut energies = vec![0.0; knots];
    for (knot, span) in spans(coefficients.len(), knots).enumerate() {
        let values = &coefficients[span];
        let moment = sum_by_pairs(values, &offsets[..values.len()], |x, offset| x * x * offset);
        let later = moment / values.len() as f64;
        energies[knot] += sum_by(values, |x| x * x) - later;
        energies[knot + 1] += later;
    }
    energies
}

/// The squared gain of an octave's wavelet filter, from 0 at the highest frequencies. Number
/// `octaves` is the scaling filter, which passes all that lies below.
fn squared_gain(octave: u32, octaves: u32, frequency: f64) -> f64 {
    // Daubechies' scaling filter of length 8.
    let low_pass = |stage: u32| {
        let sine = (PI * frequency * 2_f64.powi(stage as i32)).sin().powi(2);
        (1.0 - sine).powi(4) * (1.0 + sine * (4.0 + sine * (10.0 + sine * 20.0)))
    };
    let last_stage = if octave < octaves { (1.0 - low_pass(octave)).max(0.0) } else { 1.0 };
    (0..octave).map(low_pass).product::<f64>() * last_stage
}

#[cfg(test)]
mod tests {
    use sigmode_numerics::moments::standardised;

    use super::*;

    #[test]
    fn the_filters_are_those_of_daubechies() {
        // PyWavelets' `db4`.
        let taps = [
            0.2303778133088965,
            0.7148465705529157,
            0.6308807679298589,
            -0.027983769416859854,
            -0.18703481171909309,
            0.030841381835560764,
            0.0328830116668852,
            -0.010597401785069032,
        ];
        for frequency in [0.0, 0.1, 0.25, 0.31, 0.5] {
            let wave =
                |(k, tap): (i32, f64)| Complex64::cis(2.0 * PI * frequency * f64::from(k)) * tap;
            let response: Complex64 = (0..).zip(taps).map(wave).sum();
            assert!((squared_gain(1, 1, frequency) - response.norm_sqr() / 2.0).abs() < 1e-10);
        }
    }

    #[test]
    fn a_series_that_has_the_variances_already_is_left_as_it_is() {
        let x: Vec<f64> = (0..301).map(|k| f64::from(k * k % 37 * k)).collect();
        let transform = Transform::new(x.len());
        let original = transform.of(&x, Scaling::of(&x)).bins;
        let mut bins = original.clone();
        let variance = WaveletVariance::new(&transform, &standardised(&x), 17);
        variance.impose(
            &mut bins,
            &mut variance.first_corrections(),
            &mut x.clone(),
            &mut transform.scratch(),
        );
        assert!(bins.iter().zip(&original).all(|(a, b)| (a - b).norm() < 1e-10));
    }
}
