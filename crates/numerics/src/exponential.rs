//! The exponential function of many values at once.

use std::f64::consts::LOG2_E;

use fearless_simd::{Level, dispatch};

/// Replaces each value v by exp(−`rate` · v). A negative product counts as 0, and a result below
/// 1e-100 becomes about that, which keeps later products clear of slow subnormal numbers.
pub fn decay(values: &mut [f64], rate: f64, level: Level) {
    dispatch!(level, _ => values.iter_mut().for_each(#[inline(always)] |value| *value = exp_of_negative(-rate * *value)));
}

/// With x = n · ln 2 + r, eˣ is 2ⁿ times a short Taylor series in r. Nothing branches, so the
/// compiler turns the loop around it into vector instructions.
#[inline(always)]
fn exp_of_negative(x: f64) -> f64 {
    // Adding this rounds to an integer, and leaves it in the low bits with the exponent's bias.
    const ROUNDER: f64 = (3u64 << 51) as f64 + 1023.0;
    // ln 2 in two parts, of which the first times any n here is exact.
    const LN_2: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
    const TAYLOR: [f64; 14] = {
        let (mut terms, mut power) = ([1.0; 14], 1);
        while power < 14 {
            terms[power] = terms[power - 1] / power as f64;
            power += 1;
        }
        terms
    };
    // NaN comes from infinite distances, and so counts as very far.
    let x = if x > -230.0 { x } else { -230.0 };
    let x = if x < 0.0 { x } else { 0.0 };
    let rounded = x * LOG2_E + ROUNDER;
    let n = rounded - ROUNDER;
    let r = x - n * LN_2[0] - n * LN_2[1];
    let (square, mut even, mut odd) = (r * r, TAYLOR[12], TAYLOR[13]);
    for pair in (0..6).rev() {
        (even, odd) = (even * square + TAYLOR[2 * pair], odd * square + TAYLOR[2 * pair + 1]);
    }
    (even + r * odd) * f64::from_bits(rounded.to_bits() << 52)
}

#[test]
fn every_level_agrees_with_the_standard_library() {
    let values: Vec<f64> = (0..4001).map(|step| f64::from(step) * 0.0283).collect();
    for level in crate::simd::levels() {
        let mut decayed = values.clone();
        decay(&mut decayed, 2.0, level);
        for (value, ours) in values.iter().zip(decayed) {
            assert!((ours / (-2.0 * value).exp() - 1.0).abs() < 4.0 * f64::EPSILON, "at {value}");
        }
    }
}
