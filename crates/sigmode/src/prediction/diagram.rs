//! The curves of the DVV plot and scatter diagram.

use sigmode_core::{CurveComparison, Observer, Result};
use sigmode_dvv::Dvv;

use crate::nonlinearity::{NonlinearityTest, Protocol};

/// The raw series' DVV curve beside those of 25 surrogates, as the paper draws it.
pub(super) fn diagram(
    series: &[f64],
    dimension: usize,
    delay: usize,
    seed: u64,
    observer: &dyn Observer,
) -> Result<CurveComparison> {
    let test = NonlinearityTest::new().protocol(Protocol::Paper).dimensions([dimension]);
    let test = test.dvv(Dvv::new(dimension).delay(delay));
    Ok(test.surrogates(25).seed(seed).run_observed(series, observer)?.comparisons.swap_remove(0))
}
