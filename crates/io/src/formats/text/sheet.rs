//! A text file as a grid of numbers, with the text kept to say why a cell is none.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use super::cursor::{self, Cursor};
use super::devices::{self, Preset};
use super::grid::{Grid, refuse_row};
use super::header::{self, Layout};
use super::number::{Notation, is_number, seconds_of};
use super::pattern::Pattern;
use super::{body, decimal, separator, words};
use crate::column::ColumnKind;
use crate::contents::{DecimalMark, Request};
use crate::error::{Error, Result, Setting, excerpt};
use crate::names::{is_one_of, name_or_number};
use crate::source::Input;

pub(super) struct Sheet {
    pub text: String,
    notation: Notation,
    pub preset: Preset,
    pub layout: Layout,
    pub grid: Grid,
    /// When the rows are the series: the columns that hold their samples.
    pub across: Option<Range<usize>>,
    /// Whether the first row may be pandas' header, and whether the last is one of totals.
    doubtful_ends: (bool, bool),
    /// Where each row starts, worked out when it is first needed.
    starts: OnceCell<Vec<usize>>,
}

impl Sheet {
    pub fn parse(input: Input, request: &Request) -> Result<Self> {
        let path = input.path.clone();
        let mut text = body::decode(input)?;
        let mut preset = devices::find(&text, path.as_deref(), &request.names);
        // A caller who skips rows has chosen the header too.
        if request.skip_rows.is_some_and(|lines| lines != preset.skip) {
            preset = Preset { rate: preset.rate, ..Preset::default() };
        }
        if let lines @ 1.. = request.skip_rows.unwrap_or(preset.skip) {
            body::skip_lines(&mut text, lines)?;
        }
        body::trim_end(&mut text, body::is_end_marker)?;
        let rows = separator::last_rows(&text);
        let separator = match separator::given(request)?.or(preset.separator) {
            Some(b',') | None if separator::part_spaced_commas(&mut text, &rows, request)? => b'\t',
            Some(given) => given,
            None => separator::find(&text, &rows, request)?,
        };
        let pattern = Pattern::learn(&text, &rows, separator);
        body::trim_end(&mut text, |line| pattern.is_footer(line))?;
        let layout = header::find(&text, pattern, request, &preset.names)?;
        let is_unquoted = || !text[layout.start..].contains('"');
        let notation = match request.decimal_mark {
            Some(DecimalMark::Comma)
                if separator == b','
                    && layout.names.is_none()
                    && request.separator.is_none()
                    && is_unquoted() =>
            {
                let problem = "commas cannot be both the decimal mark and what separates the cells";
                return Err(Setting::Separator.needed(problem));
            }
            Some(mark) => Notation { mark, grouped: true },
            None => decimal::find(&text, layout.start, separator)?,
        };
        let grid = Grid::read(&text, &layout, notation)?;
        if grid.rows == 0 {
            return Err(Error::Malformed("the file has no rows of numbers".into()));
        }
        let (across, doubtful_ends, starts) = Default::default();
        let mut sheet =
            Self { text, notation, preset, layout, grid, across, doubtful_ends, starts };
        sheet.doubtful_ends = (
            request.skip_rows.is_none() && sheet.may_start_with_default_names(),
            sheet.ends_in_summary(),
        );
        let ends = [(sheet.doubtful_ends.0, 0), (sheet.doubtful_ends.1, sheet.grid.rows - 1)];
        for (_, row) in ends.into_iter().filter(|end| end.0) {
            sheet.grid.values[row * sheet.layout.width..][..sheet.layout.width].fill(f64::INFINITY);
        }
        // A rate that is only measured gives way to the caller's.
        if !sheet.preset.clock_rates.is_empty() && request.rate.is_none() {
            sheet.preset.rate = sheet.rate_by_clock();
        }
        Ok(sheet)
    }

    /// Whether the last row is one of totals or means.
    fn ends_in_summary(&self) -> bool {
        let Some(&start) = cursor::last_rows(&self.text, 1).first() else { return false };
        let says_so = |(column, cell): (usize, Cow<str>)| {
            let is_lone = || self.cells(column).filter(|other| *other == cell).count() == 1;
            is_one_of(cell.trim_end_matches(':'), words::SUMMARIES) && is_lone()
        };
        self.grid.rows > 2 && self.row_at(start).take(8).enumerate().any(says_so)
    }

    /// Whether the file starts with `0` or `0,1` far from the fractions below, as a false spike.
    fn may_start_with_default_names(&self) -> bool {
        let is_outlier = |column: usize| {
            let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
            let (low, high) =
                self.numbers(column).skip(1).fold((f64::INFINITY, f64::NEG_INFINITY), widen);
            let margin = 0.25 * (high - low);
            !(low - margin..=high + margin).contains(&(column as f64))
        };
        matches!(cursor::first_line(&self.text), "0" | "0,1")
            && self.grid.rows > 20
            && self.cells(0).skip(1).take(20).all(|cell| cell.contains('.'))
            && (0..self.layout.width).any(is_outlier)
    }

