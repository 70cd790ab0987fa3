//! Real FFTs of odd lengths that have a factor, in about half the work of a complex FFT.
//!
//! `realfft` saves that half only at even lengths, but recordings such as the Bonn EEG (4,097 samples)
//! are odd. With n = p·q, the series is cut into p interleaved parts of q samples. Two real parts share
//! one complex FFT of length q, and by symmetry only half of the q FFTs of length p are needed.

use std::f64::consts::TAU;
use std::sync::Arc;

use rustfft::num_complex::Complex64;
use rustfft::{Fft, FftPlanner};

/// With fewer parts, the one that has no partner wastes too much of the saving.
const FEWEST_PARTS: usize = 5;

pub struct OddTransform {
    /// The number of parts, p.
    parts: usize,
    /// The samples in a part, q.
    part_length: usize,
    /// The forward and the inverse FFT of length q, and those of length p.
    within_parts: [Arc<dyn Fft<f64>>; 2],
    across_parts: [Arc<dyn Fft<f64>>; 2],
    /// e^(−2πi·bin·part/n) for each of a part's bins up to q/2, and each part.
    twiddles: Vec<Complex64>,
}

impl OddTransform {
    /// The plan, if this length gains from one.
    pub fn new(length: usize) -> Option<Self> {
        let mut factors = (FEWEST_PARTS..=length.isqrt()).rev();
        let parts = factors.find(|&parts| length % 2 == 1 && length.is_multiple_of(parts))?;
        let (part_length, mut planner) = (length / parts, FftPlanner::new());
        let mut plans = |size| [planner.plan_fft_forward(size), planner.plan_fft_inverse(size)];
        let turns = (0..=part_length / 2).flat_map(|bin| (0..parts).map(move |part| bin * part));
        Some(Self {
            parts,
            part_length,
            within_parts: plans(part_length),
            across_parts: plans(parts),
            twiddles: turns
                .map(|turn| Complex64::cis(-TAU * turn as f64 / length as f64))
                .collect(),
        })
    }

    pub fn scratch_length(&self) -> usize {
        let plans = self.within_parts.iter().chain(&self.across_parts);
        let for_plans = plans.map(|plan| plan.get_inplace_scratch_len()).max().unwrap_or(0);
        self.parts.div_ceil(2) * self.part_length + self.twiddles.len() + for_plans
    }

    /// The pairs of parts, the table of bins by parts, and room for the plans.
    fn split<'a>(&self, scratch: &'a mut [Complex64]) -> [&'a mut [Complex64]; 3] {
        let (pairs, rest) = scratch.split_at_mut(self.parts.div_ceil(2) * self.part_length);
        let (table, rest) = rest.split_at_mut(self.twiddles.len());
        [pairs, table, rest]
    }

    pub fn forward(&self, series: &[f64], spectrum: &mut [Complex64], scratch: &mut [Complex64]) {
        let (p, q) = (self.parts, self.part_length);
        let [pairs, table, scratch] = self.split(scratch);
        for (time, samples) in series.chunks_exact(p).enumerate() {
            for (pair, two) in pairs.chunks_exact_mut(q).zip(samples.as_chunks::<2>().0) {
                pair[time] = Complex64::new(two[0], two[1]);
            }
            pairs[p / 2 * q + time] = samples[p - 1].into();
        }
        self.within_parts[0].process_with_scratch(pairs, scratch);
        for (bin, row) in table.chunks_exact_mut(p).enumerate() {
            let mirror = if bin == 0 { 0 } else { q - bin };
            for (pair, two) in pairs.chunks_exact(q).zip(row.as_chunks_mut::<2>().0) {
                let (own, other) = (pair[bin] * 0.5, pair[mirror].conj() * 0.5);
                *two = [own + other, times_i(other - own)];
            }
            row[p - 1] = pairs[p / 2 * q + bin];
        }
        table.iter_mut().zip(&self.twiddles).for_each(|(cell, twiddle)| *cell *= twiddle);
        self.across_parts[0].process_with_scratch(table, scratch);
        for (bin, row) in table.chunks_exact(p).enumerate() {
            for (step, cell) in row.iter().enumerate().rev() {
                match step <= p / 2 {
                    true => spectrum[bin + q * step] = *cell,
                    false => spectrum[q * (p - step) - bin] = cell.conj(),
                }
            }
        }
    }

    /// The series of `spectrum` times the length.
    pub fn inverse(&self, spectrum: &[Complex64], series: &mut [f64], scratch: &mut [Complex64]) {
        let (p, q) = (self.parts, self.part_length);
        let [pairs, table, scratch] = self.split(scratch);
        for (bin, row) in table.chunks_exact_mut(p).enumerate() {
            for (step, cell) in row.iter_mut().enumerate() {
                *cell = match step <= p / 2 {
                    true => spectrum[bin + q * step],
                    false => spectrum[q * (p - step) - bin].conj(),
                };
            }
        }
        self.across_parts[1].process_with_scratch(table, scratch);
        table.iter_mut().zip(&self.twiddles).for_each(|(cell, twiddle)| *cell *= twiddle.conj());
        for (bin, row) in table.chunks_exact(p).enumerate() {
            let mirror = if bin == 0 { 0 } else { q - bin };
            for (pair, two) in pairs.chunks_exact_mut(q).zip(row.chunks(2)) {
                let (first, second) = (two[0], two.get(1).copied().unwrap_or_default());
                pair[mirror] = first.conj() + times_i(second.conj());
                pair[bin] = first + times_i(second);
            }
        }
        self.within_parts[1].process_with_scratch(pairs, scratch);
        for (time, samples) in series.chunks_exact_mut(p).enumerate() {
            for (pair, two) in pairs.chunks_exact(q).zip(samples.as_chunks_mut::<2>().0) {
                *two = [pair[time].re, pair[time].im];
            }
            samples[p - 1] = pairs[p / 2 * q + time].re;
        }
    }
}

fn times_i(value: Complex64) -> Complex64 {
    Complex64::new(-value.im, value.re)
}

#[test]
fn both_directions_are_those_of_the_complex_fft() {
    for length in [25, 35, 77, 315, 1001, 4097] {
        let series: Vec<f64> = (0..length).map(|k| (k * k % 101) as f64 / 101.0).collect();
        let mut expected: Vec<Complex64> = series.iter().map(Complex64::from).collect();
        FftPlanner::new().plan_fft_forward(length).process(&mut expected);
        let plan = OddTransform::new(length).unwrap();
        let mut scratch = vec![Complex64::ZERO; plan.scratch_length()];
        let (mut spectrum, mut back) = (vec![Complex64::ZERO; length / 2 + 1], vec![0.0; length]);
        plan.forward(&series, &mut spectrum, &mut scratch);
        plan.inverse(&spectrum, &mut back, &mut scratch);
        assert!(spectrum.iter().zip(&expected).all(|(a, b)| (a - b).norm() < 1e-11));
        assert!(back.iter().zip(&series).all(|(a, b)| (a / length as f64 - b).abs() < 1e-14));
    }
    assert!([1000, 1009, 3027].into_iter().all(|length| OddTransform::new(length).is_none()));
}
