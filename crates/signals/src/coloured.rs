//! Gaussian noise with a given spectrum.

use realfft::RealFftPlanner;
use sigmode_core::Stream;

use crate::white_noise;

/// The noise is cut from a periodic series this many times as long, so that its ends do not meet.
const OVERLENGTH: usize = 8;

/// Gaussian noise whose power at each frequency, in cycles per sample, is `power(frequency)`.
///
/// A power of 1 everywhere gives white noise of variance 1. There is no power at frequency 0.
///
/// ```
/// let mut stream = sigmode_core::Stream::new(0, "example", 0);
/// let pink = sigmode_signals::coloured_noise(1000, |frequency| 1.0 / frequency, &mut stream);
/// assert_eq!(pink.len(), 1000);
/// ```
pub fn coloured_noise(length: usize, power: impl Fn(f64) -> f64, stream: &mut Stream) -> Vec<f64> {
    let period = (OVERLENGTH * length.max(1)).next_power_of_two();
    let plan = RealFftPlanner::new().plan_fft_inverse(period);
    let (mut spectrum, mut series) = (plan.make_input_vec(), plan.make_output_vec());
    let noise = white_noise(period, stream);
    for (bin, (out, parts)) in spectrum.iter_mut().zip(noise.chunks(2)).enumerate().skip(1) {
        let size = (power(bin as f64 / period as f64) / (2 * period) as f64).sqrt();
        (out.re, out.im) = (size * parts[0], size * parts[1]);
    }
    plan.process(&mut spectrum, &mut series)
        .expect("the buffers fit the plan, and both end bins are 0");
    series.truncate(length);
    series
}

#[test]
fn the_variance_is_the_mean_power() {
    let mut stream = Stream::new(0, "test", 0);
    let series =
        coloured_noise(20_000, |frequency| if frequency < 0.25 { 8.0 } else { 0.0 }, &mut stream);
    assert!((sigmode_numerics::moments::variance(&series) - 4.0).abs() < 0.2);
}
