//! The result of `compare`, as JSON and as text.

use std::fmt::{self, Display};

use serde_json::{Value, json};
use sigmode::eval::{MethodScore, StableFeature};
use sigmode::io;

use super::names::{feature_name, percent};
use crate::table::{Table, number};

/// The most classes whose recalls are listed, and the most choices of `auto`.
const MOST_CLASSES: usize = 10;
const MOST_CHOICES: usize = 3;

pub struct Comparison<'a> {
    pub table: &'a io::Table,
    pub classes: Vec<String>,
    pub scores: Vec<MethodScore>,
    /// Each method's top features, if they were asked for.
    pub features: Vec<Vec<StableFeature>>,
}

impl Comparison<'_> {
    pub fn document(&self) -> Value {
        let mut methods = json!(self.scores);
        for (place, features) in self.features.iter().enumerate() {
            let named = |one: &StableFeature| json!({ "name": feature_name(self.table, one.feature), "weight": one.weight, "std": one.std, "top_fraction": one.top_fraction });
            methods[place]["top_features"] = features.iter().map(named).collect();
        }
        let mut differences = Vec::new();
        for (place, first) in self.scores.iter().enumerate() {
            for second in &self.scores[place + 1..] {
                differences.extend(first.difference_from(second).map(|gain| {
                    json!({ "first": first.name, "second": second.name, "difference": gain.difference, "lower": gain.lower, "upper": gain.upper, "p_value": gain.p_value })
                }));
            }
        }
        let splits = self.scores.first().map(|score| score.splits.len());
        json!({ "classes": self.classes, "splits": splits, "methods": methods, "differences": differences })
    }

    fn summary(&self) -> Table {
        let tested = self.scores.iter().any(|score| score.p_value.is_some());
        let header =
            ["method", "accuracy %", "std", "dim", "best on test %", "at dim", "balanced %", "AUC"];
        let mut table = Table::new(header.into_iter().chain(tested.then_some("p of AUC")));
        for score in &self.scores {
            let cells = [
                score.name.clone(),
                percent(score.accuracy),
                percent(score.std),
                score.dim.to_string(),
                percent(score.best_on_test),
                score.best_dim.to_string(),
                percent(score.balanced_accuracy),
                number(score.auc, 3),
            ];
            table.row(cells.into_iter().chain(tested.then(|| number(score.p_value, 4))));
        }
        table
    }

    fn recalls(&self) -> Table {
        let mut table =
            Table::new(["recall %"].into_iter().chain(self.classes.iter().map(String::as_str)));
        for score in &self.scores {
            table.row(
                [score.name.clone()]
                    .into_iter()
                    .chain(score.recall.iter().map(|&recall| percent(recall))),
            );
        }
        table
    }

    /// Each method against the one with the highest balanced accuracy.
    fn differences(&self) -> Table {
        let mut table = Table::new(["balanced accuracy", "points", "95% interval"]);
        let best = self
            .scores
            .iter()
            .rev()
            .max_by(|a, b| a.balanced_accuracy.total_cmp(&b.balanced_accuracy));
        for (best, other) in
            best.into_iter().cycle().zip(&self.scores).filter(|(a, b)| a.name != b.name)
        {
            if let Some(gain) = best.difference_from(other) {
                let interval = format!("{} to {}", percent(gain.lower), percent(gain.upper));
                table.row([
                    format!("{} less {}", best.name, other.name),
                    percent(gain.difference),
                    interval,
                ]);
            }
        }
        table
    }
}

impl Display for Comparison<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            out,
            "{}\"Best on test\" picks its dimension by the test rows; the other columns do not.",
            self.summary()
        )?;
        let tables = [
            (self.classes.len() <= MOST_CLASSES).then(|| self.recalls()),
            Some(self.differences()),
        ];
        for table in tables.into_iter().flatten().filter(|table| !table.rows.is_empty()) {
            write!(out, "\n{table}")?;
        }
        for score in self.scores.iter().filter(|score| score.name == "auto") {
            writeln!(out, "\nauto chose most often:")?;
            for chosen in score.chosen.iter().take(MOST_CHOICES) {
                writeln!(
                    out,
                    "  in {} of {} splits, {}",
                    chosen.splits,
                    score.splits.len(),
                    chosen.description
                )?;
            }
        }
        for (score, features) in self.scores.iter().zip(&self.features) {
            let mut table = Table::new([
                &format!("feature of {}", score.name),
                "weight",
                "std",
                "among the top in %",
            ]);
            for one in features {
                table.row([
                    feature_name(self.table, one.feature),
                    number(one.weight, 2),
                    number(one.std, 2),
                    percent(one.top_fraction),
                ]);
            }
            write!(out, "\n{table}")?;
        }
        Ok(())
    }
}
