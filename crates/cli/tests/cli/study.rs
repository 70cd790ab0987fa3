//! Many series at once: `measure`, times, groups, reports, and runs that are interrupted.

use std::process::Stdio;

use serde_json::json;
use sigmode::complexity::measure_named;
use sigmode::io::TableReader;
use sigmode::signals::Benchmark;

use crate::folder::Folder;

/// Four chaotic and four noisy recordings of 600 samples, in a folder for each kind.
fn two_groups() -> (Folder, String) {
    let (folder, mut files) = (Folder::new(), Vec::new());
    for signal in [Benchmark::Henon, Benchmark::White] {
        for person in 0..4 {
            files.push(format!("{signal}/{person}.txt"));
            folder.series(&files[files.len() - 1], &signal.trial(600, 0, person));
        }
    }
    (folder, files.join(" "))
}

#[test]
fn measure_gives_the_librarys_values_and_the_reasons_for_undefined_ones() {
    let (folder, series) = (Folder::new(), Benchmark::White.generate(2000, 0));
    folder.series("x.txt", &series);
    let result = folder.json("measure x.txt")["results"][0].take();
    let expected = |name| measure_named(name).unwrap().values(&series).unwrap();
    assert_eq!(result["values"]["dfa"], json!(expected("dfa")[0].value()));
    assert_eq!(
        result["values"]["multiscale-entropy"][19],
        json!(expected("multiscale-entropy")[19].value())
    );
    assert_eq!(
        result["values"]["recurrence"]["determinism"],
        json!(expected("recurrence")[0].value())
    );
    assert!(result["values"]["lyapunov"].is_null() && result["undefined"]["lyapunov"].is_string());

    let tested = folder.json("test x.txt --statistic sample-entropy --surrogates 19");
    assert_eq!(
        tested["results"][0]["statistics"][0]["raw_value"],
        result["values"]["sample-entropy"]
    );
}

#[test]
fn windows_take_times_and_rows_say_where_they_lie() {
    let (folder, _) = two_groups();
    let flags = "--measures dfa --sampling-rate 100 --from 1s --window 2s --step 1500ms";
    let table = folder.printed(&format!("measure white/0.txt {flags} -o -"));
    let places: Vec<Vec<&str>> =
        table.lines().map(|line| line.split(',').skip(3).take(4).collect()).collect();
    assert_eq!(places[0], ["start", "end", "start_seconds", "end_seconds"]);
    assert_eq!((places.len(), &places[2][..]), (4, &["251", "450", "2.5", "4.5"][..]));
    assert!(!folder.run("measure white/0.txt --window 2s").status.success());
}

#[test]
fn groups_are_compared_by_recording_and_reported() {
    let (folder, files) = two_groups();
    let flags = "--window 300 --label-by folder --report r.html --plot p.svg --title Mine";
    let document = folder.json(&format!("test {files} {flags}"));
    let groups = &document["groups"];
    assert_eq!((&groups[0]["label"], &groups[0]["recordings"]), (&json!("henon"), &json!(4)));
    assert_eq!(groups[0]["fraction_nonlinear"]["mean"], 1.0);
    // Sixteen windows would allow a far smaller p-value than eight recordings do.
    assert_eq!(document["group_p_values"]["effect_db"], 2.0 / 70.0);
    assert!(
        folder.read("r.html").contains("windows of 300 samples")
            && folder.read("p.svg").contains(">Mine<")
    );
}

#[test]
fn features_carry_their_recording_and_the_measures() {
    let (folder, files) = two_groups();
    folder.printed(&format!(
        "features {files} --window 300 --dim 2 --measures dfa,lyapunov --label-by folder -o f.csv"
    ));
    let table = TableReader::new().label_column("label").read(folder.path("f.csv")).unwrap();
    assert_eq!(table.groups.unwrap()[..3], ["henon/0.txt", "henon/0.txt", "henon/1.txt"]);
    assert_eq!(table.spans.unwrap()[..2], [0..300, 300..600]);
    assert!(folder.read("f.csv").contains(",m2_50,dfa,lyapunov-1,"));
}

#[test]
fn a_killed_run_resumes_to_the_same_file() {
    let folder = Folder::new();
    folder.series("x.txt", &Benchmark::Ar4.generate(12_000, 0));
    let command = |rest: &str| format!("test x.txt --window 100 --fdr 0.1 {rest}");
    folder.printed(&command("-o whole.csv"));
    assert!(!folder.path("whole.csv.partial").exists());

    let journal = folder.path("cut.csv.partial");
    let mut child =
        folder.command(&command("-o cut.csv --threads 1")).stdout(Stdio::null()).spawn().unwrap();
    while std::fs::read_to_string(&journal).unwrap_or_default().lines().count() < 4 {
        assert!(child.try_wait().unwrap().is_none(), "the run ended before it could be killed");
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    // As if the kill had come in the middle of a row.
    let rows = std::fs::read(&journal).unwrap();
    std::fs::write(&journal, &rows[..rows.len() - 20]).unwrap();

    folder.assert_refuses(&command("-o cut.csv --resume --seed 1"), 2, "seed was 0");
    let recording = folder.read("x.txt");
    folder.write("x.txt", format!("1\n{recording}"));
    folder.assert_refuses(&command("-o cut.csv --resume"), 2, "other data");
    folder.write("x.txt", recording);
    let resumed = folder.run(&command("-o cut.csv --resume"));
    assert!(String::from_utf8_lossy(&resumed.stderr).contains("resuming after"), "{resumed:?}");
    assert_eq!(folder.read("cut.csv"), folder.read("whole.csv"));
    assert!(!journal.exists());
}

#[test]
fn results_replace_only_results() {
    let (folder, _) = two_groups();
    let recording = folder.read("white/0.txt");
    for command in ["test", "measure", "features"] {
        folder.assert_refuses(&format!("{command} -o white/0.txt white/1.txt"), 2, "--force");
        for _ in 0..2 {
            folder.printed(&format!("{command} -o {command}.csv white/1.txt"));
        }
    }
    folder.write("out.csv.partial", "my notes");
    folder.assert_refuses("test white/1.txt -o out.csv", 2, "out.csv.partial");
    assert_eq!(
        (folder.read("white/0.txt"), folder.read("out.csv.partial")),
        (recording, "my notes".into())
    );
    folder.printed("test -o white/0.txt white/1.txt --force");
}

#[test]
fn a_figure_that_cannot_be_made_loses_no_result() {
    let (folder, _) = two_groups();
    let output = folder.run("test white/0.txt -o out.csv --plot p.png --plot-size 10000x10000");
    assert!(!output.status.success() && !output.stdout.is_empty(), "{output:?}");
    assert_eq!(folder.read("out.csv").lines().count(), 2);
}

#[test]
fn a_closed_pipe_loses_no_report() {
    let (folder, _) = two_groups();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        folder.command("test white/0.txt --report r.html").stdout(writer).output().unwrap();
    assert!(output.status.success() && folder.path("r.html").exists(), "{output:?}");
}

#[test]
fn delays_and_blocks_take_times() {
    let (folder, _) = two_groups();
    assert_eq!(folder.json("embed henon/0.txt --sampling-rate 100 --delay 30ms")["delay"], 3);
    let shuffled = |block: &str| {
        let flags = "--method block-shuffle --count 1 --sampling-rate 100 -o -";
        folder.printed(&format!("surrogates henon/0.txt {flags} --block {block}"))
    };
    assert_eq!(shuffled("500ms"), shuffled("50"));
}
