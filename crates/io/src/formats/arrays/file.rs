//! The arrays of one file.

use super::array::{Array, Content, Convention};
use super::lanes::{self, Lane};
use crate::column::{Column, ColumnKind};
use crate::contents::{Contents, Part, Request, Values};
use crate::error::{Error, Result, Setting, listed};
use crate::frame::Frame;
use crate::names::{self, is_one_of, same_name};
use crate::{labels, limits};

/// The usual names of a variable that holds the sampling rate of those beside it.
const RATES: &[&str] = &[
    "fs",
    "srate",
    "fsample",
    "sfreq",
    "sampling_rate",
    "samplingrate",
    "sample_rate",
    "samplerate",
];

/// The sampling rate that one of these named arrays holds.
pub(super) fn rate_among<'a>(
    arrays: impl IntoIterator<Item = (&'a str, &'a Array)>,
) -> Option<f64> {
    let mut rates = arrays.into_iter().filter(|(name, _)| is_one_of(name, RATES));
    rates.find_map(|(_, array)| array.scalar()).filter(|rate| rate.is_finite() && *rate > 0.0)
}

pub(crate) struct Arrays {
    arrays: Vec<Array>,
    convention: Convention,
    /// The array and the place of each column.
    lanes: Vec<(usize, Lane)>,
}

impl Arrays {
    pub fn new(mut arrays: Vec<Array>, convention: Convention) -> Self {
        let rate = rate_among(arrays.iter().map(|array| (array.name.as_str(), array)));
        arrays.iter_mut().for_each(|array| array.rate = array.rate.or(rate));
        Self { arrays, convention, lanes: Vec::new() }
    }

    /// The named array, or the only one that `fits`.
    fn choose(
        &self,
        name: Option<&str>,
        setting: Setting,
        fits: fn(&Array) -> bool,
    ) -> Result<&Array> {
        let names: Vec<&str> = self.arrays.iter().map(|array| array.name.as_str()).collect();
        let mut fitting: Vec<&Array> = self.arrays.iter().filter(|array| fits(array)).collect();
        if fitting.iter().any(|array| !array.secondary) {
            fitting.retain(|array| !array.secondary);
        }
        let all = || listed(&self.arrays.iter().map(Array::summary).collect::<Vec<_>>());
        match (name, &fitting[..]) {
            (Some(name), _) if names != [""] => match names::find(&names, name) {
                Ok(index) => Ok(&self.arrays[index]),
                Err(_) => Err(Error::Selection(format!(
                    "{name:?} does not name one variable; the file has {}",
                    all()
                ))),
            },
            (_, &[only]) => Ok(only),
            _ if names.len() == 1 => Ok(&self.arrays[0]),
            _ => Err(setting.needed(format!("the file has the variables {}", all()))),
        }
    }

    /// Whether a stack of MATLAB's has its images along the first axis, and not the usual last.
    fn is_stacked_first(&self, [first, middle, last]: [usize; 3]) -> bool {
        let has_vector = |len| self.arrays.iter().any(|array| array.axes() == [len]);
        !has_vector(last) && (has_vector(first) || middle == last && first != last)
    }
}

impl Contents for Arrays {
    fn columns(&mut self, request: &Request) -> Result<Vec<Column>> {
        let mut columns = Vec::new();
        for (index, array) in self.arrays.iter().enumerate() {
            let room = limits::COLUMNS.saturating_sub(columns.len());
            for (mut column, lane) in
                lanes::list(array, self.convention, request.is_transposed(), room)?
            {
                if column.kind == ColumnKind::Numbers && column.len == 1 && self.arrays.len() > 1 {
                    column.kind = ColumnKind::Scalar;
                }
                columns.push(column);
                self.lanes.push((index, lane));
            }
        }
        Ok(columns)
    }

    fn read(&mut self, parts: &[Part]) -> Vec<Result<Values>> {
        // The array that was read last, whose other columns may be wanted next.
        let mut loaded: Option<(usize, Values)> = None;
        let read = |Part { column, samples }: &Part| {
            let (array, Lane { start, step }) = self.lanes[*column];
            let all = match loaded.take() {
                Some((index, all)) if index == array => all,
                _ => self.arrays[array].load()?,
            };
            if samples.len() == all.values.len() {
                return Ok(all);
            }
            let values = samples.clone().map(|sample| all.values[start + sample * step]).collect();
            Ok(Values { values, finite: loaded.insert((array, all)).1.finite })
        };
        parts.iter().map(read).collect()
    }

    fn frame(&mut self, request: &Request) -> Result<Frame<'_>> {
        let is_matrix = |array: &Array| array.has_numbers() && array.axes().len() >= 2;
        let array = self.choose(request.variable.as_deref(), Setting::Variable, is_matrix)?;
        let Values { values, finite } = array.load_real()?;
        let stack = |values, rows, height, width| Frame {
            image_shape: Some((height, width)),
            ..Frame::matrix(values, rows, finite)
        };
        let mut frame = match (self.convention, &array.shape[..], &array.axes()[..]) {
            (_, &([rows] | [rows, _]), _) => Frame::matrix(values, rows, finite),
            (Convention::NumPy, &([n, h, w] | [n, h, w, 1] | [n, 1, h, w]), _) => {
                stack(values, n, h, w)
            }
            (Convention::Matlab, _, &[n, h, w]) if self.is_stacked_first([n, h, w]) => {
                stack(values, n, h, w)
            }
            (Convention::Matlab, _, &[h, w, n]) => {
                stack(Frame::matrix(values, h * w, finite).transposed()?.values, n, h, w)
            }
            _ => {
                let needed = "a table is a matrix or a stack of grey images";
                return Err(Error::Unsupported(format!("{needed}, not {}", array.summary())));
            }
        };
        frame.by_columns = self.convention == Convention::Matlab && frame.image_shape.is_none();
        for name in &request.names {
            if self.arrays.iter().any(|array| same_name(&array.name, name)) {
                frame.beside.push((name.clone(), self.labels(Some(name))?));
            }
        }
        let is_other = |other: &&Array| is_vector(other) && !std::ptr::eq(*other, array);
        frame.variables = self.arrays.iter().filter(is_other).map(Array::summary).collect();
        Ok(frame)
    }

    fn labels(&self, name: Option<&str>) -> Result<Vec<String>> {
        let array = self.choose(name, Setting::LabelColumn, is_vector)?;
        let place = |at: usize| format!("label {}", at + 1);
        if let Content::Text(strings) = &array.content {
            return labels::tidy(strings, place);
        }
        if array.axes().len() > 1 {
            return Err(Error::Selection(format!("{} is not a vector", array.summary())));
        }
        let values = array.load_real()?.values;
        match values.iter().position(|value| !value.is_finite()) {
            Some(at) => Err(Error::not_finite(values[at], place(at))),
            None => Ok(values.into_iter().map(labels::from_number).collect()),
        }
    }
}

fn is_vector(array: &Array) -> bool {
    array.axes().len() == 1 && !array.is_empty()
}
