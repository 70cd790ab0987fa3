//! Reading series: choosing columns and samples, whatever the format.

use std::ops::{Bound, RangeBounds};

use sigmode_core::Signal;

use crate::column::{self, is_one_of, same_name};
use crate::error::listed;
use crate::source::{Contents, Hints};
use crate::{Column, ColumnKind, DecimalMark, Error, Format, Result, Source};

/// The one series in a file.
///
/// # Errors
/// As [`SeriesReader::read`].
pub fn read_series(source: impl Into<Source>) -> Result<Vec<f64>> {
    Ok(SeriesReader::new().read(source)?.values)
}

/// The samples of one column or channel.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Series {
    /// The column's name, or else its number from 1.
    pub name: String,
    /// The samples, all finite.
    pub values: Vec<f64>,
    /// Samples a second, where the file says.
    pub rate: Option<f64>,
    /// The physical unit, where the file says.
    pub unit: Option<String>,
}

/// One or more series of the same length and rate.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Channels {
    /// The series, in the order asked for.
    pub series: Vec<Series>,
    /// Whether they are the real and the imaginary part of one complex variable.
    pub complex: bool,
}

impl Channels {
    /// The channels as the methods take them.
    ///
    /// # Errors
    /// Only if the fields were changed so that there is no series or their lengths differ.
    pub fn into_signal(self) -> sigmode_core::Result<Signal<'static>> {
        let mut values: Vec<_> = self.series.into_iter().map(|series| series.values).collect();
        match &mut values[..] {
            [only] => Ok(std::mem::take(only).into()),
            [real, imaginary] if self.complex => Signal::complex(real, imaginary),
            channels => Signal::multichannel(channels),
        }
    }
}

/// What a file holds.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Description {
    /// Its format.
    pub format: Format,
    /// Its columns, channels or variables, in the order in which they are numbered.
    pub columns: Vec<Column>,
}

/// Reads chosen columns and samples from text, NPY, WAV, EDF, BDF or MAT.
///
/// ```
/// use sigmode_io::{SeriesReader, Source};
///
/// let file = Source::Bytes(b"Date;Pulse;Breath\n01.05.;61,5;12\n02.05.;63;14\n"[..].into());
/// let pulse = SeriesReader::new().column("pulse").read(file)?;
/// assert_eq!(pulse.values, [61.5, 63.0]);
/// # Ok::<(), sigmode_io::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct SeriesReader {
    columns: Vec<String>,
    start: usize,
    end: Option<usize>,
    transposed: bool,
    decimal_mark: Option<DecimalMark>,
}

impl SeriesReader {
    /// A reader of every sample of a file's only numeric column.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a column, channel or variable, by its number from 1 or its name in any letter case.
    #[must_use]
    pub fn column(mut self, name_or_number: impl ToString) -> Self {
        self.columns.push(name_or_number.to_string());
        self
    }

    /// Reads only these samples, counted from 0 as in a slice. Gaps elsewhere do no harm.
    #[must_use]
    pub fn samples(mut self, range: impl RangeBounds<usize>) -> Self {
        self.start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        self.end = match range.end_bound() {
            Bound::Included(&end) => Some(end.saturating_add(1)),
            Bound::Excluded(&end) => Some(end),
            Bound::Unbounded => None,
        };
        self
    }

    /// Takes each row of a table or array as a series. A file of one row needs no such help.
    #[must_use]
    pub fn transposed(mut self, transposed: bool) -> Self {
        self.transposed = transposed;
        self
    }

    /// Settles the decimal mark of a text file, which is otherwise told from its numbers.
    #[must_use]
    pub fn decimal_mark(mut self, mark: impl Into<Option<DecimalMark>>) -> Self {
        self.decimal_mark = mark.into();
        self
    }

    /// The file's format and columns.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged or ambiguous, or is past a [limit](crate::limits).
    pub fn describe(&self, source: impl Into<Source>) -> Result<Description> {
        let source = source.into();
        source.blame(|| Ok(self.open(&source)?.1))
    }

    /// Exactly one real series: the chosen column, or the only numeric one.
    ///
    /// # Errors
    /// As [`Self::read_channels`], and [`Error::SeveralColumns`] if several are chosen.
    pub fn read(&self, source: impl Into<Source>) -> Result<Series> {
        let source = source.into();
        source.blame(|| {
            let (mut contents, Description { columns, .. }) = self.open(&source)?;
            match self.choose(&columns)?[..] {
                [index] => self.series(&mut *contents, &columns, index, true),
                ref several => Err(several_columns(&columns, several)),
            }
        })
    }

