//! The `reproduce prnn` command.

use anyhow::Result;
use serde_json::{Value, json};
use sigmode::CurveComparison;
use sigmode::eval::Cell;
use sigmode::plot::{Chart, Figure, Report};
use sigmode::prediction::Pair;
use sigmode::prediction::study::{
    Experiment, FIGURE_4, Setting, Study, StudyOutcome, TABLE_I, TABLE_II,
};
use sigmode::signals::Benchmark;

use super::cells::{cell_document, mean, with_error};
use super::figures::{gain_panels, trade_off};
use super::model::Tuning;
use crate::context::Context;
use crate::figures::{PlotArgs, ReportArgs};
use crate::files::NO_INPUTS;
use crate::progress::Progress;
use crate::table::{Table, number};

const TITLES: [&str; 3] = [
    "Table I: gain in dB at the paper's best settings, and the best found here",
    "Table II: each module's gain in dB on Narendra 3 (M = 5, p = 2, η = 1)",
    "Figs. 4 and 5: gain and ε (p = 2, η = 1)",
];

#[derive(clap::Args)]
pub struct Reproduce {
    /// The trials of each setting
    #[arg(long, value_name = "T", default_value_t = 100)]
    trials: u64,
    /// The signals' length, which the paper does not give
    #[arg(long, value_name = "N", default_value_t = 1000)]
    len: usize,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    plot: PlotArgs,
}

impl Reproduce {
    pub fn run(self, context: &Context) -> Result<()> {
        self.plot.check(NO_INPUTS)?;
        self.report.check(NO_INPUTS)?;
        let study = Study::new().trials(self.trials).length(self.len).seed(context.seed);
        let found = study.run_observed(&Progress::new("Each of 10 sweeps"))?;
        let tables = [table_i(&found), table_ii(&found), table_of_natures(&found)];
        let text = TITLES.iter().zip(&tables).map(|(title, table)| format!("{title}\n{table}\n"));
        context.print(&document(&found, &self), text.collect::<String>())?;
        self.report.write(&report(&found, &tables, &self))?;
        self.plot.write(|| maps(&found, Benchmark::Ar4).title("Gain on AR(4)"))
    }
}

fn cell(experiment: &Experiment, setting: Setting) -> Cell {
    experiment.cell(setting).cloned().unwrap_or_default()
}

fn table_i(found: &StudyOutcome) -> Table {
    let mut table = Table::new(["signal", "p", "λ", "M, η", "paper", "here", "best M, η", "best"]);
    let place = |setting: Setting| format!("{}, {}", setting.modules, setting.rate);
    for (map, (signal, setting, paper)) in found.maps.iter().zip(TABLE_I) {
        let best = map.outcome.best();
        table.row([
            signal.to_string(),
            setting.inputs.to_string(),
            setting.forgetting.to_string(),
            place(setting),
            number(paper, 2),
            with_error(cell(map, setting).gain_db, 2),
            best.map_or("-".into(), |best| place(map.settings[best])),
            with_error(best.and_then(|best| map.outcome.cells[best].gain_db), 2),
        ]);
    }
    table
}

fn table_ii(found: &StudyOutcome) -> Table {
    let mut table = Table::new(["", "1st", "2nd", "3rd", "4th", "5th"]);
    for (setting, paper) in TABLE_II {
        let here = cell(&found.nonlinear, setting).module_gain_db.into_iter().map(mean).collect();
        for (source, gains) in [("paper", paper.map(Some).to_vec()), ("here", here)] {
            let gains =
                (0..paper.len()).map(|module| number(gains.get(module).copied().flatten(), 2));
            table.row([format!("λ = {}, {source}", setting.forgetting)].into_iter().chain(gains));
        }
    }
    table
}

fn table_of_natures(found: &StudyOutcome) -> Table {
    let mut table = Table::new(["signal", "M", "λ", "gain (dB)", "ε"]);
    for experiment in [&found.nonlinear, &found.linear] {
        for setting in FIGURE_4 {
            let Cell { gain_db, epsilon, .. } = cell(experiment, setting);
            table.row([
                experiment.signal.to_string(),
                setting.modules.to_string(),
                setting.forgetting.to_string(),
                with_error(gain_db, 2),
                with_error(epsilon, 3),
            ]);
        }
    }
    table
}

