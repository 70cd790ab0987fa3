//! Noisy walks along a signal's own orbit.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};
use sigmode_core::{NullHypothesis, Preparation, Signal, SurrogateMethod, check};
use sigmode_numerics::neighbours::{Neighbour, Search, TIE_SHARE};
use sigmode_numerics::simd;

use super::Prepared;
use super::states::{States, walks};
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
/// Their table takes 400 bytes a sample.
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

    /// The lags in a delay vector, m, from 1 to 100.
    #[must_use]
    pub fn dimension(self, dimension: usize) -> Self {
        Self { dimension, ..self }
    }

    /// The samples between lags, τ. The default is a quarter of the strongest period.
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

    /// A quarter of the period of the strongest frequency.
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

/// Where a state may go next, from the nearest choice to the farthest.
#[derive(Clone, Copy)]
struct Moves {
    /// At first each choice's distance, less the least; then the running total of their weights.
    sizes: [f64; CHOICES],
    /// The state that follows each choice.
    targets: [u32; CHOICES],
}

impl Default for Moves {
    fn default() -> Self {
        Self { sizes: [f64::INFINITY; CHOICES], targets: [0; CHOICES] }
    }
}

impl Moves {
    fn of_each(states: &States) -> Vec<Self> {
        let search =
            Search { count: CHOICES - 1, theiler: 0, tie: TIE_SHARE, skip_coincident: false };
        let count = states.count();
        search.table(&states.columns(), 1, |index, neighbours, row| {
            let choices =
                [Neighbour { index, distance: 0.0 }].into_iter().chain(neighbours.iter().copied());
            row[0] = Self::to_successors(choices.filter(|choice| choice.index + 1 < count));
        })
    }

    fn to_successors(choices: impl Iterator<Item = Neighbour>) -> Self {
        let mut ranked = [((u64::MAX, 0), f64::INFINITY); CHOICES];
        for (slot, Neighbour { index, distance }) in ranked.iter_mut().zip(choices) {
            // Rounding must not order equal distances, or the units would matter.
            *slot = (((distance / TIE_SHARE + 0.5) as u64, index as u32 + 1), distance);
        }
        ranked.sort_unstable_by_key(|(rank, _)| *rank);
        Self {
            sizes: ranked.map(|(_, distance)| distance - ranked[0].1),
            targets: ranked.map(|((_, target), _)| target),
        }
    }

    fn weigh(&mut self, radius: f64) {
        let mut total = 0.0;
        for size in &mut self.sizes {
            total += (-*size / radius).exp();
            *size = total;
        }
    }

    fn total(&self) -> f64 {
        self.sizes[CHOICES - 1]
    }

    /// The move that lies `share` of the way through the weights.
    #[inline(always)]
    fn pick<S: Simd>(&self, simd: S, share: f64) -> usize {
        // Counting has no branch to mispredict, which a search would have at every step.
        let (drawn, mut passed) = (share * self.total(), 0);
        for sizes in self.sizes.as_chunks::<8>().0 {
            passed += f64x8::from_slice(simd, sizes).simd_lt(drawn).to_bitmask().count_ones();
        }
        self.targets[passed as usize] as usize
    }
}

/// The ρ at which a state keeps to its own successor half of the time.
fn balanced_radius(moves: &[Moves]) -> f64 {
    let sample: Vec<&Moves> = moves.iter().step_by(moves.len().div_ceil(128)).collect();
    let (mut low, mut high) = (-20.0_f64, 3.0);
    for _ in 0..12 {
        let middle = (low + high) / 2.0;
        let radius = middle.exp();
        let stays = |&&(mut moves): &&Moves| {
            moves.weigh(radius);
            moves.total().recip()
        };
        let staying: f64 = sample.iter().map(stays).sum();
        *(if staying > sample.len() as f64 / 2.0 { &mut low } else { &mut high }) = middle;
    }
    high.exp()
}

impl SurrogateMethod for PseudoPeriodic {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        self.noise_radius.map_or(Ok(()), |radius| check::positive("noise_radius", radius))?;
        check::in_range("the dimension", self.dimension, 1..=100)?;
        signal.check(4, PURPOSE)?;
        let delay = self.delay.unwrap_or_else(|| self.quarter_period(signal));
        let states = States::new(signal, self.dimension, delay, PURPOSE)?;
        let mut moves = Moves::of_each(&states);
        let radius = self.noise_radius.unwrap_or_else(|| balanced_radius(&moves));
        moves.iter_mut().for_each(|moves| moves.weigh(radius));
        let level = simd::best();
        walks(signal, states.count(), move |state, stream| {
            let (moves, share) = (&moves[state], stream.uniform());
            dispatch!(level, simd => moves.pick(simd, share))
        })
    }

    fn preparation(&self) -> Preparation {
        Preparation::None
    }

    fn null_hypothesis(&self) -> NullHypothesis {
        NullHypothesis::other("a periodic orbit with uncorrelated noise")
    }
}

#[test]
fn a_pick_is_the_first_choice_whose_total_reaches_the_draw() {
    let choices = (0..CHOICES).map(|index| Neighbour { index, distance: index as f64 });
    let mut moves = Moves::to_successors(choices);
    moves.weigh(20.0);
    for share in (0..1000).map(|k| f64::from(k) / 1000.0) {
        let first = moves.sizes.iter().position(|&size| size >= share * moves.total()).unwrap();
        for level in simd::levels() {
            assert_eq!(dispatch!(level, simd => moves.pick(simd, share)), first + 1);
        }
    }
}
