//! Rössler's system.

use sigmode_core::Stream;

use super::runge_kutta;
use crate::settled;

/// The x of Rössler's system, ẋ = −y − z, ẏ = x + 0.2y, ż = 0.2 + z(x − 5.7), every 0.3 units of time.
///
/// ```
/// # let mut stream = sigmode_core::Stream::new(0, "example", 0);
/// assert!(sigmode_signals::rossler(1000, &mut stream).iter().all(|x| x.abs() < 13.0));
/// ```
pub fn rossler(length: usize, stream: &mut Stream) -> Vec<f64> {
    let slope = |_, [x, y, z]: [f64; 3]| [-y - z, x + 0.2 * y, 0.2 + z * (x - 5.7)];
    let mut state = [2.0 + 2.0 * stream.uniform(), 2.0 * stream.uniform(), 0.0];
    settled(500, length, || {
        state = (0..3).fold(state, |state, _| runge_kutta(state, 0.1, slope));
        state[0]
    })
}
