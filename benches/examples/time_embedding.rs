//! Times one method of the embedding on a file, for `peers/embedding_speed.py`.

use std::error::Error;
use std::path::Path;

use sigmode::Signature;
use sigmode::dvv::{AutocorrelationDelay, Cao, FalseNeighbours, MutualInformationDelay};
use sigmode::surrogates::PredictionError;
use sigmode_benches::print_best_seconds;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [method, file, largest] = &arguments[..] else {
        return Err("usage: time_embedding METHOD FILE LARGEST_DIMENSION_OR_LAG".into());
    };
    let x = sigmode::io::SeriesReader::new().read(Path::new(file))?.values;
    let largest = largest.parse()?;
    match method.as_str() {
        "cao" => print_best_seconds(|| Cao::new().max_dimension(largest).run(&x).unwrap()),
        "fnn" => {
            print_best_seconds(|| FalseNeighbours::new().max_dimension(largest).run(&x).unwrap())
        }
        "acf" => {
            print_best_seconds(|| AutocorrelationDelay::new().max_lag(largest).run(&x).unwrap())
        }
        "mi" => {
            print_best_seconds(|| MutualInformationDelay::new().max_lag(largest).run(&x).unwrap())
        }
        "prediction-error" => print_best_seconds(|| {
            PredictionError::new().dimension(largest).of(&(&x).into()).unwrap()
        }),
        _ => return Err("the methods are cao, fnn, acf, mi and prediction-error".into()),
    }
    Ok(())
}
