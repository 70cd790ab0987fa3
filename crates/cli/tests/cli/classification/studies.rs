//! What a biomedical paper needs from `compare`, `fit` and `classify`.

use serde_json::{Value, json};
use sigmode::Stream;

use crate::folder::Folder;

/// Writes `genes.csv`: noise in 30 genes, with g3 higher and g7 lower by `effect` in the ill. The
/// rows are sorted by class, and the first column is named `first` and counts them.
fn write_genes(folder: &Folder, first: &str, [well, ill]: [usize; 2], effect: f64) {
    let mut stream = Stream::new(0, "genes", 0);
    let mut text =
        format!("{first},{}state\n", String::from_iter((0..30).map(|gene| format!("g{gene},"))));
    for row in 0..well + ill {
        let shift =
            |gene| f64::from(row >= well) * effect * (f64::from(gene == 3) - f64::from(gene == 7));
        let values =
            String::from_iter((0..30).map(|gene| format!("{:.4},", shift(gene) + stream.normal())));
        text += &format!("{},{values}{}\n", 100 + row, if row < well { "well" } else { "ill" });
    }
    folder.write("genes.csv", text);
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn windows_of_recordings_with_arbitrary_labels_score_as_chance() {
    let folder = Folder::new();
    let mut stream = Stream::new(0, "recordings", 0);
    let mut files = String::new();
    for recording in 0..12 {
        // Each has a period of its own, and its neighbours in period are of the other class.
        let period = 5.0 + 2.0 * f64::from(recording);
        let series = Vec::from_iter((0..1200).map(|t| {
            (std::f64::consts::TAU * f64::from(t) / period).sin() + 0.05 * stream.normal()
        }));
        let name = format!("{}/{recording}.txt", ["a", "b"][recording as usize % 2]);
        folder.write(&name, String::from_iter(series.iter().map(|value| format!("{value}\n"))));
        files += &format!("{name} ");
    }
    folder.printed(&format!("features {files} --window 200 --label-by folder -o table.csv"));
    let result = folder
        .json("compare table.csv --label-column label --methods lda,auto --folds 6 -o splits.csv");
    assert!(
        result["methods"]
            .as_array()
            .unwrap()
            .iter()
            .all(|method| number(&method["balanced_accuracy"]) < 0.7),
        "{result}"
    );
    let splits = folder.read("splits.csv");
    let cells: Vec<Vec<&str>> =
        splits.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert!(
        cells.iter().all(|a| cells.iter().all(|b| (a[1], a[5]) != (b[1], b[5]) || a[2] == b[2]))
    );

    folder.printed("features a/0.txt b/11.txt --window 100 --label-by folder -o two.csv");
    let output = folder.run("compare two.csv --label-column label --methods lda --folds 3");
    assert!(
        output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("split in time"),
        "{output:?}"
    );
}

#[test]
fn an_identifier_of_sorted_rows_is_no_feature() {
    let folder = Folder::new();
    for name in ["PatientID", "MRN", "X"] {
        write_genes(&folder, name, [40, 40], 0.0);
        let output =
            folder.run("compare genes.csv --label-column state --methods auto --folds 5 --json");
        match serde_json::from_slice::<Value>(&output.stdout) {
            Ok(result) => {
                assert!(number(&result["methods"][0]["balanced_accuracy"]) < 0.7, "{name}")
            }
            Err(_) => assert!(
                name == "X" && String::from_utf8_lossy(&output.stderr).contains("--keep-column"),
                "{output:?}"
            ),
        }
    }
}

#[test]
fn training_on_all_of_a_class_is_refused() {
    let folder = Folder::new();
    write_genes(&folder, "id", [47, 25], 1.0);
    folder.assert_refuses(
        "compare genes.csv --label-column state --train-per-class 25",
        1,
        "at most 24",
    );
    folder.assert_refuses("compare genes.csv --label-column state --folds 1", 2, "at least 2");
    folder.assert_refuses(
        "compare genes.csv --label-column state --folds 5 --train-per-class 4",
        2,
        "--folds",
    );
}

#[test]
fn compare_gives_the_numbers_and_figures_of_a_paper() {
    let folder = Folder::new();
    write_genes(&folder, "id", [24, 12], 3.0);
    let command = "compare genes.csv --label-column state --methods pls,lda --select 4 --folds 4 --top-features 2";
    let result = folder.json(&format!(
        "{command} --permutations 19 -o out.csv --plot all.svg --figure roc,confusion,weights"
    ));
    let pls = &result["methods"][0];
    assert_eq!((&result["classes"], &pls["p_value"]), (&json!(["ill", "well"]), &json!(0.05)));
    assert_eq!(number(&pls["recall"][0]), number(&pls["confusion"][0][0]) / 12.0);
    assert!(number(&pls["auc"]) > 0.95 && number(&result["differences"][0]["lower"]) <= 0.0);
    for feature in pls["top_features"].as_array().unwrap() {
        let sign = if feature["name"] == "g3" { -1.0 } else { 1.0 };
        assert!(
            sign * number(&feature["weight"]) > 0.5 && feature["top_fraction"] == 1.0,
            "{feature}"
        );
    }
    let predictions = folder.read("out.csv");
    assert!(
        predictions
            .starts_with("method,split,set,row,sample,label,predicted,score_ill,score_well\n")
    );
    assert_eq!(
        (predictions.lines().count(), predictions.matches(",test,").count()),
        (1 + 2 * 4 * 36, 2 * 36)
    );
    assert!(
        ["Sensitivity", "True class", "g7"]
            .iter()
            .all(|word| folder.read("all.svg").contains(word))
    );
    assert_eq!(
        folder.json("compare genes.csv --label-column state --methods lda --folds all")["splits"],
        36
    );
    assert!(
        folder
            .printed("compare genes.csv --label-column state --methods auto --folds 2")
            .contains("led by")
    );
}

#[test]
fn classify_gives_probabilities_that_follow_the_priors() {
    let folder = Folder::new();
    write_genes(&folder, "id", [32, 5], 3.0);
    let fit = folder
        .json("fit genes.csv --label-column state -o model --plot weights.svg --figure weights");
    assert!(["g3", "g7"].contains(&fit["top_features"][0]["name"].as_str().unwrap()));
    let classify = |flags: &str| {
        folder.json(&format!("classify model genes.csv --label-column state {flags}"))
    };
    let (equal, rare) = (
        classify("-o p.csv --probabilities --plot roc.svg --figure roc,confusion"),
        classify("--priors ill=1,well=9"),
    );
    assert_eq!((&equal["recall"][0], &equal["classes"]), (&json!(1.0), &json!(["ill", "well"])));
    let odds = |result: &Value| {
        number(&result["probabilities"][0][0]) / number(&result["probabilities"][0][1])
    };
    assert!((odds(&equal) / odds(&rare) - 9.0).abs() < 1e-9);
    assert!(folder.read("p.csv").starts_with("sample,label,p_ill,p_well\n"));
    folder.assert_refuses(
        "classify model genes.csv --label-column state --priors ill=1",
        2,
        "\"well\"",
    );
}
