//! `sigmode features`: a row of DVV features and complexity measures for each series.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::json;
use sigmode::dvv::DvvFeatures;
use sigmode::nonlinearity::Protocol;
use sigmode::plot::{Chart, Figure, Series};

use super::measure_settings::{MeasureArgs, measure_settings, names};
use super::settings::{DvvArgs, curve_settings};
use crate::context::{Context, merged, note};
use crate::figures::PlotArgs;
use crate::files::{check_results, check_room_for_text};
use crate::study::{Cell, Piece, RecordingArgs, Row, Rows};
use crate::table::counted;
use sigmode::features::{self, FeatureRow};

/// With more groups than this, the figure's colours repeat, and it has no legend.
const MOST_NAMED: usize = 10;

#[derive(clap::Args)]
pub struct Features {
    /// The file to write, with one row a series, in the order given, or `-` for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The embedding dimensions
    #[arg(long, value_name = "M,...", value_delimiter = ',', default_value = "2,5,10,20")]
    dim: Vec<usize>,
    /// Complexity measures to write beside the DVV curves
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = names(&["dvv"]))]
    measures: Vec<String>,
    /// Leave out the DVV curves
    #[arg(long, requires = "measures", conflicts_with = "plot")]
    no_dvv: bool,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    recordings: RecordingArgs,
    #[command(flatten)]
    dvv: DvvArgs,
    #[command(flatten)]
    settings: MeasureArgs,
}

impl Features {
    pub fn run(self, context: &Context) -> Result<()> {
        let files = &self.recordings.files;
        let known_by = ["recording", &format!("m{}_1", self.dim.first().unwrap_or(&2))];
        check_results(context, Some(&self.output), files, &known_by, context.force)?;
        self.plot.check(files)?;
        if self.recordings.has_labels() {
            check_room_for_text(&self.output)?;
        }
        let dvv = |rate| self.dvv.build(Protocol::Calibrated, context.seed, rate);
        let measures =
            || self.settings.build_all(self.measures.iter().filter(|name| *name != "dvv"));
        let features = |rate| -> Result<_> {
            let curves = DvvFeatures::new().dimensions(&self.dim[..]).dvv(dvv(rate)?);
            let features = features::Features::new().dvv((!self.no_dvv).then_some(curves));
            Ok(measures()?.into_iter().fold(features, features::Features::measure))
        };

        // A missing row would put every later label on the wrong series, so one fault stops all.
        let pieces = self.recordings.pieces().map(|piece| match piece? {
            Piece { signal: Err(message), .. } => bail!("{message}"),
            piece => Ok(piece),
        });
        let mut rows = Rows::open(context, Some(&self.output), &self.recordings)?;
        rows.finish(pieces, false, |batch| {
            Ok(features(batch.rate)?.run_each(batch.signals, batch.observer)?)
        })?;
        rows.stop_at_lone_failure()?;
        rows.check_all_done("described")?;

        let (mut names, mut rate, mut undefined) = (Vec::new(), None, BTreeSet::new());
        let (mut sources, mut groups, mut curves) = (Vec::new(), Vec::new(), Vec::new());
        for row in rows.iter()? {
            let Row { place, result, .. } = row?;
            let (own_names, values): (Vec<_>, Vec<_>) =
                result.unwrap_or_default().into_iter().unzip();
            if !names.is_empty() && own_names != names {
                bail!(
                    "{}: its length gives it other features than the series before it; use --window",
                    place.source()
                );
            }
            (names, rate) = (own_names, place.rate);
            undefined.extend(
                names
                    .iter()
                    .zip(&values)
                    .filter(|cell| cell.1.is_none())
                    .map(|cell| cell.0.clone()),
            );
            sources.extend(context.json.then(|| place.source()));
            if self.plot.is_wanted() {
                groups.push(place.label.clone().unwrap_or_else(|| place.series()));
                let points =
                    DvvFeatures::new().dimensions(&self.dim[..]).dvv(dvv(rate)?).names().len();
                curves.push(values.into_iter().take(points).flatten().collect());
            }
        }
        rows.export(context, &self.output, |row| self.cells(row))?;
        if !undefined.is_empty() {
            let listed = Vec::from_iter(undefined).join(", ");
            note(format_args!(
                "some cells of {listed} are undefined and left empty; `sigmode measure` says why"
            ));
        }
        let summary = format!("Wrote {} of {} features.", counted(rows.len(), "row"), names.len());
        let settings = merged(
            curve_settings(&dvv(rate)?),
            json!({ "measures": measure_settings(&measures()?) }),
        );
        context.print(&json!({ "rows": rows.len(), "features": names, "sources": sources, "settings": settings }), summary)?;
        self.plot.write(|| figure(&self.dim, &curves, groups))
    }

    /// The label, then the recording by which `compare` keeps related rows together, then the features.
    fn cells(&self, Row { place, result, .. }: Row<FeatureRow>) -> Vec<(String, Cell)> {
        let mut cells = place.cells(&self.output);
        if !cells.is_empty() {
            let leading = place
                .label
                .map(|label| ("label", label))
                .into_iter()
                .chain([("recording", place.file)]);
            cells.splice(..0, leading.map(|(name, text)| (name.into(), Cell::Text(text))));
        }
        let values = result.into_iter().flatten().map(|(name, value)| (name, Cell::Number(value)));
        cells.into_iter().chain(values).collect()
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
