//! The made-up data of the learner checks, and each check on them.

use sigmode_core::{
    Error, Learner, Points, Projection, Result, Samples, Split, Stream, TrainingSet, check,
};
use sigmode_numerics::rows::{largest, normalise, scale_for, squared_distance};

pub fn expect(holds: bool, otherwise: impl ToString) -> Result<()> {
    if holds {
        Ok(())
    } else {
        Err(Error::Unsuitable { method: "the learner", reason: otherwise.to_string() })
    }
}

/// The squared distances between all pairs, as a vector of length 1.
fn shape(points: &Points) -> Vec<f64> {
    let scale = scale_for(largest(points.values()));
    let pairs = (0..points.rows()).flat_map(|i| (0..i).map(move |j| (i, j)));
    let mut squares: Vec<f64> =
        pairs.map(|(i, j)| squared_distance(points.row(i), points.row(j), scale)).collect();
    normalise(&mut squares);
    squares
}

/// A learner's fit on the plain data.
pub struct Case<'a, L: Learner> {
    learner: &'a L,
    samples: Points,
    labels: Vec<usize>,
    probes: Points,
    pub model: L::Model,
    projected: Points,
    tolerance: f64,
}

impl<'a, L: Learner> Case<'a, L> {
    pub fn new(
        [classes, rows_per_class, features]: [usize; 3],
        tolerance: f64,
        learner: &'a L,
    ) -> Result<Self> {
        check::in_range("classes", classes, 2..=500)?;
        check::in_range("rows_per_class", rows_per_class, 1..=500)?;
        check::in_range("features", features, 2..=500)?;
        check::positive("tolerance", tolerance)?;
        let mut stream = Stream::new(0, "learner checks", 0);
        let centres = Points::from_fn(classes, features, |_, _| stream.normal());
        // On a grid of 2⁻¹⁶, adding 1e9 rounds nothing.
        let mut entry = |row: usize, column: usize| {
            ((centres.row(row % classes)[column] + stream.normal()) * 65536.0).round() / 65536.0
        };
        let samples = Points::from_fn(classes * rows_per_class, features, &mut entry);
        let probes = Points::from_fn(12, features, entry);
        let labels: Vec<usize> = (0..samples.rows()).map(|row| row % classes).collect();
        let model = learner.learn(&TrainingSet::labelled(samples.samples(), &labels)?)?;
        let projected = model.project(probes.samples())?;
        Ok(Self { learner, samples, labels, probes, model, projected, tolerance })
    }

    fn fit(&self, samples: Samples, labels: &[usize]) -> Result<L::Model> {
        self.learner.learn(&TrainingSet::labelled(samples, labels)?)
    }

    fn fit_rows(&self, rows: &[usize]) -> Result<L::Model> {
        let samples = Points::from_fn(rows.len(), self.samples.columns(), |i, j| {
            self.samples.row(rows[i])[j]
        });
        self.fit(samples.samples(), &rows.iter().map(|&row| self.labels[row]).collect::<Vec<_>>())
    }

    fn same(&self, projected: &Points) -> Result<()> {
        check::same_length(
            ("the projection", self.probes.rows()),
            ("the new one", projected.rows()),
        )?;
        let change = squared_distance(&shape(&self.projected), &shape(projected), 1.0).sqrt();
        expect(change <= self.tolerance, format_args!("the distances changed by {change:.1e}"))
    }

    pub fn same_after(&self, change: &dyn Fn(&[f64], usize) -> f64) -> Result<()> {
        let changed = |points: &Points| {
            Points::from_fn(points.rows(), points.columns(), |i, j| change(points.row(i), j))
        };
        let model = self.fit(changed(&self.samples).samples(), &self.labels)?;
        self.same(&model.project(changed(&self.probes).samples())?)
    }

    pub fn row_order(&self) -> Result<()> {
        let mut rows: Vec<usize> = (0..self.labels.len()).collect();
        Stream::new(0, "learner checks", 1).shuffle(&mut rows);
        self.same(&self.fit_rows(&rows)?.project(self.probes.samples())?)
    }

    pub fn column_order(&self) -> Result<()> {
        let mut columns: Vec<usize> = (0..self.samples.columns()).collect();
        Stream::new(0, "learner checks", 2).shuffle(&mut columns);
        self.same_after(&|row, column| row[columns[column]])
    }

    pub fn label_names(&self) -> Result<()> {
        let renamed: Vec<usize> = self.labels.iter().map(|class| 7000 - 7 * class).collect();
        self.same(&self.fit(self.samples.samples(), &renamed)?.project(self.probes.samples())?)
    }

    pub fn layout(&self) -> Result<()> {
        let transposed = |points: &Points| {
            Points::from_fn(points.columns(), points.rows(), |j, i| points.row(i)[j])
        };
        let (samples, probes) = (transposed(&self.samples), transposed(&self.probes));
        let [samples, probes] = [&samples, &probes]
            .map(|by| Samples::column_major(by.values(), by.columns(), by.rows()));
        self.same(&self.fit(samples?, &self.labels)?.project(probes?)?)
    }

    pub fn embedding(&self) -> Result<()> {
        let (fitted, rows) = (self.samples.rows(), self.samples.rows() + self.probes.rows());
        let all = [self.samples.values(), self.probes.values()].concat();
        let labels: Vec<usize> = self.labels.iter().copied().cycle().take(rows).collect();
        let data = TrainingSet::labelled(
            Samples::row_major(&all, rows, self.samples.columns())?,
            &labels,
        )?;
        let rows: Vec<usize> = (0..rows).collect();
        let embedding =
            self.learner.embed(&Split::new(&data, &rows[..fitted], &rows[fitted..])?)?;
        self.same(&embedding.held_out.leading(embedding.dim))
    }

    pub fn duplicates(&self) -> Result<()> {
        let rows: Vec<usize> = (0..self.labels.len()).chain([0, 0, 1]).collect();
        check::finite(self.fit_rows(&rows)?.project(self.samples.samples())?.values())
    }

    pub fn not_finite(&self) -> Result<()> {
        [f64::NAN, f64::INFINITY].into_iter().try_for_each(|value| {
            let mut probes = self.probes.clone();
            probes.row_mut(2)[1] = value;
            let error = self.model.project(probes.samples()).err();
            let placed = matches!(
                error.as_ref().map(Error::root),
                Some(Error::NotFiniteEntry { row: 2, column: 1, .. })
            );
            expect(placed, format_args!("{value} at row 2, column 1 gave the error {error:?}"))
        })
    }

    pub fn wrong_width(&self) -> Result<()> {
        let expected = self.probes.columns();
        [expected - 1, expected + 1].into_iter().try_for_each(|found| {
            let error = self.model.project(Points::zeros(2, found).samples()).err();
            let named =
                error.as_ref().map(Error::root) == Some(&Error::WrongWidth { expected, found });
            expect(named, format_args!("{found} columns for {expected} gave the error {error:?}"))
        })
    }

    pub fn reloads_as(&self, reloaded: &L::Model) -> Result<()> {
        let bits = |points: &Points| {
            points.values().iter().map(|value| value.to_bits()).collect::<Vec<_>>()
        };
        let same = bits(&reloaded.project(self.probes.samples())?) == bits(&self.projected);
        expect(same && reloaded.rule() == self.model.rule(), "the reloaded model differs")
    }
}
