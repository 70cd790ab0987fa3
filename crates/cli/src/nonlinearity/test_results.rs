//! The results of `sigmode test` as text, JSON, a table and a figure.

use std::fmt::{self, Display};
use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};
use sigmode::io::Export;
use sigmode::nonlinearity::TestOutcome;
use sigmode::plot::{Chart, Figure, Series};

use super::recordings::Piece;
use crate::context::Context;
use crate::files::export;
use crate::table::Table;

type Row<'a> = (&'a Piece<'a>, Result<TestOutcome, String>);

pub struct Results<'a> {
    pub rows: Vec<Row<'a>>,
    pub alpha: f64,
    pub fdr: Option<f64>,
    /// What a rejection shows, where that is not nonlinearity.
    pub other_finding: Option<&'static str>,
}

impl Results<'_> {
    pub fn document(&self) -> Value {
        let entry = |(piece, result): &Row| {
            let outcome = result.as_ref().ok();
            json!({
                "source": piece.source(),
                "p_value": outcome.map(|outcome| outcome.p_value),
                "nonlinear": outcome.map(|outcome| outcome.nonlinear),
                "surrogates": outcome.map(|outcome| outcome.surrogates),
                "unconverged": outcome.map(|outcome| outcome.unconverged),
                "samples": outcome.map(|outcome| outcome.stretch.len()),
                "dimensions": outcome.map(|outcome| &outcome.dimensions),
                "file": piece.recording.file.to_string_lossy(),
                "column": piece.recording.column,
                "from": piece.window.map(|window| window.0),
                "to": piece.window.map(|window| window.1),
                "error": result.as_ref().err(),
            })
        };
        let results: Vec<Value> = self.rows.iter().map(entry).collect();
        json!({ "results": results, "alpha": self.alpha, "fdr": self.fdr })
    }

    pub fn export(&self, context: &Context, output: &Path) -> Result<()> {
        let outcomes = || self.rows.iter().map(|(_, outcome)| outcome.as_ref().ok());
        let windows = || self.rows.iter().map(|(piece, _)| piece.window);
        let p_values: Vec<_> = outcomes().map(|outcome| Some(outcome?.p_value)).collect();
        let errors = self.rows.iter().map(|row| row.1.as_ref().err().map_or("", String::as_str));
        let mut table = Export::new().text("source", self.rows.iter().map(|row| row.0.source()));
        if windows().any(|window| window.is_some()) {
            table = table.counts("from", windows().map(|window| Some(window?.0)));
            table = table.counts("to", windows().map(|window| Some(window?.1)));
        }
        let table = table
            .optional("p_value", &p_values)
            .counts("nonlinear", outcomes().map(|outcome| Some(usize::from(outcome?.nonlinear))))
            .counts("surrogates", outcomes().map(|outcome| Some(outcome?.surrogates)))
            .text("error", errors);
        export(context, Some(output), &table)
    }

    /// One signal's curves, or else the p-values over time or over the series.
    pub fn figure(&self) -> Figure {
        match &self.rows[..] {
            [(piece, Ok(outcome))] if !outcome.dimensions.is_empty() => {
                let panels =
                    outcome.dimensions.iter().zip(&outcome.comparisons).flat_map(|(m, curves)| {
                        [Chart::dvv_plot(curves), Chart::dvv_scatter(curves)]
                            .map(|chart| chart.title(format!("m = {m}")))
                    });
                Figure::grid(2, panels).title(format!(
                    "{}: p = {}",
                    piece.source(),
                    p_value(outcome)
                ))
            }
            _ => self.p_value_chart().into(),
        }
    }

    fn p_value_chart(&self) -> Chart {
        let over_time = self.rows.iter().any(|row| row.0.window.is_some());
        let point = |(place, (piece, outcome)): (usize, &Row)| {
            let x = piece.window.map_or(place as f64 + 1.0, |(from, to)| (from + to) as f64 / 2.0);
            (x, outcome.as_ref().ok().map(|outcome| outcome.p_value))
        };
        let mut chart = Chart::new().y_label("p-value").log_y().y_range(None, 1.0).size(640, 240);
        if over_time {
            let recordings = self.rows.chunk_by(|a, b| std::ptr::eq(a.0.recording, b.0.recording));
            for rows in recordings {
                let (x, p): (Vec<_>, Vec<_>) = rows.iter().enumerate().map(point).unzip();
                chart = chart.series(Series::line(rows[0].0.recording.name(), x, p).markers());
            }
        } else {
            let (x, p): (Vec<_>, Vec<_>) = self.rows.iter().enumerate().map(point).unzip();
            chart = chart.series(Series::points("", x, p));
        }
        let (label, level) = match self.fdr {
            Some(rate) => (
                format!("FDR {rate}"),
                rate * self.findings().max(1) as f64 / self.outcomes().count() as f64,
            ),
            None => (format!("α = {}", self.alpha), self.alpha),
        };
        chart.horizontal_line(label, level).x_label(if over_time {
            "Middle of the window (sample)"
        } else {
            "Series, in the order given"
        })
    }

    fn outcomes(&self) -> impl Iterator<Item = &TestOutcome> {
        self.rows.iter().flat_map(|row| &row.1)
    }

    fn findings(&self) -> usize {
        self.outcomes().filter(|outcome| outcome.nonlinear).count()
    }

    fn verdict(&self, outcome: &TestOutcome) -> String {
        match self.other_finding {
            Some(finding) if outcome.nonlinear => finding.into(),
            Some(finding) => format!("no evidence of {finding}"),
            None => outcome.verdict().into(),
        }
    }
}

/// p with a decimal more than its surrogates can resolve.
fn p_value(outcome: &TestOutcome) -> String {
    format!("{:.*}", outcome.surrogates.ilog10() as usize + 2, outcome.p_value)
}

impl Display for Results<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut table = Table::new(["source", "surrogates", "p", "verdict"]);
        for (piece, outcome) in &self.rows {
            table.row(match outcome {
                Ok(outcome) => [
                    piece.source(),
                    outcome.surrogates.to_string(),
                    p_value(outcome),
                    self.verdict(outcome),
                ],
                Err(_) => [piece.source(), "-".into(), "-".into(), "not tested".into()],
            });
        }
        let finding = self.other_finding.unwrap_or("nonlinearity");
        let level = self.fdr.map_or(format!("α = {}", self.alpha), |rate| {
            format!("a false discovery rate of {rate}")
        });
        match (self.findings(), self.outcomes().count()) {
            (_, 0) => write!(formatter, "{table}"),
            (0, _) => write!(formatter, "{table}\nThere is no evidence of {finding} at {level}."),
            (_, 1) => write!(formatter, "{table}\nThe signal shows {finding} at {level}."),
            (found, all) => {
                write!(formatter, "{table}\n{found} of {all} series show {finding} at {level}.")
            }
        }
    }
}
