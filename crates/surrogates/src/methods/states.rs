//! The delay vectors that the state-space surrogates walk between, and the walk.

use sigmode_core::{Result, Signal, Stream, check};
use sigmode_numerics::moments::standardised;

use super::{Prepared, direct, gather};

/// State i holds x(i), x(i + τ), … of every standardised channel.
pub struct States {
    channels: Vec<Vec<f64>>,
    dimension: usize,
    delay: usize,
}

impl States {
    pub fn new(signal: &Signal, dimension: usize, delay: usize, purpose: &str) -> Result<Self> {
        check::at_least("the dimension", dimension, 1)?;
        check::at_least("delay", delay, 1)?;
        signal.check((dimension - 1).saturating_mul(delay).saturating_add(4), purpose)?;
        Ok(Self { channels: signal.channels().map(standardised).collect(), dimension, delay })
    }

    pub fn count(&self) -> usize {
        self.channels[0].len() - (self.dimension - 1) * self.delay
    }

    /// Each coordinate of every state.
    pub fn columns(&self) -> Vec<&[f64]> {
        let lags = |channel: usize| {
            (0..self.dimension)
                .map(move |lag| &self.channels[channel][lag * self.delay..][..self.count()])
        };
        (0..self.channels.len()).flat_map(lags).collect()
    }
}

/// The generator of walks that start at any of `count` states and go on by `step`.
pub fn walks<'a>(
    signal: &'a Signal,
    count: usize,
    step: impl Fn(usize, &mut Stream) -> usize + Sync + 'a,
) -> Prepared<'a> {
    direct(move |stream, surrogate| {
        let (mut state, mut times) = (stream.below(count), vec![0; signal.len()]);
        for time in &mut times {
            (*time, state) = (state, step(state, stream));
        }
        gather(signal.samples(), &times, surrogate);
    })
}
