//! `sigmode info`, and how every command treats its inputs and outputs.

use std::fs::File;
use std::process::{Output, Stdio};

use serde_json::{Value, json};

use crate::folder::Folder;

/// A folder with `clean.txt`, and `saved.csv` with the same series between two spoilt rows.
fn recordings() -> Folder {
    let folder = Folder::new();
    let logistic = std::iter::successors(Some(0.3), |x: &f64| Some(3.9 * x * (1.0 - x)));
    let values: Vec<f64> = logistic.take(200).collect();
    folder.series("clean.txt", &values);
    let row = |value: &f64| format!("01.05.2024;{};7\r\n", value.to_string().replace('.', ","));
    let rows: String = values.iter().map(row).collect();
    let top = "\u{feff}Night 1\r\n\r\nDatum;Puls;Raum\r\n01.05.2024;#NV;7\r\n";
    folder.write("saved.csv", format!("{top}{rows}01.05.2024;?;7\r\n"));
    folder
}

/// Runs the command with `clean.txt` as its standard input.
fn piped(folder: &Folder, arguments: &str) -> Output {
    let input = File::open(folder.path("clean.txt")).unwrap();
    folder.command(arguments).stdin(input).output().unwrap()
}

#[test]
fn info_lists_columns_and_images() {
    let folder = recordings();
    let info = folder.json("info saved.csv");
    assert_eq!((&info["format"], &info["columns"][0]["kind"]), (&json!("text"), &json!("dates")));
    let pulse = json!({"number": 2, "name": "Puls", "kind": "numbers", "length": 202, "rate": null, "unit": null});
    assert_eq!(info["columns"][1], pulse);
    assert!(folder.printed("info saved.csv").contains("Raum"));

    folder.write("cats/1.pgm", "P2 2 1 255 0 9\n");
    let images =
        json!({"format": "images", "images": 1, "height": 1, "width": 2, "classes": ["cats"]});
    let found = folder.json("info .");
    images.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&found[key], value));
}

#[test]
fn a_saved_file_and_standard_input_give_the_clean_result() {
    let folder = recordings();
    let clean = &folder.json("dvv clean.txt --dim 2")["variance"];
    assert!(clean.as_array().unwrap().iter().any(Value::is_f64));
    let saved = folder.json("dvv saved.csv --column puls --from 2 --to 201 --dim 2");
    let output = piped(&folder, "dvv - --dim 2 --json");
    let from_pipe: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&saved["variance"], &from_pipe["variance"]), (clean, clean));
}

#[test]
fn refusals_name_the_place_and_the_remedy() {
    let folder = recordings();
    folder.write("pairs.csv", "12,5\n13,7\n");
    let header = "{'descr': '<f8', 'fortran_order': False, 'shape': (137438953472,), }\n";
    folder.write(
        "huge.npy",
        [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes()].concat(),
    );
    for (arguments, status, cause) in [
        ("saved.csv", 1, "Puls, Raum; choose one with --column"),
        ("saved.csv --column 2", 1, "saved.csv: line 4, column Puls"),
        ("pairs.csv", 1, "--decimal comma"),
        ("huge.npy", 1, "past the limit"),
        ("absent.csv", 1, "absent.csv"),
        ("clean.txt --to 201", 1, "no sample 201"),
        ("clean.txt --from 0", 2, "counted from 1"),
        ("clean.txt --from 9 --to 8", 2, "--to 8"),
    ] {
        folder.assert_refuses(&format!("dvv --dim 2 {arguments}"), status, cause);
    }
}

#[test]
fn times_ranges_and_layout_flags_pick_the_same_samples() {
    let folder = recordings();
    let lines: String =
        folder.read("clean.txt").lines().map(|line| format!("7:{line}\n")).collect();
    folder.write("odd.txt", format!("256\n200\n{lines}"));
    let clean = &folder.json("dvv clean.txt --dim 2 --from 21 --to 180")["variance"];
    let flags = "--skip-rows 2 --separator : --column 2-2 --sampling-rate 2 --from 10s --to 1.5min";
    assert_eq!(&folder.json(&format!("dvv odd.txt --dim 2 {flags}"))["variance"], clean);
}

#[test]
fn each_ambiguity_names_the_flag_that_settles_it() {
    let folder = recordings();
    folder.write("wide.txt", format!("{}\n", "0.5 ".repeat(100)).repeat(2));
    folder.write("setting.csv", "Rate,256\n0,1.5\n1,2.5\n2,3.5\n");
    folder.write("cut.hea", "cut 1 100 300\ncut.dat 16\n");
    folder.write("cut.dat", [1; 400]);
    let row = |row: usize| format!("{row},{}.5,{}\n", row * 7 % 5, row / 6);
    folder.write("sorted.csv", format!("visit,x,y\n{}", (0..12).map(row).collect::<String>()));
    for (arguments, flag) in [
        ("dvv --dim 2 clean.txt --from 2s", "--sampling-rate"),
        ("dvv --dim 2 wide.txt --column 1", "--transpose"),
        ("dvv --dim 2 setting.csv", "--skip-rows"),
        ("dvv --dim 2 cut.hea", "first 200 of 300 samples; read those with --to"),
        (
            "fit sorted.csv --label-column y -o model",
            "--ignore-column, or make it a feature with --keep-column",
        ),
    ] {
        folder.assert_refuses(arguments, 1, flag);
    }
    folder.printed("fit sorted.csv --label-column y --method pca --keep-column visit -o model");
}

