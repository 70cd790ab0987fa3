//! The RTRL recursion: how each net input depends on each weight.

use super::lanes::{Lanes, Number};
use super::network::Network;
use crate::design::NetworkDesign;

impl<V: Number> Network<V> {
    /// Brings every module's sensitivities up to its present outputs.
    ///
    /// While they are at hand it also descends, by w += Σᵢ stepsᵢ·eᵢ·πᵢ, where module i's estimate
    /// is its first output. Trainers that need more than that give steps of 0.
    #[inline(never)]
    pub fn propagate<L: Lanes<Number = V>>(&mut self, lanes: L, steps: &[f64], target: &V) {
        lanes.enter(
            #[inline(always)]
            || {
                // On the stack and of constant length, the sums and carries stay in registers.
                macro_rules! unrolled_for {
                    ($($count:literal),*) => {
                        match self.design.neurons {
                            $($count => {
                                let zero = lanes.of_part().splat(0.0);
                                let mut pairs = ([zero; $count * $count], [zero; $count * $count]);
                                let scratch = [&mut [zero; $count][..], &mut pairs.0, &mut pairs.1];
                                self.propagate_with(lanes, steps, target, scratch);
                            })*
                            neurons => {
                                let mut scratch = std::mem::take(&mut self.scratch);
                                let (sums, pairs) = scratch.split_at_mut(neurons);
                                let (carry, feedback) = pairs.split_at_mut(neurons * neurons);
                                self.propagate_with(lanes, steps, target, [sums, carry, feedback]);
                                self.scratch = scratch;
                            }
                        }
                    };
                }
                unrolled_for!(1, 2, 3, 4, 5, 6, 8);
            },
        );
    }

    #[inline(always)]
    fn propagate_with<L: Lanes<Number = V>>(
        &mut self,
        lanes: L,
        steps: &[f64],
        target: &V,
        [sums, carry, feedback_weights]: [&mut [V::Part]; 3],
    ) {
        let NetworkDesign { inputs, coupled, .. } = self.design;
        let (neurons, block, unit) = (sums.len(), carry.len(), lanes.of_part());
        let (count, samples) = ((inputs + 1 + neurons) * neurons, &self.window[..]);
        let (size, neuron_count) = (count * neurons, steps.len() * neurons);
        let (fed, fed_slopes) = (&self.fed[..neuron_count], &self.fed_slopes[..neuron_count]);
        let (outputs, slopes) = (&self.outputs[..neuron_count], &self.slopes[..neuron_count]);
        let (sample_weights, other_weights) = self.weights.split_at_mut(inputs * neurons);
        let other_weights = &mut other_weights[..neurons + block];

        for part in lanes.parts() {
            // Every module carries through the weights as they were before the descent.
            for (index, before) in feedback_weights.iter_mut().enumerate() {
                *before = other_weights[neurons + index].part(part);
            }
            let tables = &mut self.sensitivities[part * steps.len() * size..][..steps.len() * size];
            for module in (0..steps.len()).rev() {
                let (table, later) = tables[module * size..].split_at_mut(size);
                if coupled && !later.is_empty() {
                    hand_down(neurons, later, table);
                }
                let first = module * neurons;
                let (fed, fed_slopes) = (&fed[first..][..neurons], &fed_slopes[first..][..neurons]);
                for m in 0..neurons {
                    for j in 0..neurons {
                        carry[m * neurons + j] =
                            feedback_weights[m * neurons + j] * fed_slopes[m].part(part);
                    }
                }
                let wanted = if module == 0 { target } else { &samples[module - 1] };
                let error = wanted.part(part) - outputs[first].part(part);
                let pull = unit.splat(steps[module]) * slopes[first].part(part) * error;

                let mut pass = Pass { unit, part, carry, pull, sums };
                let (of_samples, of_rest) = table.split_at_mut(inputs * block);
                let each = of_samples
                    .chunks_exact_mut(block)
                    .zip(sample_weights.chunks_exact_mut(neurons));
                for ((entries, weights), input) in each.zip(&samples[module..][..inputs]) {
                    pass.step(input.part(part), entries, weights);
                }
                let of_rest = &mut of_rest[..(1 + neurons) * block];
                for l in 0..1 + neurons {
                    let input = if l == 0 { unit.splat(1.0) } else { fed[l - 1].part(part) };
                    let weights = &mut other_weights[l * neurons..][..neurons];
                    pass.step(input, &mut of_rest[l * block..][..block], weights);
                }
            }
        }
    }
}

/// Passes on the sensitivities of the first neuron of the module before.
#[inline(never)]
fn hand_down<P: Copy>(neurons: usize, later: &[P], table: &mut [P]) {
    for (own, later) in table.iter_mut().zip(later).step_by(neurons) {
        *own = *later;
    }
}

/// The step of one module, as it goes through the inputs.
struct Pass<'a, L, P> {
    unit: L,
    part: usize,
    /// ∂vⱼ/∂vₘ through feedback m, by m and j.
    carry: &'a [P],
    pull: P,
    sums: &'a mut [P],
}

impl<P: Number, L: Lanes<Number = P>> Pass<'_, L, P> {
    /// For the weights wₙ of input u: ∂vⱼ/∂wₙ ← δₙⱼ·u + Σₘ carryₘⱼ · ∂vₘ/∂wₙ, and their descent.
    #[inline(always)]
    fn step<V: Number<Part = P>>(&mut self, input: P, entries: &mut [P], weights: &mut [V]) {
        let (unit, neurons) = (self.unit, self.sums.len());
        // Adding −0 costs nothing; adding 0 keeps a single stream's sums alike, so they vectorise.
        let nothing = unit.splat(if P::LANES == 1 { 0.0 } else { -0.0 });
        for n in 0..neurons {
            let entries = &mut entries[n * neurons..][..neurons];
            for j in 0..neurons {
                self.sums[j] = if j == n { input } else { nothing };
            }
            for (m, &entry) in entries.iter().enumerate() {
                unit.add_scaled(self.sums, entry, &self.carry[m * neurons..][..neurons]);
            }
            entries.copy_from_slice(self.sums);
        }
        for (n, (sum, weight)) in self.sums.iter_mut().zip(&*weights).enumerate() {
            *sum = unit.fma(self.pull, entries[n * neurons], weight.part(self.part));
        }
        for (&sum, weight) in self.sums.iter().zip(weights) {
            weight.set_part(self.part, sum);
        }
    }
}
