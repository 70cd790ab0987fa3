//! The figures of a sweep.

use sigmode::eval::{Cell, SweepOutcome};
use sigmode::plot::{Chart, HeatMap, Panel, Series};

use super::cells::mean;
use super::model::Tuning;
use crate::context::note;

/// The most heat maps of a figure.
const MOST_MAPS: usize = 12;

/// A cell and its settings.
pub type Placed<'a> = (Tuning, &'a Cell);

/// A setting that a sweep can vary.
struct Axis {
    name: &'static str,
    symbol: &'static str,
    log: bool,
    value: fn(&Tuning) -> Option<f64>,
}

/// In the order in which they are given an axis of the figure.
static AXES: [Axis; 4] = [
    Axis { name: "Modules", symbol: "M", log: false, value: |at| Some(at.modules? as f64) },
    Axis { name: "Learning rate", symbol: "η", log: true, value: |at| at.rate },
    Axis { name: "Inputs", symbol: "p", log: false, value: |at| Some(at.inputs? as f64) },
    Axis { name: "Forgetting factor", symbol: "λ", log: false, value: |at| at.forgetting },
];

impl Axis {
    fn label(&self) -> String {
        format!("{}, {}", self.name, self.symbol)
    }

    /// The values that it takes, in rising order.
    fn values(&self, cells: &[Placed]) -> Vec<f64> {
        let mut values: Vec<f64> = cells.iter().filter_map(|(at, _)| (self.value)(at)).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        values
    }

    /// Where a cell lies among those `values`, if it has this setting.
    fn place(&self, values: &[f64], at: &Tuning) -> Option<usize> {
        let own = (self.value)(at)?;
        Some(values.partition_point(|&value| value < own))
    }
}

/// Mean gain over the settings that vary: a curve over one, or else maps over the first two.
pub fn gain_panels(cells: &[Placed]) -> Vec<Panel> {
    let varied: Vec<&Axis> = AXES.iter().filter(|axis| axis.values(cells).len() > 1).collect();
    match varied[..] {
        [x, y, ref others @ ..] => gain_maps(cells, [x, y], others),
        [x] => vec![gain_curve(cells, x).into()],
        [] => vec![gain_curve(cells, &AXES[2]).into()],
    }
}

/// The settings that have no axis of the panel, as its title.
fn fixed(at: &Tuning, drawn: &[&Axis]) -> String {
    let others = AXES.iter().filter(|axis| drawn.iter().all(|drawn| drawn.symbol != axis.symbol));
    let setting = |axis: &Axis| Some(format!("{} = {}", axis.symbol, (axis.value)(at)?));
    others.filter_map(setting).collect::<Vec<_>>().join(", ")
}

fn gain_curve(cells: &[Placed], x: &Axis) -> Chart {
    let values = x.values(cells);
    let (mut gains, mut errors) = (vec![None; values.len()], vec![None; values.len()]);
    for (at, cell) in cells {
        let Some(place) = x.place(&values, at) else { continue };
        gains[place] = cell.stable_gain();
        errors[place] = cell.gain_db.and_then(|gain| gain.standard_error);
    }
    let title = cells.first().map_or(String::new(), |(at, _)| fixed(at, &[x]));
    let chart = if x.log { Chart::new().log_x() } else { Chart::new() };
    let curve = Series::line("", values, gains).markers().errors(errors);
    chart.title(title).x_label(x.label()).y_label("Gain (dB)").series(curve)
}

/// A map for each combination of the `others`, all in the same colours. A cell in which a trial
/// diverged is crossed out.
fn gain_maps(cells: &[Placed], [x, y]: [&Axis; 2], others: &[&Axis]) -> Vec<Panel> {
    let gains = cells.iter().filter_map(|(_, cell)| cell.stable_gain());
    let (low, high) = (gains.clone().reduce(f64::min), gains.reduce(f64::max));
    // Unstable cells can lose many dB, which would leave no colours for the rest.
    let (low, label) = match low.zip(high) {
        Some((low, high)) if low < 0.0 && high > 0.0 => (Some(0.0), "Gain (dB), with a loss as 0"),
        _ => (low, "Gain (dB)"),
    };
    let (columns, rows) = (x.values(cells), y.values(cells));
    let map = |cells: &[Placed]| {
        let mut gains = vec![None; columns.len() * rows.len()];
        for (at, cell) in cells {
            if let Some((row, column)) = y.place(&rows, at).zip(x.place(&columns, at)) {
                gains[row * columns.len() + column] = cell.stable_gain();
            }
        }
        let map = HeatMap::new(&columns, &rows, gains).x_label(x.label()).y_label(y.label());
        map.value_label(label).range(low, high).title(fixed(&cells[0].0, &[x, y])).into()
    };

    // No setting is negative, so the bits are in the order of the values.
    let group = |(at, _): &Placed| -> Vec<_> {
        others.iter().map(|axis| (axis.value)(at).map(f64::to_bits)).collect()
    };
    let mut cells = cells.to_vec();
    cells.sort_by_cached_key(group);
    let groups: Vec<&[Placed]> = cells.chunk_by(|a, b| group(a) == group(b)).collect();
    if groups.len() > MOST_MAPS {
        note(format_args!("the figure has the first {MOST_MAPS} of {} maps", groups.len()));
    }
    groups.into_iter().take(MOST_MAPS).map(map).collect()
}

/// Gain against ε for every cell in which no trial diverged, with the Pareto front.
///
/// Cells that do worse than a constant guess would squash the rest, and are left out unless all do.
pub fn trade_off(outcome: &SweepOutcome) -> Chart {
    let series = |cells: Vec<&Cell>| -> (Vec<_>, Vec<_>) {
        cells.iter().map(|cell| (mean(cell.epsilon), cell.stable_gain())).unzip()
    };
    let useful = |cell: &Cell| cell.stable_gain().is_some_and(|gain| gain >= 0.0);
    let any_useful = outcome.cells.iter().any(useful);
    let all = series(outcome.cells.iter().filter(|cell| !any_useful || useful(cell)).collect());
    let front = series(outcome.pareto_front().iter().map(|&index| &outcome.cells[index]).collect());
    Chart::new()
        .title("Gain against nature")
        .x_label("ε (lower is better)")
        .y_label("Gain (dB)")
        .series(Series::points("Settings", all.0, all.1))
        .series(Series::line("Pareto front", front.0, front.1).markers())
}
