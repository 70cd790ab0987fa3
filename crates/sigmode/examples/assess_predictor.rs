//! Assesses a predictor of your own beside two of sigmode's.
//!
//! `cargo run --release --example assess_predictor`

use sigmode::prediction::assess_predictor;
use sigmode::prnn::{LinearFilter, Prnn};
use sigmode::signals::Benchmark;
use sigmode::{Predictor, Result};

/// Lorenz's method of analogues: what followed the most similar past will follow again.
#[derive(Default)]
struct Analogues {
    past: Vec<f64>,
}

impl Predictor for Analogues {
    fn predict(&self) -> Option<f64> {
        let &[.., before, now] = &self.past[..] else { return None };
        let distance = |triple: &[f64]| (triple[0] - before).hypot(triple[1] - now);
        let nearest = self.past.windows(3).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        Some(nearest[2])
    }

    fn observe(&mut self, sample: f64) -> Result<()> {
        self.past.push(sample);
        Ok(())
    }
}

fn main() -> Result<()> {
    let signal = Benchmark::Henon.generate(2000, 0);
    let predictors: [(&str, &mut dyn Predictor); 3] = [
        ("analogues", &mut Analogues::default()),
        ("prnn-ekf", &mut Prnn::kalman().start(0)?),
        ("rls", &mut LinearFilter::rls().start()?),
    ];
    for (name, predictor) in predictors {
        let outcome = assess_predictor(predictor, &signal)?;
        print!("{name:9}  gain {:5.2} dB, ε {:.3}", outcome.gain_db, outcome.epsilon);
        if let Some(yardstick) = outcome.yardstick {
            print!(" (a linear copy of the signal has {:.3})", yardstick.mean);
        }
        println!();
    }
    Ok(())
}
