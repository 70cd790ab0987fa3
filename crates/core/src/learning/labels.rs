//! Class labels of any type as class numbers.

use std::cmp::Ordering;

use crate::{Error, Result};

/// Labels, be they numbers or strings, as class numbers from 0 and the name of each class.
///
/// ```
/// use sigmode_core::Labels;
///
/// let labels = Labels::new(&["rock", "mine", "rock"])?;
/// assert_eq!(labels.names, ["mine", "rock"]);
/// assert_eq!(labels.classes, [1, 0, 1]);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Labels<L> {
    /// The distinct labels, in increasing order.
    pub names: Vec<L>,
    /// For each sample, where its label stands in `names`.
    pub classes: Vec<usize>,
}

impl<L: PartialOrd + Clone> Labels<L> {
    /// Numbers the classes.
    ///
    /// # Errors
    /// [`Error::Within`] the row, for a label that is NaN.
    pub fn new(labels: &[L]) -> Result<Self> {
        if let Some(row) = labels.iter().position(|label| label.partial_cmp(label).is_none()) {
            let error = Error::Unsuitable { method: "a label", reason: "it is NaN".into() };
            return Err(error.within(format_args!("row {row} (from 0)")));
        }
        let order = |a: &L, b: &L| a.partial_cmp(b).unwrap_or(Ordering::Equal);
        let mut names: Vec<&L> = labels.iter().collect();
        names.sort_unstable_by(|a, b| order(a, b));
        names.dedup();
        let class = |label| names.partition_point(|name| order(name, label).is_lt());
        let classes = labels.iter().map(class).collect();
        Ok(Self { names: names.into_iter().cloned().collect(), classes })
    }
}

impl<L> Labels<L> {
    /// The rows of each class, in increasing order.
    pub fn members(&self) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.names.len()];
        for (row, &class) in self.classes.iter().enumerate() {
            members[class].push(row);
        }
        members
    }
}
