//! `predict`, `assess`, `sweep` and `reproduce prnn`.

use serde_json::{Value, json};
use sigmode::prediction::Assessment;
use sigmode::prnn::Auto;
use sigmode::signals::Benchmark;

use crate::folder::Folder;

fn henon() -> Vec<f64> {
    Benchmark::Henon.generate(300, 0)
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.series("x.txt", &henon());
    folder
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn predict_gives_the_librarys_numbers_and_a_file_that_assess_takes_alone() {
    let folder = folder();
    let mut predictor = Auto::new().start(4).unwrap();
    let expected =
        Assessment::new().seed(4).test(None).run_predictor(&mut predictor, &henon()).unwrap();
    for file in ["out.csv", "out.txt", "out.npy"] {
        let predicted = folder.json(&format!("predict x.txt --seed 4 -o {file}"));
        let assessed = folder.json(&format!("assess {file} --seed 4 --surrogates 19"));
        for found in [&predicted, &assessed] {
            assert_eq!(
                [&found["gain_db"], &found["epsilon"]],
                [expected.gain_db, expected.epsilon]
            );
            assert_eq!(found["surrogate_epsilon"], expected.yardstick.unwrap().mean);
            assert_eq!([&found["dim"], &found["dim_source"]], [&json!(2), &json!("cao")]);
        }
        assert_eq!([&predicted["model"], &predicted["first"]], [&json!("auto"), &json!(16)]);
        assert_eq!(assessed["original"]["nonlinear"], true);
        assert!(assessed["processed"]["p_value"].is_f64());
        // The lag of a prediction is a true error. Only a .npy file does not say what it holds.
        assert_eq!(assessed["aligned_gain_db"].is_null(), file != "out.npy");
    }
    assert!(folder.read("out.csv").starts_with("original,prediction\n"));
    assert_eq!(folder.printed("predict x.txt --seed 4 -o -"), folder.read("out.csv"));
}

#[test]
fn every_model_and_flag_changes_the_prediction() {
    let folder = folder();
    let models =
        "auto prnn prnn-normalised prnn-ekf esn kernel-rls robust-rls lms nlms rls persistence"
            .split(' ')
            .map(|name| format!("--model {name}"));
    let flags = "--modules 2;--neurons 3;--inputs 3;--forgetting 0.9;--rate 0.1;--activation logistic;\
                 --slope 2;--no-feedback;--readout false;--linear-section 0;--linear-section 3,2;\
                 --process-noise 0.01;--ahead 3;--model prnn --coupled;--model rls --forgetting 0.9;\
                 --model esn --neurons 20;--model kernel-rls --centres 9;--burn-in 50";
    let gain = |flags: String| {
        number(&folder.json(&format!("predict x.txt --no-epsilon {flags}"))["gain_db"])
    };
    let mut gains: Vec<f64> = models.chain(flags.split(';').map(String::from)).map(gain).collect();
    gains.sort_by(f64::total_cmp);
    assert!(gains.windows(2).all(|pair| pair[0] < pair[1]), "{gains:?}");
    let paper = json!({ "inputs": 2, "forgetting": 0.5, "modules": 14, "learning_rate": 3.0 });
    let settings = &folder.json("predict x.txt --model prnn")["settings"];
    assert!(paper.as_object().unwrap().iter().all(|(name, value)| settings[name] == *value));
    assert_eq!(folder.json("predict x.txt --no-epsilon --modules 2")["model"], "prnn-ekf");
}

#[test]
fn a_stream_in_pieces_gives_the_predictions_of_the_whole() {
    let folder = folder();
    let rows = |flags: &str| {
        let printed = folder.printed(&format!("predict x.txt --ahead 3 --no-epsilon -o - {flags}"));
        printed.lines().skip(1).map(String::from).collect::<Vec<_>>()
    };
    let pieces = [
        rows("--to 10 --save-state a"),
        rows("--from 11 --to 200 --resume a --save-state a"),
        rows("--from 201 --to 201 --resume a --save-state c"),
        rows("--from 202 --resume c"),
    ];
    assert_eq!(pieces.concat(), rows(""));
    folder.assert_refuses("predict x.txt --resume a --modules 3", 2, "cannot be used with");
    folder.assert_refuses("predict x.txt --resume a --model rls", 2, "cannot be used with");
    folder.assert_refuses("predict x.txt --resume x.txt", 1, "not a valid saved predictor");
    folder.assert_refuses("predict x.txt --resume a --save-state x.txt", 2, "input");
}

#[test]
fn predict_refuses_bad_data_and_bad_flags_and_writes_nothing() {
    let folder = folder();
    folder.series("flat.txt", &[2.0; 100]);
    for (flags, status, cause) in [
        ("x.txt --model lms --rate 50", 1, "diverged at sample"),
        ("flat.txt", 1, "constant"),
        ("x.txt --to 12", 1, "needs at least 18"),
        ("x.txt --modules 0", 2, "modules is 0"),
        ("x.txt --neurons 99999999999", 2, "neurons"),
        ("x.txt --ahead 0", 2, "--ahead is 0"),
        ("x.txt --ahead 99999999999", 2, "--ahead"),
        ("x.txt --forecast 0", 2, "--forecast is 0"),
        ("x.txt --forecast 5 --coverage 90", 2, "--coverage is 90"),
        ("x.txt --forecast 280", 1, "an interval 280 steps ahead needs at least 314"),
        ("x.txt --burn-in 290", 1, "needs at least 308"),
        ("x.txt --ahead 2s", 1, "--sampling-rate"),
        ("x.txt --input-column 2", 2, "--column"),
        ("x.txt --dim 0", 2, "--dim is 0"),
        ("x.txt --model rls --modules 3", 2, "--modules must be left out: rls does not take it"),
        ("x.txt --model lms --forgetting 0.9", 2, "--forgetting must be left out"),
    ] {
        folder.assert_refuses(&format!("predict {flags} -o out.csv"), status, cause);
        assert!(!folder.path("out.csv").exists());
    }
    folder.assert_refuses("predict x.txt -o x.txt", 2, "input");
    let short = folder.json("predict x.txt --to 30");
    assert!(short["gain_db"].is_f64() && short["epsilon"].is_null());
}

#[test]
fn assess_takes_two_files_or_two_named_columns_and_never_guesses() {
    let (folder, original) = (folder(), henon());
    let damped: Vec<f64> = original.iter().map(|x| 0.9 * x).collect();
    folder.series("y.txt", &damped);
    folder.series("short.txt", &damped[..200]);
    folder.columns("both.csv", &[("after", &damped), ("before", &original)]);
    for files in [
        "x.txt y.txt",
        "both.csv --column before --column after",
        "both.csv both.csv --column 2 --column 1",
    ] {
        let found = folder.json(&format!("assess {files} --dim 3 --surrogates 19"));
        assert!(
            (number(&found["gain_db"]) - 20.0).abs() < 1e-9 && number(&found["epsilon"]) < 1e-9
        );
    }
    assert!(folder.json("assess x.txt x.txt --surrogates 19")["gain_db"].is_null());
    let text = folder.printed("assess x.txt y.txt --surrogates 19");
    assert!(text.contains("2 (Cao's for the original)") && text.contains("Kept: both signals"));
    folder.assert_refuses("assess both.csv", 1, "has the columns after, before");
    folder.assert_refuses("assess x.txt", 1, "give a second file");
    folder.assert_refuses(
        "assess x.txt short.txt",
        1,
        "length 300 but the processed signal has length 200",
    );
}

#[test]
fn predict_forecasts_past_the_end_and_next_lies_as_far_ahead_as_asked() {
    let folder = Folder::new();
    folder.series("cycle.txt", &[1.0, 3.0, 2.0, 5.0].repeat(75));
    let found =
        folder.json("predict cycle.txt --ahead 2 --forecast 2s --sampling-rate 2 --no-epsilon");
    for (step, expected) in [1.0, 3.0, 2.0, 5.0].into_iter().enumerate() {
        let [lower, value, upper] =
            ["lower", "forecast", "upper"].map(|it| number(&found[it][step]));
        assert!((value - expected).abs() < 0.05 && lower <= value && value <= upper, "{found}");
    }
    assert_eq!(found["next"], found["forecast"][1]);
    let weights = found["weights"].as_object().unwrap();
    assert!((weights.values().map(number).sum::<f64>() - 1.0).abs() < 1e-12 && weights.len() == 7);
}

#[test]
fn predict_reads_further_columns_and_shows_the_baselines() {
    let (folder, drive) = (Folder::new(), Benchmark::White.generate(401, 0));
    folder.columns("two.csv", &[("drive", &drive[1..]), ("echo", &drive[..400])]);
    let command = "predict two.csv --column echo --burn-in 100 --no-epsilon";
    let found = folder.json(&format!("{command} --input-column drive --save-state s"));
    assert!(number(&found["gain_db"]) > 20.0 && number(&found["linear_gain_db"]) < 0.2);
    assert!((number(&found["persistence_gain_db"]) + 3.0).abs() < 0.5);
    assert_eq!([&found["predicted"], &found["measured"]], [384, 284]);
    assert!(folder.printed(command).contains("gain of persistence"));
    folder.assert_refuses(
        &format!("{command} --resume s"),
        2,
        "input channels is 0, but must be 1",
    );
    folder.assert_refuses(&format!("{command} --input-column 1 --model rls"), 2, "robust-rls");
}

#[test]
fn assess_finds_the_lag_and_judges_each_window() {
    let (folder, signal) = (Folder::new(), Benchmark::Henon.generate(604, 0));
    folder.columns("late.csv", &[("original", &signal[4..]), ("processed", &signal[..600])]);
    let found = folder.json("assess late.csv --surrogates 19 --delay 2 --dim 2");
    assert_eq!([&found["lag"], &found["verdict"]], [&json!(4), &json!("kept")]);
    assert!(number(&found["gain_db"]) < 0.0 && found["reason"].is_string());
    let found = folder.json("assess late.csv --surrogates 19 --window 250 --from 51");
    let last = &found["results"][1];
    assert_eq!([&last["start"], &last["end"], &last["lag"]], [301, 550, 4]);
    assert!(found["reason"].as_str().unwrap().contains("kept in 2 of 2 windows"));
    folder.assert_refuses("assess late.csv --window 601", 1, "one window needs at least 601");
    folder.assert_refuses("assess late.csv --delay 0", 2, "--delay is 0");
}

const SWEEP: &str =
    "sweep --signal ar4 --len 200 --modules 2..3,5 --rate 0.1,1 --inputs 2,8 --forgetting 0.5";

#[test]
fn sweep_lists_every_cell_with_the_same_bits_on_any_threads() {
    let folder = folder();
    let found = folder.json(&format!("{SWEEP} --trials 3 --epsilon --dim 2"));
    let cells = found["cells"].as_array().unwrap();
    assert_eq!(cells.len(), 12);
    let last = ["inputs", "forgetting", "modules", "rate", "diverged"]
        .map(|field| number(&cells[11][field]));
    assert_eq!(last, [8.0, 0.5, 5.0, 1.0, 0.0]);
    assert_eq!(cells[11]["module_gain_db"].as_array().unwrap().len(), 5);
    assert!(cells.iter().all(|cell| cell["gain_db"].is_f64() && cell["epsilon"].is_f64()));
    assert_eq!(found["pareto_front"][0], found["best"]);
    for command in [&format!("{SWEEP} --trials 70"), "sweep x.txt --trials 70", "predict x.txt"] {
        let on = |threads| folder.json(&format!("{command} --threads {threads}"));
        assert_eq!(on(1), on(2));
    }
}

#[test]
fn shares_of_a_sweep_merge() {
    let folder = folder();
    for (name, flags) in [
        ("a", "--trials 7"),
        ("b", "--trials 5 --first-trial 7"),
        ("c", "--trials 2 --first-trial 20 --neurons 3"),
    ] {
        folder.write(name, folder.json(&format!("{SWEEP} {flags}")).to_string());
    }
    let (merged, whole) =
        (folder.json("sweep --merge b a"), folder.json(&format!("{SWEEP} --trials 12")));
    assert_eq!(merged["trials"], 12);
    for field in ["gain_db", "gain_db_standard_error"] {
        assert!(
            (number(&merged["cells"][7][field]) - number(&whole["cells"][7][field])).abs() < 1e-12
        );
    }
    folder.assert_refuses("sweep --merge a a", 1, "counted twice");
    folder.assert_refuses("sweep --merge a c", 1, "differ");
    folder.assert_refuses("sweep --merge a x.txt", 1, "cannot read x.txt");
}

#[test]
fn sweep_marks_a_diverged_cell_and_refuses_absurd_flags() {
    let folder = folder();
    let cells = &folder.json("sweep x.txt --model lms --rate 0.1,100 --trials 4")["cells"];
    assert!(cells[0]["gain_db"].is_f64() && cells[0]["diverged"] == 0);
    assert!(cells[1]["gain_db"].is_null() && cells[1]["diverged"] == 4);
    for (flags, cause) in [
        ("", "required"),
        ("x.txt --signal ar4", "cannot be used with"),
        ("x.txt --modules 9..2", "empty"),
        ("x.txt --modules 1..99999999999", "at most"),
        ("x.txt --modules 1..9999 --inputs 1..9999", "cells"),
        ("x.txt --trials 0", "trials"),
        ("x.txt --rate 1,nan", "--rate is NaN"),
        ("--signal ar4 --len 99999999999", "--len"),
    ] {
        folder.assert_refuses(&format!("sweep {flags}"), 2, cause);
    }
}

#[test]
fn each_command_draws_its_figure() {
    let folder = folder();
    for (command, title) in [
        ("predict x.txt -o out.csv", "DVV scatter diagram"),
        ("predict x.txt --forecast 20", "90% interval"),
        ("assess out.csv --surrogates 19 --window 140", "Departure from surrogates"),
        ("assess out.csv --surrogates 19", "DVV scatter diagram"),
        (&format!("{SWEEP} --trials 2 --epsilon"), "Pareto front"),
        ("sweep x.txt --model rls --inputs 1..4 --trials 1", ">Inputs, p<"),
        ("sweep x.txt --inputs 1,2 --forgetting 0.5,0.9 --trials 1", ">M = 14, η = 3<"),
    ] {
        folder.printed(&format!("{command} --plot figure.svg"));
        assert!(folder.read("figure.svg").contains(title), "{command}");
    }
}

#[test]
fn the_maps_of_a_sweep_share_their_colours() {
    let folder = folder();
    folder.printed(&format!("{SWEEP} --trials 2 --plot maps.svg"));
    let figure = folder.read("maps.svg");
    let colour_bar = |panel: &str| -> Vec<String> {
        panel.lines().filter(|line| line.contains("anchor=\"start\"")).map(String::from).collect()
    };
    let bars: Vec<_> = figure.split("<g ").skip(1).take(2).map(colour_bar).collect();
    assert!(bars[0].len() > 2 && bars[0] == bars[1], "{bars:?}");
}

#[test]
fn reproduce_prnn_sets_the_papers_figures_beside_ours_in_a_report() {
    let folder = Folder::new();
    let found = folder.json("reproduce prnn --trials 1 --len 120 --out study --plot maps.svg");
    assert!(folder.read("maps.svg").contains("p = 8, λ = 0.99"));
    assert_eq!(found["table_1"].as_array().unwrap().len(), 8);
    let first = &found["table_1"][0];
    assert_eq!(first["paper_gain_db"], 5.83);
    assert!(number(&first["best"]["gain_db"]) >= number(&first["gain_db"]));
    let report = folder.read(found["report"].as_str().unwrap());
    for part in ["Table I:", "Table II:", "Fig. 1", "Fig. 3", "Fig. 4", "Fig. 5", "Pareto front"] {
        assert!(report.contains(part), "{part}");
    }
}
