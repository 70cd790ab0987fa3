//! Notices when a model's errors have grown and stayed large.

/// The samples in a block. The scale and the errors are reviewed at the end of each.
pub const BLOCK: usize = 64;

/// The blocks that show the present errors, and all that are kept.
const RECENT: usize = 8;
const KEPT: usize = 24;

/// Errors have grown if three quarters of the recent blocks are this many times the earlier median.
const MOST_GROWTH: f64 = 1.3;

/// The typical size of the errors in each of the last blocks, as a mean logarithm, so that a few
/// large errors count for little.
#[derive(Debug, Clone)]
pub struct Watch {
    /// The newest block, which is still being summed, comes first.
    pub levels: [f64; KEPT],
}

impl Watch {
    /// Until blocks have been seen, errors are taken to have been huge.
    pub fn new() -> Self {
        let mut levels = [100.0; KEPT];
        levels[0] = 0.0;
        Self { levels }
    }

    pub fn add(&mut self, error: f64) {
        self.levels[0] += (error.abs() + 1e-4).ln() / BLOCK as f64;
    }

    /// Ends a block, and says whether most recent blocks are clearly worse than those before.
    pub fn end_block(&mut self) -> bool {
        let mut sorted = self.levels;
        let (recent, earlier) = sorted.split_at_mut(RECENT);
        let quantile = |levels: &mut [f64], quarters: usize| {
            *levels.select_nth_unstable_by(levels.len() * quarters / 4, f64::total_cmp).1
        };
        self.levels.rotate_right(1);
        self.levels[0] = 0.0;
        quantile(recent, 1) - quantile(earlier, 2) > MOST_GROWTH.ln()
    }
}
