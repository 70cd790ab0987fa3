//! Is this signal nonlinear?
//!
//! `cargo run --release --example test_signal`

use sigmode::nonlinearity::{self, NonlinearityTest};
use sigmode::signals::Benchmark;

fn main() -> sigmode::Result<()> {
    // Any `&[f64]` will do.
    let chaotic = Benchmark::Lorenz.generate(1000, 0);
    let outcome = nonlinearity::test(&chaotic)?;
    println!("Lorenz: {} (p = {})", outcome.verdict(), outcome.p_value);

    // Settings are a builder.
    let linear = Benchmark::Ar4.generate(1000, 0);
    let outcome = NonlinearityTest::new().dimensions([4]).surrogates(39).seed(7).run(&linear)?;
    println!("AR(4): {} (p = {})", outcome.verdict(), outcome.p_value);
    Ok(())
}
