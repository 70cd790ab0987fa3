//! A sweep's cells as JSON, a table and a figure.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sigmode::eval::{Cell, Estimate, SweepOutcome};
use sigmode::plot::{Chart, Figure, HeatMap, Panel, Series};
use sigmode::prnn::Settings;

use crate::table::{Table, number};

/// The most rows of the table; a larger sweep shows its best.
const MOST_ROWS: usize = 40;

/// The most heat maps of the figure.
const MOST_MAPS: usize = 12;

/// All that merging needs.
#[derive(Serialize, Deserialize)]
pub struct SweepResult {
    pub job: Value,
    pub settings: Vec<Settings>,
    pub outcome: SweepOutcome,
}

impl SweepResult {
    pub fn merge(first: &Path, others: &[PathBuf]) -> Result<Self> {
        let mut merged = Self::read(first)?;
        for path in others {
            let share = Self::read(path)?;
            let same = share.job == merged.job && share.settings == merged.settings;
            ensure!(
                same,
                "{} and {} differ in signal or settings",
                first.display(),
                path.display()
            );
            let outcome = merged.outcome.merge(&share.outcome);
            merged.outcome = outcome.with_context(|| path.display().to_string())?;
        }
        Ok(merged)
    }

    fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Document {
            share: SweepResult,
        }
        let read = || {
            let Document { share } = serde_json::from_slice(&std::fs::read(path)?)?;
            ensure!(share.settings.len() == share.outcome.cells.len(), "cells are missing");
            Ok(share)
        };
        read().with_context(|| {
            format!("cannot read {} as the output of sweep --json", path.display())
        })
    }

    fn cells(&self) -> impl Iterator<Item = (&Settings, &Cell)> {
        self.settings.iter().zip(&self.outcome.cells)
    }

    pub fn document(&self) -> Value {
        let trials = self.outcome.trials.iter().map(|range| range.end.saturating_sub(range.start));
        let cell = |(settings, cell): (&Settings, &Cell)| {
            let setting = json!({
                "inputs": settings.inputs,
                "forgetting": settings.forgetting,
                "modules": settings.modules,
                "rate": settings.learning_rate,
            });
            cell_document(setting, cell)
        };
        json!({
            "cells": self.cells().map(cell).collect::<Vec<_>>(),
            "trials": trials.fold(0, u64::saturating_add),
            "best": self.outcome.best(),
            "pareto_front": self.outcome.pareto_front(),
            "share": self,
        })
    }

    /// A map of gain over M and η for each p and λ, and the trade-off if there is ε.
    pub fn figure(&self) -> Figure {
        let cells: Vec<_> = self.cells().collect();
        let group = |settings: &Settings| (settings.inputs, settings.forgetting);
        let map = |cells: &[(&Settings, &Cell)]| {
            let (inputs, forgetting) = group(cells[0].0);
            let forgetting = forgetting.map_or(String::new(), |value| format!(", λ = {value}"));
            let points =
                cells.iter().map(|(at, cell)| (at.modules.unwrap_or(1), at.learning_rate, *cell));
            Panel::from(
                gain_map(&points.collect::<Vec<_>>()).title(format!("p = {inputs}{forgetting}")),
            )
        };
        let groups = cells.chunk_by(|a, b| group(a.0) == group(b.0));
        let mut panels: Vec<Panel> = groups.take(MOST_MAPS).map(map).collect();
        if cells.iter().any(|(_, cell)| cell.epsilon.is_some()) {
            panels.push(trade_off(&self.outcome).into());
        }
        Figure::grid(panels.len().clamp(1, 2), panels)
    }
}

impl Display for SweepResult {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (cells, front) = (&self.outcome.cells, self.outcome.pareto_front());
        let mut shown: Vec<usize> = (0..cells.len()).collect();
        if shown.len() > MOST_ROWS {
            let gain = |index: usize| mean(cells[index].gain_db).unwrap_or(f64::NEG_INFINITY);
            shown.sort_by(|a, b| {
                front.contains(b).cmp(&front.contains(a)).then(gain(*b).total_cmp(&gain(*a)))
            });
            shown.truncate(MOST_ROWS);
        }
        let header =
            ["inputs", "forgetting", "modules", "rate", "gain (dB)", "epsilon", "diverged", ""];
        let mut table = Table::new(header);
        let best = self.outcome.best();
        for &index in &shown {
            let (settings, cell) = (self.settings[index], &cells[index]);
            let mark = match (best == Some(index), front.contains(&index)) {
                (true, _) => "best gain",
                (_, true) => "Pareto front",
                _ => "",
            };
            table.row([
                settings.inputs.to_string(),
                settings.forgetting.map_or("-".into(), |value| value.to_string()),
                settings.modules.map_or("-".into(), |count| count.to_string()),
                settings.learning_rate.to_string(),
                with_error(cell.gain_db, 2),
                with_error(cell.epsilon, 4),
                cell.diverged.to_string(),
                mark.into(),
            ]);
        }
        write!(formatter, "{table}")?;
        if shown.len() < cells.len() {
            let (count, diverged) =
                (cells.len(), cells.iter().filter(|cell| cell.diverged > 0).count());
            write!(
                formatter,
                "\nThe best of {count} cells, in {diverged} of which a trial diverged; --json has all."
            )?;
        }
        Ok(())
    }
}

pub fn mean(estimate: Option<Estimate>) -> Option<f64> {
    estimate.map(|estimate| estimate.mean)
}

/// A mean and its standard error.
pub fn with_error(estimate: Option<Estimate>, decimals: usize) -> String {
    let error = estimate.and_then(|estimate| estimate.standard_error);
    let error = error.map_or(String::new(), |error| format!(" ± {error:.decimals$}"));
    number(mean(estimate), decimals) + &error
}

/// Adds a cell's measures to the JSON object of its setting.
pub fn cell_document(mut setting: Value, cell: &Cell) -> Value {
    for (name, estimate) in [("gain_db", cell.gain_db), ("epsilon", cell.epsilon)] {
        setting[name] = json!(mean(estimate));
        setting[format!("{name}_standard_error")] =
            json!(estimate.and_then(|it| it.standard_error));
    }
    setting["module_gain_db"] = cell.module_gain_db.iter().map(|&gain| json!(mean(gain))).collect();
    setting["diverged"] = json!(cell.diverged);
    setting
}

/// Mean gain over (M, η). A cell in which a trial diverged is left blank.
pub fn gain_map(cells: &[(usize, f64, &Cell)]) -> HeatMap {
    let mut modules: Vec<usize> = cells.iter().map(|cell| cell.0).collect();
    let mut rates: Vec<f64> = cells.iter().map(|cell| cell.1).collect();
    modules.sort_unstable();
    modules.dedup();
    rates.sort_by(f64::total_cmp);
    rates.dedup();
    let mut gains = vec![None; modules.len() * rates.len()];
    for &(count, rate, cell) in cells {
        let row = rates.partition_point(|&other| other < rate);
        gains[row * modules.len() + modules.partition_point(|&other| other < count)] =
            cell.stable_gain();
    }
    // Unstable cells can lose many dB, which would leave no colours for the rest.
    let (losses, wins) = (|gain: &f64| *gain < 0.0, |gain: &f64| *gain > 0.0);
    let floor =
        (gains.iter().flatten().any(losses) && gains.iter().flatten().any(wins)).then_some(0.0);
    HeatMap::new(modules, rates, gains)
        .x_label("Modules, M")
        .y_label("Learning rate, η")
        .value_label("Gain (dB)")
        .range(floor, None)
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
