//! Round numbers along an axis, and how they are written.

use super::scale::Scale;
use crate::drawing::font;
use crate::drawing::style::TICK_SIZE;

/// A mark on an axis. A minor one has no label.
#[derive(Debug, Clone, PartialEq)]
pub struct Tick {
    /// How far along the axis it lies, from 0 to 1.
    pub share: f64,
    pub label: String,
}

/// Ticks for a vertical axis of this length.
pub fn vertical(scale: Scale, length: f64) -> Vec<Tick> {
    ticks(scale, (length / 30.0).clamp(2.0, 9.0))
}

/// Ticks for a horizontal axis of this length, few enough that their labels do not touch.
pub fn horizontal(scale: Scale, length: f64) -> Vec<Tick> {
    let apart = |ticks: &Vec<Tick>| {
        let labelled: Vec<_> = ticks.iter().filter(|tick| !tick.label.is_empty()).collect();
        let room = font::widest(labelled.iter().map(|tick| &tick.label), TICK_SIZE) + 8.0;
        labelled.windows(2).all(|pair| (pair[1].share - pair[0].share) * length >= room)
    };
    let most = (length / 30.0).clamp(2.0, 12.0) as u32;
    let fitting = (2..=most).rev().map(|most| ticks(scale, most.into())).find(apart);
    fitting.unwrap_or_else(|| ticks(scale, 1.0))
}

/// Ticks for the cells named by `labels`, passing over some where each needs more `room`.
pub fn of_cells(labels: &[String], length: f64, room: f64) -> Vec<Tick> {
    let count = labels.len() as f64;
    let stride = (room * count / length).ceil().max(1.0) as usize;
    let tick = |(index, label): (usize, &String)| Tick {
        share: (index as f64 + 0.5) / count,
        label: font::shortened(label),
    };
    labels.iter().enumerate().step_by(stride).map(tick).collect()
}

/// Ticks that part the axis into at most about `most` intervals.
fn ticks(scale: Scale, most: f64) -> Vec<Tick> {
    let marks = if scale.log && scale.high - scale.low >= 1.0 {
        by_decades(scale, most)
    } else {
        evenly_spaced(scale, most)
    };
    let tick = |(value, label)| {
        let share = scale.share(value).filter(|share| (-1e-9..=1.0 + 1e-9).contains(share))?;
        Some(Tick { share, label })
    };
    marks.into_iter().filter_map(tick).collect()
}

fn evenly_spaced(scale: Scale, most: f64) -> Vec<(f64, String)> {
    let [low, high] = scale.ends();
    let least_step = (high / most - low / most).clamp(1e-305, 1e308);
    let least_step =
        if scale.whole && high - low >= 1.0 { least_step.max(1.0) } else { least_step };
    let decade = least_step.log10().floor() as i32;
    let (digit, power) = [(1.0, decade), (2.0, decade), (5.0, decade)]
        .into_iter()
        .find(|&(digit, power)| digit * 10_f64.powi(power) >= least_step * (1.0 - 1e-9))
        .unwrap_or((1.0, decade + 1));
    let step = digit * 10_f64.powi(power);
    let largest_power = low.abs().max(high.abs()).log10().floor() as i32;
    let value = |index: u32| ((low / step).floor() + f64::from(index)) * step + 0.0;
    let values = (0..=most as u32 + 1).map(value).filter(|value| value.is_finite());
    values.map(|value| (value, written(value, largest_power, power))).collect()
}

fn by_decades(scale: Scale, most: f64) -> Vec<(f64, String)> {
    let decades = scale.high - scale.low;
    let stride = (decades / most).ceil() as i32;
    let powers = scale.low.floor() as i32..=scale.high.ceil() as i32;
    let plain = scale.low > -4.0 && scale.high < 5.0;
    let mut marks = Vec::new();
    for power in powers.filter(|power| power % stride == 0) {
        for digit in 1..=if stride == 1 { 9 } else { 1 } {
            let value = f64::from(digit) * 10_f64.powi(power);
            let label = match digit {
                1 if !plain => format!("10{}", superscript(power)),
                1 => written(value, power, power),
                2 | 5 if plain && 3.0 * decades <= most => written(value, power, power),
                _ => String::new(),
            };
            marks.push((value, label));
        }
    }
    marks
}

/// A finite value to three significant digits.
pub fn short(value: f64) -> String {
    let power = if value == 0.0 { 2 } else { value.abs().log10().floor() as i32 };
    written(value, power, power - 2)
}

/// A value down to the digit of 10^`last`, in the notation that suits numbers near 10^`first`.
fn written(value: f64, first: i32, last: i32) -> String {
    let text = if (-4..6).contains(&first) || (first > 0 && last < 3) {
        format!("{value:.*}", (-last).max(0) as usize)
    } else if value == 0.0 {
        "0".into()
    } else {
        let scientific = format!("{value:.*e}", (first - last).max(1) as usize);
        let (digits, power) = scientific.split_once('e').unwrap_or((&scientific, "0"));
        format!("{}×10{}", digits.trim_end_matches('0').trim_end_matches('.'), superscript(power))
    };
    text.replace('-', "−")
}

fn superscript(power: impl ToString) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raised = |sign: char| sign.to_digit(10).map_or('⁻', |digit| DIGITS[digit as usize]);
    power.to_string().chars().map(raised).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::panels::scale::Axis;

    fn labels(values: [f64; 2], log: bool) -> String {
        let scale = Scale::fit(&Axis { log, ..Axis::default() }, values.into_iter(), 0.0);
        let labels = ticks(scale, 5.0).into_iter().map(|tick| tick.label);
        labels.filter(|label| !label.is_empty()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_distinct_in_any_units() {
        assert_eq!(labels([-0.3, 0.7], false), "−0.2 0.0 0.2 0.4 0.6");
        assert_eq!(labels([1.0, 3.0], false), "1 2 3");
        assert_eq!(labels([1.0, 1.0], false), "0 1 2");
        assert_eq!(labels([0.0, 1.1e-8], false), "0 5×10⁻⁹ 1×10⁻⁸");
        assert_eq!(labels([1e9, 1e9 + 2.0], false), "1000000000 1000000001 1000000002");
        assert_eq!(labels([f64::MIN, f64::MAX], false), "−1×10³⁰⁸ 0 1×10³⁰⁸");
    }

    #[test]
    fn logarithmic_ticks_suit_the_number_of_decades() {
        assert_eq!(labels([0.001, 5.0], true), "0.001 0.01 0.1 1");
        assert_eq!(labels([0.1, 3.0], true), "0.1 0.2 0.5 1 2");
        assert_eq!(labels([2.0, 6.0], true), "2 3 4 5 6");
        assert_eq!(labels([1e-9, 1e6], true), "10⁻⁹ 10⁻⁶ 10⁻³ 10⁰ 10³ 10⁶");
    }

    #[test]
    fn values_keep_three_digits() {
        let written = [0.0, 0.012345, -97.54, 1234.6, 3.21e-9].map(short);
        assert_eq!(written, ["0", "0.0123", "−97.5", "1235", "3.21×10⁻⁹"]);
    }
}
