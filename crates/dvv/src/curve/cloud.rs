//! A signal's delay vectors and targets, laid out for the kernel.

use sigmode_core::Signal;
use sigmode_numerics::moments::Scaling;

use super::kernel::BLOCK;

/// What a set adds up for each member: 1, a² + b², a and b, of the targets of two channels.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Moments(pub [f64; 4]);

/// Delay vectors, read in place from the standardised channels. Their variances sum to 1.
pub struct Cloud {
    /// The channels one after another, padded so that a whole block can be read at the end.
    pub samples: Vec<f64>,
    /// Coordinate c of vector j is `samples[starts[c] + j]`.
    pub starts: Vec<usize>,
    /// For each pair of channels, each vector's targets, padded to whole blocks.
    pub targets: Vec<Vec<Moments>>,
    vectors: usize,
}

impl Cloud {
    pub fn new(signal: &Signal, dimension: usize, delay: usize) -> Self {
        let (length, channels) = (signal.len(), signal.channel_count());
        let vectors = length - dimension * delay;
        let scalings: Vec<Scaling> = signal.channels().map(Scaling::of).collect();
        let mut samples = Vec::with_capacity(length * channels + BLOCK);
        for (channel, scaling) in signal.channels().zip(&scalings) {
            let (std, share) = match signal.is_complex() {
                true => (scalings[0].std.hypot(scalings[1].std), 1.0),
                false => (scaling.std, (channels as f64).sqrt().recip()),
            };
            let scaling = Scaling { std, ..*scaling };
            samples.extend(channel.iter().map(|&value| share * scaling.apply(value)));
        }

        let targets_of = |pair: &[f64]| {
            let moments = (dimension * delay..length).map(|k| {
                let (a, b) = (pair[k], pair.get(length + k).copied().unwrap_or(0.0));
                Moments([1.0, a * a + b * b, a, b])
            });
            moments.chain([Moments::default(); BLOCK]).collect()
        };
        let targets = samples.chunks(2 * length).map(targets_of).collect();
        let lags = |channel| (0..dimension).map(move |lag| channel * length + lag * delay);
        samples.extend([0.0; BLOCK]);
        Self { samples, starts: (0..channels).flat_map(lags).collect(), targets, vectors }
    }

    /// The number of vectors.
    pub fn len(&self) -> usize {
        self.vectors
    }
}
