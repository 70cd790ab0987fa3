//! A scratch folder in which to run the command.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Writes one value a line.
    pub fn series(&self, name: &str, values: &[f64]) {
        self.write(name, values.iter().map(|value| format!("{value}\n")).collect::<String>());
    }

    /// Writes a CSV file with a header.
    pub fn columns(&self, name: &str, columns: &[(&str, &[f64])]) {
        let line = |cells: Vec<String>| cells.join(",") + "\n";
        let row = |k: usize| line(columns.iter().map(|column| column.1[k].to_string()).collect());
        let rows = (0..columns[0].1.len()).map(row);
        self.write(
            name,
            line(columns.iter().map(|column| column.0.into()).collect())
                + &rows.collect::<String>(),
        );
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sigmode"));
        command.current_dir(&self.0).args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    pub fn printed(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.printed(&format!("{arguments} --json"))).unwrap()
    }

    #[track_caller]
    pub fn assert_refuses(&self, arguments: &str, status: i32, cause: &str) {
        let output = self.run(arguments);
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
        assert!(output.stdout.is_empty(), "{output:?}");
    }
}
