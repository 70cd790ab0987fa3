//! The `embed` command, as a user runs it.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use sigmode::dvv::EmbeddingSurvey;
use sigmode::signals::Benchmark;
use tempfile::TempDir;

/// A folder that holds a series as `x.txt`.
struct Folder(TempDir);

impl Folder {
    fn with(series: &[f64]) -> Self {
        let folder = TempDir::new().unwrap();
        let lines: String = series.iter().map(|value| format!("{value}\n")).collect();
        fs::write(folder.path().join("x.txt"), lines).unwrap();
        Self(folder)
    }

    fn embed(&self, flags: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sigmode"));
        command.current_dir(&self.0).args(["embed", "x.txt"]).args(flags.split_whitespace());
        command.output().unwrap()
    }

    fn printed(&self, flags: &str) -> String {
        let output = self.embed(flags);
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, flags: &str) -> Value {
        serde_json::from_str(&self.printed(&format!("--json {flags}"))).unwrap()
    }

    #[track_caller]
    fn assert_refuses(&self, flags: &str, status: i32, cause: &str) {
        let output = self.embed(flags);
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
        assert!(output.stdout.is_empty());
    }
}

#[test]
fn the_json_holds_what_the_library_finds() {
    let x = Benchmark::Lorenz.generate(1500, 0);
    let survey = EmbeddingSurvey::new().delay(2).max_dimension(6).theiler(9).max_lag(30);
    let found = survey.run(&x).unwrap();
    let printed = Folder::with(&x).json("--delay 2 --max-dim 6 --theiler 9 --max-lag 30");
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
    let text = Folder::with(&Benchmark::Henon.generate(1000, 0)).printed("");
    assert!(text.contains("Cao's method, at delay 1: 2\n"), "{text}");
    assert!(text.contains("false neighbours, at delay 1: 2\n"), "{text}");
}

#[test]
fn what_is_not_found_is_null_and_explained() {
    let noise = Folder::with(&Benchmark::White.generate(1000, 0));
    assert_eq!(noise.json("").get("dimension"), Some(&Value::Null));
    assert!(noise.printed("").contains("like that of noise"));

    let ramp = Folder::with(&(0..100).map(f64::from).collect::<Vec<_>>());
    assert_eq!(ramp.json("--max-lag 20")["autocorrelation"].get("delay"), Some(&Value::Null));
    assert!(ramp.printed("--max-lag 20").contains("autocorrelation: not found up to lag 20"));
}

#[test]
fn one_and_two_threads_give_the_same_bits() {
    let ties: Vec<f64> = Benchmark::Ar4.generate(5000, 0).iter().map(|x| x.round()).collect();
    let folder = Folder::with(&ties);
    assert_eq!(folder.json("--threads 1 --max-dim 4"), folder.json("--threads 2 --max-dim 4"));
}

#[test]
fn a_figure_is_written_in_the_format_of_its_name() {
    let folder = Folder::with(&Benchmark::Henon.generate(500, 0));
    let drawn = |name: &str| {
        folder.printed(&format!("--plot {name}"));
        fs::read(folder.0.path().join(name)).unwrap()
    };
    assert!(drawn("e.png").starts_with(b"\x89PNG"));
    let svg = String::from_utf8(drawn("e.svg")).unwrap();
    for text in [">E1<", ">E2<", "False neighbours: dimension 2", "Autocorrelation", "Mutual"] {
        assert!(svg.contains(text), "{text}");
    }
}

#[test]
fn a_figure_that_cannot_be_written_is_refused_before_the_work() {
    let constant = Folder::with(&[1.0; 50]);
    constant.assert_refuses("--plot e.pdf", 2, ".svg or .png");
    constant.assert_refuses("--plot missing/e.svg", 2, "missing");
    constant.assert_refuses("--plot e.svg", 1, "no variance");
    assert_eq!(fs::read_dir(&constant.0).unwrap().count(), 1);
}

#[test]
fn bad_flags_and_bad_data_have_their_own_status() {
    let short = Folder::with(&[0.0, 1.0, 1.0, 3.0, 0.0, 2.0, 1.0, 4.0]);
    short.assert_refuses("--delay 0", 2, "delay is 0");
    short.assert_refuses("--max-dim 1000000000000", 2, "from 1 to 100");
    short.assert_refuses("", 1, "needs at least 13");
    assert!(short.printed("--max-dim 1").contains("1.050  1.333"));
}
