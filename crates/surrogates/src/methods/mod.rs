//! One file for each kind of surrogate.

mod aaft;
mod autoregressive;
mod block_shuffle;
mod circular_shift;
mod complex_iaaft;
mod fourier;
mod iaaft;
mod iteration;
mod pseudo_periodic;
mod residual_bootstrap;
mod shuffle;
mod states;
mod truncated_fourier;
mod truncated_iaaft;
mod twin;
mod wavelet_iaaft;

pub use aaft::Aaft;
pub use autoregressive::Autoregressive;
pub use block_shuffle::BlockShuffle;
pub use circular_shift::CircularShift;
pub use complex_iaaft::ComplexIaaft;
pub use fourier::Fourier;
pub use iaaft::Iaaft;
pub use pseudo_periodic::PseudoPeriodic;
pub use residual_bootstrap::ResidualBootstrap;
pub use shuffle::Shuffle;
pub use truncated_fourier::TruncatedFourier;
pub use truncated_iaaft::TruncatedIaaft;
pub use twin::Twin;
pub use wavelet_iaaft::WaveletIaaft;

use sigmode_core::{Convergence, Result, Signal, Stream, SurrogateGenerator, check};

/// The fraction of the frequencies that the truncated methods keep.
const DEFAULT_CUTOFF: f64 = 0.02;

/// What [`SurrogateMethod::prepare`](sigmode_core::SurrogateMethod::prepare) returns.
type Prepared<'a> = Result<Box<dyn SurrogateGenerator + 'a>>;

/// The generator of a method that does not iterate.
fn direct<'a>(fill: impl Fn(&mut Stream, &mut [f64]) + Sync + 'a) -> Prepared<'a> {
    Ok(Box::new(move |stream: &mut Stream, surrogate: &mut [f64]| {
        fill(stream, surrogate);
        Convergence::Direct
    }))
}

/// Writes the samples at `times` from each channel of `samples`.
fn gather(samples: &[f64], times: &[usize], surrogate: &mut [f64]) {
    for (channel, out) in samples.chunks(times.len()).zip(surrogate.chunks_mut(times.len())) {
        for (out, &time) in out.iter_mut().zip(times) {
            *out = channel[time];
        }
    }
}

/// Fills `out` with the samples from `start` on, going round from the last to the first.
fn copy_around(channel: &[f64], start: usize, out: &mut [f64]) {
    let (before, after) = out.split_at_mut(out.len().min(channel.len() - start));
    before.copy_from_slice(&channel[start..][..before.len()]);
    after.copy_from_slice(&channel[..after.len()]);
}

/// The numbers below `count` in a random order.
fn permutation(count: usize, stream: &mut Stream) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    stream.shuffle(&mut order);
    order
}

/// The highest frequency bin whose phase a truncated method keeps. At least one stays free.
fn kept_bins(cutoff: f64, signal: &Signal) -> Result<usize> {
    check::in_range("cutoff", cutoff, 0.0..=0.9)?;
    signal.check(5, "a truncated surrogate")?;
    let complex_bins = (signal.len() - 1) / 2;
    Ok(((cutoff * signal.len() as f64 / 2.0).ceil() as usize).min(complex_bins - 1))
}
