//! `fit`, `transform`, `classify`, `compare` and `reproduce faces`, from files to output.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use sigmode::Stream;
use sigmode::classification::Method;
use tempfile::TempDir;

/// A folder with three classes of eight 6×6 images: as `table.csv`, as `bare.csv` with
/// `labels.txt`, and as the folder `faces`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        let mut stream = Stream::new(0, "faces", 0);
        let names: Vec<String> = (0..36).map(|pixel| format!("p{pixel}")).collect();
        let (mut table, mut bare, mut labels) =
            (names.join(",") + ",who\n", String::new(), String::new());
        for (class, who) in ["ann", "b&b", "cy"].into_iter().enumerate() {
            fs::create_dir_all(desk.0.path().join("faces").join(who)).unwrap();
            for image in 0..8 {
                let pixel = |pixel: usize| {
                    (if pixel / 12 == class { 150 } else { 60 } + stream.below(40)) as u8
                };
                let pixels: Vec<u8> = (0..36).map(pixel).collect();
                desk.write(
                    &format!("faces/{who}/{image}.pgm"),
                    [b"P5 6 6 255\n", &pixels[..]].concat(),
                );
                let row = pixels.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
                table += &format!("{row},{who}\n");
                bare += &format!("{row}\n");
                labels += &format!("{who}\n");
            }
        }
        for (name, text) in [("table.csv", table), ("bare.csv", bare), ("labels.txt", labels)] {
            desk.write(name, text);
        }
        desk
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn output(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sigmode"));
        command.current_dir(self.0.path()).args(line.split(' ')).output().unwrap()
    }

    fn run(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.output(line);
        assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    fn fails(&self, line: &str, status: i32, words: &str) {
        let output = self.output(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && message.contains(words),
            "{line}: {message}"
        );
    }
}

#[test]
fn every_method_fits_and_classifies() {
    let desk = Desk::new();
    for method in Method::ALL.iter().filter(|&&method| method != Method::RecursiveSvm) {
        let fit = desk.json(&format!("fit faces --method {method} --dim 2 -o model"));
        assert_eq!(
            (&fit["dim"], fit["eigenvalues"].as_array().unwrap().len()),
            (&json!(2), 2),
            "{method}"
        );
        assert_eq!(
            fit["neighbours"].is_u64(),
            !method.neighbourhood_sizes().is_empty(),
            "{method}"
        );
        let classified = desk.json("classify model faces");
        assert_eq!(
            (&classified["accuracy"], &classified["labels"][8]),
            (&json!(1.0), &json!("b&b")),
            "{method}"
        );
    }
}

#[test]
fn pca_needs_no_labels_and_transform_writes_one_sample_a_row() {
    let desk = Desk::new();
    desk.write("cross.csv", "2,0\n-2,0\n0,1\n0,-1\n");
    let fit = desk.json("fit cross.csv --method pca -o model --plot fit.svg");
    assert!((fit["eigenvalues"][0].as_f64().unwrap() - 8.0 / 3.0).abs() < 1e-12);
    assert!(desk.run("fit cross.csv --method pca -o model").contains("80.0"));
    desk.run("transform model cross.csv -o out.csv");
    assert_eq!(desk.text("out.csv"), desk.run("transform model cross.csv"));
    let numbers: Vec<f64> = desk
        .text("out.csv")
        .split_terminator([',', '\n'])
        .map(|cell| cell.parse().unwrap())
        .collect();
    assert_eq!(numbers, [2.0, 0.0, -2.0, 0.0, 0.0, 1.0, 0.0, -1.0]);
    assert!(desk.text("fit.svg").contains("Direction 2"));
    desk.fails("classify model cross.csv", 1, "without labels");
}

#[test]
fn rsvm_reports_each_level() {
    let desk = Desk::new();
    desk.write("two.csv", "x,y,side\n-30,5,l\n-10,0,l\n10,0,r\n40,1,r\n50,9,r\n");
    let level = &desk
        .json("fit two.csv --label-column side --method rsvm --cost 1e6 --dim 1 -o model")["levels"]
        [0];
    assert!(level["converged"] == true && (level["margin"].as_f64().unwrap() - 10.0).abs() < 1e-4);
    desk.fails("fit faces --method rsvm -o model", 1, "two classes");
}

