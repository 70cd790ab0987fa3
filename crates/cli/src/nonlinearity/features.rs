//! `sigmode features`: a row of DVV features for each series.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;
use sigmode::dvv::DvvFeatures;
use sigmode::io::Export;
use sigmode::plot::{Chart, Figure, Series};

use super::recordings::{Piece, Recording, RecordingArgs, results_of};
use super::settings::DvvArgs;
use crate::context::Context;
use crate::figures::PlotArgs;
use crate::files::{check_export, check_room_for_text, export};
use crate::progress::Progress;
use crate::table::counted;

/// With more groups than this, the figure's colours repeat, and it has no legend.
const MOST_NAMED: usize = 10;

#[derive(Clone, Copy, clap::ValueEnum)]
enum LabelBy {
    /// The folder that the file is in
    Folder,
    /// The file, without its ending
    File,
}

#[derive(clap::Args)]
pub struct Features {
    /// The file to write, with one row a series, in the order given, or `-` for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The embedding dimensions
    #[arg(long, value_name = "M,...", value_delimiter = ',', default_value = "2,5,10,20")]
    dim: Vec<usize>,
    /// Add a column named `label` with the name of each series' folder or file
    #[arg(long, value_name = "PART")]
    label_by: Option<LabelBy>,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    recordings: RecordingArgs,
    #[command(flatten)]
    dvv: DvvArgs,
}

impl Features {
    pub fn run(self, context: &Context) -> Result<()> {
        check_export(context, Some(&self.output), &self.recordings.files)?;
        self.plot.check(&self.recordings.files)?;
        if self.label_by.is_some() {
            check_room_for_text(&self.output)?;
        }
        let recordings = self.recordings.read()?;
        let pieces: Vec<Piece> = recordings.iter().flat_map(Recording::pieces).collect();
        // A missing row would put every later label on the wrong series, so one fault stops all,
        // and a file that cannot be read does so before the long work.
        if let Some(message) = pieces.iter().find_map(|piece| piece.signal.as_ref().err()) {
            bail!("{message}");
        }
        let dvv = self.dvv.build(context.seed);
        let features = DvvFeatures::new().dimensions(&self.dim[..]).dvv(dvv);
        let rows = results_of(&pieces, |all| features.run_each(all, &Progress::new("Features")))?;
        let rows = rows.into_iter().collect::<Result<Vec<_>, _>>().map_err(anyhow::Error::msg)?;

        let labels = |part| pieces.iter().map(move |piece| label(&piece.recording.file, part));
        self.plot.write(|| {
            let groups = match self.label_by {
                Some(part) => labels(part).collect(),
                None => pieces.iter().map(|piece| piece.recording.name()).collect(),
            };
            figure(&self.dim, &rows, groups)
        })?;
        let (names, values, mut table) = (features.names(), rows.concat(), Export::new());
        if let Some(part) = self.label_by {
            table = table.text("label", labels(part));
        }
        export(context, Some(&self.output), &table.matrix(&names, &values))?;
        let sources: Vec<String> = pieces.iter().map(Piece::source).collect();
        let summary = format!("Wrote {} of {} features.", counted(rows.len(), "row"), names.len());
        context
            .print(&json!({ "rows": rows.len(), "features": names, "sources": sources }), summary)
    }
}

/// A panel for each dimension, in which the rows of one group share a colour.
fn figure(dimensions: &[usize], rows: &[Vec<f64>], groups: Vec<String>) -> Figure {
    let mut styles = HashMap::new();
    let look_of = |group: String| match styles.get(&group) {
        Some(&style) => (String::new(), style),
        None => {
            styles.insert(group.clone(), styles.len());
            (group, styles.len() - 1)
        }
    };
    let looks: Vec<(String, usize)> = groups.into_iter().map(look_of).collect();
    let named = styles.len() <= MOST_NAMED;
    let panel = |(place, dimension): (usize, &usize)| {
        let curves = rows.iter().zip(&looks).map(|(row, (group, style))| {
            let points = row.len() / dimensions.len();
            let label = if named && place == 0 { group } else { "" };
            Series::line(label, 1..=points, &row[place * points..][..points]).style(*style)
        });
        let chart = Chart::dvv_axes().x_label("Point of the DVV curve");
        curves.fold(chart.title(format!("m = {dimension}")), Chart::series)
    };
    Figure::grid(2, dimensions.iter().enumerate().map(panel))
}

fn label(file: &Path, part: LabelBy) -> String {
    let whole = std::path::absolute(file).unwrap_or_else(|_| file.into());
    let name = match part {
        LabelBy::Folder => whole.parent().and_then(Path::file_name),
        LabelBy::File => whole.file_stem(),
    };
    name.unwrap_or_default().to_string_lossy().into()
}