    /// The chosen columns, or else the only numeric one, which may be complex.
    ///
    /// # Errors
    /// As [`Self::describe`]; [`Error::SeveralColumns`] if none is chosen among several;
    /// [`Error::Selection`] if a column or sample is not there, or lengths or rates differ;
    /// [`Error::Value`] for a gap, word or infinity among the samples.
    pub fn read_channels(&self, source: impl Into<Source>) -> Result<Channels> {
        let source = source.into();
        source.blame(|| {
            let (mut contents, Description { columns, .. }) = self.open(&source)?;
            let chosen = self.choose(&columns)?;
            let complex = matches!(chosen[..], [real, imaginary]
                if columns[real].kind == ColumnKind::RealPart && imaginary == real + 1);
            if self.columns.is_empty() && chosen.len() > 1 && !complex {
                return Err(several_columns(&columns, &chosen));
            }
            let read = |&index| self.series(&mut *contents, &columns, index, chosen.len() == 1);
            let series = chosen.iter().map(read).collect::<Result<Vec<_>>>()?;
            series.iter().try_for_each(|other| check_simultaneous(&series[0], other))?;
            Ok(Channels { series, complex })
        })
    }

    /// The chosen columns, or else every numeric one, each with its name and its own outcome, so
    /// that one bad column does not lose the rest.
    ///
    /// # Errors
    /// As [`Self::describe`], and [`Error::Selection`] if a chosen column is not there.
    pub fn read_each(&self, source: impl Into<Source>) -> Result<Vec<(String, Result<Series>)>> {
        let source = source.into();
        source.blame(|| {
            let (mut contents, Description { columns, .. }) = self.open(&source)?;
            let chosen = self.choose(&columns)?;
            let read = |&index: &usize| {
                let series = || self.series(&mut *contents, &columns, index, chosen.len() == 1);
                (columns[index].name.clone(), source.blame(series))
            };
            Ok(chosen.iter().map(read).collect())
        })
    }

    fn open(&self, source: &Source) -> Result<(Box<dyn Contents>, Description)> {
        let input = source.open()?;
        let format = input.format;
        let hints = Hints { decimal_mark: self.decimal_mark, names: &self.columns };
        let mut contents = input.contents(&hints)?;
        let columns = contents.columns(self.transposed)?;
        Ok((contents, Description { format, columns }))
    }

    fn choose(&self, columns: &[Column]) -> Result<Vec<usize>> {
        if self.columns.is_empty() {
            return numeric(columns);
        }
        let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
        let mut chosen = Vec::new();
        for wanted in &self.columns {
            match column::find(&names, wanted) {
                Ok(index) => chosen.push(index),
                Err(error) => chosen.extend(parts_of(columns, wanted).ok_or(error)?),
            }
        }
        Ok(chosen)
    }

    fn series(
        &self,
        contents: &mut dyn Contents,
        columns: &[Column],
        index: usize,
        last: bool,
    ) -> Result<Series> {
        let Column { name, len, rate, unit, kind, .. } = columns[index].clone();
        let (start, end) = (self.start, self.end.unwrap_or(len));
        let problem = match kind {
            ColumnKind::Other(what) => format!("is {what}, and only numeric arrays are read"),
            _ if len == 0 => "is empty".into(),
            _ if start >= len || end > len => {
                format!(
                    "has {len} samples, so there is no sample {}",
                    end.max(start.saturating_add(1))
                )
            }
            _ if start >= end => "has no samples in a range that ends before it starts".into(),
            _ => {
                let values = contents.read(index, start..end, last)?;
                return Ok(Series { name, values, rate, unit });
            }
        };
        Err(Error::Selection(format!("column {name:?} {problem}")))
    }
}

/// The columns of the variable named `wanted`, if there is one.
fn parts_of(columns: &[Column], wanted: &str) -> Option<Vec<usize>> {
    let variables = || columns.iter().filter_map(|column| column.variable.as_deref());
    let exact = variables().find(|&variable| variable == wanted);
    let variable = exact.or_else(|| variables().find(|variable| same_name(variable, wanted)))?;
    let is_part = |&index: &usize| columns[index].variable.as_deref() == Some(variable);
    Some((0..columns.len()).filter(is_part).collect())
}

fn numeric(columns: &[Column]) -> Result<Vec<usize>> {
    let found: Vec<_> = (0..columns.len()).filter(|&at| columns[at].kind.is_numeric()).collect();
    // A lone time axis means that the column beside it failed to export.
    let is_time = |index: usize| is_one_of(&columns[index].name, &["t", "time", "seconds"]);
    let lacking = match found[..] {
        [] => "there is no numeric column",
        [only] if columns.len() > 1 && is_time(only) => "the only numeric column is the time",
        _ => return Ok(found),
    };
    let describe = |column: &Column| format!("{} ({})", column.name, column.kind);
    let all: Vec<String> = columns.iter().map(describe).collect();
    Err(Error::Selection(format!("{lacking}; the file has {}", listed(&all))))
}

fn several_columns(columns: &[Column], chosen: &[usize]) -> Error {
    Error::SeveralColumns(chosen.iter().map(|&index| columns[index].name.clone()).collect())
}

fn check_simultaneous(first: &Series, other: &Series) -> Result<()> {
    let difference = match (first.rate, other.rate) {
        (Some(one), Some(two)) if one != two => format!("{one} and {two} samples a second"),
        _ if first.values.len() == other.values.len() => return Ok(()),
        _ => format!("{} and {} samples", first.values.len(), other.values.len()),
    };
    Err(Error::Selection(format!("{:?} and {:?} have {difference}", first.name, other.name)))
}
