//! Telling what a column holds from the cells in it that are not numbers.

use super::number::{is_date, is_placeholder, resembles_number};
use crate::column::ColumnKind;

/// The words in a column that are examined.
const EXAMINED: usize = 100;

/// The cells of one column that are not numbers.
#[derive(Default, Clone, Copy)]
pub(super) struct Census {
    empty: usize,
    /// The rows of the last run of empty cells.
    last_gap: (usize, usize),
    words: usize,
    /// Of the words examined: the dates, the placeholders, and those meant as numbers.
    dates: usize,
    placeholders: usize,
    near_numbers: usize,
}

impl Census {
    pub fn note(&mut self, cell: &str, row: usize) {
        if cell.is_empty() {
            self.empty += 1;
            self.last_gap = (if self.last_gap.1 == row { self.last_gap.0 } else { row }, row + 1);
            return;
        }
        self.words += 1;
        if self.words <= EXAMINED {
            self.dates += usize::from(is_date(cell));
            self.placeholders += usize::from(is_placeholder(cell));
            self.near_numbers += usize::from(resembles_number(cell));
        }
    }

    /// The `rows` less the empty cells at the end, which mean a shorter series and not a gap.
    pub fn len(&self, rows: usize) -> usize {
        if self.last_gap.1 == rows { self.last_gap.0 } else { rows }
    }

    /// Numbers with some spoilt still count as numbers, so that they are refused and not left out.
    pub fn kind(&self, cells: usize) -> ColumnKind {
        let numbers = cells - self.empty - self.words;
        let examined = self.words.min(EXAMINED);
        let true_words = examined - self.placeholders;
        if self.empty == cells && cells > 0 {
            ColumnKind::Empty
        } else if 4 * numbers >= self.words || true_words == 0 || 2 * self.near_numbers > true_words
        {
            ColumnKind::Numbers
        } else if 2 * self.dates > true_words {
            ColumnKind::Dates
        } else {
            ColumnKind::Text
        }
    }
}
