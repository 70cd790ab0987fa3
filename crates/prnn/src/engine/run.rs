//! A started engine over whole series.

use sigmode_core::Prediction;
use sigmode_numerics::moments::sum_by;

use super::Engine;
use super::lanes::{Lanes, Number};
use super::network::Network;

/// The samples that are moved into lanes, and predictions out of them, at a time.
const STRETCH: usize = 16;

/// A lane's prediction, or the index of the sample after which it diverged.
pub type Outcome = Result<Prediction, usize>;

impl<V: Number> Engine<V> {
    /// Predicts and observes `series[lane][first..]`. The series must be equally long; lanes
    /// without one run on zeros.
    ///
    /// Errors are kept for each module if the samples before `first` cover the modules' lags.
    pub fn run<L: Lanes<Number = V>>(
        &mut self,
        lanes: L,
        series: &[&[f64]],
        first: usize,
    ) -> Vec<Outcome> {
        let (zero, length) = (lanes.splat(0.0), series[0].len());
        let modules = self.network().map_or(0, |network| network.design.modules);
        let modules = if first + 1 >= modules && length >= first + 2 { modules } else { 0 };
        let mut errors = ModuleErrors::new(lanes, series, first, modules);
        let mut values: Vec<_> =
            series.iter().map(|_| Vec::with_capacity(length - first)).collect();
        let mut diverged = vec![None; series.len()];

        lanes.enter(
            #[inline(always)]
            || {
                let (mut samples, mut predictions) = ([zero; STRETCH], [zero; STRETCH]);
                for start in (first..length).step_by(STRETCH) {
                    let count = STRETCH.min(length - start);
                    for (lane, series) in series.iter().enumerate() {
                        for (slot, &sample) in samples.iter_mut().zip(&series[start..]) {
                            slot.set_lane(lane, sample);
                        }
                    }
                    for offset in 0..count {
                        predictions[offset] = self.prediction;
                        if let Some(network) = self.network() {
                            errors.add(lanes, network, &samples[offset]);
                        }
                        self.observe(lanes, &samples[offset]);
                        let margin = self.margin(lanes);
                        if !margin.all_at_least_zero()
                            && note_divergence(&margin, start + offset, &mut diverged)
                        {
                            return;
                        }
                    }
                    for (lane, values) in values.iter_mut().enumerate() {
                        values.extend(predictions[..count].iter().map(|all| all.lane(lane)));
                    }
                }
            },
        );

        let outcome = |(lane, (diverged, values)): (usize, (Option<usize>, Vec<f64>))| {
            let mut prediction = Prediction::new(first, values);
            if modules > 0 {
                let stds = errors.std(lane, length - first);
                prediction.diagnostics.insert("module_error_std".into(), stds);
            }
            diverged.map_or(Ok(prediction), Err)
        };
        diverged.into_iter().zip(values).enumerate().map(outcome).collect()
    }
}

/// The running sums of each module's error and of its square.
struct ModuleErrors<V> {
    sums: Vec<(V, V)>,
    /// The samples that the modules estimate, as a ring that starts at `newest`.
    samples: Vec<V>,
    newest: usize,
    /// Errors are summed in a unit of the signal's own size, in which no square overflows.
    inverse_unit: V,
}

impl<V: Number> ModuleErrors<V> {
    fn new<L: Lanes<Number = V>>(
        lanes: L,
        series: &[&[f64]],
        first: usize,
        modules: usize,
    ) -> Self {
        let each = |value: &dyn Fn(&[f64]) -> f64| {
            lanes.gather(|lane| series.get(lane).map_or(0.0, |series| value(series)))
        };
        let size = |series: &[f64]| sum_by(series, f64::abs).clamp(f64::MIN_POSITIVE, 1e300);
        Self {
            sums: vec![(lanes.splat(0.0), lanes.splat(0.0)); modules],
            samples: (0..modules)
                .map(|lag| each(&|series| series[first.saturating_sub(lag + 1)]))
                .collect(),
            newest: 0,
            inverse_unit: each(&|series| size(series).recip()),
        }
    }

    #[inline(always)]
    fn add<L: Lanes<Number = V>>(&mut self, lanes: L, network: &Network<V>, sample: &V) {
        let Some(last) = self.sums.len().checked_sub(1) else { return };
        self.newest = if self.newest == 0 { last } else { self.newest - 1 };
        self.samples[self.newest] = *sample;
        let mut place = self.newest;
        for (module, (sum, squares)) in self.sums.iter_mut().enumerate() {
            let estimate = network.frame.undo(network.estimate(module));
            let error = (self.samples[place] - estimate) * self.inverse_unit;
            (*sum, *squares) = (*sum + error, lanes.fma(error, error, *squares));
            place = if place == last { 0 } else { place + 1 };
        }
    }

    fn std(&self, lane: usize, count: usize) -> Vec<f64> {
        let std = |(sum, squares): &(V, V)| {
            let scatter = squares.lane(lane) - sum.lane(lane).powi(2) / count as f64;
            (scatter.max(0.0) / (count - 1) as f64).sqrt() / self.inverse_unit.lane(lane)
        };
        self.sums.iter().map(std).collect()
    }
}

/// Marks the lanes that have newly diverged, and says whether all have.
#[cold]
fn note_divergence<V: Number>(margin: &V, index: usize, diverged: &mut [Option<usize>]) -> bool {
    for (lane, diverged) in diverged.iter_mut().enumerate() {
        if !margin.lane(lane).all_at_least_zero() {
            diverged.get_or_insert(index);
        }
    }
    diverged.iter().all(Option::is_some)
}
