//! A horizontal bar for each name.

use super::axes::{self, Side};
use super::legend::Legend;
use super::look::Look;
use super::scale::{Axis, Scale};
use super::series::error_bar;
use super::{PLOT_SIZE, ticks};
use crate::drawing::style::{Color, Stroke, TICK_SIZE};
use crate::drawing::{Anchor, Drawing, Point, Rect, Shape};
use crate::error::check_length;
use crate::value::{Values, texts, values};
use crate::{Result, Value};

const THICKNESS: f64 = 15.0;
const GAP: f64 = 9.0;

#[derive(Debug, Clone)]
struct Group {
    label: String,
    values: Values,
    errors: Values,
}

impl Group {
    /// Each bar's place, its value, and the ends of its error bar.
    fn bars(&self) -> impl Iterator<Item = (usize, f64, [f64; 2])> {
        self.values.iter().zip(&self.errors).enumerate().filter_map(|(place, (value, error))| {
            let (value, error) = ((*value)?, error.unwrap_or(0.0).abs());
            Some((place, value, [value - error, value + error]))
        })
    }
}

/// A panel of horizontal bars, from the top down, each with its value written at the right.
///
/// ```
/// use sigmode_plot::{Bars, Figure};
///
/// let times = Bars::new(["PCA", "GBMLWM"]).group("", [0.012, 0.4]).value_label("Seconds").log();
/// assert!(Figure::from(times).to_svg()?.contains(">0.0120<"));
/// # Ok::<(), sigmode_plot::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Bars {
    pub(super) title: String,
    names: Vec<String>,
    groups: Vec<Group>,
    pub(super) axis: Axis,
    pub(super) size: Option<Point>,
}

impl Bars {
    /// A panel with these names and no bars yet.
    pub fn new(names: impl IntoIterator<Item = impl ToString>) -> Self {
        let (names, axis) = (texts(names), Axis::default());
        Self { title: String::new(), names, groups: vec![], axis, size: None }
    }

    /// Adds one bar for each name, in the next colour. An empty label is not in the legend.
    #[must_use]
    pub fn group(
        self,
        label: impl Into<String>,
        lengths: impl IntoIterator<Item = impl Value>,
    ) -> Self {
        let no_errors = vec![None::<f64>; self.names.len()];
        self.group_with_errors(label, lengths, no_errors)
    }

    /// [`group`](Self::group), with error bars that extend this far to each side.
    #[must_use]
    pub fn group_with_errors(
        mut self,
        label: impl Into<String>,
        lengths: impl IntoIterator<Item = impl Value>,
        errors: impl IntoIterator<Item = impl Value>,
    ) -> Self {
        let (label, values, errors) = (label.into(), values(lengths), values(errors));
        self.groups.push(Group { label, values, errors });
        self
    }

    /// What the bars measure.
    #[must_use]
    pub fn value_label(mut self, label: impl Into<String>) -> Self {
        self.axis.label = label.into();
        self
    }

    /// Makes the axis logarithmic. Bars then start at a power of ten below the shortest.
    #[must_use]
    pub fn log(mut self) -> Self {
        self.axis.log = true;
        self
    }

    /// The scale, and the value at which bars start.
    fn scale(&self) -> (Scale, f64) {
        let bars = self.groups.iter().flat_map(Group::bars);
        let reach: Vec<f64> = bars.flat_map(|(_, value, [low, high])| [value, low, high]).collect();
        let shortest = reach.iter().copied().filter(|&value| value > 0.0).reduce(f64::min);
        let base = match shortest {
            Some(shortest) if self.axis.log => 10_f64.powf((shortest / 1.5).log10().floor()),
            _ => 0.0,
        };
        let starts_at_base = self.axis.log || reach.iter().all(|&value| value >= 0.0);
        let axis = Axis { ends: [starts_at_base.then_some(base), None], ..self.axis.clone() };
        (Scale::fit(&axis, reach.into_iter().chain([base]), 0.04), base)
    }

    pub(super) fn draw(&self) -> Result<Drawing> {
        let count = self.names.len();
        for Group { label, values, errors } in &self.groups {
            check_length(format_args!("the values of bars {label:?}"), values.len(), count)?;
            check_length(format_args!("the errors of bars {label:?}"), errors.len(), count)?;
        }
        let (rows, groups) = (count.max(1) as f64, self.groups.len().max(1) as f64);
        let usual_height = rows * (groups * THICKNESS + GAP);
        let [width, height] = self.size.unwrap_or([PLOT_SIZE[0], usual_height]);
        // Bars must stay as thick as the values written beside them.
        let height = height.max(usual_height * TICK_SIZE / THICKNESS);
        let [thickness, gap] = [THICKNESS, GAP].map(|length| length * height / usual_height);
        let pitch = height / rows;
        let (mut drawing, mut legend) = (Drawing::new([width, height]), Legend::default());
        let (area, (scale, base)) = (drawing.area, self.scale());
        let x = |value| scale.share_within(value) * width;
        let value_ticks = ticks::horizontal(scale, width);
        axes::grid(&mut drawing, Side::Bottom, &value_ticks);

        let mut data = Vec::new();
        for (index, group) in self.groups.iter().enumerate() {
            let color = Color::of_series(index);
            legend.add(&group.label, Look::patch(color));
            for (place, value, [low, high]) in group.bars() {
                let top = place as f64 * pitch + gap / 2.0 + index as f64 * thickness;
                let (middle, bottom) = (top + thickness / 2.0, top + thickness);
                data.push(Shape::Block(Rect::between([x(base), top], [x(value), bottom]), color));
                if x(low) < x(high) {
                    let steps = error_bar([x(low), middle], [x(high), middle]).collect();
                    data.push(Shape::Stroked(steps, Stroke::FRAME));
                }
                drawing.text(&ticks::short(value), [width + 6.0, middle], TICK_SIZE, Anchor::Start);
            }
        }
        legend.draw(&mut drawing, &data);
        drawing.shapes.append(&mut data);

        let mut name_ticks = ticks::of_cells(&self.names, height, 0.0);
        name_ticks.iter_mut().for_each(|tick| tick.share = 1.0 - tick.share);
        drawing.outline(area, Stroke::FRAME);
        axes::axis(&mut drawing, area, Side::Bottom, &value_ticks, &self.axis.label);
        axes::axis(&mut drawing, area, Side::Left, &name_ticks, "");
        Ok(drawing)
    }
}
