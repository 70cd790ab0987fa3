//! Times one figure for `peers/plot_speed.py`: `time_plot line|points FILE svg|png`.

use sigmode::plot::{Chart, Figure, Format, Series};
use sigmode_benches::print_best_seconds;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [kind, file, ending] = &arguments[..] else {
        panic!("expected a kind, a file and an ending")
    };
    let values = sigmode::io::read_series(file).unwrap();
    let format = if ending == "png" { Format::Png } else { Format::Svg };
    print_best_seconds(|| {
        let series = match kind.as_str() {
            "line" => Series::line("", 0..values.len(), &values),
            _ => Series::points("", &values[1..], &values[..values.len() - 1]),
        };
        Figure::from(Chart::new().series(series)).render(format).unwrap()
    });
}