#[test]
fn all_columns_passes_over_time_and_triggers_with_a_note() {
    let folder = recordings();
    let values: Vec<f64> =
        folder.read("clean.txt").lines().map(|line| line.parse().unwrap()).collect();
    folder.columns("eeg.csv", &[("Time", &values), ("Cz", &values), ("Trigger", &values)]);
    let output = folder.run("features eeg.csv --all-columns --dim 2 -o -");
    assert!(String::from_utf8_lossy(&output.stderr).contains("passed over Time, Trigger"));
    assert_eq!(String::from_utf8_lossy(&output.stdout).lines().count(), 2);
}

#[test]
fn results_replace_a_recording_only_by_force() {
    let folder = recordings();
    let before = folder.read("clean.txt");
    folder.write("first.txt", &before);
    folder.assert_refuses("test -o first.txt clean.txt", 2, "--force");
    assert_eq!(folder.read("first.txt"), before);
    folder.printed("test -o first.txt clean.txt --force");
    folder.printed("test -o first.txt clean.txt");
    assert!(folder.read("first.txt").contains("p_value"));
}

#[test]
fn an_output_never_replaces_an_input() {
    let folder = recordings();
    let before = folder.read("clean.txt");
    let cause = "would destroy the input";
    for command in ["dvv --dim 2", "surrogates", "test", "features", "predict"] {
        folder.assert_refuses(&format!("{command} clean.txt -o ./clean.txt"), 2, cause);
        assert_eq!(piped(&folder, &format!("{command} - -o clean.txt")).status.code(), Some(2));
        folder.assert_refuses(&format!("{command} clean.txt -o out.xls"), 2, "must end in");
        folder.assert_refuses(&format!("{command} clean.txt -o no/out.csv"), 2, "no folder");
    }
    assert_eq!(folder.read("clean.txt"), before);
    assert_eq!(folder.path(".").read_dir().unwrap().count(), 2);
}

#[test]
fn two_outputs_never_share_a_file() {
    let folder = recordings();
    folder.write("table.csv", "1.5,2\n3,4.5\n5,5\n");
    for arguments in [
        "fit table.csv --method pca -o same.svg --plot ./same.svg",
        "predict clean.txt --save-state same.svg --plot same.svg",
        "predict clean.txt --save-state ./same.csv -o same.csv",
    ] {
        folder.assert_refuses(arguments, 2, "two different files");
    }
    for arguments in ["fit table.csv --method pca -o -", "predict clean.txt --save-state -"] {
        folder.assert_refuses(arguments, 2, "only a table");
    }
    assert_eq!(folder.path(".").read_dir().unwrap().count(), 3);
}

#[test]
fn a_table_on_standard_output_stands_alone() {
    let folder = recordings();
    folder.write("table.csv", "x,y,side\n1.5,2,l\n2,1,l\n7,4.5,r\n8,6,r\n");
    folder.printed("fit table.csv --label-column side --method pca -o model");
    for command in [
        "generate henon",
        "dvv clean.txt --dim 2",
        "surrogates clean.txt",
        "test clean.txt --surrogates 19",
        "features clean.txt --dim 2",
        "predict clean.txt --no-epsilon",
        "transform model table.csv",
        "classify model table.csv",
    ] {
        folder.printed(&format!("{command} -o out.csv --force"));
        assert_eq!(folder.printed(&format!("{command} -o -")), folder.read("out.csv"), "{command}");
        folder.assert_refuses(&format!("{command} -o - --json"), 2, "both write");
    }
}

#[test]
fn a_bad_setting_is_called_by_its_flag_and_not_blamed_on_the_file() {
    let folder = recordings();
    for (arguments, message) in [
        ("dvv clean.txt --dim 0", "error: --dim is 0, but"),
        ("dvv clean.txt --dim 2 --span -1", "error: --span is -1, but"),
        ("test clean.txt --dim 2 --method twin --state-dim 0", "error: --state-dim is 0, but"),
        ("test clean.txt --window 0", "error: --window is 0, but"),
        ("embed clean.txt --max-dim 0", "error: --max-dim is 0, but"),
        ("predict clean.txt --rate -1e0", "error: --rate is -1, but"),
        ("calibrate white --len 0", "error: --len is 0, but"),
        ("reproduce prnn --len -5", "invalid value '-5' for '--len"),
    ] {
        folder.assert_refuses(arguments, 2, message);
    }
}

#[test]
fn a_complex_signal_can_come_from_standard_input() {
    let folder = recordings();
    let clean = folder.read("clean.txt");
    let pairs = clean.lines().zip(clean.lines().rev()).map(|(a, b)| format!("{a} {b}\n"));
    folder.write("clean.txt", pairs.collect::<String>());
    let from_pipe = piped(&folder, "dvv - --complex --dim 2").stdout;
    assert_eq!(from_pipe, folder.printed("dvv clean.txt --complex --dim 2").as_bytes());
}

#[test]
fn every_ending_holds_the_same_numbers() {
    let folder = recordings();
    let curves = ["csv", "txt", "npy"].map(|ending| {
        folder.printed(&format!("generate henon --len 200 -o x.{ending}"));
        folder.json(&format!("dvv x.{ending} --dim 2"))["variance"].clone()
    });
    assert!(curves[0].is_array() && curves[0] == curves[1] && curves[0] == curves[2]);
}

#[test]
fn a_name_that_is_a_formula_stays_text() {
    let folder = recordings();
    folder.write("=1+1.txt", folder.read("clean.txt"));
    folder.printed("test =1+1.txt -o out.csv");
    assert!(folder.read("out.csv").contains("\n'=1+1.txt,"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = recordings();
    let mut command = folder.command("generate white --len 100000");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
