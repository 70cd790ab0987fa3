//! Times one library call for `peers/nonlinearity_speed.py`: FEATURE NUMBER [FILE [--complex]].
//!
//! NUMBER is the length of a signal, the dimension of a curve, or the count of surrogates.

use std::error::Error;

use sigmode::dvv::{Dvv, DvvFeatures};
use sigmode::io::SeriesReader;
use sigmode::nonlinearity::NonlinearityTest;
use sigmode::signals::{Benchmark, CoupledHenon};
use sigmode::surrogates::{ThirdOrderAutocovariance, TimeReversal};
use sigmode::{Signal, Signature, Stream, SurrogateMethod};
use sigmode_benches::{print_best_seconds, surrogate_methods};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [signal, length] => time_signal(signal, length.parse()?),
        [feature, number, file, flags @ ..] => {
            let columns = SeriesReader::new().read_each(file.as_str())?.into_iter();
            let channels = columns.map(|(_, series)| series.map(|series| series.values));
            let signal = match &channels.collect::<Result<Vec<_>, _>>()?[..] {
                [real, imaginary] if flags == ["--complex"] => Signal::complex(real, imaginary)?,
                channels => Signal::multichannel(channels)?,
            };
            time_feature(feature, number.parse()?, &signal)
        }
        _ => Err("usage: FEATURE NUMBER [FILE [--complex]]".into()),
    }
}

fn time_signal(name: &str, length: usize) -> Result<(), Box<dyn Error>> {
    if name == "coupled-henon" {
        let stream = || Stream::new(0, "signal", 0);
        print_best_seconds(|| CoupledHenon::new().generate(length, &mut stream()).unwrap());
    } else {
        let signal: Benchmark = name.parse()?;
        print_best_seconds(|| signal.generate(length, 0));
    }
    Ok(())
}

fn time_feature(feature: &str, number: usize, x: &Signal) -> Result<(), Box<dyn Error>> {
    match feature {
        "dvv" => print_best_seconds(|| Dvv::new(number).curve(x).unwrap()),
        "features" => print_best_seconds(|| DvvFeatures::new().run(x).unwrap()),
        "test" => print_best_seconds(|| NonlinearityTest::new().surrogates(number).run(x).unwrap()),
        "time-reversal" => print_best_seconds(|| TimeReversal::new().of(x).unwrap()),
        "third-order" => print_best_seconds(|| ThirdOrderAutocovariance::new().of(x).unwrap()),
        _ => {
            let named = surrogate_methods().into_iter().find(|(name, _)| *name == feature);
            let (_, method) = named.ok_or(format!("no feature is called {feature}"))?;
            // Like the peers, it prepares once and keeps every surrogate.
            let size = x.samples().len();
            let mut surrogates = vec![0.0; number * size];
            print_best_seconds(|| {
                let generator = method.prepare(x).unwrap();
                for (k, surrogate) in (0..).zip(surrogates.chunks_mut(size)) {
                    generator.fill(&mut Stream::new(0, "surrogate", k), surrogate);
                }
            });
        }
    }
    Ok(())
}
