//! Turning the phases of a spectrum at random.

use std::f64::consts::TAU;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};
use realfft::num_complex::Complex64;
use sigmode_core::Stream;
use sigmode_numerics::simd;

use crate::spectrum::{ChannelSpectrum, Transform};

/// An angle for each frequency. Channels that are turned by the same keep their cross-spectra.
pub struct Phases {
    transform: Transform,
    shares: Vec<[f64; 8]>,
    turns: Vec<[Complex64; 8]>,
    turned: Vec<Complex64>,
    scratch: Vec<Complex64>,
}

impl Phases {
    pub fn new(transform: &Transform) -> Self {
        let blocks = transform.bins().div_ceil(8);
        Self {
            transform: transform.clone(),
            shares: vec![[0.0; 8]; blocks],
            turns: vec![[Complex64::ONE; 8]; blocks],
            turned: vec![Complex64::ZERO; transform.bins()],
            scratch: transform.scratch(),
        }
    }

    /// Draws a new angle for every bin above `kept`.
    pub fn draw(&mut self, kept: usize, stream: &mut Stream) {
        self.shares.as_flattened_mut()[..self.transform.bins()].fill_with(|| stream.uniform());
        dispatch!(simd::best(), simd => {
            for (turns, shares) in self.turns.iter_mut().zip(&self.shares) {
                *turns = turns_of(simd, shares);
            }
        });
        let (length, turns) = (self.transform.len(), self.turns.as_flattened_mut());
        if length.is_multiple_of(2) {
            // The Nyquist bin is real, so only its sign is free.
            turns[length / 2] = turns[length / 2].re.signum().into();
        }
        turns[..=kept].fill(Complex64::ONE);
    }

    /// Writes the series of a spectrum that is turned by these angles.
    pub fn turn(&mut self, spectrum: &ChannelSpectrum, series: &mut [f64]) {
        let Self { transform, turns, turned, scratch, .. } = self;
        let (scaling, normaliser) = (spectrum.scaling, 1.0 / series.len() as f64);
        dispatch!(simd::best(), _ => {
            for ((out, bin), turn) in turned.iter_mut().zip(&spectrum.bins).zip(turns.as_flattened()) {
                *out = bin * turn;
            }
            transform.inverse(turned, series, scratch);
            for value in series {
                *value = scaling.undo(*value * normaliser);
            }
        });
    }
}

/// The points of the unit circle that lie `shares` of the way round from −1. Unlike `sin_cos`, this
/// vectorises: it sums the series for an eighth of the angle, and squares three times.
#[inline(always)]
fn turns_of<S: Simd>(simd: S, shares: &[f64; 8]) -> [Complex64; 8] {
    let angle = (f64x8::from_slice(simd, shares) - 0.5) * (TAU / 8.0);
    let (one, square) = (f64x8::splat(simd, 1.0), angle * angle);
    let (mut cosine, mut sine) = (one, one);
    for even in [12.0_f64, 10.0, 8.0, 6.0, 4.0, 2.0] {
        cosine = one - cosine * square * ((even - 1.0) * even).recip();
        sine = one - sine * square * (even * (even + 1.0)).recip();
    }
    sine *= angle;
    for _ in 0..3 {
        (cosine, sine) = (cosine * cosine - sine * sine, cosine * sine * 2.0);
    }
    std::array::from_fn(|lane| Complex64::new(cosine[lane], sine[lane]))
}

#[test]
fn turns_are_those_of_sine_and_cosine_at_every_vector_level() {
    for share in (0..=1000).map(|k| f64::from(k) / 1000.0) {
        let turn = |level| dispatch!(level, simd => turns_of(simd, &[share; 8]))[7];
        assert!((turn(simd::best()) - Complex64::cis(TAU * (share - 0.5))).norm() < 4e-15);
        assert!(simd::levels().into_iter().all(|level| turn(level) == turn(simd::best())));
    }
}
