//! Rows of small grey images.

use super::scale::{Axis, Scale};
use crate::drawing::style::LABEL_SIZE;
use crate::drawing::{Anchor, Bitmap, Drawing, Rect, Shape, font};
use crate::error::check_length;
use crate::value::{Values, values};
use crate::{Result, Value};

const LONGER_SIDE: f64 = 64.0;
const GAP: f64 = 3.0;

/// A panel of grey images in labelled rows, such as each method's basis images.
///
/// Each image runs from black at its own least value to white at its greatest. A missing pixel is
/// mid-grey, as is a constant image.
///
/// ```
/// use sigmode_plot::{Figure, ImageGrid};
///
/// let images = [[0.0, 1.0, 2.0, 3.0, 4.0, 5.0], [1.0, -1.0, 1.0, -1.0, 1.0, -1.0]];
/// let grid = ImageGrid::new(2, 3).row("PCA", images);
/// assert_eq!(Figure::from(grid).to_svg()?.matches("<image").count(), 2);
/// # Ok::<(), sigmode_plot::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct ImageGrid {
    pub(super) title: String,
    height: usize,
    width: usize,
    rows: Vec<(String, Vec<Values>)>,
}

impl ImageGrid {
    /// An empty grid for images of this many pixels.
    pub fn new(height: usize, width: usize) -> Self {
        Self { title: String::new(), height, width, rows: Vec::new() }
    }

    /// Adds a row of images, each with its pixels row by row from the top left.
    #[must_use]
    pub fn row(
        mut self,
        label: impl Into<String>,
        images: impl IntoIterator<Item = impl IntoIterator<Item = impl Value>>,
    ) -> Self {
        self.rows.push((label.into(), images.into_iter().map(values).collect()));
        self
    }

    pub(super) fn draw(&self) -> Result<Drawing> {
        let zoom = LONGER_SIDE / self.width.max(self.height).max(1) as f64;
        let size = [self.width, self.height].map(|pixels| (pixels as f64 * zoom).round().max(14.0));
        let corner = |column, row| [column as f64 * (size[0] + GAP), row as f64 * (size[1] + GAP)];
        let columns = self.rows.iter().map(|(_, images)| images.len()).max().unwrap_or(0);
        let mut drawing = Drawing::new(corner(columns, self.rows.len()));
        for (row, (label, images)) in self.rows.iter().enumerate() {
            let middle = corner(0, row)[1] + size[1] / 2.0;
            drawing.text(&font::shortened(label), [-8.0, middle], LABEL_SIZE, Anchor::End);
            for (column, pixels) in images.iter().enumerate() {
                let what = format_args!("the pixels of image {column} in row {label:?}");
                check_length(what, pixels.len(), self.height.saturating_mul(self.width))?;
                if !pixels.is_empty() {
                    let place = Rect::at(corner(column, row), size);
                    drawing.add(Shape::Image(place, self.bitmap(pixels)));
                }
            }
        }
        Ok(drawing)
    }

    fn bitmap(&self, pixels: &Values) -> Bitmap {
        let scale = Scale::fit(&Axis::default(), pixels.iter().flatten().copied(), 0.0);
        let level = |pixel: &Option<f64>| pixel.map_or(0.5, |value| scale.share_within(value));
        Bitmap {
            width: self.width as u32,
            height: self.height as u32,
            color: png::ColorType::Grayscale,
            bytes: pixels.iter().map(|pixel| (255.0 * level(pixel)).round() as u8).collect(),
        }
    }
}
