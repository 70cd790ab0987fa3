//! `fit`, `transform`, `classify`, `compare` and `reproduce faces`, from files to output.

mod studies;

use std::fs;

use serde_json::json;
use sigmode::Stream;
use sigmode::classification::Method;

use crate::folder::Folder;

/// A folder with three classes of eight 6×6 images: as `table.csv`, as `bare.csv` with
/// `labels.txt`, and as the folder `faces`.
fn with_faces() -> Folder {
    let folder = Folder::new();
    let mut stream = Stream::new(0, "faces", 0);
    let names: Vec<String> = (0..36).map(|pixel| format!("p{pixel}")).collect();
    let (mut table, mut bare, mut labels) =
        (names.join(",") + ",who\n", String::new(), String::new());
    for (class, who) in ["ann", "b&b", "cy"].into_iter().enumerate() {
        for image in 0..8 {
            let pixel = |pixel: usize| {
                (if pixel / 12 == class { 150 } else { 60 } + stream.below(40)) as u8
            };
            let pixels: Vec<u8> = (0..36).map(pixel).collect();
            folder.write(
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
        folder.write(name, text);
    }
    folder
}

#[test]
fn every_method_fits_and_classifies() {
    let folder = with_faces();
    for method in Method::ALL.iter().filter(|&&method| method != Method::RecursiveSvm) {
        let fit = folder.json(&format!("fit faces --method {method} --dim 2 -o model"));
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
        let classified = folder.json("classify model faces");
        assert_eq!(
            (&classified["accuracy"], &classified["labels"][8]),
            (&json!(1.0), &json!("b&b")),
            "{method}"
        );
    }
}

#[test]
fn pca_needs_no_labels_and_transform_writes_one_sample_a_row() {
    let folder = with_faces();
    folder.write("cross.csv", "2,0\n-2,0\n0,1\n0,-1\n");
    let fit = folder.json("fit cross.csv --method pca -o model --plot fit.svg");
    assert!((fit["eigenvalues"][0].as_f64().unwrap() - 8.0 / 3.0).abs() < 1e-12);
    assert!(folder.printed("fit cross.csv --method pca -o model").contains("80.0"));
    folder.printed("transform model cross.csv -o out.csv");
    assert_eq!(folder.read("out.csv"), folder.printed("transform model cross.csv"));
    let numbers: Vec<f64> = folder
        .read("out.csv")
        .split_terminator([',', '\n'])
        .map(|cell| cell.parse().unwrap())
        .collect();
    assert_eq!(numbers, [2.0, 0.0, -2.0, 0.0, 0.0, 1.0, 0.0, -1.0]);
    assert!(folder.read("fit.svg").contains("Direction 2"));
    folder.assert_refuses("classify model cross.csv", 1, "without labels");
}

#[test]
fn rsvm_reports_each_level() {
    let folder = with_faces();
    folder.write("two.csv", "x,y,side\n-30,5,l\n-10,0,l\n10,0,r\n40,1,r\n50,9,r\n");
    let level = &folder
        .json("fit two.csv --label-column side --method rsvm --cost 1e6 --dim 1 -o model")["levels"]
        [0];
    assert!(level["converged"] == true && (level["margin"].as_f64().unwrap() - 10.0).abs() < 1e-4);
    folder.assert_refuses("fit faces --method rsvm -o model", 1, "two classes");
}

#[test]
fn classify_gives_an_accuracy_only_with_labels() {
    let folder = with_faces();
    folder.printed("fit table.csv --label-column who --method lda -o model");
    let unlabelled = folder.json("classify model bare.csv -o labels.csv");
    assert!(unlabelled.get("accuracy").is_none() && unlabelled["labels"][23] == "cy");
    assert!(folder.read("labels.csv").starts_with("sample,label\n1,ann\n"));
    folder.write("wrong.txt", folder.read("labels.txt").replacen("ann", "cy", 6));
    assert_eq!(folder.json("classify model bare.csv --labels wrong.txt")["accuracy"], 0.75);
    assert!(
        folder
            .printed("classify model bare.csv --labels wrong.txt")
            .ends_with("75.0% of 24 samples are right.\n")
    );
}

#[test]
fn compare_depends_on_the_seed_but_not_on_the_threads_or_the_kind_of_file() {
    let folder = with_faces();
    let flags = "--methods pca,npe,gbmlwm,auto --train-per-class 4 --trials 3";
    let table = folder
        .json(&format!("compare table.csv --label-column who --image 6x6 {flags} --threads 1"));
    let images = folder.json(&format!("compare faces {flags} --threads 3 --plot curves.svg"));
    // The settings name the file, so only they may differ.
    let results = |mut document: serde_json::Value| {
        document["settings"].take();
        document
    };
    assert_eq!(results(table.clone()), results(images));
    folder.write("unrelated.txt", "a\nb\nc\n".repeat(8));
    let unrelated = |more: &str| {
        results(folder.json(&format!("compare bare.csv --labels unrelated.txt {flags} {more}")))
    };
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
    assert!(folder.read("curves.svg").contains("gbmlwm"));
}

#[test]
fn reproduce_faces_writes_every_exhibit() {
    let folder = with_faces();
    let study = folder.json("reproduce faces faces --trials 2 --out study");
    let sizes = study["sizes"].as_array().unwrap();
    assert!(
        sizes.iter().zip(3..).all(|(size, count)| size["train_per_class"] == count
            && size["methods"][6]["name"] == "gbmlwm")
    );
    assert_eq!(sizes.len(), 4);
    let report = folder.read("study/report.html");
    for exhibit in
        ["Accuracy against dimension", "gbmlwm, k = 1", "first 10 directions", "Training time"]
    {
        assert!(report.contains(exhibit), "{exhibit}");
    }
    let text = folder.printed(
        "reproduce faces bare.csv --labels labels.txt --trials 1 --train-per-class 7,8 --out .",
    );
    assert!(text.contains("7 a class") && !text.contains("8 a class"));
    assert!(folder.read("report.html").contains("--image HxW"));
}

#[test]
fn bad_data_and_bad_usage_are_told_apart_and_lose_nothing() {
    let folder = with_faces();
    folder.printed("fit table.csv --label-column who -o model");
    let (model, table) = (fs::read(folder.path("model")).unwrap(), folder.read("table.csv"));
    folder.assert_refuses("fit bare.csv --method lda -o model", 2, "no labels");
    folder.assert_refuses("fit faces --method nothing -o model", 2, "gbmlwm");
    folder.assert_refuses("fit faces --dim 0 -o model", 2, "at least 1");
    folder.assert_refuses(
        "fit table.csv --label-column who --method smooth-lda -o model",
        2,
        "--image",
    );
    folder.assert_refuses("fit table.csv --label-column who -o table.csv", 2, "table.csv");
    folder.assert_refuses(
        "fit faces --method lda --dim 3 -o model",
        1,
        "--dim is 3, but these data allow at most 2",
    );
    folder.assert_refuses("fit faces --method gbmlwm --neighbours 24 -o model", 1, "at most 23");
    folder.assert_refuses("compare faces --train-per-class 8", 1, "at most 7");
    folder.assert_refuses("compare faces --trials 99999999999", 2, "trials");
    assert_eq!(
        (fs::read(folder.path("model")).unwrap(), folder.read("table.csv")),
        (model.clone(), table.clone())
    );

    folder.write("narrow.csv", "1.5,2\n3,4\n");
    folder.assert_refuses(
        "transform model narrow.csv",
        1,
        "2 columns, but the model was fitted on 36",
    );
    folder.write("swapped.csv", table.replacen("p0,p1", "p1,p0", 1));
    folder.assert_refuses(
        "classify model swapped.csv --label-column who",
        1,
        "\"p1\" is feature 1 here",
    );
    folder.write("cut", &model[..model.len() / 2]);
    folder.assert_refuses("classify cut bare.csv", 1, "cut short");
    folder.write("newer", [&model[..8], &[3], &model[9..]].concat());
    folder.assert_refuses("transform newer bare.csv", 1, "version 3");
    folder.assert_refuses("classify table.csv bare.csv", 1, "not a valid saved model");
}
