//! A k-d tree over delay vectors, in the maximum norm, with leaves laid out for vector lanes.

use super::split::{self, Cut, Entry, LANES};

/// One number for each point of a leaf.
pub type Row = [f64; LANES];

#[derive(Clone, Copy)]
pub enum Content {
    /// The left child is the next node.
    Branch {
        cut: Cut,
        right: usize,
    },
    Leaf {
        first_row: usize,
        count: usize,
    },
}

pub struct Node {
    pub content: Content,
    /// The lowest index of its points.
    pub earliest: f64,
    /// The longest side of its box.
    pub width: f64,
}

pub struct DelayTree {
    dimension: usize,
    /// In preorder, so that a subtree is a range of them.
    pub nodes: Vec<Node>,
    /// The nodes that are leaves.
    pub leaves: Vec<usize>,
    /// For each node, the least and greatest value of each coordinate.
    boxes: Vec<[f64; 2]>,
    /// For each leaf, a row of indices and one of each coordinate. Spare lanes repeat a point.
    rows: Vec<Row>,
}

/// The points of a leaf.
#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    pub indices: &'a Row,
    pub coordinates: &'a [Row],
    pub count: usize,
}

impl DelayTree {
    pub fn new(columns: &[&[f64]], tie: f64) -> Self {
        let (dimension, count) = (columns.len(), columns[0].len());
        let rows = Vec::with_capacity(count.div_ceil(LANES) * (dimension + 1));
        let mut tree = Self { dimension, nodes: vec![], leaves: vec![], boxes: vec![], rows };
        let mut entries: Vec<_> = (0..count).map(|index| Entry { value: 0.0, index }).collect();
        if count > 0 {
            tree.grow(&mut entries, columns, tie);
        }
        tree
    }

    pub fn bounds(&self, node: usize) -> &[[f64; 2]] {
        &self.boxes[node * self.dimension..][..self.dimension]
    }

    pub fn leaf(&self, first_row: usize, count: usize) -> Leaf<'_> {
        let coordinates = &self.rows[first_row + 1..][..self.dimension];
        Leaf { indices: &self.rows[first_row], coordinates, count }
    }

    /// Adds the subtree of these points, and gives its root.
    fn grow(&mut self, entries: &mut [Entry], columns: &[&[f64]], tie: f64) -> usize {
        let node = self.nodes.len();
        let content = Content::Leaf { first_row: self.rows.len(), count: entries.len() };
        self.nodes.push(Node { content, earliest: 0.0, width: 0.0 });
        if entries.len() <= LANES {
            self.leaves.push(node);
            [self.nodes[node].earliest, _] = self.add_row(entries, |index| index as f64);
            for column in columns {
                let ends = self.add_row(entries, |index| column[index]);
                self.boxes.push(ends);
            }
        } else {
            self.boxes.resize(self.boxes.len() + self.dimension, [0.0; 2]);
            let cut = split::cut(entries, columns, tie);
            let (before, after) = entries.split_at_mut(cut.position);
            let (left, right) = (self.grow(before, columns, tie), self.grow(after, columns, tie));
            for coordinate in 0..self.dimension {
                let [a, b] = [left, right].map(|child| self.bounds(child)[coordinate]);
                self.boxes[node * self.dimension + coordinate] = [a[0].min(b[0]), a[1].max(b[1])];
            }
            self.nodes[node].content = Content::Branch { cut, right };
            self.nodes[node].earliest = self.nodes[left].earliest.min(self.nodes[right].earliest);
        }
        let sides = self.bounds(node).iter().map(|[low, high]| high - low);
        self.nodes[node].width = sides.fold(0.0, f64::max);
        node
    }

    /// Adds a row to the newest leaf, and gives its least and greatest value.
    fn add_row(&mut self, entries: &[Entry], value: impl Fn(usize) -> f64) -> [f64; 2] {
        let mut row = [value(entries[0].index); LANES];
        let [mut low, mut high] = [row[0]; 2];
        for (lane, entry) in row.iter_mut().zip(entries) {
            *lane = value(entry.index);
            low = if *lane < low { *lane } else { low };
            high = if *lane > high { *lane } else { high };
        }
        self.rows.push(row);
        [low, high]
    }
}
