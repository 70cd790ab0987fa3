//! Panels set out on a page.

#[cfg(any(feature = "png", feature = "pdf"))]
use crate::drawing::convert;
use crate::drawing::{Drawing, Page, Point, svg};
use crate::page::Layout;
use crate::{Format, Panel, Result};

/// The most times that the panels are redrawn to fit a given size.
const FITTING_STEPS: usize = 6;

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
    size: Option<Point>,
    banners: Vec<Panel>,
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
        Self {
            title: String::new(),
            columns: columns.max(1),
            size: None,
            banners: Vec::new(),
            panels,
        }
    }

    /// Adds a panel, of any kind, in the next place.
    #[must_use]
    pub fn panel(mut self, panel: impl Into<Panel>) -> Self {
        self.panels.push(panel.into());
        self
    }

    /// Stacks these panels above the others, each stretched to the width of the figure.
    ///
    /// ```
    /// use sigmode_plot::{Chart, Figure};
    ///
    /// let signal = Chart::new().title("Signal").size(300, 100);
    /// let svg = Figure::row([Chart::new(), Chart::new()]).above([signal]).to_svg()?;
    /// assert!(svg.contains("Signal"));
    /// # Ok::<(), sigmode_plot::Error>(())
    /// ```
    #[must_use]
    pub fn above(mut self, panels: impl IntoIterator<Item = impl Into<Panel>>) -> Self {
        self.banners.extend(panels.into_iter().map(Into::into));
        self
    }

    /// A title above all the panels.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Replaces the title that the figure shows: its own, or that of its only panel.
    ///
    /// With [`x_label`](Self::x_label), [`y_label`](Self::y_label) and [`size`](Self::size), this
    /// adapts a finished figure to a journal.
    ///
    /// ```
    /// use sigmode_plot::{Chart, Figure};
    ///
    /// let finished = Figure::from(Chart::new().title("rr.txt").x_label("Sample"));
    /// let svg = finished.retitle("Patient 7").x_label("Beat").size(321, 240).to_svg()?;
    /// assert!(svg.contains(r#"width="321" height="240""#) && svg.contains("Beat"));
    /// assert!(!svg.contains("rr.txt") && !svg.contains("Sample"));
    /// # Ok::<(), sigmode_plot::Error>(())
    /// ```
    #[must_use]
    pub fn retitle(mut self, title: impl Into<String>) -> Self {
        if let ([], [only]) = (&self.banners[..], &mut self.panels[..]) {
            only.title_mut().clear();
        }
        self.title(title)
    }

    /// Renames the horizontal axis of the first panel, and of any other that had the same label.
    #[must_use]
    pub fn x_label(self, label: impl Into<String>) -> Self {
        self.relabel(0, &label.into())
    }

    /// Renames the vertical axis of the first panel, and of any other that had the same label.
    #[must_use]
    pub fn y_label(self, label: impl Into<String>) -> Self {
        self.relabel(1, &label.into())
    }

    fn relabel(mut self, axis: usize, label: &str) -> Self {
        let mut first = None;
        for old in self.all_panels().filter_map(|panel| panel.axis_label_mut(axis)) {
            if first.get_or_insert_with(|| old.clone()) == old {
                label.clone_into(old);
            }
        }
        self
    }

    /// The size of the whole figure in pixels of 1/96 inch, so that 85 mm is 321.
    ///
    /// Text keeps its size and the plot areas stretch. If the labels do not fit, the figure is
    /// larger than asked rather than cut off.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: Some([width, height].map(f64::from)), ..self }
    }

    /// The figure as an SVG document.
    ///
    /// # Errors
    /// [`Error::WrongLength`](crate::Error::WrongLength) if a panel's lists do not fit together.
    pub fn to_svg(&self) -> Result<String> {
        svg::render(&self.page()?)
    }

    /// The figure as a PNG file.
    ///
    /// # Errors
    /// [`Error::WrongLength`](crate::Error::WrongLength) if a panel's lists do not fit together, and
    /// [`Error::TooLarge`](crate::Error::TooLarge) past
    /// 200 million pixels, which is about 200 panels.
    #[cfg(feature = "png")]
    pub fn to_png(&self) -> Result<Vec<u8>> {
        convert::to_png(&self.page()?)
    }

    /// The figure as a PDF file of one page, whose text can be selected.
    ///
    /// ```
    /// use sigmode_plot::{Chart, Figure};
    ///
    /// assert!(Figure::from(Chart::new()).to_pdf()?.starts_with(b"%PDF"));
    /// # Ok::<(), sigmode_plot::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::WrongLength`](crate::Error::WrongLength) if a panel's lists do not fit together.
    #[cfg(feature = "pdf")]
    pub fn to_pdf(&self) -> Result<Vec<u8>> {
        convert::to_pdf(&self.page()?)
    }

    /// The bytes of a file in the given format.
    ///
    /// # Errors
    /// [`Error::WrongLength`](crate::Error::WrongLength) if a panel's lists do not fit together, and
    /// [`Error::TooLarge`](crate::Error::TooLarge) for a
    /// bitmap of too many pixels.
    pub fn render(&self, format: Format) -> Result<Vec<u8>> {
        match format {
            Format::Svg => self.to_svg().map(String::into_bytes),
            #[cfg(feature = "png")]
            Format::Png => self.to_png(),
            #[cfg(feature = "pdf")]
            Format::Pdf => self.to_pdf(),
        }
    }

    fn page(&self) -> Result<Page> {
        let Some(wanted) = self.size else { return Ok(self.layout()?.page(&self.title, [0.0; 2])) };
        // Ticks, legends and wrapped titles change with the plot areas, so one step may not fit.
        let mut fitted = self.clone();
        for step in 0..FITTING_STEPS {
            let layout = fitted.layout()?;
            let size = layout.clone().page(&self.title, [0.0; 2]).size;
            if step >= 2 && size[0] <= wanted[0] && size[1] <= wanted[1] {
                break;
            }
            let lengths = layout.plot_lengths();
            let stretch = [0, 1].map(|k| 1.0 + (wanted[k] - size[k]) / lengths[k].max(1.0));
            for (panel, Drawing { area, .. }) in fitted.all_panels().zip(layout.drawings()) {
                panel.resize([area.width() * stretch[0], area.height() * stretch[1]]);
            }
        }
        Ok(fitted.layout()?.page(&self.title, wanted))
    }

    fn layout(&self) -> Result<Layout> {
        Layout::new(&self.banners, &self.panels, self.columns)
    }

    fn all_panels(&mut self) -> impl Iterator<Item = &mut Panel> {
        self.banners.iter_mut().chain(&mut self.panels)
    }
}
