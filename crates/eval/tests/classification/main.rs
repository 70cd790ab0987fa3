//! The classification half of the eval crate.

mod groups;
mod nearest;
mod splits;
mod statistics;
mod tuning;

use sigmode_core::*;
use sigmode_eval::*;

fn noise(rows: usize, columns: usize, seed: u64) -> Points {
    let mut stream = Stream::new(seed, "noise", 0);
    Points::from_fn(rows, columns, |_, _| stream.normal())
}

fn in_turn(rows: usize, classes: usize) -> Vec<usize> {
    (0..rows).map(|row| row % classes).collect()
}
