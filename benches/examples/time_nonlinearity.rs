//! Times one library call for `peers/nonlinearity_speed.py`: FEATURE FILE [NUMBER].

use sigmode::dvv::Dvv;
use sigmode::io::read_series;
use sigmode::nonlinearity::NonlinearityTest;
use sigmode::signals::Benchmark;
use sigmode::surrogates::*;
use sigmode::{Signal, Signature, Stream, SurrogateMethod};
use sigmode_benches::print_best_seconds;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [feature, file, number] = &arguments[..] else {
        return Err("usage: FEATURE FILE NUMBER".into());
    };
    let (x, number) = (Signal::from(read_series(file.as_str())?), number.parse()?);
    let surrogates = |method: &dyn SurrogateMethod| {
        // A test prepares once and draws many, so that is what is timed.
        print_best_seconds(|| {
            let (generator, mut surrogate) = (method.prepare(&x).unwrap(), vec![0.0; x.len()]);
            for k in 0..number as u64 {
                generator.fill(&mut Stream::new(0, "surrogate", k), &mut surrogate);
            }
            surrogate
        });
    };
    match feature.as_str() {
        "dvv" => print_best_seconds(|| Dvv::new(number).curve(&x).unwrap()),
        "test" => {
            print_best_seconds(|| NonlinearityTest::new().surrogates(number).run(&x).unwrap())
        }
        "iaaft" => surrogates(&Iaaft::new()),
        "aaft" => surrogates(&Aaft),
        "ft" => surrogates(&Fourier),
        "shuffle" => surrogates(&Shuffle),
        "time-reversal" => print_best_seconds(|| TimeReversal::new().of(&x).unwrap()),
        "third-order" => print_best_seconds(|| ThirdOrderAutocovariance::new().of(&x).unwrap()),
        "ar4" => print_best_seconds(|| Benchmark::Ar4.generate(x.len(), 0)),
        other => return Err(format!("no feature is called {other}").into()),
    }
    Ok(())
}
