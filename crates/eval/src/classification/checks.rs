//! The checks that every learner should pass.

use std::panic::{AssertUnwindSafe, catch_unwind};

use sigmode_core::{Error, Learner, Result};

use super::check_case::{Case, expect};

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
/// | `column order` | Nor does shuffling the columns |
/// | `column sign` | Nor does negating some of the columns |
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
    columns: bool,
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
        Self {
            classes: 3,
            rows_per_class: 8,
            features: 36,
            tolerance: 1e-5,
            offset: true,
            columns: true,
        }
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

    /// Leaves out the checks of column order and sign, for a learner of images or spectra, to which
    /// it matters which features are neighbours.
    #[must_use]
    pub fn without_column_changes(self) -> Self {
        Self { columns: false, ..self }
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
        let case =
            Case::new([self.classes, self.rows_per_class, self.features], self.tolerance, learner)?;
        let checks: [(&str, &dyn Fn() -> Result<()>); 12] = [
            ("offset", &|| case.same_after(&|row, column| row[column] + 1e9)),
            ("scale", &|| {
                [1e-6, 1e160, 1e-170]
                    .iter()
                    .try_for_each(|factor| case.same_after(&|row, column| row[column] * factor))
            }),
            ("row order", &|| case.row_order()),
            ("column order", &|| case.column_order()),
            ("column sign", &|| {
                case.same_after(&|row, column| [-1.0, 1.0, 1.0][column % 3] * row[column])
            }),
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
            let failure = outcome.err().map(|error| match error {
                Error::Unsuitable { method: "the learner", reason } => reason,
                other => other.to_string(),
            });
            CheckOutcome { name, failure }
        };
        let wanted = |name: &str| {
            (self.offset || name != "offset") && (self.columns || !name.starts_with("column"))
        };
        Ok(checks.into_iter().filter(|check| wanted(check.0)).map(outcome).collect())
    }
}
