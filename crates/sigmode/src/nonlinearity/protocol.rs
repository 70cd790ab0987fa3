//! The protocols, and what is done to a signal before it is compared with surrogates.

use std::ops::Range;

use sigmode_core::{Preparation, Result, Signal};
use sigmode_dvv::{Dvv, References};
use sigmode_dynamics::fill_gaps;
use sigmode_surrogates::{level_ends, match_ends, normal_scores};

/// Surrogates need an unbroken series. Gaps of up to this many samples are interpolated for them.
const LONGEST_FILLED: usize = 10;
/// If no stretch between the longer gaps has this many samples, those are interpolated too.
const SHORTEST_STRETCH: usize = 200;

/// Which null hypothesis is tested, and how.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Protocol {
    /// The surrogate test alone. It trims up to 5% from each end so that the ends meet, replaces
    /// the values by normal scores, subtracts the straight line that closes any gap left between
    /// the ends, and uses dimensions 2, 3 and 5 on the same surrogates. Its type I error is near
    /// the significance level on stationary linear Gaussian signals, but it also rejects a linear
    /// signal with hum, drift or artefacts.
    ///
    /// A surrogate method may ask for another [`Preparation`].
    Calibrated,
    /// The protocol of Chen, Gautama and Mandic (2008): the raw series in Cao's dimension (of the
    /// first channel, and 3 where there is none). It calls up to half of some ordinary linear
    /// signals nonlinear, so use it only to compare with published work.
    Paper,
    /// The verdict is that of [`DynamicsTest`](sigmode_dynamics::DynamicsTest), whose null
    /// hypothesis allows tones, drift, changes, artefacts, gaps, non-Gaussian noise and static
    /// distortion. The calibrated surrogate test is run beside it.
    #[default]
    Robust,
}

impl Protocol {
    /// The settings of the DVV curves that the protocol uses unless it is given others.
    pub fn dvv(self) -> Dvv {
        match self {
            Self::Robust => Dvv::new(1).references(References::Scaled),
            Self::Calibrated | Self::Paper => Dvv::new(1),
        }
    }
}

/// The stretch of a signal with gaps that is compared with surrogates, with no NaN left in it.
pub(super) fn unbroken(signal: &Signal) -> Result<(Range<usize>, Signal<'static>)> {
    let mut filled = signal.to_static();
    if !signal.samples().iter().any(|x| x.is_nan()) {
        return Ok((0..signal.len(), filled));
    }
    for channel in filled.samples_mut().chunks_mut(signal.len()) {
        channel.copy_from_slice(&fill_gaps(channel)?);
    }
    let (mut longest, mut start, mut gap) = (0..0, 0, 0);
    for k in 0..signal.len() {
        gap = if signal.channels().any(|channel| channel[k].is_nan()) { gap + 1 } else { 0 };
        if gap > LONGEST_FILLED {
            start = k + 1;
        } else if gap == 0 && k + 1 - start > longest.len() {
            longest = start..k + 1;
        }
    }
    let is_enough = filled.stretch(longest.clone()).check(SHORTEST_STRETCH, "").is_ok();
    let stretch = if is_enough { longest } else { 0..signal.len() };
    Ok((stretch.clone(), filled.stretch(stretch).to_static()))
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
