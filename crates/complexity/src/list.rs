//! Every measure, with its defaults.

use sigmode_core::{Error, Result};

use crate::correlation_dimension::CorrelationDimension;
use crate::dfa::Dfa;
use crate::lyapunov::Lyapunov;
use crate::measure::Measure;
use crate::multiscale_entropy::MultiscaleEntropy;
use crate::permutation_entropy::PermutationEntropy;
use crate::recurrence::Recurrence;
use crate::sample_entropy::SampleEntropy;

/// Every measure, with its defaults.
///
/// ```
/// assert!(sigmode_complexity::measures().iter().any(|measure| measure.name() == "dfa"));
/// ```
pub fn measures() -> Vec<Box<dyn Measure>> {
    vec![
        Box::new(SampleEntropy::new()),
        Box::new(PermutationEntropy::new()),
        Box::new(MultiscaleEntropy::new()),
        Box::new(Dfa::new()),
        Box::new(CorrelationDimension::new()),
        Box::new(Lyapunov::new()),
        Box::new(Recurrence::new()),
    ]
}

/// The measure of this name, with its defaults.
///
/// ```
/// let entropy = sigmode_complexity::measure_named("permutation-entropy")?;
/// assert_eq!(entropy.values(&[1.0, 2.0, 3.0, 4.0])?[0].value(), Some(0.0));
/// # Ok::<(), sigmode_complexity::Error>(())
/// ```
///
/// # Errors
/// [`Error::Parameter`], which lists the names.
pub fn measure_named(name: &str) -> Result<Box<dyn Measure>> {
    measures().into_iter().find(|measure| measure.name() == name).ok_or_else(|| {
        let names: Vec<_> = measures().iter().map(|measure| measure.name()).collect();
        Error::parameter("the measure", name, format_args!("one of {}", names.join(", ")))
    })
}
