//! What is done to a signal before it is ranked.

use std::ops::Range;

use sigmode_core::{Preparation, Result, Signal};
use sigmode_surrogates::{level_ends, match_ends, normal_scores};

/// How a signal is readied for the test, and in which dimensions it is looked at.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// Trims up to 5% from each end so that the ends meet, replaces the values by normal scores,
    /// subtracts the straight line that closes any gap left between the ends, and
    /// uses dimensions 2, 3 and 5 on the same surrogates. This holds the significance level.
    ///
    /// A surrogate method may ask for another [`Preparation`].
    #[default]
    Calibrated,
    /// The protocol of Chen, Gautama and Mandic (2008): the raw series in Cao's dimension (of the
    /// first channel, and 3 where there is none). It calls up to half of some ordinary linear
    /// signals nonlinear, so use it only to compare with published work.
    Paper,
}

/// The stretch of the signal that is tested, and what it becomes.
pub(super) fn prepare(
    signal: &Signal,
    preparation: Preparation,
    seed: u64,
) -> Result<(Range<usize>, Signal<'static>)> {
    if preparation == Preparation::None {
        return Ok((0..signal.len(), signal.to_static()));
    }
    let stretch = match_ends(signal)?;
    // The sample after the stretch is the one that its first must match.
    let mut kept = signal.stretch(stretch.start..stretch.end + 1);
    kept.check(2, "this test").map_err(|error| error.within("without its ends"))?;
    if preparation == Preparation::NormalScores {
        kept = normal_scores(kept, seed)?;
    }
    let levelled = level_ends(kept)?.stretch(0..stretch.len()).to_static();
    Ok((stretch, levelled))
}
