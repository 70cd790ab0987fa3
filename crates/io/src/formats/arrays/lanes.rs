//! An array seen as series: which axis is time, and what each series is called.

use super::array::{Array, Content, Convention};
use crate::column::{Column, ColumnKind};
use crate::error::Result;
use crate::limits;

/// Where the samples of a series lie in its array.
#[derive(Clone, Copy, Default)]
pub(super) struct Lane {
    pub start: usize,
    pub step: usize,
}

/// The axes that tell series apart, and the place of the time axis among them.
fn time_axis(
    array: &Array,
    convention: Convention,
    transposed: bool,
) -> Option<(Vec<usize>, usize)> {
    if array.channels.is_some() {
        return Some((array.shape.clone(), 1));
    }
    let axes = array.axes();
    let time = match (&axes[..], convention) {
        ([], _) => return Some((vec![1], 0)),
        ([_], _) => 0,
        ([_, _], _) => usize::from(transposed),
        // MNE stores epochs × channels × samples, and Keras epochs × samples × channels.
        ([_, _, _], Convention::NumPy) => 2 - usize::from(transposed),
        // MATLAB's users keep no one order, so the time axis must stand out.
        ([_, _, _], Convention::Matlab) => {
            (0..3).find(|&at| (0..3).all(|other| other == at || axes[at] >= 2 * axes[other]))?
        }
        _ => return None,
    };
    Some((axes, time))
}

/// The series of an array, of which there may be at most `room`.
pub(super) fn list(
    array: &Array,
    convention: Convention,
    transposed: bool,
    room: usize,
) -> Result<Vec<(Column, Lane)>> {
    let name = if array.name.is_empty() { "1" } else { &array.name };
    let whole = |kind, len| Ok(vec![(Column::new(name.into(), kind, len), Lane::default())]);
    let (axes, time) = match (&array.content, time_axis(array, convention, transposed)) {
        (Content::Other(what), _) => return whole(ColumnKind::Other(what), 0),
        (Content::Text(strings), _) => return whole(ColumnKind::Text, strings.len()),
        _ if array.is_empty() => return whole(ColumnKind::Empty, 0),
        (_, None) => return whole(ColumnKind::Other("a stack with no clear time axis"), 0),
        (_, Some(found)) => found,
    };
    let parts: &[_] = match array.complex {
        true => &[(".re", ColumnKind::RealPart), (".im", ColumnKind::ImaginaryPart)],
        false => &[("", ColumnKind::Numbers)],
    };
    let (len, inner) = (axes[time], axes[time + 1..].iter().product::<usize>());
    let count = axes[..time].iter().product::<usize>() * inner;
    limits::within(room, "columns", &[count as u64, parts.len() as u64])?;
    let others: Vec<usize> = [&axes[..time], &axes[time + 1..]].concat();
    let mut lanes = Vec::new();
    for lane in 0..count {
        let stem = lane_name(array, &others, lane);
        let first = lane / inner * inner * len + lane % inner;
        for (part, &(suffix, kind)) in parts.iter().enumerate() {
            let column = Column {
                rate: array.rate,
                variable: Some(array.name.clone()).filter(|name| !name.is_empty()),
                secondary: array.secondary,
                may_be_sample: array.channels.is_none() && axes.len() == 2,
                ..Column::new(format!("{stem}{suffix}"), kind, len)
            };
            lanes.push((
                column,
                Lane { start: first * parts.len() + part, step: inner * parts.len() },
            ));
        }
    }
    Ok(lanes)
}

/// The variable and the series' numbers along the `others` axes, as in `X:3`, or a channel's name.
fn lane_name(array: &Array, others: &[usize], lane: usize) -> String {
    let (mut indices, mut rest) = (vec![0; others.len()], lane);
    for (index, len) in indices.iter_mut().zip(others).rev() {
        (*index, rest) = (rest % len, rest / len);
    }
    let channel = array.channels.as_ref().map(|names| &names[indices[0]]);
    let channel = channel.filter(|name| !name.is_empty());
    let numbered = indices.iter().zip(others).skip(usize::from(channel.is_some()));
    let numbers = numbered.filter(|(_, len)| **len > 1).map(|(index, _)| (index + 1).to_string());
    let lead = Some(channel.unwrap_or(&array.name).clone()).filter(|lead| !lead.is_empty());
    let name = lead.into_iter().chain(numbers).collect::<Vec<_>>().join(":");
    if name.is_empty() { "1".into() } else { name }
}
