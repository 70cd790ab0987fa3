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

    /// The modules form a chain, in which each waits for the first neuron of the one before.
    #[inline(always)]
    fn forward<L: Lanes<Number = V>>(&mut self, lanes: L, sums: &mut [V]) {
        let NetworkDesign { modules, inputs, activation, slope: beta, coupled, .. } = self.design;
        let (neurons, count) = (sums.len(), modules * sums.len());
        let (input_weights, rest) = self.weights.split_at(inputs * neurons);
        let (bias, feedback_weights) = rest[..(neurons + 1) * neurons].split_at(neurons);
        let (nets, fed) = (&mut self.nets[..neurons], &mut self.fed[..count]);
        let (outputs, slopes) = (&mut self.outputs[..count], &mut self.slopes[..count]);

        // The last module has none before it, and reads its own earlier output.
        let mut handed_down = fed[count - neurons];
        let window = &self.window[..modules + inputs - 1];
        for module in (0..modules).rev() {
            let own = module * neurons..(module + 1) * neurons;
            let fed = &mut fed[own.clone()];
            let (outputs, slopes) = (&mut outputs[own.clone()], &mut slopes[own]);
            sums.copy_from_slice(bias);
            for (weights, &input) in input_weights.chunks_exact(neurons).zip(&window[module..]) {
                lanes.add_scaled(sums, input, weights);
            }
            for m in 1..neurons {
                lanes.add_scaled(sums, fed[m], &feedback_weights[m * neurons..][..neurons]);
            }
            fed[0] = handed_down;
            lanes.add_scaled(sums, handed_down, feedback_weights);
            nets.copy_from_slice(sums);
            for j in 0..neurons {
                (outputs[j], slopes[j]) = activate(lanes, activation, beta, sums[j]);
            }
            handed_down = outputs[0];
        }
        if coupled {
            for first in (neurons..count).step_by(neurons) {
                self.fed_slopes[first - neurons] = slopes[first];
            }
        }
    }
}
