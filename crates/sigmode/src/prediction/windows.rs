//! An assessment of each window of a long recording.

use std::ops::Range;

use sigmode_core::{Error, Observer, Result, check};
use sigmode_eval::prediction_gain;
use sigmode_numerics::parallel;

use super::assessment::Assessment;
use super::outcome::AssessmentOutcome;
use super::verdict::{Judgement, Reason, Verdict};

/// The most that the verdict "changed" is wrong, for one window and for all together.
const TYPE_I_ERROR: f64 = 0.05;

/// One window's assessment.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Window {
    /// The window's samples, from 0.
    pub samples: Range<usize>,
    /// What was found, or why nothing could be, as in a flat stretch.
    pub outcome: Result<AssessmentOutcome>,
}

/// What [`Assessment::run_windows`] found.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct WindowedOutcome {
    /// Changed, if more windows changed than chance explains. Kept, if most were kept and at most
    /// 5% changed. Otherwise undecided.
    pub judgement: Judgement,
    /// The gain in dB of the whole signals as given.
    pub gain_db: f64,
    /// The windows in order.
    pub windows: Vec<Window>,
}

impl Assessment {
    /// Judges each whole window of `length` samples on its own, which suits a recording whose
    /// character changes. The samples after the last whole window are left out.
    ///
    /// ```
    /// use sigmode::prediction::{Assessment, Verdict};
    ///
    /// let signal = sigmode::signals::Benchmark::Henon.generate(600, 0);
    /// let outcome = Assessment::new().run_windows(&signal, &signal, 300, &sigmode::Silent)?;
    /// assert_eq!((outcome.windows.len(), outcome.judgement.verdict), (2, Verdict::Kept));
    /// # Ok::<(), sigmode::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`run_observed`](Self::run_observed) if they concern the settings, the whole
    /// signals or every window; [`Error::TooShort`] if there is no whole window.
    pub fn run_windows(
        &self,
        original: &[f64],
        processed: &[f64],
        length: usize,
        observer: &dyn Observer,
    ) -> Result<WindowedOutcome> {
        let gain_db = prediction_gain(original, processed)?;
        check::at_least("window", length, 1)?;
        check::length(original.len(), length, "one window")?;
        let windows = parallel::try_map(original.len() / length, observer, |index| {
            let samples = index * length..(index + 1) * length;
            let outcome = self.run(&original[samples.clone()], &processed[samples.clone()]);
            Ok(Window { samples, outcome: parallel::survivable(outcome)? })
        })?;
        let errors: Vec<&Error> =
            windows.iter().filter_map(|it| it.outcome.as_ref().err()).collect();
        if errors.len() == windows.len() {
            return Err(errors[0].clone().within("each window"));
        }

        let verdicts =
            windows.iter().filter_map(|it| Some(it.outcome.as_ref().ok()?.judgement?.verdict));
        let count = |wanted| verdicts.clone().filter(|&verdict| verdict == wanted).count();
        let (kept, changed, total) = (count(Verdict::Kept), count(Verdict::Changed), windows.len());
        let verdict = if chance_of_at_least(changed, total) <= TYPE_I_ERROR + 1e-12 {
            Verdict::Changed
        } else if 2 * kept > total && changed as f64 <= TYPE_I_ERROR * total as f64 {
            Verdict::Kept
        } else {
            Verdict::Undecided
        };
        let reason = Reason::Windows { kept, changed, total };
        Ok(WindowedOutcome { judgement: Judgement { verdict, reason }, gain_db, windows })
    }
}

/// The binomial probability of this many type I errors or more among `total` windows.
fn chance_of_at_least(count: usize, total: usize) -> f64 {
    let (mut log_term, mut fewer) = (total as f64 * (1.0 - TYPE_I_ERROR).ln(), 0.0);
    for errors in 0..count {
        fewer += log_term.exp();
        let ways = (total - errors) as f64 / (errors + 1) as f64;
        log_term += (ways * TYPE_I_ERROR / (1.0 - TYPE_I_ERROR)).ln();
    }
    1.0 - fewer
}

#[test]
fn the_binomial_tail_has_its_tabulated_values() {
    for (count, total, expected) in
        [(0, 5, 1.0), (1, 1, 0.05), (2, 10, 0.086138), (3, 10, 0.011504)]
    {
        assert!((chance_of_at_least(count, total) - expected).abs() < 1e-6);
    }
}
