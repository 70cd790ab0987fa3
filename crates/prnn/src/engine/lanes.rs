//! The arithmetic in which every step is written, for one stream or for one stream in each lane.
//!
//! Both kinds round alike, so a trial gives the same bits alone and in any batch.

use std::ops::{Add, Div, Mul, Neg, Range, Sub};

/// One number for each stream.
pub trait Number:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// The number of streams.
    const LANES: usize;

    /// As many of the streams as fit in one register.
    type Part: Number + std::fmt::Debug;

    fn part(&self, index: usize) -> Self::Part;
    fn set_part(&mut self, index: usize, part: Self::Part);
    fn lane(&self, index: usize) -> f64;
    fn set_lane(&mut self, index: usize, value: f64);
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    fn root(self) -> Self;
    /// False if any lane is negative or NaN.
    fn all_at_least_zero(self) -> bool;
    /// The number whose exponent field is the low bits of this one.
    fn low_bits_as_exponent(self) -> Self;

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.greater(-self)
    }
}

/// The instruction set that works on a [`Number`].
pub trait Lanes: Copy {
    type Number: Number;
    type Part: Lanes<Number = <Self::Number as Number>::Part>;

    /// The arithmetic of one part. The hot loops take one at a time, so that nothing spills.
    fn of_part(self) -> Self::Part;
    /// The parts that hold a stream. Nothing is read from the others.
    fn parts(self) -> Range<usize>;
    /// Runs `work`, which must be `#[inline(always)]`, with the instruction set enabled.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;
    fn splat(self, value: f64) -> Self::Number;
    fn gather(self, lane: impl FnMut(usize) -> f64) -> Self::Number;
    /// a·b + c, rounded once where the processor can.
    fn fma(self, a: Self::Number, b: Self::Number, c: Self::Number) -> Self::Number;

    /// In four running sums, so that a single stream does not wait on one.
    #[inline(always)]
    fn dot(self, a: &[Self::Number], b: &[Self::Number]) -> Self::Number {
        let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
        let mut sums = [self.splat(0.0); 4];
        for (a, b) in a.iter().zip(b) {
            for index in 0..4 {
                sums[index] = self.fma(a[index], b[index], sums[index]);
            }
        }
        let mut sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
        for (&a, &b) in a_rest.iter().zip(b_rest) {
            sum = self.fma(a, b, sum);
        }
        sum
    }

    /// `sums += factor · terms`.
    #[inline(always)]
    fn add_scaled(self, sums: &mut [Self::Number], factor: Self::Number, terms: &[Self::Number]) {
        for (sum, &term) in sums.iter_mut().zip(terms) {
            *sum = self.fma(factor, term, *sum);
        }
    }
}
