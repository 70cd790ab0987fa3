//! A signal's delay vectors and targets, laid out for the kernel.

use sigmode_core::Signal;
use sigmode_numerics::moments::comparable_channels;

use super::tile::PADDING;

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
    /// For each pair of channels, each vector's targets.
    pub targets: Vec<Vec<Moments>>,
    vectors: usize,
}

impl Cloud {
    pub fn new(signal: &Signal, dimension: usize, delay: usize) -> Self {
        let (length, channels) = (signal.len(), signal.channel_count());
        let vectors = length - dimension * delay;
        let share = (channels as f64).sqrt().recip();
        let mut samples = comparable_channels(signal).concat();
        samples.iter_mut().for_each(|sample| *sample *= share);

        let targets_of = |pair: &[f64]| {
            let moments = (dimension * delay..length).map(|k| {
                let (a, b) = (pair[k], pair.get(length + k).copied().unwrap_or(0.0));
                Moments([1.0, a * a + b * b, a, b])
            });
            moments.collect()
        };
        let targets = samples.chunks(2 * length).map(targets_of).collect();
        let lags = |channel| (0..dimension).map(move |lag| channel * length + lag * delay);
        samples.extend([0.0; PADDING]);
        Self { samples, starts: (0..channels).flat_map(lags).collect(), targets, vectors }
    }

    /// The number of vectors.
    pub fn len(&self) -> usize {
        self.vectors
    }
}
