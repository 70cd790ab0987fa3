//! The measurement update that RLS and the Kalman trainer share.

use fearless_simd::{Level, dispatch};

use super::aligned::Aligned;
use super::lanes::{Lanes, Number};
use super::single::Single;

/// The covariance P of a vector of weights.
#[derive(Debug, Clone)]
pub struct Covariance<V: Copy> {
    pub entries: Aligned<V>,
    gain: Aligned<V>,
}

impl Covariance<f64> {
    /// [`new`](Self::new) for a single stream, which needs no instruction set.
    pub fn of_one_stream(size: usize, variance: f64) -> Self {
        dispatch!(Level::baseline(), simd => Self::new(Single(simd), size, variance))
    }
}

impl<V: Number> Covariance<V> {
    /// Independent weights of one variance.
    pub fn new<L: Lanes<Number = V>>(lanes: L, size: usize, variance: f64) -> Self {
        let zeros = |count| Aligned::filled(lanes.splat(0.0), count);
        let mut covariance = Self { entries: zeros(size * size), gain: zeros(size) };
        covariance.diagonal().for_each(|entry| *entry = lanes.splat(variance));
        covariance
    }

    #[inline(always)]
    pub fn diagonal(&mut self) -> impl Iterator<Item = &mut V> {
        self.entries.iter_mut().step_by(self.gain.len() + 1)
    }

    /// With g = Ph and s = noise + caution·hᵀg: w += g·error/s and P −= ggᵀ/s.
    #[inline(always)]
    pub fn measure<L: Lanes<Number = V>>(
        &mut self,
        lanes: L,
        jacobian: &[V],
        (noise, caution): (V, f64),
        error: V,
        weights: &mut [V],
    ) {
        let (size, gain) = (self.gain.len(), &mut self.gain[..]);
        multiply(lanes, &self.entries, jacobian, gain);
        // Rounding can leave hᵀPh a little below 0 in a direction that is known exactly.
        let spread = lanes.fma(lanes.splat(caution), lanes.dot(jacobian, gain).magnitude(), noise);
        // Sharing 1/s between the two factors keeps P symmetric to the bit.
        let share = lanes.splat(1.0) / spread.root();
        for entry in gain.iter_mut() {
            *entry = *entry * share;
        }
        lanes.add_scaled(weights, error * share, gain);
        for (row, &factor) in self.entries.chunks_exact_mut(size).zip(&*gain) {
            lanes.add_scaled(row, -factor, gain);
        }
    }
}

/// The sum of a matrix's rows, each times one of `factors`. For a symmetric P and factors h, Ph.
#[inline(always)]
pub fn multiply<L: Lanes>(
    lanes: L,
    entries: &[L::Number],
    factors: &[L::Number],
    product: &mut [L::Number],
) {
    let mut done = 0;
    if L::Number::LANES == 1 {
        done = project::<L, 32>(lanes, entries, factors, product, done);
    }
    done = project::<L, 4>(lanes, entries, factors, product, done);
    project::<L, 1>(lanes, entries, factors, product, done);
}

/// The product from entry `start` on, in as many tiles as fit, each summed in registers. Gives their end.
#[inline(always)]
fn project<L: Lanes, const WIDTH: usize>(
    lanes: L,
    entries: &[L::Number],
    jacobian: &[L::Number],
    gain: &mut [L::Number],
    mut start: usize,
) -> usize {
    let width = gain.len();
    for tile in gain[start..].as_chunks_mut::<WIDTH>().0 {
        let mut sums = [lanes.splat(0.0); WIDTH];
        for (row, &slope) in entries.chunks_exact(width).zip(jacobian) {
            lanes.add_scaled(&mut sums, slope, &row[start..][..WIDTH]);
        }
        *tile = sums;
        start += WIDTH;
    }
    start
}