    /// The rate that the first and the last time give: the device's own if it is within 2%.
    fn rate_by_clock(&self) -> Option<f64> {
        let mut times = self.cells(0);
        let (first, last) = (seconds_of(&times.next()?)?, seconds_of(&times.last()?)?);
        let measured = (self.grid.rows - 1) as f64 / (last - first).rem_euclid(86_400.0);
        let own = self.preset.clock_rates.iter().find(|&rate| (measured / rate - 1.0).abs() < 0.02);
        Some(own.copied().unwrap_or((measured * 1e3).round() / 1e3)).filter(|rate| rate.is_normal())
    }

    fn numbers(&self, column: usize) -> impl Iterator<Item = f64> {
        self.grid.values.iter().skip(column).step_by(self.layout.width).copied()
    }

    /// The cells of the row that starts at this place in the text.
    pub fn row_at(&self, start: usize) -> Cursor<'_> {
        Cursor::row(&self.text, start, self.layout.pattern.separator)
    }

    /// A cursor at the start of each row.
    fn rows(&self) -> impl Iterator<Item = Cursor<'_>> {
        let mut cursor = self.layout.cursor(&self.text);
        let all = std::iter::from_fn(move || cursor.next_row().then(|| cursor.clone()));
        all.filter(|row| self.grid.asides.binary_search(&row.at).is_err())
    }

    /// The text of each cell in a column.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = Cow<'_, str>> {
        self.rows().map(move |mut row| row.nth(column).unwrap_or_default())
    }

    /// Where a row starts in the text.
    pub fn start(&self, row: usize) -> usize {
        self.starts.get_or_init(|| self.rows().map(|row| row.at).collect())[row]
    }

    pub fn heading(&self, column: usize) -> Option<&str> {
        self.layout.names.as_ref().map(|names| names[column].as_str())
    }

    pub fn name(&self, column: usize) -> String {
        name_or_number(self.heading(column), column)
    }

    /// Dates and row names can be numbers too, and then only the header tells.
    pub fn kind(&self, column: usize) -> ColumnKind {
        let Grid { rows, blank_rows, ragged_rows, .. } = &self.grid;
        let kind = self.grid.census(column).kind(rows - blank_rows.len() - ragged_rows);
        let Some(heading) = self.heading(column).filter(|_| self.layout.width > 1) else {
            return kind;
        };
        let names_rows = words::is_row_heading(heading) || heading.is_empty() && column == 0;
        let is_whole =
            || self.numbers(column).all(|value| !value.is_finite() || value.fract() == 0.0);
        match kind {
            ColumnKind::Numbers if is_one_of(heading, words::DATE_HEADINGS) => ColumnKind::Dates,
            ColumnKind::Numbers if names_rows && is_whole() => ColumnKind::RowNames,
            ColumnKind::Text if names_rows => ColumnKind::RowNames,
            _ => kind,
        }
    }

    /// The line, and the column if there are several, for a message.
    pub fn place(&self, row: usize, column: usize) -> String {
        let line = cursor::line_number(&self.text, self.start(row));
        match self.layout.width {
            1 => format!("line {line}"),
            _ => format!("line {line}, column {}", excerpt(&self.name(column))),
        }
    }

    /// Why a cell has no finite value.
    pub fn explain(&self, row: usize, column: usize) -> Error {
        let cells = || self.row_at(self.start(row));
        let (count, cell) = (cells().finish_row(), cells().nth(column).unwrap_or_default());
        let Layout { width, least_width, .. } = self.layout;
        let is_overfull = count > width && cells().skip(width).any(|cell| !cell.is_empty());
        let place = self.place(row, column);
        let problem = if self.grid.is_blank(row) {
            "the row is empty, and dropping a gap would shift time".into()
        } else if count < least_width || is_overfull {
            return refuse_row(&self.text, self.start(row), count, width);
        } else if row == 0 && self.doubtful_ends.0 {
            let problem =
                "this may be the header that pandas writes, unless 0 rows are to be skipped";
            return Setting::SkipRows.needed(format!("{place}: {problem}"));
        } else if row + 1 == self.grid.rows && self.doubtful_ends.1 {
            "this last row sums up the others and is no sample; delete it".into()
        } else if cell.is_empty() {
            "the cell is empty, where a number is needed".into()
        } else if is_number(&cell) && self.notation.parse(&cell).is_none() {
            format!("{:?} does not have the decimal mark of the other numbers", excerpt(&cell))
        } else {
            format!("{:?} is not a finite number", excerpt(&cell))
        };
        Error::Value { place, problem }
    }
}
