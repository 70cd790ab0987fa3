//! The RTRL recursion: how each net input depends on each weight.
//!
//! For the weight w from input u to neuron n, ∂vⱼ/∂w ← δₙⱼ·u + Σₘ carryₘⱼ · ∂vₘ/∂w. A module's table
//! has a row for each weight, so the sum is the product of the table with the carry.

use super::lanes::{Lanes, Number};
use super::network::Network;
use crate::design::NetworkDesign;

/// The most neurons for which the loops are unrolled.
const FEW: usize = 4;
/// The rows and columns that a larger network takes together, so that no sum waits on the one
/// before. For one stream that is over three times as fast as taking a row at a time.
pub const ROWS: usize = 8;
const COLUMNS: usize = 4;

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
                                self.propagate_with(lanes, $count, steps, target, scratch);
                            })*
                            neurons => {
                                let mut scratch = std::mem::take(&mut self.scratch);
                                let (sums, pairs) = scratch.split_at_mut(ROWS * neurons);
                                let (carry, feedback) = pairs.split_at_mut(neurons * neurons);
                                let parts = [sums, carry, feedback];
                                self.propagate_with(lanes, neurons, steps, target, parts);
                                self.scratch = scratch;
                            }
                        }
                    };
                }
                unrolled_for!(1, 2, 3, 4);
            },
        );
    }

    #[inline(always)]
    fn propagate_with<L: Lanes<Number = V>>(
        &mut self,
        lanes: L,
        neurons: usize,
        steps: &[f64],
        target: &V,
        [sums, carry, feedback_weights]: [&mut [V::Part]; 3],
    ) {
        let NetworkDesign { inputs, coupled, .. } = self.design;
        let (block, unit, samples) = (neurons * neurons, lanes.of_part(), &self.window[..]);
        let (size, neuron_count) = ((inputs + 1 + neurons) * block, steps.len() * neurons);
        let (fed, fed_slopes) = (&self.fed[..neuron_count], &self.fed_slopes[..neuron_count]);
        let (outputs, slopes) = (&self.outputs[..neuron_count], &self.slopes[..neuron_count]);
        let (sample_weights, other_weights) = self.weights.split_at_mut(inputs * neurons);
        let other_weights = &mut other_weights[..neurons + block];

        for part in lanes.parts() {
            // Every module carries through the weights as they were before the descent.
            for (before, weight) in feedback_weights.iter_mut().zip(&other_weights[neurons..]) {
                *before = weight.part(part);
            }
            let tables = &mut self.sensitivities[part * steps.len() * size..][..steps.len() * size];
            for module in (0..steps.len()).rev() {
                let (table, later) = tables[module * size..].split_at_mut(size);
                if coupled && !later.is_empty() {
                    hand_down(neurons, later, table);
                }
                let first = module * neurons;
                let (fed, fed_slopes) = (&fed[first..][..neurons], &fed_slopes[first..][..neurons]);
                for (m, slope) in fed_slopes.iter().enumerate() {
                    let weights = &feedback_weights[m * neurons..][..neurons];
                    for (carry, &weight) in carry[m * neurons..][..neurons].iter_mut().zip(weights)
                    {
                        *carry = weight * slope.part(part);
                    }
                }
                let wanted = if module == 0 { target } else { &samples[module - 1] };
                let error = wanted.part(part) - outputs[first].part(part);
                let pull = unit.splat(steps[module]) * slopes[first].part(part) * error;

                let mut pass = Pass { unit, neurons, part, carry, pull, sums };
                if neurons > FEW {
                    pass.carry_all(table);
                }
                let (of_samples, of_rest) = table.split_at_mut(inputs * block);
                let each = of_samples
                    .chunks_exact_mut(block)
                    .zip(sample_weights.chunks_exact_mut(neurons));
                for ((entries, weights), input) in each.zip(&samples[module..][..inputs]) {
                    pass.take_input(input.part(part), entries, weights);
                }
                let of_rest = &mut of_rest[..(1 + neurons) * block];
                for l in 0..1 + neurons {
                    let input = if l == 0 { unit.splat(1.0) } else { fed[l - 1].part(part) };
                    let weights = &mut other_weights[l * neurons..][..neurons];
                    pass.take_input(input, &mut of_rest[l * block..][..block], weights);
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

/// The step of one module.
struct Pass<'a, L, P> {
    unit: L,
    neurons: usize,
    part: usize,
    /// ∂vⱼ/∂vₘ through feedback m, by m and j.
    carry: &'a [P],
    pull: P,
    sums: &'a mut [P],
}

impl<P: Number, L: Lanes<Number = P>> Pass<'_, L, P> {
    /// Adds an input to the rows of its weights, and descends. A few neurons carry in the same go.
    #[inline(always)]
    fn take_input<V: Number<Part = P>>(&mut self, input: P, entries: &mut [P], weights: &mut [V]) {
        let (unit, neurons) = (self.unit, self.neurons);
        // Adding −0 costs nothing; adding 0 keeps a single stream's sums alike, so they vectorise.
        let nothing = unit.splat(if P::LANES == 1 { 0.0 } else { -0.0 });
        for n in 0..neurons {
            let entries = &mut entries[n * neurons..][..neurons];
            if neurons > FEW {
                entries[n] = entries[n] + input;
                continue;
            }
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

    /// Multiplies the whole table by the carry.
    #[inline(always)]
    fn carry_all(&mut self, table: &mut [P]) {
        let (neurons, mut blocks) = (self.neurons, table.chunks_exact_mut(ROWS * self.neurons));
        // One stream fills a vector with neighbouring columns, where a batch's column is one already.
        for rows in &mut blocks {
            match P::LANES {
                1 => self.carry_rows::<ROWS, COLUMNS>(rows),
                _ => self.carry_rows::<ROWS, 1>(rows),
            }
        }
        for row in blocks.into_remainder().chunks_exact_mut(neurons) {
            self.carry_rows::<1, COLUMNS>(row);
        }
    }

    #[inline(always)]
    fn carry_rows<const HEIGHT: usize, const WIDTH: usize>(&mut self, block: &mut [P]) {
        let (unit, neurons) = (self.unit, self.neurons);
        let before = &mut self.sums[..block.len()];
        before.copy_from_slice(block);
        let mut rows = [&before[..neurons]; HEIGHT];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = &before[index * neurons..][..neurons];
        }
        // The last columns overlap those before them, and give them the same values again.
        for first in (0..neurons).step_by(WIDTH).map(|first| first.min(neurons - WIDTH)) {
            let mut sums = [[unit.splat(0.0); WIDTH]; HEIGHT];
            for m in 0..neurons {
                let carry = &self.carry[m * neurons + first..][..WIDTH];
                for (sums, row) in sums.iter_mut().zip(rows) {
                    unit.add_scaled(sums, row[m], carry);
                }
            }
            for (index, sums) in sums.iter().enumerate() {
                block[index * neurons + first..][..WIDTH].copy_from_slice(sums);
            }
        }
    }
}
