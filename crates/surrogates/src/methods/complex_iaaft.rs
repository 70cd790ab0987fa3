//! iAAFT of a complex signal as one series.

use rustfft::FftPlanner;
use rustfft::num_complex::Complex64;
use sigmode_core::{Convergence, Error, Preparation, Signal, Stream, SurrogateMethod};
use sigmode_numerics::moments::Scaling;

use super::{Prepared, permutation};
use crate::order::{Order, sorted};
use crate::spectrum::direction;

const MAX_ROUNDS: usize = 1000;

/// Keeps the complex amplitude spectrum closely, and the moduli about the mean exactly. Null
/// hypothesis: a linear complex process that is *proper* (circular).
///
/// Each round imposes the amplitudes of the complex FFT, then by rank the real parts, the imaginary
/// parts and the moduli. It stops once the spectrum's error no longer falls. Source: Gautama, Mandic
/// and Van Hulle (2004).
///
/// The relation between the two parts is lost, so this rejects linear signals that are improper.
/// [`Iaaft`](crate::Iaaft) keeps it, and is the right choice unless propriety is the question.
///
/// ```
/// use sigmode_core::Signal;
/// use sigmode_surrogates::{ComplexIaaft, Surrogates};
///
/// let z = Signal::complex(&[1.0, 4.0, 2.0, 8.0, 5.0], &[3.0, 0.0, 1.0, 7.0, 2.0])?;
/// assert_eq!(Surrogates::new(&ComplexIaaft).run(&z)?[0].samples.len(), 10);
/// # Ok::<(), sigmode_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ComplexIaaft;

fn modulus(z: &Complex64) -> f64 {
    z.norm_sqr().sqrt()
}

impl SurrogateMethod for ComplexIaaft {
    fn prepare<'a>(&self, signal: &'a Signal) -> Prepared<'a> {
        if !signal.is_complex() {
            let reason = "the signal is not complex; use iAAFT".into();
            return Err(Error::Unsuitable { method: "complex iAAFT", reason });
        }
        signal.check(3, "a complex iAAFT surrogate")?;
        let length = signal.len();
        let (real, imaginary) = signal.samples().split_at(length);
        let (across, up) = (Scaling::of(real), Scaling::of(imaginary));
        let (centre, scale) = (Complex64::new(across.mean, up.mean), across.std.hypot(up.std));
        let standard =
            real.iter().zip(imaginary).map(|(&re, &im)| (Complex64::new(re, im) - centre) / scale);
        let original: Vec<Complex64> = standard.collect();

        let sorted_part =
            |part: fn(&Complex64) -> f64| sorted(&original.iter().map(part).collect::<Vec<_>>());
        let (reals, imaginaries, moduli) =
            (sorted_part(|z| z.re), sorted_part(|z| z.im), sorted_part(modulus));
        let mut planner = FftPlanner::new();
        let (forward, inverse) =
            (planner.plan_fft_forward(length), planner.plan_fft_inverse(length));
        let mut spectrum = original.clone();
        forward.process(&mut spectrum);
        let amplitudes: Vec<f64> = spectrum.iter().map(modulus).collect();

        Ok(Box::new(move |stream: &mut Stream, surrogate: &mut [f64]| {
            let mut z: Vec<Complex64> =
                permutation(length, stream).iter().map(|&k| original[k]).collect();
            let [mut by_real, mut by_imaginary, mut by_modulus] =
                [(); 3].map(|()| Matcher::new(length));
            let (mut last_error, mut convergence) =
                (f64::INFINITY, Convergence::RoundLimit { rounds: MAX_ROUNDS });
            let mut bins = z.clone();
            for rounds in 0..MAX_ROUNDS {
                bins.copy_from_slice(&z);
                forward.process(&mut bins);
                let error: f64 =
                    bins.iter().zip(&amplitudes).map(|(bin, a)| (modulus(bin) - a).powi(2)).sum();
                if rounds > 1 && error >= last_error * (1.0 - 1e-6) {
                    convergence = Convergence::Converged { rounds };
                    break;
                }
                last_error = error;
                bins.iter_mut().zip(&amplitudes).for_each(|(bin, a)| *bin = direction(*bin) * a);
                inverse.process(&mut bins);
                let re = by_real.matched(bins.iter().map(|z| z.re), &reals);
                let im = by_imaginary.matched(bins.iter().map(|z| z.im), &imaginaries);
                z.iter_mut()
                    .zip(re.iter().zip(im))
                    .for_each(|(z, (&re, &im))| *z = Complex64::new(re, im));
                let radii = by_modulus.matched(z.iter().map(modulus), &moduli);
                z.iter_mut().zip(radii).for_each(|(z, radius)| *z = direction(*z) * radius);
            }
            for (k, z) in z.iter().enumerate() {
                let z = z * scale + centre;
                (surrogate[k], surrogate[length + k]) = (z.re, z.im);
            }
            convergence
        }))
    }

    fn preparation(&self) -> Preparation {
        // Scores of each part on its own would change the moduli, and how the parts compare.
        Preparation::MatchEnds
    }
}

/// Matches one part of the series to its sorted values, round after round.
struct Matcher {
    order: Order,
    guide: Vec<f64>,
    matched: Vec<f64>,
}

impl Matcher {
    fn new(length: usize) -> Self {
        Self { order: Order::new(length), guide: Vec::new(), matched: vec![0.0; length] }
    }

    fn matched(&mut self, part: impl Iterator<Item = f64>, sorted: &[f64]) -> &[f64] {
        self.guide.clear();
        self.guide.extend(part);
        self.order.impose(&self.guide, sorted, &mut self.matched);
        &self.matched
    }
}
