//! The test of many series.

use std::sync::{Mutex, PoisonError};

use sigmode_core::{Error, Observer, Result, Signal, Silent};
use sigmode_numerics::parallel::{self, survivable};
use sigmode_surrogates::{RankTest, q_values};

use super::run::Readied;
use super::{NonlinearityTest, Protocol, TestOutcome};

/// A series gets no more surrogates once this many lie as far out as it does.
const ENOUGH_EXTREME: usize = 4;

/// Tests many recordings, channels or windows in parallel. A bad one does not lose the rest.
///
/// Without a false discovery rate, each outcome is exactly that of the test on that series alone.
///
/// ```
/// use sigmode::nonlinearity::{NonlinearityTest, Survey};
/// use sigmode::signals::{Benchmark, Windows};
///
/// let recording = [Benchmark::Henon.generate(200, 0), vec![0.0; 200]].concat();
/// let windows = Windows::new(200).over(recording.len())?.into_iter().map(|window| &recording[window]);
///
/// let outcomes = Survey::new(NonlinearityTest::new()).false_discovery_rate(0.05).run(windows)?;
/// assert!(outcomes[0].as_ref().is_ok_and(|outcome| outcome.nonlinear));
/// assert_eq!(outcomes[1], Err(sigmode::Error::Constant));
/// # Ok::<(), sigmode::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Survey {
    test: NonlinearityTest,
    false_discovery_rate: Option<f64>,
}

impl Survey {
    /// A survey by `test`.
    pub fn new(test: NonlinearityTest) -> Self {
        Self { test, false_discovery_rate: None }
    }

    /// Makes each verdict the Benjamini–Hochberg decision at this rate, q, over the series that could
    /// be tested, and fills in their q-values.
    ///
    /// In a surrogate test, one discovery among N series needs N/q surrogates. So that few series
    /// need that many, the number is doubled in stages from the test's own. A series stops as soon
    /// as it is a discovery, or once 4 surrogates lie as far out as it does (Besag and Clifford,
    /// 1991). Stopping while p happens to be small would bias it downwards, so before the last stage
    /// p is never put below 4/(K + 1). That keeps every p-value valid however the stages end.
    #[must_use]
    pub fn false_discovery_rate(self, rate: f64) -> Self {
        Self { false_discovery_rate: Some(rate), ..self }
    }

    /// Each series' outcome, or what is wrong with it, in order.
    ///
    /// # Errors
    /// [`Error::Parameter`] or [`Error::TooFewSurrogates`], which no series could escape.
    pub fn run<'a>(
        &self,
        signals: impl IntoIterator<Item = impl Into<Signal<'a>>>,
    ) -> Result<Vec<Result<TestOutcome>>> {
        self.run_observed(signals, &Silent)
    }

    /// [`run`](Self::run), with one step of progress for each series in each stage. A lone series
    /// has one for each surrogate.
    ///
    /// # Errors
    /// Also [`Error::Cancelled`].
    pub fn run_observed<'a>(
        &self,
        signals: impl IntoIterator<Item = impl Into<Signal<'a>>>,
        observer: &dyn Observer,
    ) -> Result<Vec<Result<TestOutcome>>> {
        let signals: Vec<Signal> = signals.into_iter().map(Into::into).collect();
        let each_alone = || {
            if let [only] = &signals[..] {
                return Ok(vec![survivable(self.test.run_observed(only, observer))?]);
            }
            parallel::try_map(signals.len(), observer, |k| {
                survivable(self.test.run_observed(&signals[k], &OnlyCancels(observer)))
            })
        };
        match self.false_discovery_rate {
            None => each_alone(),
            Some(rate) if !(rate > 0.0 && rate < 1.0) => {
                Err(Error::parameter("the false discovery rate", rate, "above 0 and below 1"))
            }
            Some(rate) if self.test.chosen_protocol() == Protocol::Robust => {
                let mut outcomes = each_alone()?;
                control(&mut outcomes, rate);
                Ok(outcomes)
            }
            Some(rate) => self.in_stages(&signals, rate, observer),
        }
    }

    fn in_stages(
        &self,
        signals: &[Signal],
        rate: f64,
        observer: &dyn Observer,
    ) -> Result<Vec<Result<TestOutcome>>> {
        let most = RankTest::surrogates_needed(rate / signals.len().max(1) as f64);
        let mut surrogates =
            self.test.most_surrogates().max(RankTest::surrogates_needed(rate)).max(2);
        let paused: Vec<Mutex<Option<Readied>>> =
            signals.iter().map(|_| Mutex::default()).collect();
        let mut outcomes = vec![Err(Error::Cancelled); signals.len()];
        let mut open: Vec<usize> = (0..signals.len()).collect();
        while !open.is_empty() {
            let (test, last) = (self.test.clone().alpha(rate), surrogates >= most);
            let undecided = |outcome: &TestOutcome| !last && outcome.as_extreme < ENOUGH_EXTREME;
            let advance = |k: usize| {
                let mut paused = paused[k].lock().unwrap_or_else(PoisonError::into_inner);
                let mut readied = paused.take().map_or_else(|| test.ready(&signals[k]), Ok)?;
                let mut outcome = test.rank(&mut readied, surrogates, &OnlyCancels(observer))?;
                if undecided(&outcome) {
                    outcome.p_value = (ENOUGH_EXTREME as f64 / (surrogates + 1) as f64).min(1.0);
                    outcome.p_value_is_bound = true;
                    outcome.dvv_p_value = outcome.dvv_p_value.map(|_| outcome.p_value);
                    *paused = Some(readied);
                }
                Ok(outcome)
            };
            let stage = parallel::try_map(open.len(), observer, |k| survivable(advance(open[k])))?;
            open.iter().zip(stage).for_each(|(&k, outcome)| outcomes[k] = outcome);

            control(&mut outcomes, rate);
            open.retain(|&k| {
                outcomes[k].as_ref().is_ok_and(|outcome| undecided(outcome) && !outcome.rejected)
            });
            surrogates = (2 * surrogates + 1).min(most);
        }
        Ok(outcomes)
    }
}

/// Decides the outcomes together, at a false discovery rate.
fn control(outcomes: &mut [Result<TestOutcome>], rate: f64) {
    let p_values: Vec<f64> = outcomes.iter().flatten().map(|outcome| outcome.p_value).collect();
    for (outcome, q_value) in outcomes.iter_mut().flatten().zip(q_values(&p_values)) {
        outcome.decide_by_q_value(q_value, rate);
    }
}

/// Lets an inner job be cancelled without showing its progress.
struct OnlyCancels<'a>(&'a dyn Observer);

impl Observer for OnlyCancels<'_> {
    fn cancelled(&self) -> bool {
        self.0.cancelled()
    }
}
