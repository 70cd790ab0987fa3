//! Noisy walks along a signal's own orbit.

use sigmode_core::{Preparation, Signal, SurrogateMethod, check};
use sigmode_numerics::neighbours::{Neighbour, Search, TIE_SHARE};

use super::states::States;
use super::{Prepared, direct, gather};
use crate::spectrum::Spectra;

const PURPOSE: &str = "a pseudo-periodic surrogate";
/// A state itself, and the neighbours to which it may jump.
const CHOICES: usize = 33;

/// Keeps the shape of the orbit, but no structure from one cycle to the next. Null hypothesis: a
/// periodic orbit with uncorrelated noise.
///
/// The surrogate walks among the signal's delay vectors. At each step it picks the current vector or
/// a neighbour at distance d, with probability in proportion to exp(−d/ρ), and moves on to the vector
/// that followed it. Source: Small, Yu and Harrison (Phys. Rev. Lett. 87, 2001). Unlike the paper,
/// only the 32 nearest neighbours (in the maximum norm) take part, so that a step takes constant time.
///
/// ```
/// use sigmode_surrogates::{PseudoPeriodic, Surrogates};
///
/// let x: Vec<f64> = (0..500).map(|k| (0.3 * f64::from(k)).sin()).collect();
/// let made = Surrogates::new(&PseudoPeriodic::new()).run(&x)?;
/// assert!(made[0].samples.windows(2).all(|x| (x[1] - x[0]).abs() < 0.6));
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PseudoPeriodic {
    dimension: usize,
    delay: Option<usize>,
    noise_radius: Option<f64>,
}

impl Default for PseudoPeriodic {
    fn default() -> Self {
        Self { dimension: 3, delay: None, noise_radius: None }
    }
}

impl PseudoPeriodic {
    /// Surrogates in three dimensions, with the delay and ρ chosen from the signal.
    pub fn new() -> Self {
        Self::default()
    }

    /// The lags in a delay vector.
    #[must_use]
    pub fn dimension(self, dimension: usize) -> Self {
        Self { dimension, ..self }
    }

    /// The samples between lags. The default is a quarter of the strongest period.
    #[must_use]
    pub fn delay(self, delay: usize) -> Self {
        Self { delay: Some(delay), ..self }
    }

    /// The noise radius, ρ, in standard deviations of the signal. By default half of all steps jump,
    /// which gives the most short stretches in common with the original, as the paper advises.
    #[must_use]
    pub fn noise_radius(self, noise_radius: f64) -> Self {
        Self { noise_radius: Some(noise_radius), ..self }
    }

    fn quarter_period(&self, signal: &Signal) -> usize {
        let spectra = Spectra::new(signal);
        let power =
            |bin: usize| spectra.channels.iter().map(|x| x.bins[bin].norm_sqr()).sum::<f64>();
        let strongest =
            (1..spectra.transform.bins()).max_by(|&a, &b| power(a).total_cmp(&power(b)));
        // A drift is no cycle, and must not use up the series.
        (signal.len() / 4 / strongest.unwrap_or(1).max(self.dimension)).max(1)
    }
}

/// Where a state may go next.
#[derive(Clone, Copy, Default)]
struct Move {
    to: usize,
    /// At first the distance to the state before `to`, less the least such; then the running total
    /// of the weights.
    size: f64,
}

/// For each state, [`CHOICES`] moves from the nearest to the farthest.
fn moves(states: &States) -> Vec<Move> {
    let search = Search { count: CHOICES - 1, theiler: 0, tie: TIE_SHARE, skip_coincident: false };
    search.table(&states.columns(), CHOICES, |index, neighbours, row| {
        let choices = neighbours.iter().copied().chain([Neighbour { index, distance: 0.0 }]);
        row.fill(Move { to: 0, size: f64::INFINITY });
        for (slot, choice) in
            row.iter_mut().zip(choices.filter(|choice| choice.index + 1 < states.count()))
        {
            *slot = Move { to: choice.index + 1, size: choice.distance };
        }
        // Rounding must not order equal distances, or the units would matter.
        row.sort_unstable_by_key(|choice| ((choice.size / TIE_SHARE + 0.5) as u64, choice.to));
        let least = row[0].size;
        row.iter_mut().for_each(|choice| choice.size -= least);
    })
}

/// The ρ at which a state keeps to its own successor half of the time.
fn balanced_radius(moves: &[Move]) -> f64 {
    let sample: Vec<&[Move]> =
        moves.chunks(CHOICES).step_by(moves.len().div_ceil(128 * CHOICES)).collect();
    let (mut low, mut high) = (-20.0_f64, 3.0);
    for _ in 0..12 {
        let middle = (low + high) / 2.0;
        let radius = middle.exp();
        let total =
            |row: &&[Move]| row.iter().map(|choice| (-choice.size / radius).exp()).sum::<f64>();
        let staying: f64 = sample.iter().map(|row| total(row).recip()).sum();
        *(if staying > sample.len() as f64 / 2.0 { &mut low } else { &mut high }) = middle;
    }
    high.exp()
}

impl SurrogateMethod for PseudoPeriodic {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        self.noise_radius.map_or(Ok(()), |radius| check::positive("noise_radius", radius))?;
        signal.check(4, PURPOSE)?;
        let delay = self.delay.unwrap_or_else(|| self.quarter_period(signal));
        let states = States::new(signal, self.dimension, delay, PURPOSE)?;
        let count = states.count();
        let mut moves = moves(&states);
        let radius = self.noise_radius.unwrap_or_else(|| balanced_radius(&moves));
        for row in moves.chunks_mut(CHOICES) {
            let mut total = 0.0;
            for choice in row {
                total += (-choice.size / radius).exp();
                choice.size = total;
            }
        }
        direct(move |stream, surrogate| {
            let walk = std::iter::successors(Some(stream.below(count)), |&state| {
                let row = &moves[state * CHOICES..][..CHOICES];
                let drawn = stream.uniform() * row[CHOICES - 1].size;
                row.iter().find(|choice| choice.size >= drawn).map(|choice| choice.to)
            });
            gather(signal.samples(), &walk.take(signal.len()).collect::<Vec<_>>(), surrogate);
        })
    }

    fn preparation(&self) -> Preparation {
        Preparation::None
    }
}
