//! Rows of a table that are images.

use super::data::Table;
use crate::error::{Error, Result, Setting};

/// The order in which a row holds the pixels of an image.
///
/// The wrong order scrambles an image that is not square, which shows in the differences between
/// neighbouring pixels. Where no order is given and those contradict the format's usual one, a MAT
/// file is read by rows, since Python writes such files too, and any other file is refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ImageOrder {
    /// Row by row, as NumPy and C store images.
    Rows,
    /// Column by column, as MATLAB and R store images.
    Columns,
}

/// The table with the shape of its images. No feature moves, so that a model fitted with a shape
/// also fits a table that is read without one.
pub(super) fn with_shape(
    mut table: Table,
    (height, width): (usize, usize),
    given: Option<ImageOrder>,
    usual: ImageOrder,
) -> Result<Table> {
    let found = match table.image_shape {
        Some(own) if own == (height, width) => return Ok(table),
        Some(own) => Some(format!("images of {}x{}", own.0, own.1)),
        None => {
            (height * width != table.columns).then(|| format!("{} numbers a row", table.columns))
        }
    };
    if let Some(found) = found {
        let claim = format!("an image of {height}x{width} has {} pixels", height * width);
        return Err(Error::Selection(format!("{claim}, but there are {found}")));
    }
    let order = match (given, shown_order(&table, height, width), usual) {
        (Some(order), ..) => order,
        (None, Some(ImageOrder::Columns), ImageOrder::Rows) => {
            return Err(Setting::ImageOrder.needed(format!(
                "these images of {height}x{width} look as if they were stored column by column"
            )));
        }
        (None, shown, usual) => shown.unwrap_or(usual),
    };
    table.images_transposed = order == ImageOrder::Columns;
    table.image_shape =
        Some(if table.images_transposed { (width, height) } else { (height, width) });
    Ok(table)
}

/// The order in which pixels are clearly more like their neighbours in the next line, if any.
fn shown_order(table: &Table, height: usize, width: usize) -> Option<ImageOrder> {
    // Tiny images have too few lines to show it.
    if height.min(width) < 4 || table.values.len() < 1000 {
        return None;
    }
    let roughness = |line: usize| {
        let images = table.values.chunks_exact(table.columns).take(200);
        let steps = images.flat_map(|image| image.iter().zip(&image[line..]));
        steps.map(|(one, next)| (one - next).abs()).sum::<f64>() / (table.columns - line) as f64
    };
    match (roughness(width), roughness(height)) {
        (rows, columns) if rows < 0.85 * columns => Some(ImageOrder::Rows),
        (rows, columns) if columns < 0.85 * rows => Some(ImageOrder::Columns),
        _ => None,
    }
}
