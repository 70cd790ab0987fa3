//! A surrogate method of your own, in the same test as the built-in ones.
//!
//! `cargo run --release --example own_surrogate`

use sigmode::nonlinearity::NonlinearityTest;
use sigmode::signals::Benchmark;
use sigmode::{
    Convergence, Preparation, Result, Signal, Stream, SurrogateGenerator, SurrogateMethod,
};

/// Plays each stretch of 50 samples forwards or backwards at random. Null hypothesis: the signal
/// looks the same in both directions.
struct RandomReversals;

impl SurrogateMethod for RandomReversals {
    fn prepare<'a>(&self, signal: &'a Signal) -> Result<Box<dyn SurrogateGenerator + 'a>> {
        signal.check(500, "random reversals")?;
        Ok(Box::new(|stream: &mut Stream, surrogate: &mut [f64]| {
            surrogate.copy_from_slice(signal.samples());
            for stretch in surrogate.chunks_mut(50) {
                if stream.uniform() < 0.5 {
                    stretch.reverse();
                }
            }
            Convergence::Direct
        }))
    }

    fn preparation(&self) -> Preparation {
        Preparation::None
    }
}

fn main() -> Result<()> {
    // A closure is a statistic. This one is the share of the steps that go up.
    let rises =
        |x: &Signal| x.samples().windows(2).filter(|x| x[1] > x[0]).count() as f64 / x.len() as f64;
    let test = NonlinearityTest::new().method(RandomReversals).statistic(rises);
    for signal in [Benchmark::Logistic, Benchmark::White] {
        println!("{signal}: p = {}", test.run(signal.generate(1000, 0))?.p_value);
    }
    Ok(())
}
