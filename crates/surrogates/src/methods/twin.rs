//! Walks that switch between states with the same recurrences.

use sigmode_core::{Error, NullHypothesis, Preparation, Signal, SurrogateMethod, check};

use super::Prepared;
use super::states::{States, walks};
use crate::recurrence::Recurrence;

const PURPOSE: &str = "a twin surrogate";

/// Keeps the recurrences, and so the dynamics, linear or not. Null hypothesis: an independent run of
/// the same system.
///
/// Use it to test whether two recordings are coupled, never for nonlinearity. Two delay vectors are
/// twins if the same vectors lie within a threshold of both, in the maximum norm. The surrogate
/// follows the signal from a random start, and at a vector with twins goes on from any one of them.
/// At the end of the signal it starts afresh. Source: Thiel et al. (Europhys. Lett. 75, 2006).
///
/// Noisy or high-dimensional signals have few twins, and one with none is refused. Memory is
/// linear in the length, since the recurrence matrix is never formed.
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

    /// The lags in a delay vector, m.
    #[must_use]
    pub fn dimension(self, dimension: usize) -> Self {
        Self { dimension, ..self }
    }

    /// The samples between lags, τ.
    #[must_use]
    pub fn delay(self, delay: usize) -> Self {
        Self { delay, ..self }
    }

    /// The fraction of all pairs that lie within the threshold, from 0.001 to 0.9.
    #[must_use]
    pub fn recurrence_rate(self, recurrence_rate: f64) -> Self {
        Self { recurrence_rate, ..self }
    }
}

impl SurrogateMethod for Twin {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        check::in_range("recurrence_rate", self.recurrence_rate, 0.001..=0.9)?;
        let states = States::new(signal, self.dimension, self.delay, PURPOSE)?;
        let (columns, count) = (states.columns(), states.count());
        let sets = Recurrence::at_rate(&columns, self.recurrence_rate).twin_sets();
        if sets.is_empty() {
            let reason =
                "no state has a twin, so it would only be a shifted copy; try fewer dimensions"
                    .into();
            return Err(Error::Unsuitable { method: PURPOSE, reason });
        }
        // Each state's set, as a range of `members`. It is empty where there is no twin.
        let (mut set_of, mut members) = (vec![0..0; count], Vec::new());
        for set in sets {
            set.iter().for_each(|&state| set_of[state] = members.len()..members.len() + set.len());
            members.extend(set);
        }
        walks(signal, count, move |state, stream| {
            let set = &members[set_of[state].clone()];
            let twin = if set.is_empty() { state } else { set[stream.below(set.len())] };
            if twin + 1 < count { twin + 1 } else { stream.below(count) }
        })
    }

    fn preparation(&self) -> Preparation {
        Preparation::None
    }

    fn null_hypothesis(&self) -> NullHypothesis {
        NullHypothesis::other("an orbit of one recurrent system, linear or not")
    }
}
