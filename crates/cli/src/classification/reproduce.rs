//! `reproduce faces`: the protocol of the GBMLWM paper.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use sigmode::classification::Method;
use sigmode::eval::{MethodComparison, MethodScore, Partition, Splitting};
use sigmode::plot::{Figure, Report};
use sigmode::{Error, TrainingSet};

use super::exhibits::Exhibits;
use super::figures;
use super::names::percent;
use super::settings::{Settings, method_name};
use crate::context::{Context, note};
use crate::figures::{PlotArgs, ReportArgs};
use crate::files::LabelledArgs;
use crate::progress::Progress;
use crate::table::Table;

const BEST_ON_TEST: &str = "Best mean accuracy over dimensions, in per cent, and its dimension. \
    This is the paper's figure; it picks the dimension by the test rows.";
const ACCURACY: &str = "Mean accuracy and standard deviation, in per cent, and the median dimension. \
    Nothing here is chosen by the test rows.";

#[derive(clap::Args)]
pub struct Reproduce {
    /// A table with one image a row, or a folder with one sub-folder of images a person
    data: PathBuf,
    /// The methods, with commas between
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_values_t = Method::PAPER.to_vec(), value_parser = method_name())]
    methods: Vec<Method>,
    /// The numbers of training images a person
    #[arg(long, value_name = "L,...", value_delimiter = ',', default_value = "3,4,5,6")]
    train_per_class: Vec<usize>,
    /// The random splits for each
    #[arg(long, value_name = "T", default_value_t = 10)]
    trials: usize,
    #[command(flatten)]
    input: LabelledArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    settings: Settings,
}

/// The scores with one number of training images.
#[derive(Serialize)]
struct Size {
    train_per_class: usize,
    methods: Vec<MethodScore>,
}

impl Reproduce {
    pub fn run(self, context: &Context) -> Result<()> {
        let inputs = self.input.inputs(&self.data);
        self.plot.check(&inputs)?;
        let (table, labels) = self.input.read_labelled(&self.data)?;
        let recipes = self.settings.recipes(&self.methods, &table, context.seed)?;
        let data = TrainingSet::from_table(&table, &labels)?;
        self.report.check(&inputs)?;

        let mut sizes = Vec::new();
        for &train_per_class in &self.train_per_class {
            let fits = Splitting::PerClass(train_per_class).partitions(&data, context.seed, 0);
            if let (Err(error @ Error::TooMany { .. }), false) = (fits, sizes.is_empty()) {
                note(format_args!("left out, since {error}"));
                continue;
            }
            let comparison =
                MethodComparison::new().train_per_class(train_per_class).trials(self.trials);
            let methods = comparison.seed(context.seed).run_observed(
                &data,
                &recipes,
                &Progress::new("Trials"),
            )?;
            sizes.push(Size { train_per_class, methods });
        }

        let best = tabulate(&sizes, |score| {
            format!("{} ({})", percent(score.best_on_test), score.best_dim)
        });
        let fair = tabulate(&sizes, |score| {
            format!("{} ± {} ({})", percent(score.accuracy), percent(score.std), score.dim)
        });
        let report = Report::new("GBMLWM and its family")
            .paragraph(format!(
                "The protocol of Wang, Zhang and Zang (2011) on {}: {} samples of {} features, over {} random splits with seed {}.",
                self.data.display(), table.rows, table.columns, self.trials, context.seed,
            ))
            .heading("Accuracy")
            .paragraph(BEST_ON_TEST)
            .table(&best.header, &best.rows)
            .paragraph(ACCURACY)
            .table(&fair.header, &fair.rows)
            .heading("Accuracy against dimension")
            .figure(curves(&sizes), "The mean over the splits. Accuracies far below every method's best are cut off.");
        let largest = sizes.iter().map(|size| size.train_per_class).max().unwrap_or(1);
        let exhibits = Exhibits::new(&data, &labels, &self.methods, &recipes, &self.settings);
        let report = exhibits.planes(report)?;
        let report = exhibits.basis_images(report, &table);
        let report = exhibits
            .training_times(report, &Partition::per_class(&labels, largest, context.seed, 0)?)?;

        let document = json!({ "trials": self.trials, "sizes": sizes, "report": self.report.path().to_string_lossy() });
        context.print(&document, format_args!("{BEST_ON_TEST}\n{best}\n{ACCURACY}\n{fair}"))?;
        self.report.write(&report)?;
        self.plot.write(|| curves(&sizes))
    }
}

/// A row for each method and a column for each size.
fn tabulate(sizes: &[Size], cell: impl Fn(&MethodScore) -> String) -> Table {
    let headings = sizes.iter().map(|size| format!("{} a class", size.train_per_class));
    let mut table = Table::new(["method".to_owned()].into_iter().chain(headings));
    for (place, score) in sizes.iter().take(1).flat_map(|size| &size.methods).enumerate() {
        table.row(
            [score.name.clone()]
                .into_iter()
                .chain(sizes.iter().map(|size| cell(&size.methods[place]))),
        );
    }
    table
}

fn curves(sizes: &[Size]) -> Figure {
    // One axis for all panels, and no room for the first few dimensions, where all methods are poor.
    let bests = sizes.iter().flat_map(|size| &size.methods).map(|score| 100.0 * score.best_on_test);
    let floor = (bests.fold(100.0, f64::min) - 25.0).max(0.0);
    let panel = |size: &Size| {
        figures::accuracy_by_dim(&size.methods)
            .y_range(floor, 101.0)
            .size(400, 280)
            .title(format!("{} training samples a class", size.train_per_class))
    };
    Figure::grid(2, sizes.iter().map(panel))
}
