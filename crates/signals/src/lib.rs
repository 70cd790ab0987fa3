#![doc = include_str!("../README.md")]

mod benchmark;
mod coloured;
mod flows;
mod linear;
mod maps;
mod narendra;
mod windows;

pub use benchmark::Benchmark;
pub use coloured::coloured_noise;
pub use flows::{Lorenz, MackeyGlass, rossler};
pub use linear::{Autoregressive, white_noise};
pub use maps::{CoupledHenon, Henon, Ikeda, Logistic};
pub use narendra::narendra3;
pub use windows::Windows;

/// The `length` values of `next` that follow the first `transient`.
fn settled<T>(transient: usize, length: usize, mut next: impl FnMut() -> T) -> Vec<T> {
    for _ in 0..transient {
        next();
    }
    (0..length).map(|_| next()).collect()
}
pub use sigmode_core::{Error, Result, Signal, Stream};
