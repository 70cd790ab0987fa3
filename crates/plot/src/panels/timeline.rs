//! A value over time for each of many named rows, as colour.

use super::axes::{self, Side};
use super::grouping::in_groups;
use super::heat_map::color_bar;
use super::scale::{Axis, Scale};
use super::ticks;
use crate::Value;
use crate::drawing::style::{Color, Stroke, TICK_SIZE};
use crate::drawing::{Bitmap, Drawing, Point, Shape};

const WIDTH: f64 = 480.0;
/// The least height of a row whose name clears its neighbours'.
const ROW_HEIGHT: f64 = TICK_SIZE + 0.5;
/// Columns of colour to a pixel.
const FINENESS: f64 = 3.0;

#[derive(Debug, Clone)]
struct Window {
    ends: [f64; 2],
    value: Option<f64>,
}

/// A heat map of named rows, such as EEG channels, against a numeric time axis.
///
/// The panel grows in height so that every row is named, up to 363 rows. Where windows overlap, or
/// are too narrow to be told apart, the colour is their mean. Time without a value is grey.
///
/// ```
/// use sigmode_plot::{Figure, Timeline};
///
/// let windows = [("Fz", 0.0, 30.0, 1.2), ("Fz", 30.0, 60.0, 0.4), ("Cz", 0.0, 30.0, 0.9)];
/// let map = Timeline::new(windows).x_label("Time (s)").value_label("Effect (dB)");
/// assert!(Figure::from(map).to_svg()?.contains(">Cz<"));
/// # Ok::<(), sigmode_plot::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Timeline {
    pub(super) title: String,
    pub(super) size: Option<Point>,
    pub(super) time: Axis,
    pub(super) y_label: String,
    rows: Vec<(String, Vec<Window>)>,
    colors: Axis,
}

impl Timeline {
    /// A map of (row, start, end, value) windows. Rows run from the top in order of appearance.
    pub fn new(windows: impl IntoIterator<Item = (impl ToString, f64, f64, impl Value)>) -> Self {
        let windows = windows.into_iter().map(|(row, start, end, value)| {
            let value = value.finite().filter(|value| value.is_finite());
            (row.to_string(), Window { ends: [start.min(end), start.max(end)], value })
        });
        Self {
            title: String::new(),
            size: None,
            time: Axis::default(),
            y_label: String::new(),
            rows: in_groups(windows),
            colors: Axis::default(),
        }
    }

    /// The name and unit of the time axis.
    #[must_use]
    pub fn x_label(mut self, label: impl Into<String>) -> Self {
        self.time.label = label.into();
        self
    }

    /// What the rows are.
    #[must_use]
    pub fn y_label(self, label: impl Into<String>) -> Self {
        Self { y_label: label.into(), ..self }
    }

    /// What the colours measure.
    #[must_use]
    pub fn value_label(mut self, label: impl Into<String>) -> Self {
        self.colors.label = label.into();
        self
    }

    /// Fixes the ends of the colour bar, as [`HeatMap::range`](crate::HeatMap::range) does.
    #[must_use]
    pub fn range(mut self, low: impl Into<Option<f64>>, high: impl Into<Option<f64>>) -> Self {
        self.colors.ends = [low.into(), high.into()];
        self
    }

    /// Makes the colour scale logarithmic, which suits p-values.
    #[must_use]
    pub fn log(mut self) -> Self {
        self.colors.log = true;
        self
    }

    /// The plot area's size, each side from 40 to 4,000 pixels of 1/96 inch. Where the rows' names
    /// would then touch, only some are written.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: Some(super::plot_size(width, height)), ..self }
    }

    pub(super) fn draw(&self) -> crate::Result<Drawing> {
        let windows = || self.rows.iter().flat_map(|(_, windows)| windows);
        let time = Scale::fit(&self.time, windows().flat_map(|window| window.ends), 0.0);
        let colors = Scale::fit(&self.colors, windows().filter_map(|window| window.value), 0.0);
        let height = (self.rows.len() as f64 * ROW_HEIGHT).clamp(140.0, 4000.0);
        let mut drawing = Drawing::new(self.size.unwrap_or([WIDTH, height]));
        let area = drawing.area;
        if !self.rows.is_empty() {
            drawing
                .add(Shape::Image(area, self.bitmap([area.width(), area.height()], time, colors)));
        }
        drawing.outline(area, Stroke::FRAME);
        let names: Vec<String> = self.rows.iter().map(|(name, _)| name.clone()).collect();
        let mut name_ticks = ticks::of_cells(&names, area.height(), TICK_SIZE);
        name_ticks.iter_mut().for_each(|tick| tick.share = 1.0 - tick.share);
        let time_ticks = ticks::horizontal(time, area.width());
        axes::axis(&mut drawing, area, Side::Bottom, &time_ticks, &self.time.label);
        axes::axis(&mut drawing, area, Side::Left, &name_ticks, &self.y_label);
        color_bar(&mut drawing, colors, &self.colors.label);
        Ok(drawing)
    }

    /// One image, since a rectangle for each window of a long study would take many megabytes.
    fn bitmap(&self, [width, height]: Point, time: Scale, colors: Scale) -> Bitmap {
        let columns = (width * FINENESS) as usize;
        // Some viewers smooth images, which would blend rows that were one pixel high.
        let lines_per_row = (height / self.rows.len() as f64).clamp(1.0, 12.0) as usize;
        let mut bytes = Vec::new();
        for (_, windows) in &self.rows {
            let mut levels = vec![(0.0, 0.0); columns];
            for window in windows {
                let Some(value) = window.value else { continue };
                let [start, end] = window.ends.map(|end| time.share_within(end) * columns as f64);
                let first = (start.round() as usize).min(columns - 1);
                for (sum, count) in &mut levels[first..(end.round() as usize).max(first + 1)] {
                    (*sum, *count) = (*sum + colors.share_within(value), *count + 1.0);
                }
            }
            let color = |(sum, count): (f64, f64)| {
                if count > 0.0 { Color::of_level(sum / count) } else { Color::PALE }
            };
            let line: Vec<u8> = levels.into_iter().map(color).flat_map(Color::channels).collect();
            bytes.extend(line.repeat(lines_per_row));
        }
        let (width, height) = (columns as u32, (self.rows.len() * lines_per_row) as u32);
        Bitmap { width, height, color: png::ColorType::Rgb, bytes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_windows_are_averaged_and_gaps_are_grey() {
        let map = Timeline::new([
            ("a", 0.0, 2.0, Some(0)),
            ("a", 1.0, 3.0, Some(8)),
            ("a", 3.0, 4.0, None),
        ]);
        let scale = |high| Scale { low: 0.0, high, log: false, whole: true };
        let bitmap = map.bitmap([4.0, 1.0], scale(4.0), scale(8.0));
        let seen: Vec<[u8; 3]> = bitmap.bytes.as_chunks().0.iter().copied().step_by(3).collect();
        let [low, middle, high] = [0.0, 0.5, 1.0].map(Color::of_level);
        assert_eq!(seen, [low, middle, high, Color::PALE].map(Color::channels));
    }
}
