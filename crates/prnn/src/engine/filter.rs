//! The adaptive FIR filter: a predictor by itself, or the linear section after a network.

use super::covariance::Covariance;
use super::lanes::{Lanes, Number};
use super::scaler::Frame;
use crate::design::{FilterDesign, REGULARISER, Rule};

#[derive(Debug, Clone)]
pub struct Filter<V: Copy> {
    design: FilterDesign,
    frame: Frame<V>,
    /// The network's recent outputs and then the recent samples, each newest first.
    line: Vec<V>,
    /// The line in the filter's frame.
    inputs: Vec<V>,
    weights: Vec<V>,
    /// Empty unless the rule is RLS.
    covariance: Covariance<V>,
    /// The prediction, in the filter's frame.
    pub output: V,
}

impl<V: Number> Filter<V> {
    pub fn new<L: Lanes<Number = V>>(lanes: L, design: FilterDesign, frame: Frame<V>) -> Self {
        let zeros = vec![lanes.splat(0.0); design.taps()];
        let mut weights = zeros.clone();
        if design.outputs > 0 {
            // A linear section starts by passing the network's output on.
            weights[0] = lanes.splat(1.0);
        }
        let covariance = Covariance::new(lanes, design.covariance_size(), design.learning_rate);
        let (line, inputs, output) = (zeros.clone(), zeros, lanes.splat(0.0));
        Self { design, frame, line, inputs, weights, covariance, output }
    }

    /// Learns from the sample that was predicted, and moves to the frame that includes it.
    #[inline(always)]
    pub fn learn<L: Lanes<Number = V>>(&mut self, lanes: L, sample: V, frame: Frame<V>) {
        let error = frame.apply(sample) - self.output;
        let rate = lanes.splat(self.design.learning_rate);
        match self.design.rule {
            Rule::Lms => lanes.add_scaled(&mut self.weights, rate * error, &self.inputs),
            Rule::Nlms => {
                let power = lanes.splat(REGULARISER) + lanes.dot(&self.inputs, &self.inputs);
                lanes.add_scaled(&mut self.weights, rate / power * error, &self.inputs);
            }
            Rule::Rls => {
                let forgetting = lanes.splat(self.design.forgetting);
                self.covariance.measure(
                    lanes,
                    &self.inputs,
                    (forgetting, 1.0),
                    error,
                    &mut self.weights,
                );
                // In a larger unit, what was learnt before weighs that much less.
                let growth = frame.unit * self.frame.inverse_unit;
                self.inflate(lanes, (growth * growth).greater(lanes.splat(1.0)) / forgetting);
            }
        }
        self.frame = frame;
    }

    /// Multiplies P by `factor`, but not past its first trace: on a flat stretch nothing is
    /// learnt, and P would otherwise grow until it overflowed.
    #[inline(always)]
    fn inflate<L: Lanes<Number = V>>(&mut self, lanes: L, factor: V) {
        let mut trace = lanes.splat(0.0);
        for entry in self.covariance.diagonal() {
            trace = trace + entry.magnitude();
        }
        let first_trace = lanes.splat(self.design.learning_rate * self.weights.len() as f64);
        let factor = factor.lesser(first_trace / trace);
        for entry in self.covariance.entries.iter_mut() {
            *entry = *entry * factor;
        }
    }

    /// Takes in the newest sample and the network's prediction, and predicts the next sample.
    #[inline(always)]
    pub fn advance<L: Lanes<Number = V>>(&mut self, lanes: L, sample: V, from_network: V) -> V {
        let (outputs, samples) = self.line.split_at_mut(self.design.outputs);
        let (scaled_outputs, scaled_samples) = self.inputs.split_at_mut(self.design.outputs);
        self.frame.shift_in(from_network, outputs, scaled_outputs);
        self.frame.shift_in(sample, samples, scaled_samples);
        self.output = lanes.dot(&self.weights, &self.inputs);
        self.frame.undo(self.output)
    }

    /// Fills the line with the samples before the first step, as if the network had foreseen each.
    pub fn prime(&mut self, frame: Frame<V>, before: impl Fn(usize) -> V) {
        self.frame = frame;
        let (outputs, samples) = self.line.split_at_mut(self.design.outputs);
        outputs.iter_mut().enumerate().for_each(|(lag, slot)| *slot = before(lag));
        samples.iter_mut().enumerate().for_each(|(lag, slot)| *slot = before(lag + 1));
    }

    /// The lists that change when a sample passes through and nothing is learnt.
    pub fn signals(&mut self) -> [&mut [V]; 3] {
        [&mut self.line, &mut self.inputs, std::slice::from_mut(&mut self.output)]
    }

    pub fn state(&mut self) -> impl Iterator<Item = &mut V> {
        let lists = [&mut self.line, &mut self.inputs, &mut self.weights];
        let lists = lists.into_iter().flatten().chain(self.covariance.entries.iter_mut());
        self.frame.state().into_iter().chain(lists).chain([&mut self.output])
    }
}
