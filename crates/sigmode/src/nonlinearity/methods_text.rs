//! A test in words, for the methods section of a paper.

use super::{NonlinearityTest, Protocol, TestOutcome};

impl NonlinearityTest {
    /// A paragraph that says how this test gave `outcome`, to quote in a methods section.
    ///
    /// ```
    /// let test = sigmode::nonlinearity::NonlinearityTest::new();
    /// let outcome = test.run(&sigmode::signals::Benchmark::Henon.generate(300, 0))?;
    /// assert!(test.methods_paragraph(&outcome).contains("embedding dimensions 2, 3, 5"));
    /// # Ok::<(), sigmode::Error>(())
    /// ```
    pub fn methods_paragraph(&self, outcome: &TestOutcome) -> String {
        let listed = |items: Vec<String>| items.join(", ");
        let statistics = if outcome.dimensions.is_empty() {
            format!(
                "The statistics ({})",
                listed(outcome.statistics.iter().map(|one| one.name.clone()).collect())
            )
        } else {
            let dimensions = listed(outcome.dimensions.iter().map(usize::to_string).collect());
            format!("Delay vector variance curves in embedding dimensions {dimensions}")
        };
        let is_robust = outcome.protocol == Protocol::Robust;
        let dynamics = if is_robust {
            "Tones were subtracted, gaps and artefacts were left out, and each series was divided at its abrupt changes. \
             Families of nonlinear functions of the past were then tested as predictors of the errors of a locally fitted \
             autoregression, by heteroscedasticity-robust score tests whose p-values were combined by their harmonic mean. \
             This was repeated after undoing the likeliest static distortion, and the largest p-value was kept. \
             The effect size is the cross-validated gain of the nonlinear predictor over the linear one, in decibels. "
        } else {
            ""
        };
        let kind = match self.method {
            Some(_) => "of the chosen method",
            None => "(iAAFT for one channel, phase-randomised for several)",
        };
        format!(
            "Each series was tested with sigmode {} ({} protocol, seed {}) against the null hypothesis that it is {}. \
             {dynamics}{statistics} were {}ranked among those of {}{} surrogates {kind}.",
            env!("CARGO_PKG_VERSION"),
            format!("{:?}", outcome.protocol).to_lowercase(),
            self.seed,
            outcome.null_hypothesis,
            if is_robust { "also " } else { "" },
            if is_robust && self.surrogates.is_none() { "up to " } else { "" },
            self.most_surrogates(),
        )
    }
}
