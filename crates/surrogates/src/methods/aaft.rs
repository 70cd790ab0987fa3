//! Amplitude-adjusted phase randomisation.

use fearless_simd::dispatch;
use realfft::num_complex::Complex64;
use sigmode_core::{NullHypothesis, Signal, Stream, SurrogateMethod};
use sigmode_numerics::moments::Scaling;
use sigmode_numerics::simd;

use super::{Prepared, direct};
use crate::order::{Order, sorted};
use crate::phases::Phases;
use crate::pool::Pool;
use crate::ranks::Ranks;
use crate::spectrum::{ChannelSpectrum, Transform};

/// Keeps the values and, roughly, the spectra. Null hypothesis: a linear Gaussian process seen
/// through a static monotonic function.
///
/// AAFT puts Gaussian noise into the signal's rank order, makes a [`Fourier`](crate::Fourier)
/// surrogate of that, and puts the signal's values into the rank order of the result. This flattens
/// the spectrum somewhat, which [`Iaaft`](crate::Iaaft) corrects. Source: Theiler et al. (Physica D 58,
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
        let (transform, pool) = (Transform::new(signal.len()), Pool::new());
        let channels: Vec<_> = signal.channels().map(|x| (Ranks::new(x), sorted(x))).collect();
        direct(move |stream, surrogate| {
            let fill = |workspace: &mut Workspace| {
                dispatch!(simd::best(), _ => workspace.fill(&channels, stream, surrogate));
            };
            pool.with(|| Workspace::new(&transform), fill);
        })
    }

    fn null_hypothesis(&self) -> NullHypothesis {
        NullHypothesis::DISTORTED_LINEAR_GAUSSIAN
    }
}

struct Workspace {
    transform: Transform,
    order: Order,
    phases: Phases,
    series: Vec<f64>,
    sorted_noise: Vec<f64>,
    spectrum: ChannelSpectrum,
    scratch: Vec<Complex64>,
}

impl Workspace {
    fn new(transform: &Transform) -> Self {
        let bins = vec![Complex64::ZERO; transform.bins()];
        Self {
            transform: transform.clone(),
            order: Order::new(transform.len()),
            phases: Phases::new(transform),
            series: vec![0.0; transform.len()],
            sorted_noise: vec![0.0; transform.len()],
            spectrum: ChannelSpectrum { scaling: Scaling::NONE, bins },
            scratch: transform.scratch(),
        }
    }

    /// Each channel comes as its ranks and its sorted values.
    #[inline(always)]
    fn fill(&mut self, channels: &[(Ranks, Vec<f64>)], stream: &mut Stream, surrogate: &mut [f64]) {
        let Self { transform, order, phases, series, sorted_noise, spectrum, scratch } = self;
        series.fill_with(|| stream.normal());
        order.sort_into(series, sorted_noise);
        for ((ranks, _), gaussian) in channels.iter().zip(surrogate.chunks_mut(series.len())) {
            series.copy_from_slice(sorted_noise);
            ranks.arrange(series, stream, gaussian);
        }
        phases.draw(0, stream);
        for ((_, values), out) in channels.iter().zip(surrogate.chunks_mut(series.len())) {
            spectrum.scaling = Scaling::of(out);
            transform.refill(spectrum, out, scratch);
            phases.turn(spectrum, series);
            order.impose(series, values, out);
        }
    }
}
