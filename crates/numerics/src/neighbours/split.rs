//! Where the tree cuts a set of points in two.

/// The most points in a leaf.
pub const LANES: usize = 32;

/// The points looked at to guess which coordinate is widest.
const SAMPLE: usize = 16;

/// A point, with its value in the coordinate being cut.
#[derive(Clone, Copy)]
pub struct Entry {
    pub value: f64,
    pub index: usize,
}

/// The first `position` entries are at most `value` in `coordinate`, and the rest at least that.
#[derive(Clone, Copy, Default)]
pub struct Cut {
    pub position: usize,
    pub coordinate: usize,
    pub value: f64,
}

/// Reorders more than a leaf of entries about the median of a wide coordinate.
///
/// Values within `tie` of each other stay on one side where they can. The boxes of quantised data
/// are then disjoint, and repeats of a point end up in a branch of their own.
pub fn cut(entries: &mut [Entry], columns: &[&[f64]], tie: f64) -> Cut {
    let (mut coordinate, mut width) = widest(entries, columns, entries.len() / SAMPLE);
    if width <= tie {
        (coordinate, width) = widest(entries, columns, 1);
    }
    for entry in entries.iter_mut() {
        entry.value = columns[coordinate][entry.index];
    }
    // A whole number of leaves on the left keeps the vector lanes full.
    let (count, middle) = (entries.len(), entries.len().div_ceil(LANES) / 2 * LANES);
    let median = entries.select_nth_unstable_by(middle, |a, b| a.value.total_cmp(&b.value)).1.value;
    let reach = if width > tie { tie } else { 0.0 };
    let at = |position, value| Cut { position, coordinate, value };

    let below = move_to_front(&mut entries[..middle], |value| value < median - reach);
    if below == middle {
        return at(middle, median);
    }
    let above = middle + move_to_front(&mut entries[middle..], |value| value <= median + reach);
    [at(below, median - reach), at(above, (median + reach).next_up())]
        .into_iter()
        .filter(|cut| cut.position.min(count - cut.position) >= LANES / 4)
        .min_by_key(|cut| cut.position.abs_diff(count / 2))
        .unwrap_or(at(middle, median))
}

/// The coordinate in which every `stride`-th entry spreads most, and that spread.
fn widest(entries: &[Entry], columns: &[&[f64]], stride: usize) -> (usize, f64) {
    let width = |column: &&[f64]| {
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for value in entries.iter().step_by(stride.max(1)).map(|entry| column[entry.index]) {
            low = if value < low { value } else { low };
            high = if value > high { value } else { high };
        }
        high - low
    };
    columns.iter().map(width).enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

/// Puts the wanted entries first, and counts them.
fn move_to_front(entries: &mut [Entry], wanted: impl Fn(f64) -> bool) -> usize {
    let start = entries.iter().take_while(|entry| wanted(entry.value)).count();
    let mut count = start;
    for place in start..entries.len() {
        let is_wanted = wanted(entries[place].value);
        entries.swap(count, place);
        count += usize::from(is_wanted);
    }
    count
}
