//! Fits a projection, saves it, loads it again and uses it on new samples.
//!
//! `cargo run --release --example save_projection`

use sigmode::subspace::{Lda, Subspace};

fn main() -> sigmode::Result<()> {
    // One sample a row: length in metres, weight in grams, and temperature in degrees.
    let samples = [
        [0.41, 1200.0, 38.6],
        [0.46, 3900.0, 38.1],
        [0.44, 2500.0, 38.9],
        [0.72, 2100.0, 38.4],
        [0.69, 4400.0, 38.8],
        [0.75, 3300.0, 38.2],
    ];
    let labels = ["short", "short", "short", "long", "long", "long"];
    let model = Lda::new().fit(&samples, &labels)?;

    let path = std::env::args().nth(1).unwrap_or_else(|| "projection.model".into());
    model.save(&path)?;
    let loaded = Subspace::load(&path)?;
    assert_eq!(loaded, model);

    let projected = loaded.transform(&[[0.45, 4000.0, 38.5], [0.70, 1500.0, 38.5]])?;
    println!("{path} takes {} features to {}", loaded.features(), loaded.dim());
    println!("two new samples lie at {:.1} and {:.1}", projected[(0, 0)], projected[(1, 0)]);
    Ok(())
}
