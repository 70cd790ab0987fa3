//! Room for large arrays.

use sigmode_numerics::memory::ask_for_huge_pages;

use crate::error::Result;

/// An empty vector with room for `count` items. Too little memory is an error, not an abort.
pub(crate) fn room_for<T>(count: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(std::io::Error::from)?;
    ask_for_huge_pages(items.spare_capacity_mut());
    Ok(items)
}
