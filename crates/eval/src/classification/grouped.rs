//! Splits that keep the rows of a group on one side.
//!
//! A class that has only one group cannot be on both sides that way. Its group is cut in time
//! instead, and the rows that overlap the other side are left out.

use std::collections::HashMap;

use sigmode_core::{Error, Groups, Labels, Result, Stream};

/// The stretches that a lone recording is cut into when every other group is held out in turn.
const STRETCHES: usize = 5;

/// The rows to fit on, and the rows to hold out.
pub type Sides = (Vec<usize>, Vec<usize>);

pub struct Grouping<'a> {
    groups: &'a Groups,
    labels: Labels<usize>,
    /// The rows of each group that stays whole, in order of their first rows.
    whole: Vec<Vec<usize>>,
    /// The rows of each class in each group that is cut, in order of time.
    timed: Vec<Vec<usize>>,
    /// The classes that have only one group.
    pub lone_classes: Vec<usize>,
}

impl<'a> Grouping<'a> {
    pub fn new(classes: &[usize], groups: &'a Groups) -> Result<Self> {
        let (labels, of_row) = (Labels::new(classes)?, groups.of_row());
        let mut lone = labels.members();
        lone.retain(|rows| rows.iter().all(|&row| of_row[row] == of_row[rows[0]]));
        let mut members = Labels::new(of_row)?.members();
        members.sort_unstable();
        let is_cut = |rows: &Vec<usize>| lone.iter().any(|lone| of_row[lone[0]] == of_row[rows[0]]);
        let (cut, whole): (Vec<_>, Vec<_>) = members.into_iter().partition(is_cut);
        let mut timed = Vec::new();
        for mut rows in cut {
            rows.sort_by_key(|&row| (classes[row], groups.span(row).start));
            timed.extend(rows.chunk_by(|&a, &b| classes[a] == classes[b]).map(<[_]>::to_vec));
        }
        timed.sort_unstable();
        let lone_classes = lone.iter().map(|rows| classes[rows[0]]).collect();
        Ok(Self { groups, labels, whole, timed, lone_classes })
    }

    fn rows(&self) -> usize {
        self.labels.classes.len()
    }

    /// Each class that occurs among these rows, with how often.
    fn counts(&self, rows: &[usize]) -> Vec<(usize, usize)> {
        let mut classes: Vec<usize> = rows.iter().map(|&row| self.labels.classes[row]).collect();
        classes.sort_unstable();
        classes.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
    }

    /// For each class, its number of rows in each whole group that has any.
    fn sizes_by_class(&self) -> Vec<Vec<usize>> {
        let mut sizes = vec![Vec::new(); self.labels.names.len()];
        self.whole
            .iter()
            .flat_map(|rows| self.counts(rows))
            .for_each(|(class, size)| sizes[class].push(size));
        sizes
    }

    /// At most `most` folds. Each group goes to the fold that has the least of its classes so far.
    pub fn folds(&self, most: usize, stream: &mut Stream) -> Vec<Sides> {
        let by_class = self.sizes_by_class();
        let units = by_class.iter().chain(&self.timed).map(Vec::len).max().unwrap_or(0);
        let totals: Vec<f64> =
            by_class.iter().map(|sizes| sizes.iter().sum::<usize>() as f64).collect();
        let mut held = vec![Vec::new(); most.min(units).max(1)];
        let mut loads = vec![vec![0.0; totals.len()]; held.len()];
        let mut order: Vec<&Vec<usize>> = self.whole.iter().collect();
        stream.shuffle(&mut order);
        for rows in order {
            let counts = self.counts(rows);
            let crowding = |fold: usize| -> f64 {
                counts
                    .iter()
                    .map(|&(class, size)| loads[fold][class] * size as f64 / totals[class])
                    .sum()
            };
            let emptier = |&a: &usize, &b: &usize| {
                crowding(a).total_cmp(&crowding(b)).then(held[a].len().cmp(&held[b].len()))
            };
            let fold = (0..held.len()).min_by(emptier).unwrap_or(0);
            counts
                .iter()
                .for_each(|&(class, size)| loads[fold][class] += size as f64 / totals[class]);
            held[fold].extend(rows);
        }
        self.add_stretches(&mut held);
        self.holding_out(held)
    }

    /// A fold for each whole group, and a few for the stretches of the others.
    pub fn each_in_turn(&self) -> Vec<Sides> {
        let mut stretches = vec![Vec::new(); STRETCHES];
        self.add_stretches(&mut stretches);
        self.holding_out([self.whole.clone(), stretches].concat())
    }

