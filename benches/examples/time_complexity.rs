//! Serves `peers/complexity_speed.py`: `time_complexity MEASURE FILE [values]`.

use sigmode::complexity::{Recurrence, measure_named};
use sigmode_benches::print_best_seconds;

fn main() -> sigmode::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [name, file, rest @ ..] = &arguments[..] else { panic!("expected a measure and a file") };
    let (measure, x) = (measure_named(name)?, sigmode::io::read_series(file)?);
    if rest.is_empty() {
        print_best_seconds(|| measure.values(&x).unwrap());
        return Ok(());
    }
    for estimate in measure.values(&x)? {
        println!("{}", estimate.value().unwrap_or(f64::NAN));
    }
    if name == "recurrence" {
        println!("{}", Recurrence::new().run(&x)?.radius);
    }
    Ok(())
}
