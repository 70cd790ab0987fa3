//! Making a series' ends meet, since Fourier methods join them.

use std::ops::Range;

use sigmode_core::{Result, Signal};
use sigmode_numerics::moments::standardised;

/// More candidates at each end than this find no better cut.
const FARTHEST_CUT: usize = 1000;
/// A cut is as good as the best if it adds at most this fraction of one ordinary step's roughness.
const NEAR_BEST: f64 = 0.1;
/// A gap whose square is below this fraction of the roughness counts as an ordinary step.
const ORDINARY_GAP: f64 = 0.25;

/// The stretch whose ends meet, after trimming up to 5% (and at most 1,000 samples) from each.
///
/// Fourier methods join a series' end to its start. A jump there spreads over every surrogate as
/// noise that the original lacks. The cost of the stretch a..b is the squared mismatch of value and
/// slope between x(a) and x(b), summed over standardised channels (Schreiber and Schmitz, 2000).
/// Among the cuts that are nearly best, the length with the fastest FFT is taken.
///
/// ```
/// let x: Vec<f64> = (0..1015).map(|k| (k as f64 * std::f64::consts::TAU / 50.0).sin()).collect();
/// assert_eq!(sigmode_surrogates::match_ends(&x)?.len() % 50, 0);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
///
/// # Errors
/// If the signal is not finite, is constant, or has fewer than 4 samples.
pub fn match_ends<'a>(signal: impl Into<Signal<'a>>) -> Result<Range<usize>> {
    let signal = signal.into();
    signal.check(4, "end matching")?;
    let length = signal.len();
    let reach = (length / 20).clamp(1, FARTHEST_CUT);
    let channels: Vec<Vec<f64>> = signal.channels().map(standardised).collect();
    let mismatch = |a: usize, b: usize| {
        let gaps = channels.iter().map(|x| (x[a] - x[b], x[a + 1] - x[b + 1]));
        gaps.map(|(gap, next)| gap * gap + (next - gap).powi(2)).sum::<f64>()
    };

    // The best cut for each number of samples trimmed.
    let mut cuts = vec![(f64::INFINITY, 0..0); 2 * reach - 1];
    for a in 0..reach {
        for from_end in 0..reach {
            let b = length - 2 - from_end;
            let cost = mismatch(a, b);
            if cost < cuts[a + from_end].0 {
                cuts[a + from_end] = (cost, a..b);
            }
        }
    }
    let roughness: f64 = channels.iter().map(|x| roughness(x)).sum();
    let best = cuts.iter().map(|cut| cut.0).fold(f64::INFINITY, f64::min);
    let near_best = cuts.into_iter().filter(|cut| cut.0 <= best + NEAR_BEST * roughness);
    Ok(near_best.map(|cut| cut.1).min_by_key(|cut| fft_cost(cut.len())).unwrap_or(0..length))
}

/// The mean squared second difference: what a join between the ends should not much exceed.
fn roughness(x: &[f64]) -> f64 {
    x.windows(3).map(|x| (x[0] - 2.0 * x[1] + x[2]).powi(2)).sum::<f64>() / x.len() as f64
}

/// Roughly the work for each sample of a real FFT: the sum of the length's prime factors.
fn fft_cost(length: usize) -> usize {
    let (mut rest, mut factor, mut sum) = (length, 2, 0);
    while factor * factor <= rest {
        if rest.is_multiple_of(factor) {
            (rest, sum) = (rest / factor, sum + factor);
        } else {
            factor += 1;
        }
    }
    // An odd length cannot be folded into a complex FFT of half the size.
    (sum + rest) * (1 + length % 2)
}

/// The signal less the straight line that rises by as much as each channel does from end to end.
///
/// Trimming cannot close the gap between the ends of a short, slow or trending signal. Taking off a
/// line does, and leaves a linear process linear. A gap below half the RMS second difference is left
/// alone: it does no harm, while the line would give a rough signal a trend, which costs power.
///
/// ```
/// assert_eq!(sigmode_surrogates::level_ends(&[1.0, 4.0, 3.0])?.samples(), [1.0, 3.0, 1.0]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
///
/// # Errors
/// If the signal is not finite or is constant.
pub fn level_ends<'a>(signal: impl Into<Signal<'a>>) -> Result<Signal<'static>> {
    let mut signal = signal.into().to_static();
    signal.check(2, "levelling")?;
    let last = signal.len() - 1;
    for channel in signal.samples_mut().chunks_mut(last + 1) {
        let standard = standardised(channel);
        if (standard[last] - standard[0]).powi(2) < ORDINARY_GAP * roughness(&standard) {
            continue;
        }
        let slope = (channel[last] - channel[0]) / last as f64;
        channel.iter_mut().enumerate().for_each(|(k, value)| *value -= slope * k as f64);
    }
    Ok(signal)
}
