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
        let turn = |bin: usize| match bin {
            _ if bin <= kept => Complex64::ONE,
            // The Nyquist bin is real, so only its sign is free.
            _ if 2 * bin == length => Complex64::from([1.0, -1.0][stream.below(2)]),
            _ => Complex64::cis(TAU * stream.uniform()),
        };
        let turns: Vec<Complex64> = (0..self.transform.bins()).map(turn).collect();
        let mut scratch = self.transform.scratch();
        for (channel, out) in self.channels.iter().zip(surrogate.chunks_mut(length)) {
            let mut turned: Vec<_> =
                channel.bins.iter().zip(&turns).map(|(bin, turn)| bin * turn).collect();
            self.transform.inverse(&mut turned, out, &mut scratch);
            out.iter_mut().for_each(|value| *value = channel.scaling.undo(*value / length as f64));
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
