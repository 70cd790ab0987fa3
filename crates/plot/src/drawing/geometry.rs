//! Points and rectangles.

/// x to the right and y downwards.
pub type Point = [f64; 2];

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn at([left, top]: Point, [width, height]: Point) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// The rectangle with these two opposite corners.
    pub fn between([x0, y0]: Point, [x1, y1]: Point) -> Self {
        Self { left: x0.min(x1), top: y0.min(y1), right: x0.max(x1), bottom: y0.max(y1) }
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        [self.left.midpoint(self.right), self.top.midpoint(self.bottom)]
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        let Self { left, top, right, bottom } = self;
        [[left, top], [right, top], [right, bottom], [left, bottom]]
    }

    pub fn union(self, other: Self) -> Self {
        Self::between(
            [self.left.min(other.left), self.top.min(other.top)],
            [self.right.max(other.right), self.bottom.max(other.bottom)],
        )
    }

    pub fn grown(self, by: f64) -> Self {
        Self::between([self.left - by, self.top - by], [self.right + by, self.bottom + by])
    }

    pub fn contains(self, [x, y]: Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    /// The part of a segment that lies inside, by the method of Liang and Barsky.
    pub fn clip(self, from: Point, to: Point) -> Option<[Point; 2]> {
        if self.contains(from) && self.contains(to) {
            return Some([from, to]);
        }
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for (axis, low, high) in [(0, self.left, self.right), (1, self.top, self.bottom)] {
            let run = to[axis] - from[axis];
            if run != 0.0 {
                let (a, b) = ((low - from[axis]) / run, (high - from[axis]) / run);
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            } else if !(low..=high).contains(&from[axis]) {
                return None;
            }
        }
        let along = |share: f64| [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]));
        (enter <= leave).then(|| [along(enter), along(leave)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_segment_is_cut_at_the_edges() {
        let square = Rect::at([0.0, 0.0], [4.0, 4.0]);
        assert_eq!(square.clip([-2.0, 0.0], [6.0, 4.0]), Some([[0.0, 1.0], [4.0, 3.0]]));
        assert_eq!(square.clip([1.0, 2.0], [1.0, 10.0]), Some([[1.0, 2.0], [1.0, 4.0]]));
        assert_eq!(square.clip([5.0, 0.0], [5.0, 4.0]), None);
        assert_eq!(square.clip([3.0, -2.0], [6.0, 1.0]), None);
    }
}
