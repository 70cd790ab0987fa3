//! The checks that every learner should pass.

use std::panic::{AssertUnwindSafe, catch_unwind};

use sigmode_core::{
    Error, Learner, Points, Projection, Result, Samples, Split, Stream, TrainingSet, check,
};
use sigmode_numerics::rows::{largest, normalise, scale_for, squared_distance};

/// The checks that all our learners pass, for you to run on yours.
///
/// A fit on made-up classes is compared with fits on changed copies of them, by the distances
/// between projected new samples. Signs, rotations and a common factor are therefore free.
///
/// | Check | What must hold |
/// |---|---|
/// | `offset` | Adding 1e9 to everything changes nothing |
/// | `scale` | Nor does multiplying by 1e-6, 1e160 or 1e-170 |
/// | `row order` | Nor does shuffling the rows |
/// | `label names` | Nor does renaming the classes |
/// | `layout` | Nor does storing the samples column by column |
/// | `embedding` | [`Learner::embed`] agrees with fitting and projecting |
/// | `duplicates` | Repeated rows are accepted, and give finite coordinates |
/// | `NaN` | Projecting one is an error with its row and column |
/// | `wrong width` | Projecting too few or too many columns is an error with both numbers |
/// | `save and load` | The reloaded model gives the same bits |
///
/// ```
/// use sigmode_eval::LearnerChecks;
/// use sigmode_subspace::{Lda, Subspace};
///
/// let reload = |model: &Subspace| Subspace::from_bytes(&model.to_bytes());
/// for outcome in LearnerChecks::new().run(&Lda::new(), reload)? {
///     assert_eq!(outcome.failure, None, "{}", outcome.name);
/// }
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LearnerChecks {
    classes: usize,
    rows_per_class: usize,
    features: usize,
    tolerance: f64,
    offset: bool,
}

/// How one of the [`LearnerChecks`] went.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct CheckOutcome {
    /// The check's name.
    pub name: &'static str,
    /// What went wrong, if anything did.
    pub failure: Option<String>,
}

impl Default for LearnerChecks {
    fn default() -> Self {
        Self { classes: 3, rows_per_class: 8, features: 36, tolerance: 1e-5, offset: true }
    }
}

impl LearnerChecks {
    /// The checks on 3 classes of 8 samples with 36 features.
    pub fn new() -> Self {
        Self::default()
    }

    /// The size of the made-up data; each number may be up to 500.
    #[must_use]
    pub fn shape(self, classes: usize, rows_per_class: usize, features: usize) -> Self {
        Self { classes, rows_per_class, features, ..self }
    }

    /// The relative change in the distances that counts as none. The default is 1e-5.
    #[must_use]
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Leaves out the offset check, for a learner that scales each sample to unit length.
    #[must_use]
    pub fn without_offset(self) -> Self {
        Self { offset: false, ..self }
    }

    /// Runs every check. `reload` saves a model and loads it again; for one that cannot be saved,
    /// pass `|model| Ok(model.clone())`. A panic counts as a failure of its check.
    ///
    /// # Errors
    /// [`Error::Parameter`] for an impossible setting, or the learner's error on the plain data.
    pub fn run<L: Learner>(
        &self,
        learner: &L,
        reload: impl Fn(&L::Model) -> Result<L::Model>,
    ) -> Result<Vec<CheckOutcome>> {
        let case = Case::new(self, learner)?;
        let checks: [(&str, &dyn Fn() -> Result<()>); 10] = [
            ("offset", &|| case.same_after(&|value| value + 1e9)),
            ("scale", &|| {
                [1e-6, 1e160, 1e-170]
                    .iter()
                    .try_for_each(|factor| case.same_after(&|value| value * factor))
            }),
            ("row order", &|| case.row_order()),
            ("label names", &|| case.label_names()),
            ("layout", &|| case.layout()),
            ("embedding", &|| case.embedding()),
            ("duplicates", &|| case.duplicates()),
            ("NaN", &|| case.not_finite()),
            ("wrong width", &|| case.wrong_width()),
            ("save and load", &|| case.reloads_as(&reload(&case.model)?)),
        ];
        let outcome = |(name, check): (_, &dyn Fn() -> Result<()>)| {
            let outcome = catch_unwind(AssertUnwindSafe(check))
                .unwrap_or_else(|_| expect(false, "it panicked"));
            CheckOutcome { name, failure: outcome.err().map(|error| error.to_string()) }
        };
        Ok(checks.into_iter().skip(usize::from(!self.offset)).map(outcome).collect())
    }
}

fn expect(holds: bool, otherwise: impl ToString) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Other(otherwise.to_string())) }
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
struct Case<'a, L: Learner> {
    learner: &'a L,
    samples: Points,
    labels: Vec<usize>,
    probes: Points,
    model: L::Model,
    projected: Points,
    tolerance: f64,
}

impl<'a, L: Learner> Case<'a, L> {
    fn new(settings: &LearnerChecks, learner: &'a L) -> Result<Self> {
        let &LearnerChecks { classes, rows_per_class, features, tolerance, .. } = settings;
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

    fn same_after(&self, change: &dyn Fn(f64) -> f64) -> Result<()> {
        let changed = |points: &Points| {
            Points::from_fn(points.rows(), points.columns(), |i, j| change(points.row(i)[j]))
        };
        let model = self.fit(changed(&self.samples).samples(), &self.labels)?;
        self.same(&model.project(changed(&self.probes).samples())?)
    }

    fn row_order(&self) -> Result<()> {
        let mut rows: Vec<usize> = (0..self.labels.len()).collect();
        Stream::new(0, "learner checks", 1).shuffle(&mut rows);
        self.same(&self.fit_rows(&rows)?.project(self.probes.samples())?)
    }

    fn label_names(&self) -> Result<()> {
        let renamed: Vec<usize> = self.labels.iter().map(|class| 7000 - 7 * class).collect();
        self.same(&self.fit(self.samples.samples(), &renamed)?.project(self.probes.samples())?)
    }

    fn layout(&self) -> Result<()> {
        let transposed = |points: &Points| {
            Points::from_fn(points.columns(), points.rows(), |j, i| points.row(i)[j])
        };
        let (samples, probes) = (transposed(&self.samples), transposed(&self.probes));
        let [samples, probes] = [&samples, &probes]
            .map(|by| Samples::column_major(by.values(), by.columns(), by.rows()));
        self.same(&self.fit(samples?, &self.labels)?.project(probes?)?)
    }

    fn embedding(&self) -> Result<()> {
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

    fn duplicates(&self) -> Result<()> {
        let rows: Vec<usize> = (0..self.labels.len()).chain([0, 0, 1]).collect();
        check::finite(self.fit_rows(&rows)?.project(self.samples.samples())?.values())
    }

    fn not_finite(&self) -> Result<()> {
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

    fn wrong_width(&self) -> Result<()> {
        let expected = self.probes.columns();
        [expected - 1, expected + 1].into_iter().try_for_each(|found| {
            let error = self.model.project(Points::zeros(2, found).samples()).err();
            let named =
                error.as_ref().map(Error::root) == Some(&Error::WrongWidth { expected, found });
            expect(named, format_args!("{found} columns for {expected} gave the error {error:?}"))
        })
    }

    fn reloads_as(&self, reloaded: &L::Model) -> Result<()> {
        let bits = |points: &Points| {
            points.values().iter().map(|value| value.to_bits()).collect::<Vec<_>>()
        };
        let same = bits(&reloaded.project(self.probes.samples())?) == bits(&self.projected);
        expect(same && reloaded.rule() == self.model.rule(), "the reloaded model differs")
    }
}
