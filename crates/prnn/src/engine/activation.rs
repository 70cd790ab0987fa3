//! The neurons' activation functions and their derivatives.

use std::f64::consts::{LN_2, LOG2_E};

use super::lanes::{Lanes, Number};
use crate::design::Activation;

/// Φ(v) and Φ′(v), where the activation's slope is β.
#[inline(always)]
pub fn activate<V: Number, L: Lanes<Number = V>>(
    lanes: L,
    activation: Activation,
    beta: f64,
    net: V,
) -> (V, V) {
    if activation == Activation::Linear {
        return (lanes.splat(beta) * net, lanes.splat(beta));
    }
    // tanh x = 2·logistic 2x − 1.
    let (one, is_tanh) = (lanes.splat(1.0), activation == Activation::Tanh);
    let stretch = if is_tanh { 2.0 } else { 1.0 };
    let y = falling_logistic(lanes, lanes.splat(-stretch * beta) * net);
    let slope = lanes.splat(stretch * stretch * beta) * y * (one - y);
    (if is_tanh { y + y - one } else { y }, slope)
}

/// 1 / (1 + eˣ), to a few ulps of 1.
#[inline(always)]
fn falling_logistic<V: Number, L: Lanes<Number = V>>(lanes: L, x: V) -> V {
    let [power, above, below] = exponential_parts(lanes, x);
    below / lanes.fma(power, above, below)
}

/// eˣ, for x from −60 to 60, and the nearer of those ends beyond them.
#[inline(always)]
pub fn exponential<V: Number, L: Lanes<Number = V>>(lanes: L, x: V) -> V {
    let [power, above, below] = exponential_parts(lanes, x);
    power * above / below
}

/// eˣ as 2ⁿ·above / below. With x = n·ln 2 + r, the quotient is the Padé approximant of eʳ of
/// degree 5. It is left undivided, since the logistic function needs a division anyway.
#[inline(always)]
fn exponential_parts<V: Number, L: Lanes<Number = V>>(lanes: L, x: V) -> [V; 3] {
    // Beyond this the function is flat, and its derivative would sink into slow subnormals.
    const FLAT: f64 = 60.0;
    // Adding this rounds to an integer, and leaves it in the low bits with the exponent's bias.
    const ROUNDER: f64 = (3u64 << 51) as f64 + 1023.0;

    let x = x.greater(lanes.splat(-FLAT)).lesser(lanes.splat(FLAT));
    let rounded = lanes.fma(x, lanes.splat(LOG2_E), lanes.splat(ROUNDER));
    let r = lanes.fma(rounded - lanes.splat(ROUNDER), lanes.splat(-LN_2), x);
    let square = r * r;
    let even = quadratic(lanes, square, [1.0, 1.0 / 9.0, 1.0 / 1008.0]);
    let odd_over_r = quadratic(lanes, square, [0.5, 1.0 / 72.0, 1.0 / 30240.0]);
    let (above, below) = (lanes.fma(r, odd_over_r, even), lanes.fma(-r, odd_over_r, even));
    [rounded.low_bits_as_exponent(), above, below]
}

#[inline(always)]
fn quadratic<V: Number, L: Lanes<Number = V>>(lanes: L, x: V, [c0, c1, c2]: [f64; 3]) -> V {
    lanes.fma(lanes.fma(lanes.splat(c2), x, lanes.splat(c1)), x, lanes.splat(c0))
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::engine::Single;

    #[test]
    fn the_logistic_function_is_good_to_a_few_ulps() {
        for level in sigmode_numerics::simd::levels() {
            for x in (-8000..8000).map(|step| f64::from(step) * 0.01003).chain([-1e300, 1e300]) {
                let ours = dispatch!(level, simd => falling_logistic(Single(simd), x));
                assert!((ours - 1.0 / (1.0 + x.exp())).abs() <= 2.0 * f64::EPSILON, "at {x}");
            }
        }
    }
}
