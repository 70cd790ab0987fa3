//! A nonlinear filter.

/// Narendra's model 3 over any drive x: z(k) = z(k−1) / (1 + z(k−1)²) + x(k)³, from z(0) = 0.
///
/// It is the nonlinear benchmark of Chen, Gautama and Mandic (2008).
///
/// With a drive much larger than 1 the result is nearly the drive's cube, which counts as linear.
///
/// ```
/// assert_eq!(sigmode_signals::narendra3(&[5.0, 1.0, 2.0]), [0.0, 1.0, 8.5]);
/// ```
pub fn narendra3(drive: &[f64]) -> Vec<f64> {
    let mut z = vec![0.0_f64; drive.len()];
    for k in 1..drive.len() {
        z[k] = z[k - 1] / (1.0 + z[k - 1].powi(2)) + drive[k].powi(3);
    }
    z
}
