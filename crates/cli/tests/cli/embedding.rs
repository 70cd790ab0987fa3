//! The `embed` command.

use std::fs;

use serde_json::{Value, json};
use sigmode::dvv::EmbeddingSurvey;
use sigmode::signals::Benchmark;

use crate::folder::Folder;

/// A folder that holds a series as `x.txt`.
fn holding(series: &[f64]) -> Folder {
    let folder = Folder::new();
    folder.series("x.txt", series);
    folder
}

#[test]
fn the_json_holds_what_the_library_finds() {
    let x = Benchmark::Lorenz.generate(1500, 0);
    let survey = EmbeddingSurvey::new().delay(2).max_dimension(6).theiler(9).max_lag(30);
    let found = survey.run(&x).unwrap();
    let printed = holding(&x).json("embed x.txt --delay 2 --max-dim 6 --theiler 9 --max-lag 30");
    assert_eq!(printed["delay"], 2);
    assert_eq!(printed["e1"], json!(found.cao.e1));
    assert_eq!(printed["e2"], json!(found.cao.e2));
    assert_eq!(printed["dimension"], found.cao.dimension.unwrap());
    assert_eq!(printed["false_neighbours"]["shares"], json!(found.false_neighbours.shares));
    for (name, estimate) in [
        ("autocorrelation", found.autocorrelation),
        ("mutual_information", found.mutual_information),
    ] {
        assert_eq!(printed[name]["delay"], estimate.delay.unwrap());
        assert_eq!(printed[name]["values"], json!(estimate.curve.values));
    }
}

#[test]
fn the_henon_map_has_dimension_two() {
    let text = holding(&Benchmark::Henon.generate(1000, 0)).printed("embed x.txt");
    assert!(text.contains("Cao's method, at delay 1: 2\n"), "{text}");
    assert!(text.contains("false neighbours, at delay 1: 2\n"), "{text}");
}

#[test]
fn what_is_not_found_is_null_and_explained() {
    let noise = holding(&Benchmark::White.generate(1000, 0));
    assert_eq!(noise.json("embed x.txt").get("dimension"), Some(&Value::Null));
    assert!(noise.printed("embed x.txt").contains("like that of noise"));

    let ramp = holding(&(0..100).map(f64::from).collect::<Vec<_>>());
    assert_eq!(
        ramp.json("embed x.txt --max-lag 20")["autocorrelation"].get("delay"),
        Some(&Value::Null)
    );
    assert!(
        ramp.printed("embed x.txt --max-lag 20")
            .contains("autocorrelation: not found up to lag 20")
    );
}

#[test]
fn one_and_two_threads_give_the_same_bits() {
    let ties: Vec<f64> = Benchmark::Ar4.generate(5000, 0).iter().map(|x| x.round()).collect();
    let folder = holding(&ties);
    assert_eq!(
        folder.json("embed x.txt --threads 1 --max-dim 4"),
        folder.json("embed x.txt --threads 2 --max-dim 4")
    );
}

#[test]
fn a_figure_is_written_in_the_format_of_its_name() {
    let folder = holding(&Benchmark::Henon.generate(500, 0));
    let drawn = |name: &str| {
        folder.printed(&format!("embed x.txt --plot {name}"));
        fs::read(folder.path(name)).unwrap()
    };
    assert!(drawn("e.png").starts_with(b"\x89PNG"));
    let svg = String::from_utf8(drawn("e.svg")).unwrap();
    for text in [">E1<", ">E2<", "False neighbours: dimension 2", "Autocorrelation", "Mutual"] {
        assert!(svg.contains(text), "{text}");
    }
}

#[test]
fn a_figure_that_cannot_be_written_is_refused_before_the_work() {
    let constant = holding(&[1.0; 50]);
    constant.assert_refuses("embed x.txt --plot e.gif", 2, "must end in .svg");
    constant.assert_refuses("embed x.txt --plot missing/e.svg", 2, "missing");
    constant.assert_refuses("embed x.txt --plot e.svg", 1, "no variance");
    assert_eq!(fs::read_dir(constant.path("")).unwrap().count(), 1);
}

#[test]
fn bad_flags_and_bad_data_have_their_own_status() {
    let short = holding(&[0.0, 1.0, 1.0, 3.0, 0.0, 2.0, 1.0, 4.0]);
    short.assert_refuses("embed x.txt --delay 0", 2, "delay is 0");
    short.assert_refuses("embed x.txt --max-dim 1000000000000", 2, "from 1 to 100");
    short.assert_refuses("embed x.txt", 1, "needs at least 13");
    assert!(short.printed("embed x.txt --max-dim 1").contains("1.050  1.333"));
}
