//! Times one reader or writer for `peers/io_speed.py`: `time_io ACTION FILE [COLUMN | OUTPUT]`.

use sigmode::io::{Export, SeriesReader, TableReader};
use sigmode_benches::print_best_seconds;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [action, file, rest @ ..] = &arguments[..] else { panic!("expected an action and a file") };
    match action.as_str() {
        "series" => {
            let reader = rest.iter().fold(SeriesReader::new(), SeriesReader::column);
            print_best_seconds(|| reader.read(file).unwrap());
        }
        "channels" => print_best_seconds(|| SeriesReader::new().read_each(file).unwrap()),
        "table" => print_best_seconds(|| TableReader::new().read(file).unwrap()),
        "write" => {
            let series = sigmode::io::read_series(file).unwrap();
            print_best_seconds(|| Export::series(&series).save(&rest[0]).unwrap());
        }
        other => panic!("unknown action {other}"),
    }
}
