//! The mean of a function of a few lags, which two statistics are.

use std::array::from_fn;
use std::ops::{Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};
use sigmode_core::{Curve, Result, Signal, check};
use sigmode_numerics::moments::Scaling;
use sigmode_numerics::simd;

use super::one_point_a_channel;

/// One number, or a vector of them.
pub trait Number: Copy + Sub<Output = Self> + Mul<Output = Self> {}

impl<T: Copy + Sub<Output = T> + Mul<Output = T>> Number for T {}

/// A statistic that is the mean of a term over each standardised channel.
pub trait LaggedMean<const LAGS: usize> {
    /// The term of \[x(k), x(k−τ), …\].
    fn term<T: Number>(lags: [T; LAGS]) -> T;

    fn curve(signal: &Signal, name: &str, delay: usize) -> Result<Curve> {
        check::at_least("delay", delay, 1)?;
        signal.check(delay.saturating_mul(LAGS - 1).saturating_add(1), name)?;
        let mean = |x| Some(Self::mean(simd::best(), x, delay));
        Ok(one_point_a_channel(signal.channels().map(mean).collect()))
    }

    fn mean(level: Level, x: &[f64], delay: usize) -> f64 {
        let reach = delay * (LAGS - 1);
        let (scaling, count) = (Scaling::of(x), x.len() - reach);
        let lags = from_fn(|lag| &x[reach - lag * delay..][..count]);
        dispatch!(level, simd => Self::sum(simd, lags, scaling)) / count as f64
    }

    #[inline(always)]
    fn sum<S: Simd>(simd: S, lags: [&[f64]; LAGS], Scaling { mean, std }: Scaling) -> f64 {
        let (lags, scale) = (lags.map(<[f64]>::as_chunks::<8>), std.recip().min(f64::MAX));
        let mut sums = f64x8::splat(simd, 0.0);
        for block in 0..lags[0].0.len() {
            let mut standard = [sums; LAGS];
            for (standard, (blocks, _)) in standard.iter_mut().zip(lags) {
                *standard = (f64x8::from_slice(simd, &blocks[block]) - mean) * scale;
            }
            sums += Self::term(standard);
        }
        let left_over = |k: usize| Self::term(lags.map(|(_, rest)| (rest[k] - mean) * scale));
        sums.to_array().into_iter().chain((0..lags[0].1.len()).map(left_over)).sum()
    }
}

#[test]
fn every_vector_level_gives_the_same_bits() {
    let x = sigmode_signals::Benchmark::Henon.generate(103, 0);
    let mean = |level| super::TimeReversal::mean(level, &x, 2);
    assert!(simd::levels().into_iter().all(|level| mean(level) == mean(simd::best())));
}
