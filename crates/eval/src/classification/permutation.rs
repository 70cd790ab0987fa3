//! Shuffling labels in a way that respects groups.

use sigmode_core::{Labels, Result, Stream, TrainingSet};

/// The classes of a set in a random order that is as likely as the true one if they mean nothing.
///
/// Groups with one label each exchange their labels whole. Where a group holds several labels, they
/// are rotated in time by a random amount, which keeps a run of windows with one label a run; that
/// needs rows with spans. Without spans they are shuffled within the group.
pub fn shuffled_classes(data: &TrainingSet, stream: &mut Stream) -> Result<Vec<usize>> {
    let mut classes = data.classes()?.to_vec();
    let Some(groups) = data.groups() else {
        stream.shuffle(&mut classes);
        return Ok(classes);
    };
    let mut members = Labels::new(groups.of_row())?.members();
    members.sort_unstable();
    let is_pure = |rows: &Vec<usize>| rows.iter().all(|&row| classes[row] == classes[rows[0]]);
    let (pure, mixed): (Vec<_>, Vec<_>) = members.into_iter().partition(is_pure);
    let mut of_pure: Vec<usize> = pure.iter().map(|rows| classes[rows[0]]).collect();
    stream.shuffle(&mut of_pure);
    for (rows, class) in pure.iter().zip(of_pure) {
        rows.iter().for_each(|&row| classes[row] = class);
    }
    for mut rows in mixed {
        rows.sort_by_key(|&row| groups.span(row).start);
        let mut own: Vec<usize> = rows.iter().map(|&row| classes[row]).collect();
        if groups.are_timed() {
            own.rotate_left(stream.below(rows.len()));
        } else {
            stream.shuffle(&mut own);
        }
        rows.iter().zip(own).for_each(|(&row, class)| classes[row] = class);
    }
    Ok(classes)
}
