//! The network's outputs for one step.

use super::activation::activate;
use super::lanes::{Lanes, Number};
use super::network::Network;
use crate::design::NetworkDesign;

impl<V: Number> Network<V> {
    /// Takes in the newest sample, and predicts the next.
    #[inline(always)]
    pub fn advance<L: Lanes<Number = V>>(&mut self, lanes: L, sample: V) -> V {
        self.frame.shift_in(sample, &mut self.line, &mut self.window);
        std::mem::swap(&mut self.outputs, &mut self.fed);
        std::mem::swap(&mut self.slopes, &mut self.fed_slopes);
        if !self.design.feedback {
            self.fed.fill(lanes.splat(0.0));
            self.fed_slopes.fill(lanes.splat(0.0));
        }
        // With the number of neurons a constant, loops over them unroll and sums stay in registers.
        let zero = lanes.splat(0.0);
        match self.design.neurons {
            1 => self.forward(lanes, &mut [zero; 1]),
            2 => self.forward(lanes, &mut [zero; 2]),
            3 => self.forward(lanes, &mut [zero; 3]),
            4 => self.forward(lanes, &mut [zero; 4]),
            _ => {
                let mut sums = std::mem::take(&mut self.sums);
                self.forward(lanes, &mut sums);
                self.sums = sums;
            }
        }
        self.frame.undo(self.estimate(0))
    }

    /// Only the first neurons form a chain through the modules, in which each waits for the one
    /// before. All else is done in passes of its own, where nothing waits.
    #[inline(always)]
    fn forward<L: Lanes<Number = V>>(&mut self, lanes: L, sums: &mut [V]) {
        let NetworkDesign { modules, inputs, activation, slope: beta, coupled, .. } = self.design;
        let (neurons, count) = (sums.len(), modules * sums.len());
        let (input_weights, rest) = self.weights.split_at(inputs * neurons);
        let (bias, feedback_weights) = rest[..(neurons + 1) * neurons].split_at(neurons);
        let (nets, fed) = (&mut self.nets[..count], &mut self.fed[..count]);
        let (outputs, slopes) = (&mut self.outputs[..count], &mut self.slopes[..count]);

        let each = nets.chunks_exact_mut(neurons).zip(fed.chunks_exact(neurons));
        for ((net, fed), window) in each.zip(self.window.windows(inputs)) {
            sums.copy_from_slice(bias);
            for (weights, &input) in input_weights.chunks_exact(neurons).zip(window) {
                lanes.add_scaled(sums, input, weights);
            }
            for m in 1..neurons {
                lanes.add_scaled(sums, fed[m], &feedback_weights[m * neurons..][..neurons]);
            }
            net.copy_from_slice(sums);
        }

        // The last module has none before it, and reads its own earlier output.
        let mut handed_down = fed[count - neurons];
        for first in (0..modules).rev().map(|module| module * neurons) {
            let net = &mut nets[first..][..neurons];
            fed[first] = handed_down;
            lanes.add_scaled(net, handed_down, feedback_weights);
            (handed_down, slopes[first]) = activate(lanes, activation, beta, net[0]);
            outputs[first] = handed_down;
        }

        let each = outputs.chunks_exact_mut(neurons).zip(slopes.chunks_exact_mut(neurons));
        for ((outputs, slopes), net) in each.zip(nets.chunks_exact(neurons)) {
            for j in 1..neurons {
                (outputs[j], slopes[j]) = activate(lanes, activation, beta, net[j]);
            }
        }
        if coupled {
            for first in (neurons..count).step_by(neurons) {
                self.fed_slopes[first - neurons] = slopes[first];
            }
        }
    }
}
