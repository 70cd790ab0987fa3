//! A progress bar on standard error, drawn only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sigmode::Observer;

/// Shows a job's progress, and clears itself when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(label: &'static str) -> Self {
        Self::with_template(label, "{msg} {wide_bar} {pos}/{len}, {eta} left")
    }

    /// A count, for work whose amount is not known in advance.
    pub fn counting(label: &'static str) -> Self {
        Self::with_template(label, "{msg} {pos} done in {elapsed}")
    }

    fn with_template(label: &'static str, template: &str) -> Self {
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::no_length().with_style(style).with_message(label);
        Self(bar.with_finish(ProgressFinish::AndClear))
    }
}

impl Observer for Progress {
    fn begin(&self, steps: u64) {
        self.0.set_length(steps);
        self.0.reset();
    }

    fn advance(&self, steps: u64) {
        self.0.inc(steps);
    }
}
