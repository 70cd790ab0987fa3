//! The rows of a run as the table that `-o` writes.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sigmode::io::Export;

use super::recordings::Place;
use super::rows::{Row, Rows};
use crate::context::Context;
use crate::files::export_in_parts;

/// The rows that are in memory at once.
const PART: usize = 256;

/// One entry of a row. All entries of a column are of one kind.
pub enum Cell {
    Text(String),
    Count(Option<usize>),
    Number(Option<f64>),
}

impl Place {
    /// The columns that say where a row comes from. A `.npy` file has no names, and scripts read it
    /// by position, so it gets none of them.
    pub fn cells(&self, output: &Path) -> Vec<(String, Cell)> {
        if output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("npy")) {
            return Vec::new();
        }
        let cells = [
            ("file", Cell::Text(self.file.clone())),
            ("channel", Cell::Text(self.channels.join("+"))),
            ("start", Cell::Count(self.ends().map(|ends| ends.0))),
            ("end", Cell::Count(self.ends().map(|ends| ends.1))),
        ];
        cells.map(|(name, cell)| (name.into(), cell)).into()
    }

    /// [`Self::cells`], with the times in seconds and the group.
    pub fn all_cells(&self, output: &Path) -> Vec<(String, Cell)> {
        let mut cells = self.cells(output);
        if !cells.is_empty() {
            cells.push(("start_seconds".into(), Cell::Number(self.seconds().map(|times| times.0))));
            cells.push(("end_seconds".into(), Cell::Number(self.seconds().map(|times| times.1))));
            cells.extend(self.label.clone().map(|label| ("label".into(), Cell::Text(label))));
        }
        cells
    }
}

impl<T: Serialize + DeserializeOwned> Rows<T> {
    /// Writes a table with the named `cells` of each row, and then deletes the file of finished rows.
    pub fn export(
        &mut self,
        context: &Context,
        output: &Path,
        mut cells: impl FnMut(Row<T>) -> Vec<(String, Cell)>,
    ) -> Result<()> {
        export_in_parts(context, Some(output), self.len(), |write| {
            let mut rows = self.iter()?.map(|row| row.map(&mut cells));
            loop {
                let part = rows.by_ref().take(PART).collect::<std::io::Result<Vec<_>>>()?;
                let Some(first) = part.first() else { return Ok(()) };
                let column = |place: usize| part.iter().map(move |row| &row[place].1);
                let numbers: Vec<Vec<_>> = (0..first.len())
                    .map(|place| column(place).map(Cell::number).collect())
                    .collect();
                let mut table = Export::new();
                for (place, (name, kind)) in first.iter().enumerate() {
                    table = match kind {
                        Cell::Text(_) => table.text(name, column(place).map(Cell::text)),
                        Cell::Count(_) => table.counts(
                            name,
                            numbers[place].iter().map(|count| count.map(|count| count as usize)),
                        ),
                        Cell::Number(_) => table.optional(name, &numbers[place]),
                    };
                }
                write(&table)?;
            }
        })?;
        self.release()
    }
}

impl Cell {
    fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    fn number(&self) -> Option<f64> {
        match *self {
            Self::Text(_) => None,
            Self::Count(count) => count.map(|count| count as f64),
            Self::Number(number) => number,
        }
    }
}