#[test]
fn classify_gives_an_accuracy_only_with_labels() {
    let desk = Desk::new();
    desk.run("fit table.csv --label-column who --method lda -o model");
    let unlabelled = desk.json("classify model bare.csv -o labels.csv");
    assert!(unlabelled.get("accuracy").is_none() && unlabelled["labels"][23] == "cy");
    assert!(desk.text("labels.csv").starts_with("sample,label\n1,ann\n"));
    desk.write("wrong.txt", desk.text("labels.txt").replacen("ann", "cy", 6));
    assert_eq!(desk.json("classify model bare.csv --labels wrong.txt")["accuracy"], 0.75);
    assert!(
        desk.run("classify model bare.csv --labels wrong.txt")
            .ends_with("75.0% of 24 samples are right.\n")
    );
}

#[test]
fn compare_depends_on_the_seed_but_not_on_the_threads_or_the_kind_of_file() {
    let desk = Desk::new();
    let flags = "--methods pca,npe,gbmlwm,auto --train-per-class 4 --trials 3";
    let table =
        desk.json(&format!("compare table.csv --label-column who --image 6x6 {flags} --threads 1"));
    assert_eq!(table, desk.json(&format!("compare faces {flags} --threads 3 --plot curves.svg")));
    desk.write("unrelated.txt", "a\nb\nc\n".repeat(8));
    let unrelated =
        |more: &str| desk.json(&format!("compare bare.csv --labels unrelated.txt {flags} {more}"));
    assert_eq!(unrelated("--threads 1"), unrelated("--threads 3"));
    assert_ne!(unrelated("--seed 0"), unrelated("--seed 1"));
    for (method, name) in
        table["methods"].as_array().unwrap().iter().zip(["pca", "npe", "gbmlwm", "auto"])
    {
        assert!(method["name"] == name && method["dim"].is_u64() && method["std"].is_f64());
        assert!(
            method["accuracy"].as_f64() > Some(0.6) && method["best_on_test"] == 1.0,
            "{method}"
        );
    }
    assert!(desk.text("curves.svg").contains("gbmlwm"));
}

#[test]
fn reproduce_faces_writes_every_exhibit() {
    let desk = Desk::new();
    let study = desk.json("reproduce faces faces --trials 2 --out study");
    let sizes = study["sizes"].as_array().unwrap();
    assert!(
        sizes.iter().zip(3..).all(|(size, count)| size["train_per_class"] == count
            && size["methods"][6]["name"] == "gbmlwm")
    );
    assert_eq!(sizes.len(), 4);
    let report = desk.text("study/report.html");
    for exhibit in
        ["Accuracy against dimension", "gbmlwm, k = 1", "first 10 directions", "Training time"]
    {
        assert!(report.contains(exhibit), "{exhibit}");
    }
    let text = desk.run(
        "reproduce faces bare.csv --labels labels.txt --trials 1 --train-per-class 7,8 --out .",
    );
    assert!(text.contains("7 a class") && !text.contains("8 a class"));
    assert!(desk.text("report.html").contains("--image HxW"));
}

#[test]
fn bad_data_and_bad_usage_are_told_apart_and_lose_nothing() {
    let desk = Desk::new();
    desk.run("fit table.csv --label-column who -o model");
    let (model, table) = (desk.read("model"), desk.text("table.csv"));
    desk.fails("fit bare.csv --method lda -o model", 2, "no labels");
    desk.fails("fit faces --method nothing -o model", 2, "gbmlwm");
    desk.fails("fit faces --dim 0 -o model", 2, "at least 1");
    desk.fails("fit table.csv --label-column who --method smooth-lda -o model", 2, "--image");
    desk.fails("fit table.csv --label-column who -o table.csv", 2, "table.csv");
    desk.fails("fit faces --method lda --dim 3 -o model", 1, "at most 2");
    desk.fails("fit faces --method gbmlwm --neighbours 24 -o model", 1, "at most 23");
    desk.fails("compare faces --train-per-class 8", 1, "at most 7");
    desk.fails("compare faces --trials 99999999999", 2, "trials");
    assert_eq!((desk.read("model"), desk.text("table.csv")), (model.clone(), table.clone()));

    desk.write("narrow.csv", "1.5,2\n3,4\n");
    desk.fails("transform model narrow.csv", 1, "2 columns, but the model was fitted on 36");
    desk.write("swapped.csv", table.replacen("p0,p1", "p1,p0", 1));
    desk.fails("classify model swapped.csv --label-column who", 1, "\"p1\" is feature 1 here");
    desk.write("cut", &model[..model.len() / 2]);
    desk.fails("classify cut bare.csv", 1, "cut short");
    desk.write("newer", [&model[..8], &[2], &model[9..]].concat());
    desk.fails("transform newer bare.csv", 1, "version 2");
    desk.fails("classify table.csv bare.csv", 1, "not a valid saved model");
}
