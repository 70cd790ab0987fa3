//! The arithmetic of one stream in each lane of a few of the machine's vectors.

use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Range, Sub};

use fearless_simd::prelude::*;

use super::lanes::{Lanes, Number};

/// One trial is a chain of dependent exponentials. This many vectors hide each other's waiting.
pub const IN_FLIGHT: usize = 4;

#[derive(Clone, Copy)]
pub struct Vectors<S: Simd, const COUNT: usize>([S::f64s; COUNT]);

#[derive(Clone, Copy)]
pub struct Batch<S, const COUNT: usize> {
    simd: S,
    parts: usize,
}

impl<S: Simd> Batch<S, IN_FLIGHT> {
    pub const STREAMS: usize = Vectors::<S, IN_FLIGHT>::LANES;

    /// For this many streams, or as many as fit.
    pub fn new(simd: S, streams: usize) -> Self {
        Self { simd, parts: streams.div_ceil(S::f64s::LEN).min(IN_FLIGHT) }
    }
}

/// The vectors that `$part` makes of those at each index. It is no closure, so that it is inlined.
macro_rules! each_part {
    ($first:ident, |$index:ident| $part:expr) => {{
        let mut parts = $first.0;
        for $index in 0..COUNT {
            parts[$index] = $part;
        }
        Vectors(parts)
    }};
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd, const COUNT: usize> $operator for Vectors<S, COUNT> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each_part!(self, |index| self.0[index].$method(other.0[index]))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd, const COUNT: usize> Neg for Vectors<S, COUNT> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        each_part!(self, |index| -self.0[index])
    }
}

impl<S: Simd, const COUNT: usize> fmt::Debug for Vectors<S, COUNT> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<S: Simd, const COUNT: usize> Number for Vectors<S, COUNT> {
    const LANES: usize = COUNT * S::f64s::LEN;
    type Part = Vectors<S, 1>;

    #[inline(always)]
    fn part(&self, index: usize) -> Self::Part {
        Vectors([self.0[index]])
    }

    #[inline(always)]
    fn set_part(&mut self, index: usize, part: Self::Part) {
        self.0[index] = part.0[0];
    }

    #[inline(always)]
    fn lane(&self, index: usize) -> f64 {
        self.0[index / S::f64s::LEN].as_slice()[index % S::f64s::LEN]
    }

    #[inline(always)]
    fn set_lane(&mut self, index: usize, value: f64) {
        self.0[index / S::f64s::LEN].as_mut_slice()[index % S::f64s::LEN] = value;
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        each_part!(self, |index| self.0[index].min(other.0[index]))
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        each_part!(self, |index| self.0[index].max(other.0[index]))
    }

    #[inline(always)]
    fn root(self) -> Self {
        each_part!(self, |index| self.0[index].sqrt())
    }

    #[inline(always)]
    fn all_at_least_zero(self) -> bool {
        let mut all = true;
        for part in self.0 {
            all &= part.simd_ge(0.0).all_true();
        }
        all
    }

    #[inline(always)]
    fn low_bits_as_exponent(self) -> Self {
        each_part!(self, |index| S::f64s::from_bits(self.0[index].to_bits() << 52))
    }
}

impl<S: Simd, const COUNT: usize> Lanes for Batch<S, COUNT> {
    type Number = Vectors<S, COUNT>;
    type Part = Batch<S, 1>;

    #[inline(always)]
    fn of_part(self) -> Self::Part {
        Batch { simd: self.simd, parts: 1 }
    }

    #[inline(always)]
    fn parts(self) -> Range<usize> {
        0..self.parts.min(COUNT)
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.simd.vectorize(work)
    }

    #[inline(always)]
    fn splat(self, value: f64) -> Self::Number {
        Vectors([S::f64s::splat(self.simd, value); COUNT])
    }

    #[inline(always)]
    fn gather(self, mut lane: impl FnMut(usize) -> f64) -> Self::Number {
        let (zero, width) = (self.splat(0.0), S::f64s::LEN);
        each_part!(zero, |index| S::f64s::from_fn(self.simd, |place| lane(index * width + place)))
    }

    #[inline(always)]
    fn fma(self, a: Self::Number, b: Self::Number, c: Self::Number) -> Self::Number {
        each_part!(a, |index| a.0[index].mul_add(b.0[index], c.0[index]))
    }
}
