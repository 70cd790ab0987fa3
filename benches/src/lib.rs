//! The Rust half of the side-by-side scripts in `peers/`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use sigmode::{SurrogateMethod, surrogates};

/// Prints the seconds of the fastest call of `work`, by the same rule as `peers/harness.py`:
/// at least three calls and half a second, or one call if that takes over five seconds.
pub fn print_best_seconds<T>(mut work: impl FnMut() -> T) {
    let (start, mut best, mut calls) = (Instant::now(), Duration::MAX, 0);
    while calls < 3 || start.elapsed().as_secs_f64() < 0.5 {
        let call = Instant::now();
        black_box(work());
        best = best.min(call.elapsed());
        calls += 1;
        if best.as_secs() >= 5 {
            break;
        }
    }
    println!("{}", best.as_secs_f64());
}

/// Every surrogate method with its defaults, under the command's name for it.
pub fn surrogate_methods() -> Vec<(&'static str, Box<dyn SurrogateMethod>)> {
    vec![
        ("shuffle", Box::new(surrogates::Shuffle)),
        ("block-shuffle", Box::new(surrogates::BlockShuffle::new())),
        ("circular-shift", Box::new(surrogates::CircularShift)),
        ("ft", Box::new(surrogates::Fourier)),
        ("truncated-ft", Box::new(surrogates::TruncatedFourier::new())),
        ("aaft", Box::new(surrogates::Aaft)),
        ("iaaft", Box::new(surrogates::Iaaft::new())),
        ("truncated-iaaft", Box::new(surrogates::TruncatedIaaft::new())),
        ("wavelet-iaaft", Box::new(surrogates::WaveletIaaft::new())),
        ("complex-iaaft", Box::new(surrogates::ComplexIaaft)),
        ("autoregressive", Box::new(surrogates::Autoregressive::new())),
        ("residual-bootstrap", Box::new(surrogates::ResidualBootstrap::new())),
        ("pseudo-periodic", Box::new(surrogates::PseudoPeriodic::new())),
        ("twin", Box::new(surrogates::Twin::new())),
    ]
}

/// The Rust examples of the README and the docs run as tests here, where they can see every crate.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;
    #[doc = include_str!("../../docs/embedding.md")]
    struct Embedding;
    #[doc = include_str!("../../docs/complexity.md")]
    struct Complexity;
    #[doc = include_str!("../../docs/surrogates.md")]
    struct Surrogates;
    #[doc = include_str!("../../docs/nonlinearity.md")]
    struct Nonlinearity;
}
