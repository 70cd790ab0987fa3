//! Control of the false discovery rate.

/// Which of many tests are findings at false discovery rate `rate` (Benjamini and Hochberg, 1995).
///
/// With the m p-values in increasing order, the findings are the first k, for the largest k whose
/// p-value is at most k·rate/m.
///
/// ```
/// let findings = sigmode_surrogates::benjamini_hochberg(&[0.02, 0.5, 0.025, 0.04], 0.05);
/// assert_eq!(findings, [true, false, true, false]);
/// ```
pub fn benjamini_hochberg(p_values: &[f64], rate: f64) -> Vec<bool> {
    // Rank p-values often equal their threshold, and rounding must not decide that.
    let unit = rate / p_values.len() as f64 * (1.0 + 1e-12);
    let increasing = crate::order::sorted(p_values).into_iter().zip(1..);
    let largest = increasing.filter(|&(p, k)| p <= f64::from(k) * unit).last();
    p_values.iter().map(|&p| largest.is_some_and(|(threshold, _)| p <= threshold)).collect()
}
