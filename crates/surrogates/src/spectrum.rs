//! The spectra of a signal's channels, and the way back.

use std::f64::consts::TAU;
use std::sync::Arc;

use realfft::num_complex::Complex64;
use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};
use sigmode_core::{Signal, Stream};
use sigmode_numerics::moments::Scaling;

const BUFFERS_FIT: &str = "the buffers are made by the plans, and both end bins are real";

/// Real FFTs of one length, planned once.
pub struct Transform {
    forward: Arc<dyn RealToComplex<f64>>,
    inverse: Arc<dyn ComplexToReal<f64>>,
}

impl Transform {
    pub fn new(length: usize) -> Self {
        let mut planner = RealFftPlanner::new();
        Self {
            forward: planner.plan_fft_forward(length),
            inverse: planner.plan_fft_inverse(length),
        }
    }

    pub fn len(&self) -> usize {
        self.forward.len()
    }

    pub fn bins(&self) -> usize {
        self.len() / 2 + 1
    }

    pub fn scratch(&self) -> Vec<Complex64> {
        vec![Complex64::ZERO; self.forward.get_scratch_len().max(self.inverse.get_scratch_len())]
    }

    /// The spectrum of `series`, which is overwritten.
    pub fn forward(
        &self,
        series: &mut [f64],
        spectrum: &mut [Complex64],
        scratch: &mut [Complex64],
    ) {
        self.forward.process_with_scratch(series, spectrum, scratch).expect(BUFFERS_FIT);
    }

    /// The series of `spectrum` times the length. The spectrum is overwritten.
    pub fn inverse(
        &self,
        spectrum: &mut [Complex64],
        series: &mut [f64],
        scratch: &mut [Complex64],
    ) {
        spectrum[0].im = 0.0;
        if self.len().is_multiple_of(2) {
            spectrum[self.len() / 2].im = 0.0;
        }
        self.inverse.process_with_scratch(spectrum, series, scratch).expect(BUFFERS_FIT);
    }

    /// The spectrum of a series in standard units.
    pub fn of(&self, series: &[f64], scaling: Scaling) -> Vec<Complex64> {
        let mut standard: Vec<f64> = series.iter().map(|&value| scaling.apply(value)).collect();
        let mut spectrum = vec![Complex64::ZERO; self.bins()];
        self.forward(&mut standard, &mut spectrum, &mut self.scratch());
        spectrum
    }
}

/// One channel's spectrum in standard units.
pub struct ChannelSpectrum {
    pub scaling: Scaling,
    pub bins: Vec<Complex64>,
}

/// Every channel's spectrum.
pub struct Spectra {
    pub transform: Arc<Transform>,
    pub channels: Vec<ChannelSpectrum>,
}

impl Spectra {
    pub fn new(signal: &Signal) -> Self {
        Self::with(Arc::new(Transform::new(signal.len())), signal.samples())
    }

    /// The spectra of channels that lie one after another in `samples`.
    pub fn with(transform: Arc<Transform>, samples: &[f64]) -> Self {
        let channel = |series: &[f64]| {
            let scaling = Scaling::of(series);
            ChannelSpectrum { scaling, bins: transform.of(series, scaling) }
        };
        Self { channels: samples.chunks(transform.len()).map(channel).collect(), transform }
    }

    /// Writes the signal with the phases of every frequency above `kept` turned at random. All
    /// channels turn by the same angle, which keeps their cross-spectra.
    pub fn randomise(&self, kept: usize, stream: &mut Stream, surrogate: &mut [f64]) {
        let length = self.transform.len();
        let shares: Vec<f64> = (0..self.transform.bins()).map(|_| stream.uniform()).collect();
        let mut turns: Vec<Complex64> = shares.into_iter().map(turn).collect();
        if length.is_multiple_of(2) {
            // The Nyquist bin is real, so only its sign is free.
            turns[length / 2] = turns[length / 2].re.signum().into();
        }
        turns[..=kept].fill(Complex64::ONE);
        let normaliser = 1.0 / length as f64;
        let mut scratch = self.transform.scratch();
        for (channel, out) in self.channels.iter().zip(surrogate.chunks_mut(length)) {
            let mut turned: Vec<_> =
                channel.bins.iter().zip(&turns).map(|(bin, turn)| bin * turn).collect();
            self.transform.inverse(&mut turned, out, &mut scratch);
            out.iter_mut().for_each(|value| *value = channel.scaling.undo(*value * normaliser));
        }
    }

    /// How far a surrogate's amplitudes are from these, relative to their norm, without the mean.
    pub fn error_of(&self, surrogate: &[f64]) -> f64 {
        let (mut difference, mut total) = (0.0, 0.0);
        for (channel, series) in self.channels.iter().zip(surrogate.chunks(self.transform.len())) {
            let theirs = self.transform.of(series, channel.scaling);
            for (ours, theirs) in channel.bins.iter().zip(&theirs).skip(1) {
                difference += (ours.norm_sqr().sqrt() - theirs.norm_sqr().sqrt()).powi(2);
                total += ours.norm_sqr();
            }
        }
        (difference / total).sqrt()
    }
}

/// The number of length 1 in the direction of `value`. An empty bin has no direction and gives 1.
#[inline(always)]
pub fn direction(value: Complex64) -> Complex64 {
    let squared = value.norm_sqr();
    let empty = squared < f64::MIN_POSITIVE;
    let scale = squared.sqrt().recip();
    Complex64::new(
        if empty { 1.0 } else { value.re * scale },
        if empty { 0.0 } else { value.im * scale },
    )
}

/// The point of the unit circle that lies `share` of the way round from −1. Unlike `sin_cos`, this
/// vectorises: it sums the series for an eighth of the angle, and squares three times.
#[inline(always)]
fn turn(share: f64) -> Complex64 {
    let angle = (share - 0.5) * (TAU / 8.0);
    let series = |odd: i32| {
        let term = |rest: f64, k: i32| {
            1.0 - rest * (angle * angle) * f64::from((2 * k + odd - 1) * (2 * k + odd)).recip()
        };
        [6, 5, 4, 3, 2, 1].into_iter().fold(1.0, term)
    };
    (0..3).fold(Complex64::new(series(0), angle * series(1)), |turn, _| turn * turn)
}

#[test]
fn turns_are_those_of_sine_and_cosine() {
    for share in (0..=1000).map(|k| f64::from(k) / 1000.0) {
        assert!((turn(share) - Complex64::cis(TAU * (share - 0.5))).norm() < 4e-15);
    }
}
