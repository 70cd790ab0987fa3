//! The recursion of an autoregressive process.

use std::array::from_fn;

/// Turns each input e(k) of `run` into x(k) = e(k) + aₚx(k−p) + … + a₁x(k−1).
///
/// The first p samples are the past, and are left as they are.
///
/// ```
/// let mut run = [8.0, 1.0, 1.0];
/// sigmode_numerics::autoregression::filter(&[0.5], &mut run);
/// assert_eq!(run, [8.0, 5.0, 3.5]);
/// ```
pub fn filter(coefficients: &[f64], run: &mut [f64]) {
    let order = coefficients.len();
    // The four newest samples stay in registers, since each new one waits on them.
    let [a1, a2, a3, a4] = from_fn(|lag| coefficients.get(lag).copied().unwrap_or(0.0));
    let [mut x1, mut x2, mut x3, mut x4] =
        from_fn(|lag| if lag < order { run[order - 1 - lag] } else { 0.0 });
    for start in (order..run.len()).step_by(4) {
        let (past, rest) = run.split_at_mut(start);
        let last_few = || from_fn(|k| rest.get(k).copied().unwrap_or(0.0));
        let mut sums: [f64; 4] = rest.first_chunk().copied().unwrap_or_else(last_few);
        // The older terms of the next four samples are all known, and are summed side by side.
        for (x, a) in past[start - order..].windows(4).zip(coefficients.iter().skip(4).rev()) {
            sums = from_fn(|k| sums[k] + a * x[k]);
        }
        for (out, sum) in rest.iter_mut().zip(sums) {
            *out = sum + a4 * x4 + a3 * x3 + a2 * x2 + a1 * x1;
            (x1, x2, x3, x4) = (*out, x1, x2, x3);
        }
    }
}

#[test]
fn blocks_give_the_bits_of_the_plain_recursion() {
    let mut stream = sigmode_core::Stream::new(0, "test", 0);
    for (order, length) in (0..20).flat_map(|order| [0, 1, 8, 29].map(|length| (order, length))) {
        let coefficients: Vec<f64> = (0..order).map(|_| 0.3 * stream.normal()).collect();
        let mut run: Vec<f64> = (0..order + length).map(|_| stream.normal()).collect();
        let mut expected = run.clone();
        for k in order..order + length {
            let term = |lag: usize| coefficients[lag - 1] * expected[k - lag];
            expected[k] = (1..=order).rev().fold(run[k], |sum, lag| sum + term(lag));
        }
        filter(&coefficients, &mut run);
        assert_eq!(run, expected);
    }
}
