//! The vector instruction sets of this machine.

pub use fearless_simd::Level;

/// The widest level that this machine has.
pub fn best() -> Level {
    Level::new()
}

/// Every level that this machine has, so that tests can check each.
pub fn levels() -> Vec<Level> {
    let best = best();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_avx512().map(Level::Avx512),
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
        Some(Level::baseline()),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(best), Some(Level::baseline())];
    levels.into_iter().flatten().collect()
}