fn document(found: &StudyOutcome, flags: &Reproduce) -> Value {
    let entry = |experiment: &Experiment, setting: Setting| {
        let mut entry = cell_document(json!(setting), &cell(experiment, setting));
        entry["signal"] = json!(experiment.signal.name());
        entry
    };
    let table_i = found.maps.iter().zip(TABLE_I).map(|(map, (_, setting, paper))| {
        let mut row = entry(map, setting);
        row["paper_gain_db"] = json!(paper);
        row["best"] = json!(map.outcome.best().map(|best| entry(map, map.settings[best])));
        row
    });
    let table_ii = TABLE_II.map(|(setting, paper)| {
        let mut row = entry(&found.nonlinear, setting);
        row["paper_module_gain_db"] = json!(paper);
        row
    });
    let front = found.nonlinear.outcome.pareto_front().into_iter();
    let front = front.map(|index| entry(&found.nonlinear, found.nonlinear.settings[index]));
    json!({
        "trials": flags.trials,
        "table_1": table_i.collect::<Value>(),
        "table_2": table_ii,
        "figure_4": FIGURE_4.map(|setting| entry(&found.nonlinear, setting)),
        "figure_5": FIGURE_4.map(|setting| entry(&found.linear, setting)),
        "pareto_front": front.collect::<Value>(),
        "report": flags.report.path().to_string_lossy(),
    })
}

fn report(found: &StudyOutcome, tables: &[Table], flags: &Reproduce) -> Report {
    let Reproduce { trials, len, .. } = flags;
    let mut report = Report::new("The PRNN study of Chen, Gautama and Mandic (2008), rerun")
        .paragraph(format!(
            "Each gain and ε is a mean of {trials} trials, with its standard error. The paper gives \
             neither the signals' length nor their scaling: here they have {len} samples and are \
             scaled to [0, 1], and Narendra 3 is driven by the raw AR(4). Nor does it give p or η \
             for Table II and Figs. 4 and 5: here they are 2 and 1. DVV uses the paper's \
             dimensions, 4 for AR(4) and 2 for Narendra 3."
        ));
    for (title, table) in TITLES.into_iter().zip(tables) {
        report = report.heading(title).table(&table.header, &table.rows);
    }
    let plots =
        found.signals.iter().map(|(signal, curves)| Chart::dvv_plot(curves).title(signal.name()));
    let scatters = found.signals.iter().map(|(_, curves)| Chart::dvv_scatter(curves));
    report
        .heading("Fig. 1: the signals")
        .figure(
            Figure::grid(found.signals.len(), plots.chain(scatters)),
            "DVV plots and scatter diagrams against 25 iAAFT surrogates. On the raw drive, \
             Narendra 3 is nearly the cube of a linear signal; narendra3-peak scales the drive to \
             a peak of 1, where its recursion matters.",
        )
        .heading("Fig. 3: gain over M and η")
        .figure(
            maps(found, Benchmark::Ar4),
            "AR(4). A cell is crossed out if one of its trials diverged.",
        )
        .figure(
            maps(found, Benchmark::Narendra3),
            "The same for Narendra 3, which the paper only tabulates.",
        )
        .heading("Fig. 4: the nature of predicted Narendra 3")
        .figure(diagrams(&found.nonlinear_diagrams), "Scatter diagrams of the first trial.")
        .heading("Fig. 5: the nature of predicted AR(4)")
        .figure(diagrams(&found.linear_diagrams), "A signal on the bisector shows no nonlinearity.")
        .heading("The trade-off")
        .figure(
            trade_off(&found.nonlinear.outcome),
            "Narendra 3 with p = 2; M = 2, 5, 10 and 20; λ = 0.5 and 0.99; η = 0.3, 1 and 3. \
             Settings with a gain below 0 dB are left out.",
        )
}

/// Fig. 3 for one signal.
fn maps(found: &StudyOutcome, signal: Benchmark) -> Figure {
    let tuning = |&Setting { inputs, forgetting, modules, rate }: &Setting| Tuning {
        modules: Some(modules),
        inputs: Some(inputs),
        forgetting: Some(forgetting),
        rate: Some(rate),
    };
    let maps = found.maps.iter().filter(|map| map.signal == signal);
    let cells = maps.flat_map(|map| map.settings.iter().map(tuning).zip(&map.outcome.cells));
    Figure::grid(2, gain_panels(&cells.collect::<Vec<_>>()))
}

fn diagrams(pairs: &[Pair<CurveComparison>]) -> Figure {
    let panel = |(pair, setting): (&Pair<CurveComparison>, Setting)| {
        let title = format!("M = {}, λ = {}", setting.modules, setting.forgetting);
        Chart::dvv_scatter_pair(&pair.original, &pair.processed).title(title)
    };
    Figure::grid(2, pairs.iter().zip(FIGURE_4).map(panel))
}
