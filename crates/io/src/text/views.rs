//! A text file seen as series or as a table.

use std::collections::HashSet;
use std::ops::Range;

use super::words::SAMPLE_HEADINGS;
use super::{Sheet, labels};
use crate::column::{self, is_one_of, name_or_number};
use crate::source::Contents;
use crate::{Column, ColumnKind, Result, Table, TableReader, first_not_finite, formula, limits};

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
        let columns = self.cells(0).take(self.grid.rows).enumerate().map(describe).collect();
        self.across = Some(across);
        Ok(columns)
    }

    /// The text of a column with the row of each cell, less the blank rows.
    fn filled_cells(&self, column: usize) -> Vec<(usize, String)> {
        let cells = self.cells(column).enumerate();
        let cells = cells.filter(|(row, _)| !self.grid.is_blank(*row));
        cells.map(|(row, cell)| (row, cell.into_owned())).collect()
    }

    /// The values less the blank rows, which are no gaps where the order of samples means nothing.
    fn take_filled_rows(&mut self, must_be_finite: &[usize]) -> Result<Vec<f64>> {
        let (mut values, width) = (std::mem::take(&mut self.grid.values), self.layout.width);
        let mut rows = 0;
        for row in (0..self.grid.rows).filter(|&row| !self.grid.is_blank(row)) {
            let cells = &values[row * width..][..width];
            if let Some(&column) = must_be_finite.iter().find(|&&at| !cells[at].is_finite()) {
                return Err(self.explain(row, column));
            }
            if rows < row {
                values.copy_within(row * width..(row + 1) * width, rows * width);
            }
            rows += 1;
        }
        values.truncate(rows * width);
        Ok(values)
    }

    fn row_names(&self, kinds: &[ColumnKind], label_column: Option<usize>) -> Option<Vec<String>> {
        let names_rows = |&column: &usize| match kinds[column] {
            ColumnKind::RowNames => true,
            kind => kind == ColumnKind::Text && column == 0,
        };
        let column = (0..kinds.len()).filter(|&at| Some(at) != label_column).find(names_rows)?;
        let cells = self.filled_cells(column);
        let names: Vec<String> =
            cells.iter().map(|(_, cell)| formula::unguarded(cell).into()).collect();
        (names.iter().collect::<HashSet<_>>().len() == names.len()).then_some(names)
    }
}

impl Contents for Sheet {
    fn columns(&mut self, transposed: bool) -> Result<Vec<Column>> {
        let width = self.layout.width;
        if transposed || self.grid.rows == 1 && width > 1 && self.layout.names.is_none() {
            return self.rows_as_columns();
        }
        limits::within(limits::COLUMNS, "columns", &[width as u64])?;
        Ok((0..width).map(|at| Column::new(self.name(at), self.kind(at), self.len(at))).collect())
    }

    fn read(&mut self, column: usize, samples: Range<usize>, last: bool) -> Result<Vec<f64>> {
        let width = self.layout.width;
        let (start, step) = match &self.across {
            Some(across) => (column * width + across.start + samples.start, 1),
            None => (samples.start * width + column, width),
        };
        let all = &mut self.grid.values;
        let values = match last && samples.len() == all.len() {
            true => std::mem::take(all),
            false => (0..samples.len()).map(|sample| all[start + sample * step]).collect(),
        };
        match first_not_finite(&values).map(|sample| start + sample * step) {
            Some(at) => Err(self.explain(at / width, at % width)),
            None => Ok(values),
        }
    }

    fn table(&mut self, reader: &TableReader) -> Result<Table> {
        let width = self.layout.width;
        let names: Vec<String> = (0..width).map(|column| self.name(column)).collect();
        let mut kinds: Vec<ColumnKind> = (0..width).map(|column| self.kind(column)).collect();
        if is_one_of(&names[0], SAMPLE_HEADINGS) && self.is_whole(0) {
            kinds[0] = ColumnKind::RowNames;
        }
        let label_column =
            reader.label_column.as_deref().map(|name| column::find(&names, name)).transpose()?;
        let unwanted = reader.ignored_among(&names)?;
        let others = (0..width).filter(|at| Some(*at) != label_column && !unwanted.contains(at));
        let (kept, ignored): (Vec<_>, Vec<_>) = others.partition(|&at| kinds[at].is_numeric());
        // The empty column that a final separator makes is not worth a word.
        let is_nothing =
            |at| kinds[at] == ColumnKind::Empty && self.heading(at).is_none_or(str::is_empty);
        let ignored = ignored.into_iter().filter(|&at| !is_nothing(at));
        let ignored = ignored.map(|at| format!("column {} ({})", names[at], kinds[at])).collect();
        let values = self.take_filled_rows(&kept)?;
        let kept_names = || kept.iter().map(|&at| names[at].clone()).collect();
        let labels =
            |column| labels::tidy(self.filled_cells(column), |row| self.place(row, column));
        let mut table = Table {
            rows: values.len() / width,
            values,
            columns: width,
            column_names: self.layout.names.is_some().then(kept_names),
            row_names: self.row_names(&kinds, label_column),
            labels: label_column.map(labels).transpose()?,
            image_shape: None,
            ignored,
        };
        table.keep_columns(&kept);
        Ok(table)
    }
}