    fn add_stretches(&self, held: &mut [Vec<usize>]) {
        for rows in self.timed.iter().filter(|rows| rows.len() > 1) {
            rows.iter()
                .enumerate()
                .for_each(|(place, &row)| held[place * held.len() / rows.len()].push(row));
        }
    }

    fn holding_out(&self, held: Vec<Vec<usize>>) -> Vec<Sides> {
        let sides = |mut held_out: Vec<usize>| {
            held_out.sort_unstable();
            (self.clear_of(&held_out, &held_out), held_out)
        };
        held.into_iter()
            .map(sides)
            .filter(|sides| !sides.0.is_empty() && !sides.1.is_empty())
            .collect()
    }

    /// The rows that are not among the sorted `taken`, and overlap none of `near` in time.
    fn clear_of(&self, taken: &[usize], near: &[usize]) -> Vec<usize> {
        let of_row = self.groups.of_row();
        // For each group: the starts in order, each with the latest end so far.
        let mut spans: HashMap<usize, Vec<(usize, usize)>> = HashMap::new();
        for &row in near {
            let span = self.groups.span(row);
            spans.entry(of_row[row]).or_default().push((span.start, span.end));
        }
        for spans in spans.values_mut() {
            spans.sort_unstable();
            (1..spans.len())
                .for_each(|place| spans[place].1 = spans[place].1.max(spans[place - 1].1));
        }
        let overlaps = |row: usize| {
            let (span, spans) =
                (self.groups.span(row), spans.get(&of_row[row]).map_or(&[][..], |spans| spans));
            spans[..spans.partition_point(|other| other.0 < span.end)]
                .last()
                .is_some_and(|other| other.1 > span.start)
        };
        (0..self.rows())
            .filter(|row| taken.binary_search(row).is_err() && !overlaps(*row))
            .collect()
    }

    /// `count` rows of each class to fit on, from up to half of its groups, or from more where those
    /// hold too few. The other rows of those groups are on neither side.
    pub fn per_class(&self, count: usize, stream: &mut Stream) -> Result<Sides> {
        let by_class = self.sizes_by_class();
        let longest = |class: usize| {
            let own = self.timed.iter().filter(|rows| self.labels.classes[rows[0]] == class);
            own.max_by_key(|rows| rows.len())
        };
        // With fewer than two whole groups, a class takes its training rows from a cut one.
        let stretch_of = |class: usize| longest(class).filter(|_| by_class[class].len() < 2);
        let room = |(class, sizes): (usize, &Vec<usize>)| match stretch_of(class) {
            Some(rows) => rows.len() - 1,
            None => sizes.iter().sum::<usize>() - sizes.iter().max().unwrap_or(&0),
        };
        let too_many = |limit| Error::TooMany { name: "train_per_class", asked: count, limit };
        let limit = by_class.iter().enumerate().map(room).min().unwrap_or(0);
        if count > limit {
            return Err(too_many(limit));
        }

        let (mut pools, mut used) = (vec![Vec::new(); by_class.len()], vec![0; by_class.len()]);
        let (mut order, mut taken): (Vec<&Vec<usize>>, Vec<usize>) =
            (self.whole.iter().collect(), Vec::new());
        stream.shuffle(&mut order);
        for rows in order {
            let classes: Vec<usize> = self.counts(rows).iter().map(|&(class, _)| class).collect();
            let wants = |&class: &usize| {
                pools[class].len() < count || used[class] < count.min(by_class[class].len() / 2)
            };
            if classes.iter().any(wants)
                && classes.iter().all(|&class| used[class] + 1 < by_class[class].len())
            {
                classes.iter().for_each(|&class| used[class] += 1);
                rows.iter().for_each(|&row| pools[self.labels.classes[row]].push(row));
                taken.extend(rows);
            }
        }
        let mut training = Vec::new();
        let mut classes: Vec<Vec<usize>> = self.labels.members();
        classes.sort_unstable();
        for class in classes.iter().map(|rows| self.labels.classes[rows[0]]) {
            let pool = &mut pools[class];
            match stretch_of(class) {
                Some(rows) => *pool = rows[stream.below(rows.len() - count + 1)..].to_vec(),
                None => stream.shuffle(pool),
            }
            training.extend(pool.get(..count).ok_or_else(|| too_many(pool.len()))?);
        }
        training.sort_unstable();
        taken.extend(&training);
        taken.sort_unstable();
        let held_out = self.clear_of(&taken, &training);
        Ok((training, held_out))
    }
}
