//! Defines a nonlinear learner, compares it with ours in one list, and classifies with it.
//!
//! `cargo run --release --example own_learner`

use sigmode::classification::{Method, Recipe};
use sigmode::eval::MethodComparison;
use sigmode::{Learner, Points, Projection, Result, Samples, Stream, TrainingSet};

/// Maps each sample to its distance from the centre of the training samples.
struct Radius;

/// What a fit of [`Radius`] gives.
struct Centre(Vec<f64>);

impl Learner for Radius {
    type Model = Centre;

    fn learn(&self, training: &TrainingSet) -> Result<Centre> {
        Ok(Centre(training.summary().means.clone()))
    }
}

impl Projection for Centre {
    fn project(&self, samples: Samples) -> Result<Points> {
        samples.check(self.0.len())?;
        Ok(Points::from_fn(samples.rows(), 1, |row, _| {
            let offsets = samples.row(row).zip(&self.0).map(|(value, centre)| value - centre);
            offsets.fold(0.0, f64::hypot)
        }))
    }
}

fn main() -> Result<()> {
    // Two classes with one mean, which no straight line can separate.
    let labels: Vec<&str> = ["steady", "erratic"].repeat(100);
    let mut noise = Stream::new(0, "example", 0);
    let samples = Points::from_fn(labels.len(), 12, |row, _| [1.0, 2.5][row % 2] * noise.normal());

    let methods = [
        ("radius", Radius.boxed()),
        ("lda", Recipe::new(Method::Lda).boxed()),
        ("auto", Recipe::auto().boxed()),
    ];
    let data = TrainingSet::labelled(samples.samples(), &labels)?;
    for score in MethodComparison::new().train_per_class(30).run(&data, &methods)? {
        println!("{:8}{:.1}% right", score.name, 100.0 * score.accuracy);
    }

    let classifier = Recipe::of([Radius]).fit(&samples, &labels)?;
    println!("two new samples are {:?}", classifier.predict(&[[0.5; 12], [-3.0; 12]])?);
    Ok(())
}
