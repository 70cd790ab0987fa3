//! The `surrogates` command.

use sigmode::SurrogateMethod;
use sigmode::io::SeriesReader;
use sigmode::signals::Benchmark;
use sigmode::surrogates::{ResidualBootstrap, Surrogates, WaveletIaaft};

use crate::folder::Folder;

#[test]
fn the_flags_reach_the_bootstrap_and_the_wavelet_method() {
    let (folder, x) = (Folder::new(), Benchmark::Ar4.generate(300, 0));
    folder.series("x.txt", &x);
    let methods: [(&str, &dyn SurrogateMethod); 2] = [
        ("residual-bootstrap --order 3", &ResidualBootstrap::new().order(3)),
        ("wavelet-iaaft --block 40", &WaveletIaaft::new().window(40)),
    ];
    for (flags, method) in methods {
        let document = folder.json(&format!("surrogates x.txt --method {flags} -o out.npy"));
        assert_eq!(document["null_hypothesis"], method.null_hypothesis().statement);
        let written = SeriesReader::new().read(folder.path("out.npy")).unwrap();
        assert_eq!(written.values, Surrogates::new(method).run(&x).unwrap()[0].samples);
    }
}

#[test]
fn surrogates_far_from_the_spectrum_are_not_counted_as_converged() {
    let folder = Folder::new();
    let signs: Vec<f64> = Benchmark::Ar4.generate(300, 0).iter().map(|x| x.signum()).collect();
    folder.series("x.txt", &signs);
    let document = folder.json("surrogates x.txt --count 3 -o out.csv");
    assert_eq!(document["converged"], 0);
    assert_eq!(document["surrogates"][0]["stop"], "stalled");
    let notes = folder.run("surrogates x.txt --count 3 -o out.csv").stderr;
    assert!(String::from_utf8(notes).unwrap().contains("3 of 3 surrogates"));
}

#[test]
fn surrogates_beyond_one_batch_keep_their_order() {
    let (folder, x) = (Folder::new(), Benchmark::White.generate(8, 0));
    folder.series("x.txt", &x);
    folder.printed("surrogates x.txt --method shuffle --count 5000 -o out.csv");
    let last = SeriesReader::new().column(5000).read(folder.path("out.csv")).unwrap();
    let made = Surrogates::new(&sigmode::surrogates::Shuffle).first(4999).run(&x).unwrap();
    assert_eq!((last.name.as_str(), &last.values), ("surrogate_5000", &made[0].samples));
}
