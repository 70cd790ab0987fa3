//! Files of numeric arrays (NPY, MAT and WAV), seen as series, as a table or as labels.

use std::ops::Range;

use crate::column::{Column, ColumnKind};
use crate::contents::{Contents, Request, Values};
use crate::error::{Error, Result, listed};
use crate::frame::Frame;
use crate::names::{self, name_or_number, same_name};
use crate::source::Input;
use crate::{labels, limits};

/// Reads an array's numbers in row-major order, an imaginary part next to its real part.
pub(super) type Loader = Box<dyn Fn(&mut Input) -> Result<Values>>;

/// An array that has not been read yet.
pub(super) struct Array {
    /// Empty in a format that holds one array.
    pub name: String,
    pub shape: Vec<usize>,
    pub complex: bool,
    /// How to read it, or else what it is.
    pub loader: Result<Loader, &'static str>,
}

impl Array {
    /// The lengths of the axes that are longer than 1.
    fn axes(&self) -> Vec<usize> {
        self.shape.iter().copied().filter(|&len| len != 1).collect()
    }

    fn is_empty(&self) -> bool {
        self.shape.contains(&0)
    }

    fn title(&self) -> String {
        if self.name.is_empty() { "the array".into() } else { format!("variable {:?}", self.name) }
    }

    fn summary(&self) -> String {
        let shape: Vec<String> = self.shape.iter().map(usize::to_string).collect();
        let what = self.loader.as_ref().map_or_else(|what| what.to_string(), |_| shape.join("x"));
        format!("{} ({what})", self.name).trim().into()
    }
}

/// Where the samples of a column lie in an array.
#[derive(Clone, Copy, Default)]
struct Lane {
    array: usize,
    start: usize,
    step: usize,
}

pub(crate) struct Arrays {
    input: Input,
    arrays: Vec<Array>,
    rate: Option<f64>,
    lanes: Vec<Lane>,
    /// The array read last, whose other columns may be wanted next.
    loaded: Option<(usize, Values)>,
}

impl Arrays {
    pub(super) fn new(input: Input, arrays: Vec<Array>, rate: Option<f64>) -> Self {
        Self { input, arrays, rate, lanes: Vec::new(), loaded: None }
    }

    /// The named array, or the only one with a `suitable` number of long axes.
    fn choose(&self, name: Option<&str>, what: &str, suitable: fn(usize) -> bool) -> Result<usize> {
        let names: Vec<&str> = self.arrays.iter().map(|array| array.name.as_str()).collect();
        let fits = |&index: &usize| {
            let array = &self.arrays[index];
            array.loader.is_ok() && !array.is_empty() && suitable(array.axes().len())
        };
        let choice = |problem: String| {
            let all: Vec<String> = self.arrays.iter().map(Array::summary).collect();
            Error::Selection(format!("{problem}; the file has {}", listed(&all)))
        };
        match (name, &(0..names.len()).filter(fits).collect::<Vec<_>>()[..]) {
            (Some(name), _) if names != [""] => names::find(&names, name)
                .map_err(|_| choice(format!("{name:?} does not name one variable"))),
            (_, &[only]) => Ok(only),
            _ if names.len() == 1 => Ok(0),
            _ => Err(choice(format!("name the variable that is the {what}"))),
        }
    }

    fn load(&mut self, index: usize) -> Result<Values> {
        let array = &self.arrays[index];
        match &array.loader {
            Ok(_) if array.is_empty() => Err(Error::Selection(array.title() + " is empty")),
            Ok(load) => load(&mut self.input),
            Err(what) => Err(Error::Unsupported(format!(
                "{} is {what}, and only numeric arrays are read",
                array.title()
            ))),
        }
    }

    fn load_real(&mut self, index: usize) -> Result<Values> {
        if self.arrays[index].complex {
            let title = self.arrays[index].title();
            return Err(Error::Unsupported(title + " is complex, where real numbers are needed"));
        }
        self.load(index)
    }

