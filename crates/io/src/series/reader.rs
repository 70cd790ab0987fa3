//! The reader of series and its settings.

use std::ops::{Bound, Range, RangeBounds};

use super::choice::{check_simultaneous, choose, several_columns};
use super::data::{Channels, Description, Series, Signals};
use crate::column::{Column, ColumnKind};
use crate::contents::{Contents, DecimalMark, Request, Values, first_not_finite};
use crate::error::{Error, Result};
use crate::formats;
use crate::source::Source;
use crate::time::Time;

/// The one series in a file.
///
/// # Errors
/// As [`SeriesReader::read`].
pub fn read_series(source: impl Into<Source>) -> Result<Vec<f64>> {
    Ok(SeriesReader::new().read(source)?.values)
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
    start: Option<Time>,
    end: Option<Time>,
    rate: Option<f64>,
    request: Request,
}

impl SeriesReader {
    /// A reader of every sample of a file's only numeric column.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a column, channel or variable, by its number from 1 or its name in any letter case.
    /// Where no column has that name, it may be a range such as `1-4` or a pattern such as `EEG*`.
    #[must_use]
    pub fn column(mut self, name_or_number: impl ToString) -> Self {
        self.request.names.push(name_or_number.to_string());
        self
    }

    /// Reads only these samples, counted from 0 as in a slice. Gaps elsewhere do no harm.
    #[must_use]
    pub fn samples(mut self, range: impl RangeBounds<usize>) -> Self {
        self.start = match range.start_bound() {
            Bound::Included(&start) => Some(start.into()),
            Bound::Excluded(&start) => Some(start.saturating_add(1).into()),
            Bound::Unbounded => None,
        };
        self.end = match range.end_bound() {
            Bound::Included(&end) => Some(end.saturating_add(1).into()),
            Bound::Excluded(&end) => Some(end.into()),
            Bound::Unbounded => None,
        };
        self
    }

    /// Starts after this much of the recording. Each channel counts seconds at its own rate.
    ///
    /// ```
    /// use sigmode_io::{SeriesReader, Source};
    ///
    /// let reader = SeriesReader::new().sampling_rate(2.0).after("1s".parse()?).until("2s".parse()?);
    /// let series = reader.read(Source::Bytes(b"10\n11\n12\n13\n14\n"[..].into()))?;
    /// assert_eq!((series.values, series.skipped), (vec![12.0, 13.0], 2));
    /// # Ok::<(), sigmode_io::Error>(())
    /// ```
    #[must_use]
    pub fn after(mut self, time: Time) -> Self {
        self.start = Some(time);
        self
    }

    /// Stops when this much of the recording has passed, counted from its beginning.
    #[must_use]
    pub fn until(mut self, time: Time) -> Self {
        self.end = Some(time);
        self
    }

    /// Gives the samples a second of a file that does not state them. A file's own rate wins.
    #[must_use]
    pub fn sampling_rate(mut self, rate: impl Into<Option<f64>>) -> Self {
        self.rate = rate.into();
        self
    }

    /// Reads a missing sample as NaN, in place of refusing it. That is an empty cell, `NaN` or `NA`,
    /// a sample that its format marks as invalid, or a pause in an EDF recording. A word or an
    /// infinity is still refused.
    ///
    /// ```
    /// use sigmode_io::{SeriesReader, Source};
    ///
    /// let file = Source::Bytes(b"0.8\nNA\n0.9\n"[..].into());
    /// assert!(SeriesReader::new().read(file.clone()).is_err());
    /// assert!(SeriesReader::new().keep_gaps(true).read(file)?.values[1].is_nan());
    /// # Ok::<(), sigmode_io::Error>(())
    /// ```
    #[must_use]
    pub fn keep_gaps(mut self, keep: bool) -> Self {
        self.request.keep_gaps = keep;
        self
    }

    /// Takes each row of a table or array as a series. A file of one row needs no such help.
    #[must_use]
    pub fn transposed(mut self, transposed: bool) -> Self {
        self.request.transposed = transposed;
        self
    }

