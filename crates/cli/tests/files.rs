//! `sigmode info`, and how every command treats its inputs and outputs.

use std::fs::{self, File};
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder with `clean.txt`, and `saved.csv` with the same series between two spoilt rows.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let logistic = std::iter::successors(Some(0.3), |x: &f64| Some(3.9 * x * (1.0 - x)));
        let values: Vec<String> = logistic.take(200).map(|x| x.to_string()).collect();
        folder.write("clean.txt", values.join("\n"));
        let row = |value: &String| format!("01.05.2024;{};7\r\n", value.replace('.', ","));
        let rows: String = values.iter().map(row).collect();
        let top = "\u{feff}Night 1\r\n\r\nDatum;Puls;Raum\r\n01.05.2024;#NV;7\r\n";
        folder.write("saved.csv", format!("{top}{rows}01.05.2024;?;7\r\n"));
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sigmode"));
        command.args(line.split(' ')).current_dir(self.0.path());
        command
    }

    fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// Runs the command with a file as its standard input.
    fn run_on(&self, line: &str, input: &str) -> Output {
        self.command(line).stdin(File::open(self.0.path().join(input)).unwrap()).output().unwrap()
    }
}

#[track_caller]
fn document(output: Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
fn assert_refused(output: Output, status: i32, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
    assert_eq!(output.status.code(), Some(status), "{message}");
}

#[test]
fn info_lists_columns_and_images() {
    let folder = Folder::new();
    let info = document(folder.run("info saved.csv --json"));
    assert_eq!((&info["format"], &info["columns"][0]["kind"]), (&json!("text"), &json!("dates")));
    let pulse = json!({"number": 2, "name": "Puls", "kind": "numbers", "length": 202, "rate": null, "unit": null});
    assert_eq!(info["columns"][1], pulse);
    assert!(String::from_utf8(folder.run("info saved.csv").stdout).unwrap().contains("Raum"));

    fs::create_dir(folder.0.path().join("cats")).unwrap();
    folder.write("cats/1.pgm", "P2 2 1 255 0 9\n");
    let images =
        json!({"format": "images", "images": 1, "height": 1, "width": 2, "classes": ["cats"]});
    assert_eq!(document(folder.run("info . --json")), images);
}

#[test]
fn a_saved_file_and_standard_input_give_the_clean_result() {
    let folder = Folder::new();
    let curve = |output| document(output)["variance"].clone();
    let clean = curve(folder.run("dvv clean.txt --dim 2 --json"));
    assert!(clean.as_array().unwrap().iter().any(Value::is_f64));
    assert_eq!(
        curve(folder.run("dvv saved.csv --column puls --from 2 --to 201 --dim 2 --json")),
        clean
    );
    assert_eq!(curve(folder.run_on("dvv - --dim 2 --json", "clean.txt")), clean);
}

#[test]
fn refusals_name_the_place_and_the_remedy() {
    let folder = Folder::new();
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
        ("clean.txt --from 9 --to 8", 2, "--to 8"),
    ] {
        assert_refused(folder.run(&format!("dvv --dim 2 {arguments}")), status, cause);
    }
}

#[test]
fn an_output_never_replaces_an_input() {
    let folder = Folder::new();
    let before = folder.read("clean.txt");
    let cause = "would destroy the input";
    for command in ["dvv --dim 2", "surrogates", "test", "features", "predict"] {
        assert_refused(folder.run(&format!("{command} clean.txt -o ./clean.txt")), 2, cause);
        assert_refused(folder.run_on(&format!("{command} - -o clean.txt"), "clean.txt"), 2, cause);
        assert_refused(folder.run(&format!("{command} clean.txt -o out.xls")), 2, "must end in");
        assert_refused(folder.run(&format!("{command} clean.txt -o no/out.csv")), 2, "no folder");
    }
    assert_eq!(folder.read("clean.txt"), before);
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
}

#[test]
fn every_ending_holds_the_same_numbers() {
    let folder = Folder::new();
    let curves = ["csv", "txt", "npy"].map(|ending| {
        assert!(folder.run(&format!("generate henon --len 200 -o x.{ending}")).status.success());
        document(folder.run(&format!("dvv x.{ending} --dim 2 --json")))["variance"].clone()
    });
    assert!(curves[0].is_array() && curves[0] == curves[1] && curves[0] == curves[2]);
}

#[test]
fn a_name_that_is_a_formula_stays_text() {
    let folder = Folder::new();
    folder.write("=1+1.txt", folder.read("clean.txt"));
    assert!(folder.run("test =1+1.txt -o out.csv").status.success());
    assert!(String::from_utf8(folder.read("out.csv")).unwrap().contains("\n'=1+1.txt,"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut command = folder.command("generate white --len 100000");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
