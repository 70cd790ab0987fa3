//! Counts the lines of a recurrence plot, holding only three of its diagonals at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};
use sigmode_numerics::parallel;

use crate::nearness::{LANES, Nearness, are_near};

const WORD: usize = u64::BITS as usize;
const DIAGONALS_IN_A_TASK: usize = 1024;

/// What the triangle above the main diagonal holds. The other triangle mirrors it.
#[derive(Debug, Default, PartialEq)]
pub struct Lines {
    pub points: u64,
    /// The points with a horizontal neighbour, plus those with a vertical one. Mirrored, the first are
    /// the lower triangle's points with a vertical neighbour.
    pub laminar_points: u64,
    /// The number of diagonal lines of each length. Single points are not counted.
    pub diagonals: Vec<u64>,
}

impl Lines {
    fn add_diagonals(&mut self, length: usize, count: u64) {
        if length >= self.diagonals.len() {
            self.diagonals.resize(length + 1, 0);
        }
        self.diagonals[length] += count;
    }
}

/// The recurrence plot of a series' delay vectors.
pub struct Plot {
    nearness: Nearness,
    vectors: usize,
    dimension: usize,
    delay: usize,
    theiler: usize,
}

impl Plot {
    pub fn new(series: &[f64], radius: f64, [dimension, delay, theiler]: [usize; 3]) -> Self {
        let mut nearness = Nearness::new(series, radius);
        for column in [&mut nearness.rank, &mut nearness.lowest, &mut nearness.width] {
            column.extend([0; WORD]);
        }
        Self {
            nearness,
            vectors: series.len() - (dimension - 1) * delay,
            dimension,
            delay,
            theiler,
        }
    }

    pub fn lines(&self, level: Level) -> Lines {
        let starts: Vec<usize> =
            (self.theiler + 1..self.vectors).step_by(DIAGONALS_IN_A_TASK).collect();
        let mut all = Lines::default();
        // Each task's histogram can be as long as the series, so few are held at once.
        for wave in starts.chunks(4 * parallel::threads()) {
            let task = |task: usize| {
                let offsets = wave[task]..self.vectors.min(wave[task] + DIAGONALS_IN_A_TASK);
                dispatch!(level, simd => self.lines_at(simd, offsets))
            };
            for part in parallel::map(wave.len(), task) {
                all.points += part.points;
                all.laminar_points += part.laminar_points;
                part.diagonals.into_iter().enumerate().for_each(|(k, n)| all.add_diagonals(k, n));
            }
        }
        all
    }

    #[inline(always)]
    fn lines_at<S: Simd>(&self, simd: S, offsets: Range<usize>) -> Lines {
        let mut lines = Lines::default();
        // A word of zeros before and after the bits lets each word look at both its neighbours.
        let room = self.nearness.rank.len() / WORD + 4;
        let [mut before, mut current, mut after, mut samples] = [(); 4].map(|()| vec![0; room]);
        self.diagonal(simd, offsets.start - 1, &mut samples, &mut current);
        self.diagonal(simd, offsets.start, &mut samples, &mut after);
        for offset in offsets {
            (before, current, after) = (current, after, before);
            self.diagonal(simd, offset + 1, &mut samples, &mut after);
            let words = (self.vectors - offset).div_ceil(WORD) + 2;
            let [before, current, after] = [&before, &current, &after].map(|bits| &bits[..=words]);
            for word in 1..words {
                let bits = current[word];
                let beside = before[word] | after[word];
                let above_or_below = next_bits(before, word) | previous_bits(after, word);
                lines.points += u64::from(bits.count_ones());
                lines.laminar_points +=
                    u64::from((bits & beside).count_ones() + (bits & above_or_below).count_ones());
            }
            add_runs(current, &mut lines);
        }
        lines
    }

    /// Sets bit i, counted from the second word, if vectors i and i + `offset` recur.
    #[inline(always)]
    fn diagonal<S: Simd>(&self, simd: S, offset: usize, samples: &mut [u64], bits: &mut [u64]) {
        bits.fill(0);
        if offset <= self.theiler || offset >= self.vectors {
            return;
        }
        let Nearness { rank, lowest, width, .. } = &self.nearness;
        let ranges = lowest.as_chunks::<WORD>().0.iter().zip(width.as_chunks::<WORD>().0);
        let later_ranks = rank[offset..].as_chunks::<WORD>().0;
        for ((word, ranks), (lowest, width)) in samples.iter_mut().zip(later_ranks).zip(ranges) {
            *word = 0;
            for lane in (0..WORD).step_by(LANES) {
                let ranks = u32x16::from_slice(simd, &ranks[lane..][..LANES]);
                let lowest = u32x16::from_slice(simd, &lowest[lane..][..LANES]);
                let width = u32x16::from_slice(simd, &width[lane..][..LANES]);
                *word |= are_near(ranks, lowest, width) << lane;
            }
        }
        let pairs = self.vectors - offset;
        let bits = &mut bits[1..][..pairs / WORD + 1];
        bits.fill(u64::MAX);
        bits[pairs / WORD] = (1 << (pairs % WORD)) - 1;
        for lag in (0..self.dimension).map(|coordinate| coordinate * self.delay) {
            let (samples, shift) = (&samples[lag / WORD..], lag % WORD);
            for ((word, low), high) in bits.iter_mut().zip(samples).zip(&samples[1..]) {
                *word &= low >> shift | high << 1 << (WORD - 1 - shift);
            }
        }
    }
}

/// For each bit of a word, the bit after it.
#[inline(always)]
fn next_bits(bits: &[u64], word: usize) -> u64 {
    bits[word] >> 1 | bits[word + 1] << (WORD - 1)
}

/// For each bit of a word, the bit before it.
#[inline(always)]
fn previous_bits(bits: &[u64], word: usize) -> u64 {
    bits[word] << 1 | bits[word - 1] >> (WORD - 1)
}

/// Adds the runs of two or more set bits.
#[inline(always)]
fn add_runs(bits: &[u64], lines: &mut Lines) {
    // The start of a run that goes on from an earlier word.
    let mut open_start = None;
    for word in 1..bits.len() - 1 {
        let (previous, next) = (previous_bits(bits, word), next_bits(bits, word));
        let (mut starts, mut ends) = (bits[word] & next & !previous, bits[word] & previous & !next);
        let take_lowest = |marks: &mut u64| {
            let place = word * WORD + marks.trailing_zeros() as usize;
            *marks &= marks.wrapping_sub(1);
            place
        };
        while ends != 0 {
            let start = open_start.take().unwrap_or_else(|| take_lowest(&mut starts));
            lines.add_diagonals(take_lowest(&mut ends) + 1 - start, 1);
        }
        if starts != 0 {
            open_start = Some(take_lowest(&mut starts));
        }
    }
}

#[test]
fn every_vector_level_counts_the_same_lines() {
    let series: Vec<f64> = (0..777).map(|k| f64::from(k * k % 101)).collect();
    let (plot, levels) = (Plot::new(&series, 30.0, [3, 2, 1]), sigmode_numerics::simd::levels());
    assert!(levels.iter().all(|&level| plot.lines(level) == plot.lines(levels[0])));
}
