//! What a search asks for, and what it finds.

/// The fraction of a series' range within which distances are equal. Without it, rounding would decide
/// the ties of quantised data, and so the units would matter.
pub const TIE_SHARE: f64 = 1e-9;

/// A point near another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neighbour {
    /// Which point it is.
    pub index: usize,
    /// The largest difference in any coordinate.
    pub distance: f64,
}

/// What counts as a neighbour.
///
/// If d is the distance of the last neighbour wanted, points nearer than d − `tie` are taken, and
/// the places left go to the lowest indices within `tie` of d.
#[derive(Debug, Clone, Copy)]
pub struct Search {
    /// The neighbours wanted for each point, at least 1.
    pub count: usize,
    /// Points whose indices differ by this or less are not neighbours.
    pub theiler: usize,
    /// Distances that differ by this or less are equal.
    pub tie: f64,
    /// Whether to pass over points at distance 0, within `tie`.
    pub skip_coincident: bool,
}
