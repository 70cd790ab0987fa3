//! Room for large arrays.

use crate::Result;

/// An empty vector with room for `count` items. Too little memory is an error, not an abort.
pub(crate) fn room_for<T>(count: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(std::io::Error::from)?;
    #[cfg(target_os = "linux")]
    ask_for_huge_pages(items.spare_capacity_mut());
    Ok(items)
}

/// Faulting in small pages takes longer than reading a binary file into them.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages<T>(room: &mut [T]) {
    const HUGE_PAGE: usize = 1 << 21;
    let start = room.as_mut_ptr().cast::<u8>();
    let offset = start.align_offset(HUGE_PAGE);
    let len = size_of_val(room).saturating_sub(offset) / HUGE_PAGE * HUGE_PAGE;
    if len > 0 {
        // SAFETY: the range lies within `room`, and this advice changes no contents, only how the
        // kernel backs them. A refusal is harmless.
        unsafe { libc::madvise(start.add(offset).cast(), len, libc::MADV_HUGEPAGE) };
    }
}
