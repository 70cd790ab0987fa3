//! The spectra of a signal's channels, and the way back.

use std::sync::Arc;

use realfft::num_complex::Complex64;
use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};
use sigmode_core::Signal;
use sigmode_numerics::moments::Scaling;

use crate::odd_transform::OddTransform;

const BUFFERS_FIT: &str = "the buffers are made by the plans, and both end bins are real";

/// Real FFTs of one length, planned once.
#[derive(Clone)]
pub struct Transform {
    length: usize,
    plan: Plan,
}

#[derive(Clone)]
enum Plan {
    General(Arc<dyn RealToComplex<f64>>, Arc<dyn ComplexToReal<f64>>),
    Odd(Arc<OddTransform>),
}

impl Transform {
    pub fn new(length: usize) -> Self {
        let general = || {
            let mut planner = RealFftPlanner::new();
            Plan::General(planner.plan_fft_forward(length), planner.plan_fft_inverse(length))
        };
        let plan = OddTransform::new(length).map_or_else(general, |odd| Plan::Odd(Arc::new(odd)));
        Self { length, plan }
    }

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn bins(&self) -> usize {
        self.len() / 2 + 1
    }

    pub fn scratch(&self) -> Vec<Complex64> {
        let length = match &self.plan {
            Plan::General(forward, inverse) => {
                forward.get_scratch_len().max(inverse.get_scratch_len())
            }
            Plan::Odd(plan) => plan.scratch_length(),
        };
        vec![Complex64::ZERO; length]
    }

    /// The spectrum of `series`, which is overwritten.
    pub fn forward(
        &self,
        series: &mut [f64],
        spectrum: &mut [Complex64],
        scratch: &mut [Complex64],
    ) {
        match &self.plan {
            Plan::General(plan, _) => {
                plan.process_with_scratch(series, spectrum, scratch).expect(BUFFERS_FIT)
            }
            Plan::Odd(plan) => plan.forward(series, spectrum, scratch),
        }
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
        match &self.plan {
            Plan::General(_, plan) => {
                plan.process_with_scratch(spectrum, series, scratch).expect(BUFFERS_FIT)
            }
            Plan::Odd(plan) => plan.inverse(spectrum, series, scratch),
        }
    }

    /// The spectrum of a series in standard units.
    pub fn of(&self, series: &[f64], scaling: Scaling) -> ChannelSpectrum {
        let mut spectrum = ChannelSpectrum { scaling, bins: vec![Complex64::ZERO; self.bins()] };
        self.refill(&mut spectrum, &mut series.to_vec(), &mut self.scratch());
        spectrum
    }

    /// Gives `spectrum` the bins of `series` under its scaling. The series is overwritten.
    #[inline(always)]
    pub fn refill(
        &self,
        spectrum: &mut ChannelSpectrum,
        series: &mut [f64],
        scratch: &mut [Complex64],
    ) {
        let scaling = spectrum.scaling;
        for value in &mut *series {
            *value = scaling.apply(*value);
        }
        self.forward(series, &mut spectrum.bins, scratch);
    }
}

/// One channel's spectrum in standard units.
pub struct ChannelSpectrum {
    pub scaling: Scaling,
    pub bins: Vec<Complex64>,
}

/// Every channel's spectrum.
pub struct Spectra {
    pub transform: Transform,
    pub channels: Vec<ChannelSpectrum>,
}

impl Spectra {
    pub fn new(signal: &Signal) -> Self {
        let transform = Transform::new(signal.len());
        let channels = signal.channels().map(|x| transform.of(x, Scaling::of(x))).collect();
        Self { transform, channels }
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
