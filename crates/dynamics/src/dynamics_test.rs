//! The test of whether the past predicts anything that no linear explanation accounts for.

use sigmode_core::{Error, NullHypothesis, Result, Signal, Stream};

use crate::explanations::gaps::without_gaps;
use crate::explanations::noise;
use crate::explanations::ties::{Ranks, unclipped};
use crate::prediction::{Problem, effect_db, p_value};
use crate::robust::runs;
use crate::trace::{NOISE_FLOOR, SHORTEST, Trace};
use crate::view::View;
use crate::{ChannelFinding, Finding};

/// Gaussian noise added to a non-Gaussian linear process makes its best predictor nonlinear. So
/// such a process is also tried with this much lower noise floor.
const LOW_FLOOR: f64 = 0.002;
/// A view that leaves less than this fraction of the samples explains nothing.
const LEAST_USABLE: f64 = 0.25;
/// A distortion is reported only if the test of the undistorted signal gives a p-value above this.
const PLAUSIBLE: f64 = 0.01;

/// Tests a signal for nonlinear dynamics, with seed 0. See [`DynamicsTest`].
///
/// # Errors
/// Those of [`DynamicsTest::run`].
pub fn test<'a>(signal: impl Into<Signal<'a>>) -> Result<DynamicsOutcome> {
    DynamicsTest::new().run(signal)
}

/// The test of whether the past of a signal predicts it better than any linear model does.
///
/// The null hypothesis is a linear filter of independent noise of any distribution, whose level,
/// gain and spectrum may drift or change a few times; plus a few tones, sparse artefacts and gaps;
/// perhaps seen through a static monotonic function. The [crate's front page](crate) describes the
/// steps. The signal may be real, complex or multichannel, and NaN marks a missing sample.
///
/// ```
/// use sigmode_dynamics::DynamicsTest;
///
/// let mut series = sigmode_signals::Benchmark::Henon.generate(1000, 0);
/// series[500] = f64::NAN;
/// let outcome = DynamicsTest::new().seed(7).run(&series)?;
/// assert!(outcome.p_value < 0.001 && outcome.effect_db > 3.0);
/// assert_eq!(outcome.findings[0].finding.describe(1, None), "a gap at sample 501");
/// # Ok::<(), sigmode_dynamics::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DynamicsTest {
    seed: u64,
}

/// What a [`DynamicsTest`] found.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct DynamicsOutcome {
    /// The largest p-value over the linear explanations that were tried. It is never below
    /// [`DynamicsTest::SMALLEST_P_VALUE`], where it is only an upper bound.
    pub p_value: f64,
    /// What a nonlinear predictor gains over the linear one, in decibels, on samples that it was
    /// not fitted to. It is near 0 for a linear signal, and can be slightly negative.
    pub effect_db: f64,
    /// The tones, artefacts, gaps and so on, by channel.
    pub findings: Vec<ChannelFinding>,
    /// The number of samples that were not predicted, because they are gaps or artefacts, closely
    /// follow one, or lie beside a change.
    pub left_out: usize,
}

/// A view and how well it explains the signal.
struct Tested {
    view: View,
    p_value: f64,
    /// What is not Gaussian about each channel's errors.
    noise: Vec<Vec<Finding>>,
}

impl DynamicsTest {
    /// What the test rejects.
    pub const NULL_HYPOTHESIS: NullHypothesis = NullHypothesis::linearity(
        "a linear process with noise of any distribution, which may drift or change, have tones, \
         artefacts and gaps, and be seen through a static monotonic function",
    );

    /// Smaller p-values are reported as this one, since they rest on the far tail of an
    /// approximation. Use the effect size to rank such signals.
    pub const SMALLEST_P_VALUE: f64 = 1e-6;

    /// The fewest samples that the test accepts.
    pub const SHORTEST_SERIES: usize = SHORTEST;

