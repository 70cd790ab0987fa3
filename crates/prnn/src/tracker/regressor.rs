//! The contract of a model that a tracker runs.

use sigmode_core::{Result, check};

use crate::engine::Lanes;

/// Learns the next standardised sample from the last few of each channel.
///
/// `advance` and `learn` must be `#[inline(always)]`, so that they are compiled for each
/// instruction set.
pub trait Regressor: Clone + Send + 'static {
    /// The name under which it is saved.
    const KIND: &'static str;

    /// A regressor that has learnt nothing and whose random parts are 0.
    ///
    /// # Errors
    /// If a setting is impossible.
    fn new(shape: Shape) -> Result<Self>;

    /// Takes in the lags, by channel and newest first, and predicts the next sample.
    fn advance<L: Lanes<Number = f64>>(&mut self, lanes: L, lags: &[f64]) -> f64;

    /// Learns from the error of the last prediction, whose unpredictable part has variance `noise`.
    fn learn<L: Lanes<Number = f64>>(&mut self, lanes: L, error: f64, noise: f64);

    /// Forgets all that it has seen and learnt.
    fn reset(&mut self);

    /// The numbers that `advance` changes.
    fn signals(&mut self) -> &mut [f64];

    /// Every other list that a later step depends on.
    fn state(&mut self) -> Vec<&mut [f64]>;
}

/// The settings that regressors have.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shape {
    /// The further channels, beside the one that is predicted.
    pub channels: usize,
    /// The past samples that it reads of each channel.
    pub lags: usize,
    /// Its neurons or centres, if it has any.
    pub size: usize,
}

impl Shape {
    /// The lags of all channels together.
    pub fn width(self) -> usize {
        self.channels.saturating_add(1).saturating_mul(self.lags)
    }

    /// Checks the settings, of which the one called `size` has this name for users.
    pub fn check(self, name: &'static str, least: usize) -> Result<()> {
        check::in_range("inputs", self.lags, 1..=512)?;
        check::in_range("inputs × channels", self.width(), 1..=2048)?;
        check::in_range(name, self.size, least..=2048)
    }
}
