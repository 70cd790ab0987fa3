//! How a mixture turns its experts' predictions into one.

use crate::weights::Weights;

/// For each set of weights: the fraction of a loss that the newest error makes up, and the power.
const RECENT: (f64, i32) = (0.015, 4);
const LASTING: (f64, i32) = (0.002, 20);
const CHOICE: (f64, i32) = (0.005, 20);

/// Two averages of the experts, and the choice between them.
///
/// The first follows recent errors with soft weights. It adapts fast and gains from averaging, but
/// cannot tell an expert that is a little better than the rest. The second can, from a long record.
#[derive(Debug, Clone)]
pub struct Blend {
    recent: Weights,
    lasting: Weights,
    choice: Weights,
    /// The predictions of the two averages.
    averages: [f64; 2],
    /// Each expert's weight in the prediction.
    pub weights: Vec<f64>,
    /// NaN while no expert predicts.
    pub prediction: f64,
}

impl Blend {
    pub fn new() -> Self {
        Self {
            recent: Weights::new(0, RECENT.1),
            lasting: Weights::new(0, LASTING.1),
            choice: Weights::new(2, CHOICE.1),
            averages: [f64::NAN; 2],
            weights: Vec::new(),
            prediction: f64::NAN,
        }
    }

    pub fn add_expert(&mut self) {
        self.recent.add_forecast();
        self.lasting.add_forecast();
        self.weights.push(0.0);
    }

    /// Scores the predictions that were last [mixed](Self::mix).
    pub fn score(&mut self, predictions: &[f64], sample: f64) {
        if predictions.len() > 1 {
            self.recent.update(predictions, sample, RECENT.0);
            self.lasting.update(predictions, sample, LASTING.0);
            self.choice.update(&self.averages, sample, CHOICE.0);
        }
    }

    pub fn mix(&mut self, predictions: &[f64]) {
        if let &[only] = predictions {
            (self.prediction, self.weights[0]) = (only, f64::from(!only.is_nan()));
            return;
        }
        let sets = [&self.recent, &self.lasting];
        self.averages = sets.map(|weights| weights.blend(predictions));
        self.prediction = self.choice.blend(&self.averages);
        self.weights.fill(0.0);
        for (set, chosen) in sets.into_iter().zip(self.choice.fractions(&self.averages)) {
            for (weight, fraction) in self.weights.iter_mut().zip(set.fractions(predictions)) {
                *weight += chosen * fraction;
            }
        }
    }

    pub fn state(&mut self) -> [&mut [f64]; 3] {
        [&mut self.recent.rms, &mut self.lasting.rms, &mut self.choice.rms]
    }
}
