//! A text file seen as series or as a table.

use super::cursor;
use super::number::is_number;
use super::sheet::Sheet;
use crate::column::{Column, ColumnKind};
use crate::contents::{Contents, Part, Pause, Request, Values};
use crate::error::{Error, Result};
use crate::frame::{Cells, Frame};
use crate::names::name_or_number;
use crate::{formula, limits};

impl Sheet {
    /// The rows as series, named by the text that leads each.
    fn rows_as_columns(&mut self) -> Result<Vec<Column>> {
        limits::within(limits::COLUMNS, "rows as series", &[self.grid.rows as u64])?;
        let width = self.layout.width;
        let start = usize::from(!self.kind(0).is_numeric() && self.kind(0) != ColumnKind::Empty);
        let end = (start..width).rfind(|&column| self.kind(column) != ColumnKind::Empty);
        let across = start..end.map_or(start, |last| last + 1);
        let describe = |(row, lead): (usize, std::borrow::Cow<str>)| {
            let name = name_or_number(Some(formula::unguarded(&lead)).filter(|_| start > 0), row);
            match self.grid.is_blank(row) {
                true => Column::new(name, ColumnKind::Empty, 0),
                false => Column::new(name, ColumnKind::Numbers, across.len()),
            }
        };
        let columns = self.cells(0).enumerate().map(describe).collect();
        self.across = Some(across);
        Ok(columns)
    }

    /// The index in the grid of a sample of a series.
    fn index(&self, column: usize, sample: usize) -> usize {
        match &self.across {
            Some(across) => column * self.layout.width + across.start + sample,
            None => sample * self.layout.width + column,
        }
    }
}

/// The rows that are not blank. Where the order of samples means nothing, a blank row is no gap.
struct Filled<'a> {
    sheet: &'a Sheet,
    rows: Vec<usize>,
}

impl Cells for Filled<'_> {
    fn column(&self, column: usize) -> Vec<String> {
        let cells = self.sheet.cells(column).enumerate();
        cells
            .filter(|(row, _)| !self.sheet.grid.is_blank(*row))
            .map(|(_, cell)| cell.into())
            .collect()
    }

    fn row(&self, row: usize) -> Vec<String> {
        self.sheet.row_at(self.sheet.start(self.rows[row])).map(String::from).collect()
    }

    fn place(&self, row: usize, column: usize) -> String {
        self.sheet.place(self.rows[row], column)
    }

    fn fault(&self, row: usize, column: usize) -> Error {
        self.sheet.explain(self.rows[row], column)
    }
}

impl Contents for Sheet {
    fn columns(&mut self, request: &Request) -> Result<Vec<Column>> {
        let width = self.layout.width;
        if request.is_transposed()
            || self.grid.rows == 1 && width > 1 && self.layout.names.is_none()
        {
            return self.rows_as_columns();
        }
        limits::within(limits::COLUMNS, "columns", &[width as u64])?;
        let named = (0..width).rfind(|&at| self.heading(at).is_some_and(|name| !name.is_empty()));
        let is_unnamed = |at| self.heading(at).is_none_or(is_number);
        // The units belong to the last channels, as the names do.
        let before_units =
            (named.map_or(0, |last| last + 1)).saturating_sub(self.preset.units.len());
        let column = |at: usize| Column {
            rate: self.preset.rate,
            unit: (at.checked_sub(before_units).and_then(|at| self.preset.units.get(at)).cloned())
                .filter(|unit| !unit.is_empty()),
            may_be_sample: is_unnamed(at),
            ..Column::new(self.name(at), self.kind(at), self.grid.census(at).len(self.grid.rows))
        };
        Ok((0..width).map(column).collect())
    }

    fn read(&mut self, parts: &[Part]) -> Vec<Result<Values>> {
        let read = |Part { column, samples }: &Part| {
            let values = match parts.len() == 1 && samples.len() == self.grid.values.len() {
                true => std::mem::take(&mut self.grid.values),
                false => {
                    samples.clone().map(|at| self.grid.values[self.index(*column, at)]).collect()
                }
            };
            Ok(Values { values, finite: false })
        };
        parts.iter().map(read).collect()
    }

    fn fault(&self, column: usize, sample: usize) -> Option<Error> {
        let (at, width) = (self.index(column, sample), self.layout.width);
        Some(self.explain(at / width, at % width))
    }

    fn pauses(&mut self, _: usize) -> Result<Vec<Pause>> {
        let pause = |&(after, start): &(usize, usize)| {
            let what =
                format!("a new block starts at line {}", cursor::line_number(&self.text, start));
            Pause { after, missing: 1, what }
        };
        Ok(self.grid.blocks.iter().filter(|_| self.across.is_none()).map(pause).collect())
    }

    fn frame(&mut self, _: &Request) -> Result<Frame<'_>> {
        let width = self.layout.width;
        let kinds: Vec<ColumnKind> = (0..width).map(|column| self.kind(column)).collect();
        let named_by = kinds
            .iter()
            .position(|&kind| matches!(kind, ColumnKind::Text | ColumnKind::RowNames))
            .unwrap_or(0);
        let rows: Vec<usize> =
            (0..self.grid.rows).filter(|&row| !self.grid.is_blank(row)).collect();
        let mut values = std::mem::take(&mut self.grid.values);
        for (to, &from) in rows.iter().enumerate().filter(|(to, from)| to != *from) {
            values.copy_within(from * width..(from + 1) * width, to * width);
        }
        values.truncate(rows.len() * width);
        let mut above = std::mem::take(&mut self.preset.above);
        let rows_above =
            self.layout.above.iter().map(|&start| self.row_at(start).map(String::from).collect());
        above.extend(
            rows_above.map(|cells: Vec<String>| {
                (cells.get(named_by).cloned().unwrap_or_default(), cells)
            }),
        );
        above.retain(|(name, cells)| !name.is_empty() && cells.len() >= width);
        Ok(Frame {
            values,
            rows: rows.len(),
            kinds,
            names: self.layout.names.clone(),
            above,
            features_in_rows: self.preset.features_in_rows,
            cells: Some(Box::new(Filled { sheet: self, rows })),
            ..Frame::default()
        })
    }
}
