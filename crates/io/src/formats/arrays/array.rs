//! An array that has not been read yet.

use crate::contents::Values;
use crate::error::{Error, Result};

/// Whose habits decide what the axes of a stack of images or epochs mean.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Convention {
    NumPy,
    Matlab,
}

pub(crate) enum Content {
    /// How to read the numbers in row-major order, an imaginary part next to its real part.
    Numbers(Box<dyn Fn() -> Result<Values>>),
    /// Strings, which may be labels or the names of channels.
    Text(Vec<String>),
    /// What it is, if it is not read.
    Other(&'static str),
}

pub(crate) struct Array {
    /// Empty in a format that holds one array.
    pub name: String,
    pub shape: Vec<usize>,
    pub complex: bool,
    pub content: Content,
    pub rate: Option<f64>,
    /// If the array is known to be channels × samples (× epochs), a name for each channel. The
    /// names may be empty.
    pub channels: Option<Vec<String>>,
    /// Whether the array is read only when it is named, or when the file has nothing else.
    pub secondary: bool,
}

impl Array {
    fn new(shape: Vec<usize>, complex: bool, content: Content) -> Self {
        let name = String::new();
        Self { name, shape, complex, content, rate: None, channels: None, secondary: false }
    }

    pub fn numbers(
        shape: Vec<usize>,
        complex: bool,
        load: impl Fn() -> Result<Values> + 'static,
    ) -> Self {
        Self::new(shape, complex, Content::Numbers(Box::new(load)))
    }

    pub fn text(strings: Vec<String>) -> Self {
        Self::new(vec![strings.len()], false, Content::Text(strings))
    }

    /// MATLAB's array of characters, whose numbers are UTF-16 units, as a string for each row.
    pub fn into_characters(self) -> Result<Self> {
        if self.is_empty() {
            return Ok(Self::text(Vec::new()));
        }
        let units: Vec<u16> =
            self.load_real()?.values.into_iter().map(|unit| unit as u16).collect();
        let rows = units.chunks(units.len() / self.shape.first().unwrap_or(&1));
        Ok(Self::text(
            rows.map(|row| String::from_utf16_lossy(row).trim_matches([' ', '\0']).into())
                .collect(),
        ))
    }

    pub fn other(what: &'static str) -> Self {
        Self::new(Vec::new(), false, Content::Other(what))
    }

    /// The lengths of the axes that are longer than 1.
    pub fn axes(&self) -> Vec<usize> {
        self.shape.iter().copied().filter(|&len| len != 1).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.shape.contains(&0)
    }

    pub fn has_numbers(&self) -> bool {
        matches!(self.content, Content::Numbers(_)) && !self.is_empty()
    }

    /// The value of an array of one real number.
    pub fn scalar(&self) -> Option<f64> {
        let is_scalar = self.has_numbers() && self.axes().is_empty() && !self.complex;
        is_scalar.then(|| self.load().ok()?.values.pop()).flatten()
    }

    pub fn load(&self) -> Result<Values> {
        let what = match &self.content {
            Content::Numbers(_) if self.is_empty() => {
                return Err(Error::Selection(self.title() + " is empty"));
            }
            Content::Numbers(load) => return load(),
            Content::Text(_) => "text",
            Content::Other(what) => what,
        };
        Err(Error::Unsupported(format!("{} is {what}, where numbers are needed", self.title())))
    }

    pub fn load_real(&self) -> Result<Values> {
        if self.complex {
            let problem = " is complex, where real numbers are needed";
            return Err(Error::Unsupported(self.title() + problem));
        }
        self.load()
    }

    fn title(&self) -> String {
        if self.name.is_empty() { "the array".into() } else { format!("variable {:?}", self.name) }
    }

    /// The name, with the shape or the kind.
    pub fn summary(&self) -> String {
        let what = match &self.content {
            Content::Numbers(_) => {
                self.shape.iter().map(usize::to_string).collect::<Vec<_>>().join("x")
            }
            Content::Text(_) => "text".into(),
            Content::Other(what) => what.to_string(),
        };
        format!("{} ({what})", self.name).trim().into()
    }
}
