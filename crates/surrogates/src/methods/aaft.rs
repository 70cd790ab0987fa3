//! Amplitude-adjusted phase randomisation.

use std::sync::Arc;

use sigmode_core::{Signal, SurrogateMethod};

use super::{Prepared, direct};
use crate::order::{Order, sorted};
use crate::ranks::Ranks;
use crate::spectrum::{Spectra, Transform};

/// Keeps the values and, roughly, the spectra. Null hypothesis: a linear Gaussian process seen
/// through a static monotonic function.
///
/// AAFT puts Gaussian noise into the signal's rank order, makes a [`Fourier`](crate::Fourier)
/// surrogate of that, and puts the signal's values into the rank order of the result. This flattens
/// the spectrum somewhat, which [`Iaaft`](crate::Iaaft) mends. Source: Theiler et al. (Physica D 58,
/// 1992).
///
/// ```
/// use sigmode_surrogates::{Aaft, Surrogates};
///
/// let made = Surrogates::new(&Aaft).run(&[1.0, 4.0, 2.0, 8.0, 5.0, 7.0])?;
/// assert_eq!(made[0].samples.iter().sum::<f64>(), 27.0);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Aaft;

impl SurrogateMethod for Aaft {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        signal.check(3, "an AAFT surrogate")?;
        let length = signal.len();
        let transform = Arc::new(Transform::new(length));
        let ranks: Vec<Ranks> = signal.channels().map(Ranks::new).collect();
        let values: Vec<Vec<f64>> = signal.channels().map(sorted).collect();
        direct(move |stream, surrogate| {
            let mut order = Order::new(length);
            let noise: Vec<f64> = (0..length).map(|_| stream.normal()).collect();
            let noise = order.sorted(&noise);
            let mut gaussian = vec![0.0; surrogate.len()];
            for (ranks, out) in ranks.iter().zip(gaussian.chunks_mut(length)) {
                ranks.arrange(&noise, stream, out);
            }
            Spectra::with(transform.clone(), &gaussian).randomise(0, stream, &mut gaussian);
            for ((guide, values), out) in
                gaussian.chunks(length).zip(&values).zip(surrogate.chunks_mut(length))
            {
                order.impose(guide, values, out);
            }
        })
    }
}
