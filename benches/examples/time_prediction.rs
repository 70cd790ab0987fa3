//! Times one predictor for `peers/prediction_speed.py`:
//! `time_prediction lms|nlms|rls FILE INPUTS` or `time_prediction stream FILE INPUTS MODULES
//! NEURONS` or `time_prediction sweep FILE INPUTS MODULES NEURONS TRIALS CELLS`. Any other model
//! runs with its defaults: `time_prediction NAME FILE`.

use sigmode::Predictor;
use sigmode::eval::Sweep;
use sigmode::prnn::{LinearFilter, Model, ModelOptions, Prnn, Scaling};
use sigmode_benches::print_best_seconds;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [action, file, counts @ ..] = &arguments[..] else {
        panic!("expected an action and a file")
    };
    let series = sigmode::io::read_series(file).unwrap();
    let count = |index: usize| counts[index].parse::<usize>().unwrap();
    let network =
        || Prnn::new().inputs(count(0)).modules(count(1)).neurons(count(2)).learning_rate(1.0);
    let predictor = match action.as_str() {
        "lms" => LinearFilter::lms().inputs(count(0)).start(),
        "nlms" => LinearFilter::nlms().inputs(count(0)).start(),
        "rls" => LinearFilter::rls().inputs(count(0)).start(),
        "stream" => network().start(0),
        "sweep" => {
            let (sweep, cells) = (
                Sweep::new().trials(count(3) as u64),
                vec![network().scaling(Scaling::None); count(4)],
            );
            return print_best_seconds(|| sweep.run(&cells, |_| series.clone()).unwrap());
        }
        name => {
            let model = Model::new(name, &ModelOptions::default()).unwrap();
            return print_best_seconds(|| model.start(0).unwrap().run(&series).unwrap());
        }
    };
    let predictor = predictor.unwrap();
    print_best_seconds(|| predictor.clone().run(&series).unwrap());
}
