//! The arithmetic of one stream.

use std::ops::Range;

use fearless_simd::{Level, Simd};

use super::lanes::{Lanes, Number};

#[derive(Clone, Copy)]
pub struct Single<S>(pub S);

impl Number for f64 {
    const LANES: usize = 1;
    type Part = f64;

    #[inline(always)]
    fn part(&self, _: usize) -> f64 {
        *self
    }

    #[inline(always)]
    fn set_part(&mut self, _: usize, part: f64) {
        *self = part;
    }

    #[inline(always)]
    fn lane(&self, _: usize) -> f64 {
        *self
    }

    #[inline(always)]
    fn set_lane(&mut self, _: usize, value: f64) {
        *self = value;
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn all_at_least_zero(self) -> bool {
        self >= 0.0
    }

    #[inline(always)]
    fn low_bits_as_exponent(self) -> Self {
        Self::from_bits(self.to_bits() << 52)
    }
}

impl<S: Simd> Lanes for Single<S> {
    type Number = f64;
    type Part = Self;

    #[inline(always)]
    fn of_part(self) -> Self {
        self
    }

    #[inline(always)]
    fn parts(self) -> Range<usize> {
        0..1
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.vectorize(work)
    }

    #[inline(always)]
    fn splat(self, value: f64) -> f64 {
        value
    }

    #[inline(always)]
    fn gather(self, mut lane: impl FnMut(usize) -> f64) -> f64 {
        lane(0)
    }

    #[inline(always)]
    fn fma(self, a: f64, b: f64, c: f64) -> f64 {
        if fuses(self.0.level()) { a.mul_add(b, c) } else { a * b + c }
    }
}

/// Whether the level has a fused multiply-add. Without one, `mul_add` is a slow library call.
#[inline(always)]
fn fuses(level: Level) -> bool {
    match level {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx2(_) | Level::Avx512(_) => true,
        _ => cfg!(target_arch = "aarch64"),
    }
}