    /// The test with seed 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// The seed of the noise floor, and of the values that stand in for clipped samples.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed }
    }

    /// Tests a signal.
    ///
    /// # Errors
    /// Those of [every explanation](crate#errors), [within](Error::within) their channel if there
    /// are several. [`Error::TooLittleLeft`] also if gaps, artefacts and changes together leave less
    /// than a quarter of the samples.
    pub fn run<'a>(&self, signal: impl Into<Signal<'a>>) -> Result<DynamicsOutcome> {
        let signal = signal.into();
        let traces = traces(&signal)?;
        let views = self.views(&traces, f64::INFINITY)?;
        // Among equals the first wins, which is the signal as it was recorded.
        let best =
            views.iter().rev().max_by(|a, b| a.p_value.total_cmp(&b.p_value)).unwrap_or(&views[0]);
        let (mut findings, mut usable) = (Vec::new(), signal.len());
        for (channel, trace) in traces.iter().enumerate() {
            let (found, view) = findings_of(trace, channel, &views);
            findings.extend(found.into_iter().map(|finding| ChannelFinding { channel, finding }));
            usable = usable.min(view.usable());
        }
        Ok(DynamicsOutcome {
            p_value: best.p_value,
            effect_db: effect_db(&Problem::new(&best.view, NOISE_FLOOR, self.seed)),
            findings,
            left_out: signal.len() - usable,
        })
    }

    /// Whether [`run`](Self::run) would give a p-value of at most `alpha`. This is several times
    /// quicker, since it stops at the first linear explanation that holds.
    ///
    /// # Errors
    /// Those of [`run`](Self::run).
    pub fn rejects<'a>(&self, signal: impl Into<Signal<'a>>, alpha: f64) -> Result<bool> {
        Ok(self.views(&traces(&signal.into())?, alpha)?.iter().all(|view| view.p_value <= alpha))
    }

    /// Tests each linear account of the signal in turn, until one has a p-value above `enough`.
    /// There is at least one result.
    fn views(&self, traces: &[Trace], enough: f64) -> Result<Vec<Tested>> {
        let unclip =
            |(trace, channel)| unclipped(trace, &mut Stream::new(self.seed, "ties", channel));
        let plain = View::new(traces.iter().zip(0..).map(unclip).collect());
        let length = traces[0].len();
        let needed = (LEAST_USABLE * length as f64).ceil() as usize;
        let refusal =
            Error::TooLittleLeft { usable: plain.usable().min(needed - 1), length, needed };
        let judge = |view: View| {
            (view.usable() >= needed && !view.pieces.is_empty()).then(|| self.judge(view))
        };
        let is_open = |views: &[Tested]| views.iter().all(|view| view.p_value <= enough);

        let mut views = vec![judge(plain).ok_or(refusal)?];
        if is_open(&views) {
            views.extend(judge(View::undistorted(traces, self.seed)));
        }
        if is_open(&views) {
            views.extend(views[0].view.distorted_first(self.seed).and_then(judge));
        }
        Ok(views)
    }

    fn judge(&self, view: View) -> Tested {
        let at_floor = |floor: f64| p_value(&Problem::new(&view, floor, self.seed));
        let (mut p_value, errors) = at_floor(NOISE_FLOOR);
        let noise: Vec<_> = errors.iter().map(|errors| noise::findings(errors)).collect();
        if !view.is_undistorted && noise.iter().any(|findings| !findings.is_empty()) {
            p_value = p_value.max(at_floor(LOW_FLOOR).0);
        }
        Tested { view, p_value: p_value.max(Self::SMALLEST_P_VALUE), noise }
    }
}

fn traces(signal: &Signal) -> Result<Vec<Trace>> {
    if signal.is_empty() {
        return Trace::new(&[]).map(|trace| vec![trace]);
    }
    let trace =
        |(channel, series)| without_gaps(series).map_err(|error| signal.blame(channel, error));
    signal.channels().enumerate().map(trace).collect()
}

/// The findings of one channel, and the view that they come from.
///
/// A distortion makes ordinary peaks look like artefacts. So where one explains the signal, the
/// findings are those of the undistorted view.
fn findings_of<'a>(trace: &Trace, channel: usize, views: &'a [Tested]) -> (Vec<Finding>, &'a View) {
    let (plain, ties) = (&views[0], Ranks::of(trace).finding());
    let explains = |undistorted: &&Tested| {
        let is_strained = !plain.noise[channel].is_empty() || plain.p_value < 0.1 * PLAUSIBLE;
        is_strained && undistorted.noise[channel].is_empty() && undistorted.p_value > PLAUSIBLE
    };
    let undistorted = views.get(1).filter(explains);
    let source = undistorted.unwrap_or(plain);

    let stretches: Vec<_> = runs(&trace.missing, true).collect();
    let mut findings =
        Vec::from_iter((!stretches.is_empty()).then_some(Finding::Gap { stretches }));
    findings.extend(plain.view.channels[channel].tones.findings.iter().cloned());
    findings.extend(ties.or(undistorted.map(|_| Finding::Distortion)));
    findings.extend(source.view.findings(channel));
    findings.extend(source.noise[channel].iter().cloned());
    (findings, &source.view)
}
