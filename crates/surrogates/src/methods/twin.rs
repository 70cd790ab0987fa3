//! Walks that switch between states with the same recurrences.

use sigmode_core::{Error, Preparation, Signal, Stream, SurrogateMethod, check};
use sigmode_numerics::neighbours::TIE_SHARE;

use super::states::States;
use super::{Prepared, direct, gather};

const PURPOSE: &str = "a twin surrogate";
/// The pairs of states from which the recurrence threshold is estimated.
const SAMPLED_PAIRS: usize = 20_000;

/// Keeps the recurrences, and so the dynamics, linear or not. Null hypothesis: an independent run of
/// the same system.
///
/// Use it to test whether two recordings are coupled, never for nonlinearity. Two delay vectors are
/// twins if the same vectors lie within a threshold of both, in the maximum norm. The surrogate
/// follows the signal from a random start, and at a vector with twins goes on from any one of them.
/// At the end of the signal it starts afresh. Source: Thiel et al. (Europhys. Lett. 75, 2006).
///
/// Noisy or high-dimensional signals have few twins, and one with none is refused.
///
/// ```
/// use sigmode_surrogates::{Surrogates, Twin};
///
/// let x: Vec<f64> = std::iter::successors(Some(0.3), |x| Some(3.9 * x * (1.0 - x))).take(500).collect();
/// let made = Surrogates::new(&Twin::new().dimension(2)).run(&x)?;
/// assert!(made[0].samples.iter().all(|value| x.contains(value)));
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Twin {
    dimension: usize,
    delay: usize,
    recurrence_rate: f64,
}

impl Default for Twin {
    fn default() -> Self {
        Self { dimension: 2, delay: 1, recurrence_rate: 0.1 }
    }
}

impl Twin {
    /// Twins in two dimensions, at a delay of 1 and a recurrence rate of 10%.
    pub fn new() -> Self {
        Self::default()
    }

    /// The lags in a delay vector.
    #[must_use]
    pub fn dimension(self, dimension: usize) -> Self {
        Self { dimension, ..self }
    }

    /// The samples between lags.
    #[must_use]
    pub fn delay(self, delay: usize) -> Self {
        Self { delay, ..self }
    }

    /// The share of all pairs that lie within the threshold, from 0.001 to 0.9.
    #[must_use]
    pub fn recurrence_rate(self, recurrence_rate: f64) -> Self {
        Self { recurrence_rate, ..self }
    }
}

fn distance(columns: &[&[f64]], a: usize, b: usize) -> f64 {
    columns.iter().map(|x| (x[a] - x[b]).abs()).fold(0.0, f64::max)
}

fn threshold(columns: &[&[f64]], recurrence_rate: f64) -> f64 {
    // A fixed stream, since the threshold belongs to the signal and not to any one surrogate.
    let (mut stream, count) = (Stream::new(0, "recurrence threshold", 0), columns[0].len());
    let mut pair = |_| distance(columns, stream.below(count), stream.below(count));
    let mut distances: Vec<f64> = (0..SAMPLED_PAIRS).map(&mut pair).collect();
    let rank = (recurrence_rate * SAMPLED_PAIRS as f64) as usize;
    *distances.select_nth_unstable_by(rank, f64::total_cmp).1 + TIE_SHARE
}

/// The sets of two or more states that have the same neighbours.
///
/// All states start in one set, which is split by how they recur with 64 states at a time. Most are
/// soon alone and drop out, so the recurrence matrix is neither stored nor computed in full.
fn twin_sets(columns: &[&[f64]], threshold: f64) -> Vec<Vec<usize>> {
    let count = columns[0].len();
    let mut sets = vec![(0..count).collect::<Vec<_>>()];
    for first in (0..count).step_by(64) {
        let others = first..count.min(first + 64);
        let recurrences = |state: usize| {
            let within = |x: &&[f64]| {
                let near =
                    x[others.clone()].iter().map(|other| (other - x[state]).abs() <= threshold);
                near.fold(0_u64, |bits, near| bits << 1 | u64::from(near))
            };
            (columns.iter().map(within).fold(u64::MAX, |all, bits| all & bits), state)
        };
        let mut split = Vec::new();
        for set in sets {
            let mut marked: Vec<(u64, usize)> = set.into_iter().map(recurrences).collect();
            marked.sort_unstable();
            let alike = marked.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() > 1);
            split.extend(alike.map(|run| run.iter().map(|(_, state)| *state).collect()));
        }
        sets = split;
    }
    sets
}

impl SurrogateMethod for Twin {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        check::in_range("recurrence_rate", self.recurrence_rate, 0.001..=0.9)?;
        let states = States::new(signal, self.dimension, self.delay, PURPOSE)?;
        let (columns, count) = (states.columns(), states.count());
        let sets = twin_sets(&columns, threshold(&columns, self.recurrence_rate));
        if sets.is_empty() {
            let reason =
                "no state has a twin, so it would only be a shifted copy; try fewer dimensions"
                    .into();
            return Err(Error::Unsuitable { method: PURPOSE, reason });
        }
        let mut set_of = vec![None; count];
        for (number, set) in sets.iter().enumerate() {
            set.iter().for_each(|&state| set_of[state] = Some(number));
        }
        direct(move |stream, surrogate| {
            let walk = std::iter::successors(Some(stream.below(count)), |&state| {
                let twin =
                    set_of[state].map_or(state, |set| sets[set][stream.below(sets[set].len())]);
                Some(if twin + 1 < count { twin + 1 } else { stream.below(count) })
            });
            gather(signal.samples(), &walk.take(signal.len()).collect::<Vec<_>>(), surrogate);
        })
    }

    fn preparation(&self) -> Preparation {
        Preparation::None
    }
}

#[test]
fn twins_are_the_equal_columns_of_the_recurrence_matrix() {
    let x = sigmode_signals::Benchmark::Henon.generate(301, 0);
    let columns = [&x[..300], &x[1..]];
    let threshold = threshold(&columns, 0.1);
    let column = |a| (0..300).map(|b| distance(&columns, a, b) <= threshold).collect::<Vec<_>>();
    let matrix: Vec<_> = (0..300).map(column).collect();
    let rate = matrix.iter().flatten().filter(|near| **near).count() as f64 / 90_000.0;
    assert!((rate - 0.1).abs() < 0.01);

    let equal_to = |a: usize| (0..300).filter(|&b| matrix[a] == matrix[b]).collect::<Vec<_>>();
    let expected: std::collections::BTreeSet<_> =
        (0..300).map(equal_to).filter(|set| set.len() > 1).collect();
    assert!(expected.len() > 10);
    assert_eq!(expected, twin_sets(&columns, threshold).into_iter().collect());
}
