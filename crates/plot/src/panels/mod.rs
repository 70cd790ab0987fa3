//! The kinds of panel, and the parts that they share.

mod annotations;
mod axes;
mod bars;
mod chart;
mod distributions;
mod grouping;
mod heat_map;
mod image_grid;
mod legend;
mod look;
mod scale;
mod series;
mod thinning;
mod ticks;
mod timeline;

pub use bars::Bars;
pub use chart::Chart;
pub use heat_map::HeatMap;
pub use image_grid::ImageGrid;
pub use series::Series;
pub use timeline::Timeline;

use crate::Result;
use crate::drawing::style::TITLE_SIZE;
use crate::drawing::{Drawing, Point};

/// A plot area's width and height unless set: with its labels, one column of a journal page.
const PLOT_SIZE: Point = [300.0, 220.0];

fn plot_size(width: u32, height: u32) -> Point {
    [width, height].map(|length| length.clamp(40, 4000).into())
}

/// Any one part of a [`Figure`](crate::Figure). Each kind converts into it.
///
/// ```
/// use sigmode_plot::{Bars, Chart, Figure, Panel};
///
/// let panels: [Panel; 2] = [Chart::new().into(), Bars::new(["a"]).group("", [1.0]).into()];
/// assert!(Figure::grid(1, panels).to_svg().is_ok());
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Panel {
    /// Lines and points.
    Chart(Chart),
    /// Coloured cells.
    HeatMap(HeatMap),
    /// Horizontal bars.
    Bars(Bars),
    /// Grey images.
    ImageGrid(ImageGrid),
    /// Named rows coloured along a time axis.
    Timeline(Timeline),
}

impl Panel {
    /// The label of axis 0 (horizontal) or 1 (vertical), if the panel has that axis.
    pub(crate) fn axis_label_mut(&mut self, axis: usize) -> Option<&mut String> {
        let labels = match self {
            Self::Chart(chart) => vec![&mut chart.x.label, &mut chart.y.label],
            Self::HeatMap(map) => vec![&mut map.x_label, &mut map.y_label],
            Self::Timeline(map) => vec![&mut map.time.label, &mut map.y_label],
            Self::Bars(bars) => vec![&mut bars.axis.label],
            Self::ImageGrid(_) => vec![],
        };
        labels.into_iter().nth(axis)
    }

    /// Sets the size of the plot area. Images keep theirs.
    pub(crate) fn resize(&mut self, [width, height]: Point) {
        let size = plot_size(width as u32, height as u32);
        match self {
            Self::Chart(chart) => chart.size = Some(size),
            Self::HeatMap(map) => map.size = size,
            Self::Timeline(map) => map.size = Some(size),
            Self::Bars(bars) => bars.size = Some(size),
            Self::ImageGrid(_) => {}
        }
    }
}

macro_rules! panels {
    ($($kind:ident),*) => {
        $(
            impl From<$kind> for Panel {
                fn from(panel: $kind) -> Self {
                    Self::$kind(panel)
                }
            }

            impl $kind {
                /// A title above the panel.
                #[must_use]
                pub fn title(mut self, title: impl Into<String>) -> Self {
                    self.title = title.into();
                    self
                }
            }
        )*

        impl Panel {
            pub(crate) fn title_mut(&mut self) -> &mut String {
                match self {
                    $(Self::$kind(panel) => &mut panel.title,)*
                }
            }

            pub(crate) fn draw(&self) -> Result<Drawing> {
                let (mut drawing, title) = match self {
                    $(Self::$kind(panel) => (panel.draw()?, &panel.title),)*
                };
                drawing.title(title, TITLE_SIZE);
                Ok(drawing)
            }
        }
    };
}

panels!(Chart, HeatMap, Bars, ImageGrid, Timeline);
