//! A sweep's cells as JSON, a table and a figure.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sigmode::eval::{Cell, SweepOutcome};
use sigmode::plot::Figure;
use sigmode::prnn::Settings;

use super::cells::{cell_document, mean, with_error};
use super::figures::{gain_panels, trade_off};
use super::model::Tuning;
use crate::table::Table;

/// The most rows of the table; a larger sweep shows its best.
const MOST_ROWS: usize = 40;

/// All that merging needs.
#[derive(Serialize, Deserialize)]
pub struct SweepResult {
    pub job: Value,
    pub settings: Vec<Option<Settings>>,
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

    fn cells(&self) -> impl Iterator<Item = (Tuning, &Cell)> {
        self.settings.iter().map(tuning).zip(&self.outcome.cells)
    }

    pub fn document(&self) -> Value {
        let trials = self.outcome.trials.iter().map(|range| range.end.saturating_sub(range.start));
        let cell = |(settings, cell): (Tuning, &Cell)| {
            let setting = json!({
                "inputs": settings.inputs,
                "forgetting": settings.forgetting,
                "modules": settings.modules,
                "rate": settings.rate,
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

    /// The gain over the settings, and the trade-off if there is ε.
    pub fn figure(&self) -> Figure {
        let cells: Vec<_> = self.cells().collect();
        let mut panels = gain_panels(&cells);
        if cells.iter().any(|(_, cell)| cell.epsilon.is_some()) {
            panels.push(trade_off(&self.outcome).into());
        }
        Figure::grid(2, panels)
    }
}

/// A model's settings as the flags that would give them.
fn tuning(settings: &Option<Settings>) -> Tuning {
    settings.map_or_else(
        Tuning::default,
        |Settings { modules, inputs, forgetting, learning_rate, .. }| Tuning {
            modules,
            inputs: Some(inputs),
            forgetting,
            rate: Some(learning_rate),
        },
    )
}

fn shown_setting(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |value| value.to_string())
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
            let (settings, cell) = (tuning(&self.settings[index]), &cells[index]);
            let mark = match (best == Some(index), front.contains(&index)) {
                (true, _) => "best gain",
                (_, true) => "Pareto front",
                _ => "",
            };
            table.row([
                shown_setting(settings.inputs),
                shown_setting(settings.forgetting),
                shown_setting(settings.modules),
                shown_setting(settings.rate),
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
