//! How far a surrogate's amplitude spectrum is from the original's.

use realfft::num_complex::Complex64;
use sigmode_core::Signal;

use crate::spectrum::{ChannelSpectrum, Spectra};

pub struct SpectralError {
    original: Spectra,
    complex: bool,
    powers: Vec<f64>,
}

impl SpectralError {
    pub fn new(signal: &Signal) -> Self {
        let (original, complex) = (Spectra::new(signal), signal.is_complex());
        Self { powers: powers(&original.channels, signal.len(), complex), original, complex }
    }

    /// The distance between the amplitudes, relative to the norm of the original's.
    pub fn of(&self, surrogate: &[f64]) -> f64 {
        let Spectra { transform, channels } = &self.original;
        let series = surrogate.chunks(transform.len()).zip(channels);
        let made: Vec<_> = series.map(|(series, own)| transform.of(series, own.scaling)).collect();
        let (mut difference, mut total) = (0.0, 0.0);
        for (ours, theirs) in self.powers.iter().zip(powers(&made, transform.len(), self.complex)) {
            difference += (ours.sqrt() - theirs.sqrt()).powi(2);
            total += ours;
        }
        (difference / total).sqrt()
    }
}

/// The squared amplitudes without the means: of each channel in standard units, or of the two
/// parts of a complex signal as one series.
fn powers(channels: &[ChannelSpectrum], length: usize, complex: bool) -> Vec<f64> {
    let ([real, imaginary], true) = (channels, complex) else {
        let bins = channels.iter().flat_map(|channel| &channel.bins[1..]);
        return bins.map(Complex64::norm_sqr).collect();
    };
    let unit = real.scaling.std.max(imaginary.scaling.std);
    let power = |frequency: usize| {
        // At a negative frequency both parts have the conjugate bin.
        let (bin, turn) = match 2 * frequency <= length {
            true => (frequency, Complex64::I),
            false => (length - frequency, -Complex64::I),
        };
        let [across, up] = [real, imaginary].map(|part| part.bins[bin] * (part.scaling.std / unit));
        (across + turn * up).norm_sqr()
    };
    (1..length).map(power).collect()
}
