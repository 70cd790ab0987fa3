//! The reader of series and its settings.

use std::ops::{Bound, RangeBounds};

use super::choice::{check_orientation, check_simultaneous, choose, several_columns};
use super::data::{Channels, Description, Series, Signals};
use super::stretch::Stretch;
use crate::column::{Column, ColumnKind};
use crate::contents::{Contents, DecimalMark, Request};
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

/// Reads chosen columns and samples from a file of any [`Format`](crate::Format).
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
    stretch: Stretch,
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
        self.stretch.start = match range.start_bound() {
            Bound::Included(&start) => Some(start.into()),
            Bound::Excluded(&start) => Some(start.saturating_add(1).into()),
            Bound::Unbounded => None,
        };
        self.stretch.end = match range.end_bound() {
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
        self.stretch.start = Some(time);
        self
    }

    /// Stops when this much of the recording has passed, counted from its beginning.
    #[must_use]
    pub fn until(mut self, time: Time) -> Self {
        self.stretch.end = Some(time);
        self
    }

    /// Gives the samples a second of a file that does not state them. A file's own rate wins.
    #[must_use]
    pub fn sampling_rate(mut self, rate: impl Into<Option<f64>>) -> Self {
        self.request.rate = rate.into();
        self
    }

    /// Reads a missing sample as NaN, in place of refusing it. That is an empty cell, `NaN` or `NA`,
    /// a sample that its format marks as invalid, or a pause in a recording. A word or an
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
        self.stretch.keep_gaps = keep;
        self
    }

    /// Takes each row of a table or array as a series. A file of one row needs no such help. A
    /// matrix with far more columns than rows is refused until this says which are the series.
    #[must_use]
    pub fn transposed(mut self, transposed: bool) -> Self {
        self.request.transposed = Some(transposed);
        self
    }

    /// Settles the decimal mark of a text file, which is otherwise told from its numbers.
    #[must_use]
    pub fn decimal_mark(mut self, mark: impl Into<Option<DecimalMark>>) -> Self {
        self.request.decimal_mark = mark.into();
        self
    }

    /// Settles what separates the cells of a text file. A space stands for any run of spaces and tabs.
    #[must_use]
    pub fn separator(mut self, separator: impl Into<Option<char>>) -> Self {
        self.request.separator = separator.into();
        self
    }

    /// Passes over this many lines at the top of a text file or sheet, whatever they hold.
    #[must_use]
    pub fn skip_rows(mut self, lines: impl Into<Option<usize>>) -> Self {
        self.request.skip_rows = lines.into();
        self
    }

    /// Names the sheet of a workbook that has several, or gives its number from 1.
    #[must_use]
    pub fn sheet(mut self, name_or_number: impl ToString) -> Self {
        self.request.sheet = Some(name_or_number.to_string());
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
                [index] => self.series(&mut *contents, &columns, &[index])?.remove(0),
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
            let series = self.series(&mut *contents, &columns, &chosen)?;
            let series = series.into_iter().collect::<Result<Vec<_>>>()?;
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
            let name = |&index: &usize| columns[index].name.clone();
            let series = self.series(&mut *contents, &columns, &chosen)?.into_iter();
            let each = chosen.iter().map(name).zip(series.map(|series| source.blame(|| series)));
            Ok(Signals { each: each.collect(), passed_over: others.iter().map(name).collect() })
        })
    }

    fn open(&self, source: &Source) -> Result<(Box<dyn Contents>, Description)> {
        if let Some(rate) = self.request.rate.filter(|rate| !(rate.is_finite() && *rate > 0.0)) {
            return Err(Error::Selection(format!("a sampling rate of {rate} is not positive")));
        }
        let (format, mut contents) = formats::open(source, &self.request)?;
        let mut columns = contents.columns(&self.request)?;
        columns.iter_mut().for_each(|column| column.rate = column.rate.or(self.request.rate));
        Ok((contents, Description { format, columns }))
    }

    fn series(
        &self,
        contents: &mut dyn Contents,
        columns: &[Column],
        chosen: &[usize],
    ) -> Result<Vec<Result<Series>>> {
        if self.request.transposed.is_none() {
            check_orientation(columns, &columns[chosen[0]])?;
        }
        Ok(self.stretch.read(contents, columns, chosen))
    }
}
