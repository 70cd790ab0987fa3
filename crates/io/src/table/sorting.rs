//! Sorting the columns of a frame into labels, groups, identifiers and features.

use std::ops::Range;

use super::data::Table;
use super::features::{check_not_rising, is_distinct, is_identifier};
use crate::column::ColumnKind;
use crate::contents::first_not_finite;
use crate::error::{Error, Result, listed};
use crate::frame::Frame;
use crate::names::{self, same_name};
use crate::{formula, labels};

/// The columns that say what a row was computed from, in a table that has the first of them.
const ORIGIN: [&str; 5] = ["recording", "file", "channel", "start", "end"];

/// A frame on its way to becoming a table.
pub(super) struct Sorting<'a> {
    pub frame: Frame<'a>,
    pub table: Table,
    names: Vec<String>,
    /// Whether each column is still without a role.
    is_free: Vec<bool>,
    label_column: Option<usize>,
}

impl<'a> Sorting<'a> {
    pub fn new(frame: Frame<'a>) -> Self {
        let names = (0..frame.width()).map(|column| frame.name(column)).collect();
        let is_free = vec![true; frame.width()];
        Self { frame, table: Table::default(), names, is_free, label_column: None }
    }

    fn beside(&self, name: &str) -> Option<&Vec<String>> {
        let mut beside = self.frame.beside.iter();
        beside
            .find(|labels| same_name(&labels.0, name.trim_start_matches('!')))
            .map(|labels| &labels.1)
    }

    pub fn has(&self, name: &str) -> bool {
        self.beside(name).is_some() || names::find(&self.names, name).is_ok()
    }

    pub fn find_all(&self, wanted: &[String]) -> Result<Vec<usize>> {
        let each = wanted.iter().map(|name| names::find_all(&self.names, name));
        Ok(each.collect::<Result<Vec<_>>>()?.concat())
    }

    pub fn ignore(&mut self, wanted: &[String]) -> Result<()> {
        self.find_all(wanted)?.into_iter().for_each(|column| self.is_free[column] = false);
        Ok(())
    }

    /// The labels in a column, which is then no feature, or in a variable beside the matrix.
    pub fn take_labels(&mut self, name: &str) -> Result<Vec<String>> {
        if let Some(cells) = self.beside(name) {
            let labels = labels::tidy(cells, |at| format!("label {} of {name}", at + 1))?;
            return labels::check_count(labels, self.frame.rows);
        }
        let column = names::find(&self.names, name).map_err(|error| {
            let beside: Vec<&String> = self
                .frame
                .beside
                .iter()
                .map(|labels| &labels.0)
                .chain(&self.frame.variables)
                .collect();
            match beside.is_empty() {
                true => error,
                false => Error::Selection(format!(
                    "{name:?} is no column, and is not among {}",
                    listed(&beside)
                )),
            }
        })?;
        self.is_free[column] = false;
        self.label_column.get_or_insert(column);
        labels::tidy(&self.frame.text(column), |row| self.frame.place(row, column))
    }

    /// Sets aside the columns that say which samples of which recording a row describes.
    pub fn take_origin(&mut self, kept: &[usize], gives_groups: bool) -> Result<()> {
        let find = |name| self.names.iter().position(|other| same_name(other, name));
        let columns = ORIGIN.map(|name| find(name).filter(|column| !kept.contains(column)));
        let [Some(recording), _, _, start, end] = columns else { return Ok(()) };
        columns.into_iter().flatten().for_each(|column| self.is_free[column] = false);
        if gives_groups {
            // These are file names, in which letter case does tell two recordings apart.
            let names = self.frame.text(recording);
            if let Some(row) = names.iter().position(String::is_empty) {
                let place = self.frame.place(row, recording);
                return Err(Error::Value { place, problem: "the recording is missing".into() });
            }
            self.table.groups = Some(unguarded(&names));
        }
        self.table.spans = start.zip(end).and_then(|(start, end)| self.spans(start, end));
        Ok(())
    }

