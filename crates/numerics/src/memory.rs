//! Large arrays, where faulting in small pages takes longer than filling them.

/// A vector of zeros.
pub fn zeros(count: usize) -> Vec<f64> {
    let mut values = vec![0.0; count];
    ask_for_huge_pages(&mut values);
    values
}

/// Advises the system on memory that has not been written yet.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn ask_for_huge_pages<T>(room: &mut [T]) {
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

/// Other systems take no such advice.
#[cfg(not(target_os = "linux"))]
pub fn ask_for_huge_pages<T>(_: &mut [T]) {}
