//! The choice of reference vectors: a stratified sample of the cloud.
//!
//! A few vectors far from the centre, such as those on the spikes of an ECG, decide most of a
//! curve. A sample that is even in time catches more or fewer of them by luck. So the cloud is
//! cut into shells by radius and each shell into strata by angle, with smaller strata far from the
//! centre. One reference stands for each stratum.

use sigmode_core::Stream;
use sigmode_numerics::moments::{mean, sum_by};

use super::cloud::Cloud;

/// A reference vector, and the number of vectors that it stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Reference {
    pub index: usize,
    pub weight: f64,
}

/// Radii and angles are rounded to this many steps in a unit. Vectors that are equal but for
/// rounding then keep their order in time, whatever the signal's units.
const STEPS: f64 = 256.0;

/// A vector's claim to references is its radius, in steps, plus this.
const LEAST_IMPORTANCE: usize = 64;

/// Steps of this size spread evenly over (0, 1), however many are taken.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;

/// At most `count` references, in order of time. Their weights add up to the number of vectors.
pub fn draw(cloud: &Cloud, count: usize, seed: u64) -> Vec<Reference> {
    if count >= cloud.len() {
        return (0..cloud.len()).map(|index| Reference { index, weight: 1.0 }).collect();
    }
    let (radii, angles) = (radii(cloud), angles(cloud));
    let outermost = radii.iter().copied().max().unwrap_or(0);
    let inwards = order_by(cloud.len(), |k| outermost - radii[k]);
    let importance: Vec<usize> = inwards.iter().map(|&k| LEAST_IMPORTANCE + radii[k]).collect();
    let sizes = stratum_sizes(&importance, count);

    let mut stream = Stream::new(seed, "references", 0);
    let (mut references, mut rest) = (Vec::with_capacity(count), &inwards[..]);
    for sizes in sizes.chunks(count.isqrt().div_ceil(2)) {
        let shell;
        (shell, rest) = rest.split_at(sizes.iter().sum());
        // Positions in the shell, which fall in radius, by angle.
        let mut around = order_by(shell.len(), |k| angles[shell[k]]);
        // Each member of a stratum is equally likely, but the picks cover the shell's depth evenly.
        let (mut depth, mut start) = (stream.uniform(), 0);
        for &size in sizes {
            let stratum = &mut around[start..start + size];
            let (_, &mut pick, _) = stratum.select_nth_unstable((depth * size as f64) as usize);
            references.push(Reference { index: shell[pick], weight: size as f64 });
            (depth, start) = ((depth + GOLDEN_RATIO).fract(), start + size);
        }
    }
    references.sort_unstable_by_key(|reference| reference.index);
    references
}

/// Each vector's distance from the centre, in steps of the root mean square distance.
fn radii(cloud: &Cloud) -> Vec<usize> {
    let mut squares = vec![0.0; cloud.len()];
    for &start in &cloud.starts {
        for (square, sample) in squares.iter_mut().zip(&cloud.samples[start..]) {
            *square += sample * sample;
        }
    }
    let per_square = STEPS * STEPS / mean(&squares);
    squares.iter().map(|square| (square * per_square).sqrt() as usize).collect()
}

/// A number that rises with each vector's angle in the plane of its first and last coordinates.
fn angles(cloud: &Cloud) -> Vec<usize> {
    // A signal and its negative get the same references.
    let sign = sum_by(&cloud.samples, |sample| sample.powi(3)).signum();
    let column = |coordinate: usize| &cloud.samples[cloud.starts[coordinate]..][..cloud.len()];
    let angle = |(first, last): (&f64, &f64)| {
        let (level, slope) = (sign * (last + first), sign * (last - first));
        // The offsets keep the exact ratios of a quantised signal off the edges of the steps.
        let turn = (1.0 - level / (level.abs() + slope.abs())).copysign(slope + 1e-5);
        (STEPS / 2.0 * (2.0 + turn) + GOLDEN_RATIO) as usize
    };
    column(0).iter().zip(column(cloud.starts.len() - 1)).map(angle).collect()
}

/// The numbers below `count` in order of their keys. A counting sort is stable, and fast.
fn order_by(count: usize, key: impl Fn(usize) -> usize) -> Vec<usize> {
    let mut next = vec![0; (0..count).map(&key).max().unwrap_or(0) + 1];
    (0..count).for_each(|item| next[key(item)] += 1);
    next.iter_mut().fold(0, |before, tally| before + std::mem::replace(tally, before));
    let mut sorted = vec![0; count];
    for item in 0..count {
        let place = &mut next[key(item)];
        sorted[*place] = item;
        *place += 1;
    }
    sorted
}

/// Cuts a list into `count` runs of about equal importance, none of them empty.
fn stratum_sizes(importance: &[usize], count: usize) -> Vec<usize> {
    let (mut rest, mut left) = (importance, importance.iter().sum::<usize>());
    let mut sizes = Vec::with_capacity(count);
    for later in (1..count).rev() {
        let (due, mut size, mut taken) = (left / (later + 1), 1, rest[0]);
        while size + later < rest.len() && taken + rest[size] / 2 < due {
            (taken, size) = (taken + rest[size], size + 1);
        }
        (rest, left) = (&rest[size..], left - taken);
        sizes.push(size);
    }
    sizes.push(rest.len());
    sizes
}
