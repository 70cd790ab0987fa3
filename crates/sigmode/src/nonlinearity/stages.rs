//! When to stop drawing surrogates, and the p-value that stays valid for having stopped.

use sigmode_surrogates::RankTest;

/// A surrogate test in three stages: 19, 39 and 99 surrogates at α = 0.05.
///
/// It stops at any stage once so many surrogates lie as far out as the signal that the last stage
/// could not reject. It also stops at the second if none does. Outcomes are ordered with that early
/// success first and the rest by their rank, and p is the chance of one at least as early in that order.
pub(super) struct Stages {
    alpha: f64,
    early: usize,
    most: usize,
}

impl Stages {
    pub fn new(alpha: f64, most: usize) -> Self {
        Self { alpha, early: RankTest::surrogates_needed(alpha / 2.0).max(2).min(most), most }
    }

    pub fn first(&self) -> usize {
        RankTest::surrogates_needed(self.alpha).max(2).min(self.most)
    }

    pub fn after(&self, drawn: usize) -> usize {
        if drawn < self.early { self.early } else { self.most }
    }

    /// The p-value, if the test ends with `as_extreme` of the `drawn` surrogates as far out as the signal.
    pub fn p_value(&self, drawn: usize, as_extreme: usize) -> Option<f64> {
        let rank = (as_extreme + 1) as f64 / (drawn + 1) as f64;
        if drawn < self.most {
            let is_hopeless = (as_extreme + 1) as f64 > self.alpha * (self.most + 1) as f64;
            return (is_hopeless || drawn == self.early && as_extreme == 0).then_some(rank);
        }
        // Each final rank is equally likely. A worse one than this may still have had the early
        // success, if all the surrogates beyond the signal came after the second stage.
        let (mut all_late, mut early_successes) = (1.0, 0.0);
        for beyond in 1..=self.most - self.early {
            all_late *=
                (self.most - self.early + 1 - beyond) as f64 / (self.most + 1 - beyond) as f64;
            if beyond > as_extreme {
                early_successes += all_late;
            }
        }
        Some(rank + early_successes / (self.most + 1) as f64)
    }
}

#[test]
fn stopping_keeps_the_p_value_valid() {
    const TRIALS: usize = 200_000;
    let (stages, mut stream) = (Stages::new(0.05, 99), sigmode_core::Stream::new(0, "test", 0));
    let trial = |_| {
        let (signal, mut drawn, mut as_extreme, mut stage) =
            (stream.uniform(), 0, 0, stages.first());
        loop {
            as_extreme += (drawn..stage).filter(|_| stream.uniform() < signal).count();
            if let Some(p_value) = stages.p_value(stage, as_extreme) {
                return p_value;
            }
            (drawn, stage) = (stage, stages.after(stage));
        }
    };
    let p_values: Vec<f64> = (0..TRIALS).map(trial).collect();
    let rate = |level: f64| p_values.iter().filter(|&&p| p <= level).count() as f64 / TRIALS as f64;
    for level in [0.025, 0.03, 0.04, 0.05, 0.06, 0.1, 0.15, 0.2, 0.3, 0.5] {
        assert!(
            rate(level) < level + 3.0 * (level / TRIALS as f64).sqrt(),
            "{level}: {}",
            rate(level)
        );
    }
    assert!(rate(0.05) > 0.04);
}
