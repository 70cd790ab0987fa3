//! Panels set out on a page, and the formats that it is written in.

use std::path::Path;

use crate::drawing::style::HEADLINE_SIZE;
use crate::drawing::{Drawing, Page, Point, Rect, svg};
use crate::{Error, Panel, Result};

const PAGE_MARGIN: f64 = 10.0;
const PANEL_GAP: f64 = 20.0;

/// A file format of figures.
///
/// ```
/// use sigmode_plot::Format;
///
/// assert_eq!(Format::from_path("results/dvv.SVG")?, Format::Svg);
/// assert!(Format::from_path("dvv.pdf").is_err());
/// # Ok::<(), sigmode_plot::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Vector graphics whose text can be edited.
    Svg,
    /// A bitmap at 288 dots an inch.
    #[cfg(feature = "png")]
    Png,
}

impl Format {
    pub(crate) const ENDINGS: &str = if cfg!(feature = "png") { ".svg or .png" } else { ".svg" };

    /// The format that a file name's ending stands for, in any letter case.
    ///
    /// # Errors
    /// [`Error::UnknownFormat`].
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Self::Svg),
            #[cfg(feature = "png")]
            Some("png") => Ok(Self::Png),
            _ => Err(Error::UnknownFormat { path: path.into() }),
        }
    }
}

/// One or more panels, ready to be written. Any panel converts into a figure of its own.
///
/// ```
/// use sigmode_plot::{Bars, Chart, Figure, Series};
///
/// let curve = Chart::new().series(Series::line("", 1..=3, [0.6, 0.8, 0.9]));
/// let times = Bars::new(["PCA", "LDA"]).group("", [0.02, 0.05]);
/// let svg = Figure::from(curve).panel(times).title("Accuracy and time").to_svg()?;
/// assert!(svg.contains("Accuracy and time"));
/// # Ok::<(), sigmode_plot::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Figure {
    title: String,
    columns: usize,
    panels: Vec<Panel>,
}

impl<P: Into<Panel>> From<P> for Figure {
    fn from(panel: P) -> Self {
        Self::row([panel])
    }
}

impl Figure {
    /// Panels side by side.
    pub fn row(panels: impl IntoIterator<Item = impl Into<Panel>>) -> Self {
        Self::grid(usize::MAX, panels)
    }

    /// Panels in rows of `columns` (at least one), with their plot areas aligned.
    pub fn grid(columns: usize, panels: impl IntoIterator<Item = impl Into<Panel>>) -> Self {
        let panels = panels.into_iter().map(Into::into).collect();
        Self { title: String::new(), columns: columns.max(1), panels }
    }

    /// Adds a panel, of any kind, in the next place.
    #[must_use]
    pub fn panel(mut self, panel: impl Into<Panel>) -> Self {
        self.panels.push(panel.into());
        self
    }

    /// A title above all the panels.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The figure as an SVG document.
    ///
    /// # Errors
    /// [`Error::WrongLength`] if a panel's lists do not fit together.
    pub fn to_svg(&self) -> Result<String> {
        svg::render(&self.page()?)
    }

    /// The figure as a PNG file.
    ///
    /// # Errors
    /// [`Error::WrongLength`] if a panel's lists do not fit together, and [`Error::TooLarge`] past
    /// 200 million pixels, which is about 200 panels.
    #[cfg(feature = "png")]
    pub fn to_png(&self) -> Result<Vec<u8>> {
        crate::drawing::raster::render(&self.page()?)
    }

    /// The bytes of a file in the given format.
    ///
    /// # Errors
    /// [`Error::WrongLength`] if a panel's lists do not fit together, and [`Error::TooLarge`] for a
    /// bitmap of too many pixels.
    pub fn render(&self, format: Format) -> Result<Vec<u8>> {
        match format {
            Format::Svg => self.to_svg().map(String::into_bytes),
            #[cfg(feature = "png")]
            Format::Png => self.to_png(),
        }
    }

    fn page(&self) -> Result<Page> {
        let panels: Vec<Drawing> = self.panels.iter().map(Panel::draw).collect::<Result<_>>()?;
        let columns = self.columns.min(panels.len()).max(1);
        let column = |first| bounds(panels.iter().skip(first).step_by(columns));
        let (xs, width) = origins((0..columns).map(column).map(|all| [all.left, all.right]));
        let rows = panels.chunks(columns).map(|row| bounds(row.iter()));
        let (ys, height) = origins(rows.map(|all| [all.top, all.bottom]));

        let mut whole = Drawing::new([width, height]);
        whole.title(&self.title, HEADLINE_SIZE);
        let sheet = whole.bounds.grown(PAGE_MARGIN);
        let on_page = |[x, y]: Point| [(x - sheet.left).round(), (y - sheet.top).round()];
        let places = ys.iter().flat_map(|&y| xs.iter().map(move |&x| on_page([x, y])));
        let drawings = places.zip(panels).chain([(on_page([0.0, 0.0]), whole)]).collect();
        Ok(Page { size: [sheet.width().ceil(), sheet.height().ceil()], drawings })
    }
}

/// The space that the drawings take when their origins coincide.
fn bounds<'a>(drawings: impl Iterator<Item = &'a Drawing>) -> Rect {
    drawings.map(|drawing| drawing.bounds).fold(Rect::default(), Rect::union)
}

/// Where each origin falls when stretches around them are laid end to end, and the whole length.
fn origins(stretches: impl Iterator<Item = [f64; 2]>) -> (Vec<f64>, f64) {
    let (mut origins, mut end) = (Vec::new(), -PANEL_GAP);
    for [before, after] in stretches {
        let origin = end + PANEL_GAP - before;
        origins.push(origin);
        end = origin + after;
    }
    (origins, end.max(0.0))
}