    /// None if the columns do not count samples from 1, as where they hold seconds or dates.
    fn spans(&self, start: usize, end: usize) -> Option<Vec<Range<usize>>> {
        let span = |(first, last): (f64, f64)| {
            let is_valid =
                first.fract() == 0.0 && last.fract() == 0.0 && (1.0..=last).contains(&first);
            is_valid.then(|| first as usize - 1..last as usize)
        };
        self.frame.numbers(start).zip(self.frame.numbers(end)).map(span).collect()
    }

    /// The table whose features are the `kept` columns and the numeric ones that have no role.
    pub fn finish(mut self, kept: &[usize], is_images: bool) -> Result<Table> {
        let free: Vec<usize> = (0..self.frame.width()).filter(|&at| self.is_free[at]).collect();
        let (mut features, mut identifiers) = (Vec::new(), Vec::new());
        self.table.ignored = std::mem::take(&mut self.frame.ignored);
        for &column in &free {
            let (name, kind) = (&self.names[column], self.frame.kinds[column]);
            let is_unnamed = || self.frame.names.as_ref().is_none_or(|all| all[column].is_empty());
            if kept.contains(&column) {
                features.push(column);
            } else if is_identifier(&self.frame, column, &free) {
                identifiers.push(column);
                let what = if kind.is_numeric() { "identifiers".into() } else { kind.to_string() };
                self.table.ignored.push(format!("column {name} ({what})"));
            } else if kind.is_numeric() {
                if !is_images {
                    check_not_rising(&self.frame, column)?;
                }
                features.push(column);
            } else if kind != ColumnKind::Empty || !is_unnamed() {
                // The empty column that a final separator makes is not worth a word.
                self.table.ignored.push(format!("column {name} ({kind})"));
            }
        }
        if features.is_empty() || self.frame.rows == 0 {
            let others = if self.table.ignored.is_empty() { "" } else { ", only " };
            let others = format!("{others}{}", listed(&self.table.ignored));
            return Err(Error::Selection(format!("there is no numeric column{others}")));
        }
        self.name_rows(&identifiers);
        let names = features.iter().map(|&column| self.names[column].clone());
        Ok(Table {
            rows: self.frame.rows,
            columns: features.len(),
            column_names: self.frame.names.is_some().then(|| names.collect()),
            image_shape: self.frame.image_shape.filter(|_| features.len() == self.frame.width()),
            values: values_of(self.frame, &features)?,
            ..self.table
        })
    }

    /// Names the rows by the first identifier that tells them apart, or by a first column of text.
    fn name_rows(&mut self, identifiers: &[usize]) {
        self.table.row_names = self.frame.row_names.take();
        let is_text = matches!(self.frame.kinds[0], ColumnKind::Text | ColumnKind::RowNames);
        let leads = is_text && self.label_column != Some(0) && !identifiers.contains(&0);
        for &column in leads.then_some(&0).into_iter().chain(identifiers) {
            let cells = self.frame.text(column);
            if is_distinct(&cells) {
                self.table.row_names.get_or_insert_with(|| unguarded(&cells));
            } else if identifiers.contains(&column) {
                self.table.repeated_identifiers.push(self.names[column].clone());
            }
        }
    }
}

fn unguarded(cells: &[String]) -> Vec<String> {
    cells.iter().map(|cell| formula::unguarded(cell).into()).collect()
}

/// The values of the columns at these rising indices, which must all be finite.
fn values_of(mut frame: Frame, columns: &[usize]) -> Result<Vec<f64>> {
    let width = frame.width();
    if !frame.finite && first_not_finite(&frame.values).is_some() {
        for (row, cells) in frame.values.chunks_exact(width).enumerate() {
            if let Some(&column) = columns.iter().find(|&&column| !cells[column].is_finite()) {
                return Err(frame.fault(row, column));
            }
        }
    }
    if columns.len() < width {
        for row in 0..frame.rows {
            for (to, from) in columns.iter().enumerate() {
                frame.values[row * columns.len() + to] = frame.values[row * width + from];
            }
        }
        frame.values.truncate(frame.rows * columns.len());
    }
    Ok(frame.values)
}
