//! A series' rank order, and the breaking of its ties.

use std::ops::Range;

use sigmode_core::Stream;

/// A series' rank order, with its ties left open.
pub struct Ranks {
    /// The indices of the samples, from the least to the greatest.
    pub indices: Vec<usize>,
    /// The runs of ranks whose samples are equal.
    pub ties: Vec<Range<usize>>,
}

impl Ranks {
    pub fn new(series: &[f64]) -> Self {
        // Adding 0 turns −0 into 0, which it ties with.
        let mut ranked: Vec<(f64, usize)> =
            series.iter().map(|value| value + 0.0).zip(0..).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut ties, mut start) = (Vec::new(), 0);
        for run in ranked.chunk_by(|a, b| a.0 == b.0) {
            if run.len() > 1 {
                ties.push(start..start + run.len());
            }
            start += run.len();
        }
        Self { indices: ranked.into_iter().map(|(_, index)| index).collect(), ties }
    }

    /// Gives `out` the `sorted` values in this order, with ties broken at random. The values of a
    /// tie are shuffled in place.
    pub fn arrange(&self, sorted: &mut [f64], stream: &mut Stream, out: &mut [f64]) {
        for tie in &self.ties {
            stream.shuffle(&mut sorted[tie.clone()]);
        }
        for (&index, &value) in self.indices.iter().zip(&*sorted) {
            out[index] = value;
        }
    }
}
