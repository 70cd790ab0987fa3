//! The kinds of panel, and the parts that they share.

mod axes;
mod bars;
mod chart;
mod heat_map;
mod image_grid;
mod legend;
mod look;
mod scale;
mod series;
mod thinning;
mod ticks;

pub use bars::Bars;
pub use chart::Chart;
pub use heat_map::HeatMap;
pub use image_grid::ImageGrid;
pub use series::Series;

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

panels!(Chart, HeatMap, Bars, ImageGrid);
