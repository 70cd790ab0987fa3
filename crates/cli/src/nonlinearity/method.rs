//! The flags that choose a surrogate method.

use anyhow::Result;
use sigmode::SurrogateMethod;
use sigmode::surrogates::{
    Aaft, Autoregressive, BlockShuffle, CircularShift, ComplexIaaft, Fourier, Iaaft,
    PseudoPeriodic, ResidualBootstrap, Shuffle, TruncatedFourier, TruncatedIaaft, Twin,
    WaveletIaaft,
};

use crate::failure::usage;
use crate::files::{Time, samples_in};

#[derive(Clone, Copy, Default, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Keeps the values and, closely, the spectrum
    #[default]
    Iaaft,
    /// Keeps the values and, roughly, the spectrum
    Aaft,
    /// Keeps the spectrum, with random phases
    Ft,
    /// As ft, but keeps a slow trend
    TruncatedFt,
    /// As iaaft, but keeps a slow trend
    TruncatedIaaft,
    /// As iaaft, but keeps a drifting variance
    WaveletIaaft,
    /// iAAFT of a complex signal, which makes it proper
    ComplexIaaft,
    /// A run of a fitted linear model
    Autoregressive,
    /// A run of a fitted linear model, driven by its own residuals
    ResidualBootstrap,
    /// Keeps a cycle, but not what passes from one turn to the next
    PseudoPeriodic,
    /// Another orbit of the same system
    Twin,
    /// Keeps the values alone
    Shuffle,
    /// Keeps what lies within a block
    BlockShuffle,
    /// Keeps each channel, but not their alignment
    CircularShift,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Surrogates")]
pub struct MethodArgs {
    /// The kind of surrogate [default: iaaft, but ft in a test of several channels]
    #[arg(long, value_name = "M")]
    pub method: Option<Method>,
    /// For iaaft, truncated-iaaft and wavelet-iaaft, the most rounds [default: 1000]
    #[arg(long, value_name = "N")]
    max_rounds: Option<usize>,
    /// For the truncated methods, the fraction of frequencies whose phases are kept [default: 0.02]
    #[arg(long, value_name = "FRACTION")]
    cutoff: Option<f64>,
    /// For block-shuffle, the samples in a block; for wavelet-iaaft, the samples over which the
    /// variance is steady [default: the root of the length]
    #[arg(long, value_name = "N|TIME")]
    block: Option<Time>,
    /// For autoregressive and residual-bootstrap, the order [default: by Akaike's criterion]
    #[arg(long, value_name = "P")]
    order: Option<usize>,
    /// For pseudo-periodic and twin, the dimension of the states [default: 3 and 2]
    #[arg(long, value_name = "M")]
    state_dim: Option<usize>,
    /// For pseudo-periodic and twin, their delay [default: a quarter period, and 1]
    #[arg(long, value_name = "N|TIME")]
    state_delay: Option<Time>,
}

/// Applies a flag to a builder, if it was given, and marks it as used.
fn with<B, T>(builder: B, flag: &mut Option<T>, set: fn(B, T) -> B) -> B {
    flag.take().into_iter().fold(builder, set)
}

impl MethodArgs {
    /// Whether a flag overrides the test's own choice.
    pub fn is_chosen(&self) -> bool {
        self.method.is_some() || self.max_rounds.is_some()
    }

    /// The method for signals with this sampling `rate`.
    pub fn build(&self, rate: Option<f64>) -> Result<Box<dyn SurrogateMethod>> {
        let Self {
            method,
            mut max_rounds,
            mut cutoff,
            block,
            mut order,
            mut state_dim,
            state_delay,
        } = *self;
        let in_samples = |time: Option<Time>| time.map(|time| samples_in(time, rate)).transpose();
        let (mut block, mut state_delay) = (in_samples(block)?, in_samples(state_delay)?);
        let built: Box<dyn SurrogateMethod> = match method.unwrap_or_default() {
            Method::Iaaft => Box::new(with(Iaaft::new(), &mut max_rounds, Iaaft::max_rounds)),
            Method::Aaft => Box::new(Aaft),
            Method::Ft => Box::new(Fourier),
            Method::TruncatedFt => {
                Box::new(with(TruncatedFourier::new(), &mut cutoff, TruncatedFourier::cutoff))
            }
            Method::TruncatedIaaft => {
                let method = with(TruncatedIaaft::new(), &mut cutoff, TruncatedIaaft::cutoff);
                Box::new(with(method, &mut max_rounds, TruncatedIaaft::max_rounds))
            }
            Method::WaveletIaaft => {
                let method = with(WaveletIaaft::new(), &mut block, WaveletIaaft::window);
                Box::new(with(method, &mut max_rounds, WaveletIaaft::max_rounds))
            }
            Method::ResidualBootstrap => {
                Box::new(with(ResidualBootstrap::new(), &mut order, ResidualBootstrap::order))
            }
            Method::ComplexIaaft => Box::new(ComplexIaaft),
            Method::Autoregressive => {
                Box::new(with(Autoregressive::new(), &mut order, Autoregressive::order))
            }
            Method::PseudoPeriodic => {
                let method = with(PseudoPeriodic::new(), &mut state_dim, PseudoPeriodic::dimension);
                Box::new(with(method, &mut state_delay, PseudoPeriodic::delay))
            }
            Method::Twin => Box::new(with(
                with(Twin::new(), &mut state_dim, Twin::dimension),
                &mut state_delay,
                Twin::delay,
            )),
            Method::Shuffle => Box::new(Shuffle),
            Method::BlockShuffle => {
                Box::new(with(BlockShuffle::new(), &mut block, BlockShuffle::block))
            }
            Method::CircularShift => Box::new(CircularShift),
        };
        let unused = [
            max_rounds.and(Some("--max-rounds")),
            cutoff.and(Some("--cutoff")),
            block.and(Some("--block")),
            order.and(Some("--order")),
            state_dim.and(Some("--state-dim")),
            state_delay.and(Some("--state-delay")),
        ];
        match unused.into_iter().flatten().next() {
            Some(flag) => Err(usage(format_args!("{flag} does not apply to this --method"))),
            None => Ok(built),
        }
    }
}