    /// Appends the columns of one array.
    fn list(&mut self, index: usize, transposed: bool, columns: &mut Vec<Column>) -> Result<()> {
        let array = &self.arrays[index];
        let (count, len, across, along) = match (&array.loader, &array.axes()[..]) {
            (Ok(_), []) => (1, 1, 0, 1),
            (Ok(_), &[len]) if !array.is_empty() => (1, len, 0, 1),
            (Ok(_), &[rows, width]) if !array.is_empty() && transposed => (rows, width, width, 1),
            (Ok(_), &[rows, width]) if !array.is_empty() => (width, rows, 1, width),
            (loader, _) => {
                let kind = match loader {
                    Err(what) => ColumnKind::Other(what),
                    Ok(_) if array.is_empty() => ColumnKind::Empty,
                    Ok(_) => ColumnKind::Other("an array of over two dimensions"),
                };
                columns.push(Column::new(name_or_number(Some(&array.name), index), kind, 0));
                self.lanes.push(Default::default());
                return Ok(());
            }
        };
        let parts: &[_] = match array.complex {
            true => &[(".re", ColumnKind::RealPart), (".im", ColumnKind::ImaginaryPart)],
            false if len == 1 && self.arrays.len() > 1 => &[("", ColumnKind::Scalar)],
            false => &[("", ColumnKind::Numbers)],
        };
        let total = columns.len() as u64 + (count * parts.len()) as u64;
        limits::within(limits::COLUMNS, "columns", &[total])?;
        for lane in 0..count {
            let stem = match array.name.as_str() {
                "" => (lane + 1).to_string(),
                name if count == 1 => name.into(),
                name => format!("{name}:{}", lane + 1),
            };
            for (part, &(suffix, kind)) in parts.iter().enumerate() {
                let column = Column::new(format!("{stem}{suffix}"), kind, len);
                let (start, step) = (lane * across * parts.len() + part, along * parts.len());
                self.lanes.push(Lane { array: index, start, step });
                let variable = Some(array.name.clone()).filter(|name| !name.is_empty());
                columns.push(Column { rate: self.rate, variable, ..column });
            }
        }
        Ok(())
    }
}

impl Contents for Arrays {
    fn columns(&mut self, request: &Request) -> Result<Vec<Column>> {
        let mut columns = Vec::new();
        (0..self.arrays.len())
            .try_for_each(|index| self.list(index, request.transposed, &mut columns))?;
        Ok(columns)
    }

    fn read(&mut self, column: usize, samples: Range<usize>, last: bool) -> Result<Values> {
        let Lane { array, start, step } = self.lanes[column];
        let all = match self.loaded.take() {
            Some((loaded, all)) if loaded == array => all,
            _ => self.load(array)?,
        };
        let finite = all.finite;
        let values = if last && samples.len() == all.values.len() {
            all.values
        } else {
            let values = samples.clone().map(|sample| all.values[start + sample * step]).collect();
            self.loaded = Some((array, all));
            values
        };
        Ok(Values { values, finite })
    }

    fn frame(&mut self, request: &Request) -> Result<Frame<'_>> {
        let index = self.choose(request.variable.as_deref(), "table", |axes| axes >= 2)?;
        let Values { values, finite } = self.load_real(index)?;
        let array = &self.arrays[index];
        // NumPy stacks images along the first axis; MATLAB's users do so along either end.
        let (rows, image_shape) = match array.shape[..] {
            [rows] | [rows, _] => (rows, None),
            [rows, height, width] | [rows, height, width, 1] | [rows, 1, height, width]
                if array.name.is_empty() =>
            {
                (rows, Some((height, width)))
            }
            _ => {
                let needed = "a table needs one sample a row";
                return Err(Error::Unsupported(format!("{needed}, not {}", array.summary())));
            }
        };
        let mut frame = Frame { image_shape, ..Frame::matrix(values, rows, finite) };
        for name in &request.names {
            if self.arrays.iter().any(|array| same_name(&array.name, name)) {
                frame.beside.push((name.clone(), self.labels(Some(name))?));
            }
        }
        Ok(frame)
    }

    fn labels(&mut self, name: Option<&str>) -> Result<Vec<String>> {
        let index = self.choose(name, "vector of labels", |axes| axes == 1)?;
        let (values, array) = (self.load_real(index)?.values, &self.arrays[index]);
        if array.axes().len() > 1 {
            return Err(Error::Selection(format!("{} is not a vector", array.summary())));
        }
        match values.iter().position(|value| !value.is_finite()) {
            Some(at) => Err(Error::not_finite(values[at], format!("label {}", at + 1))),
            None => Ok(values.into_iter().map(labels::from_number).collect()),
        }
    }
}