    /// Settles the decimal mark of a text file, which is otherwise told from its numbers.
    #[must_use]
    pub fn decimal_mark(mut self, mark: impl Into<Option<DecimalMark>>) -> Self {
        self.request.decimal_mark = mark.into();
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
            match choose(&columns, &self.request.names)?[..] {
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
            let chosen = choose(&columns, &self.request.names)?;
            let complex = matches!(chosen[..], [real, imaginary]
                if columns[real].kind == ColumnKind::RealPart && imaginary == real + 1);
            if self.request.names.is_empty() && chosen.len() > 1 && !complex {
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
        Ok(self.read_those(&source.into(), |_| true)?.each)
    }

    /// As [`Self::read_each`], but unless columns are chosen, it passes over the channels that hold
    /// no [signal](Column::is_signal).
    ///
    /// ```
    /// use sigmode_io::{SeriesReader, Source};
    ///
    /// let file = Source::Bytes(b"Time (s),Cz,Trigger\n0,4.5,0\n0.1,3.2,1\n"[..].into());
    /// let signals = SeriesReader::new().read_signals(file)?;
    /// assert_eq!(signals.each[0].0, "Cz");
    /// assert_eq!(signals.passed_over, ["Time (s)", "Trigger"]);
    /// # Ok::<(), sigmode_io::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::read_each`].
    pub fn read_signals(&self, source: impl Into<Source>) -> Result<Signals> {
        self.read_those(&source.into(), |column| {
            !self.request.names.is_empty() || column.is_signal()
        })
    }

    fn read_those(&self, source: &Source, is_wanted: impl Fn(&Column) -> bool) -> Result<Signals> {
        source.blame(|| {
            let (mut contents, Description { columns, .. }) = self.open(source)?;
            let all = choose(&columns, &self.request.names)?;
            let (mut chosen, mut others): (Vec<_>, Vec<_>) =
                all.into_iter().partition(|&index| is_wanted(&columns[index]));
            // A file with nothing else, such as one of reaction times named `time`, holds signals.
            if chosen.is_empty() {
                chosen.append(&mut others);
            }
            let read = |&index: &usize| {
                let series = || self.series(&mut *contents, &columns, index, chosen.len() == 1);
                (columns[index].name.clone(), source.blame(series))
            };
            let passed_over = others.iter().map(|&index| columns[index].name.clone()).collect();
            Ok(Signals { each: chosen.iter().map(read).collect(), passed_over })
        })
    }

    fn open(&self, source: &Source) -> Result<(Box<dyn Contents>, Description)> {
        if let Some(rate) = self.rate.filter(|rate| !(rate.is_finite() && *rate > 0.0)) {
            return Err(Error::Selection(format!("a sampling rate of {rate} is not positive")));
        }
        let (format, mut contents) = formats::open(source, &self.request)?;
        let mut columns = contents.columns(&self.request)?;
        columns.iter_mut().for_each(|column| column.rate = column.rate.or(self.rate));
        Ok((contents, Description { format, columns }))
    }

    fn series(
        &self,
        contents: &mut dyn Contents,
        columns: &[Column],
        index: usize,
        last: bool,
    ) -> Result<Series> {
        let Column { name, rate, unit, .. } = columns[index].clone();
        let samples = self.range(contents, &columns[index], index)?;
        let skipped = samples.start;
        let Values { values, finite } = contents.read(index, samples, last)?;
        let fault = match finite {
            true => None,
            false if self.request.keep_gaps => values.iter().position(|value| value.is_infinite()),
            false => first_not_finite(&values),
        };
        let Some(at) = fault else { return Ok(Series { name, values, skipped, rate, unit }) };
        let place = format!("sample {} of column {name}", skipped + at + 1);
        Err(contents.fault(index, skipped + at).unwrap_or(Error::not_finite(values[at], place)))
    }

    /// The samples of a column that are to be read.
    fn range(
        &self,
        contents: &mut dyn Contents,
        column: &Column,
        index: usize,
    ) -> Result<Range<usize>> {
        let Column { name, len, rate, kind, .. } = column;
        let mut sample = |time: Option<Time>, default: usize| match time {
            None => Ok(default),
            Some(Time::Samples(count)) => Ok(count),
            Some(time) => contents.stored(index, time.samples(*rate)?),
        };
        let (start, end) = (sample(self.start, 0)?, sample(self.end, *len)?);
        let problem = match kind {
            ColumnKind::Other(what) => format!("is {what}, and only numeric arrays are read"),
            _ if *len == 0 => "is empty".into(),
            _ if start >= *len || end > *len => {
                let seconds = rate.map(|rate| format!(" ({:.1} s)", *len as f64 / rate));
                let (seconds, missing) =
                    (seconds.unwrap_or_default(), end.max(start.saturating_add(1)));
                format!("has {len} samples{seconds}, so there is no sample {missing}")
            }
            _ if start >= end => "has no samples in a range that ends before it starts".into(),
            _ => return Ok(start..end),
        };
        Err(Error::Selection(format!("column {name:?} {problem}")))
    }
}
