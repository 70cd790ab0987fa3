//! Signals whose nature is known.

use std::f64::consts::TAU;

use sigmode_core::{Result, Signal, Stream};
use sigmode_numerics::moments::variance;
use sigmode_signals::{Autoregressive, Benchmark, CoupledHenon, Henon, Ikeda, Lorenz, white_noise};

/// A kind of signal whose nature is known.
#[derive(Debug, Clone, Copy)]
pub struct Case {
    /// A short name.
    pub name: &'static str,
    /// What the signal is.
    pub description: &'static str,
    /// Whether it is linear, so that calling it nonlinear is a false alarm.
    pub linear: bool,
    /// Draws a signal of the given length.
    pub draw: fn(usize, &mut Stream) -> Result<Signal<'static>>,
}

const fn linear(
    name: &'static str,
    description: &'static str,
    draw: fn(usize, &mut Stream) -> Result<Signal<'static>>,
) -> Case {
    Case { name, description, linear: true, draw }
}

const fn nonlinear(
    name: &'static str,
    description: &'static str,
    draw: fn(usize, &mut Stream) -> Result<Signal<'static>>,
) -> Case {
    Case { name, description, linear: false, draw }
}

impl Case {
    /// The built-in cases. In their descriptions, σ is the signal's standard deviation and e is white
    /// Gaussian noise.
    pub const ALL: &[Self] = &[
        linear("white", "White noise", |n, s| Ok(white_noise(n, s).into())),
        linear("ar4", "AR(4)", |n, s| Ok(ar4(n, s)?.into())),
        linear("ar1", "AR(1), 0.95", |n, s| Ok(ar(&[0.95], n, s)?.into())),
        linear("ar1-slow", "AR(1), 0.995", |n, s| Ok(ar(&[0.995], n, s)?.into())),
        linear("ar2-ringing", "AR(2), (1.9, −0.98)", |n, s| Ok(ar(&[1.9, -0.98], n, s)?.into())),
        linear("ar2-smooth", "AR(2), (1.94, −0.9425)", |n, s| {
            Ok(ar(&[1.94, -0.9425], n, s)?.into())
        }),
        linear("ar4-cubed", "AR(4) cubed", |n, s| Ok(through(&ar4(n, s)?, |x| x.powi(3)))),
        linear("ar4-rounded", "AR(4) rounded to steps of 1.5", |n, s| {
            Ok(through(&ar4(n, s)?, |x| (x / 1.5).round()))
        }),
        linear("ar2-rounded", "AR(2), (1.6, −0.7), rounded to steps of σ/3", |n, s| {
            let x = ar(&[1.6, -0.7], n, s)?;
            let step = variance(&x).sqrt() / 3.0;
            Ok(through(&x, |x| (x / step).round()))
        }),
        linear("ar2-clipped", "AR(2), (1.6, −0.7), clipped at ±1.5σ", |n, s| {
            let x = ar(&[1.6, -0.7], n, s)?;
            let limit = 1.5 * variance(&x).sqrt();
            Ok(through(&x, |x| x.clamp(-limit, limit)))
        }),
        nonlinear("henon", "Hénon, plus noise of σ/2", |n, s| {
            Ok(noisy(&Henon::new().generate(n, s)?, 0.5, s))
        }),
        nonlinear("lorenz", "Lorenz x every 0.1, plus noise of σ/10", |n, s| {
            Ok(noisy(&Lorenz::new().generate(n, s)?, 0.1, s))
        }),
        nonlinear("bilinear", "x(k) = 0.4x(k−1) + 0.4x(k−1)e(k−1) + e(k)", |n, s| {
            Ok(driven(n, s, |x, last_noise| 0.4 * x + 0.4 * x * last_noise))
        }),
        nonlinear(
            "threshold",
            "x(k) = (−0.5 if x(k−1) ≤ 1, else 0.4)·x(k−1) + e(k)",
            |n, s| Ok(driven(n, s, |x, _| if x <= 1.0 { -0.5 * x } else { 0.4 * x })),
        ),
        nonlinear("narendra3", "Narendra 3, drive scaled to peak 1", |n, s| {
            Ok(Benchmark::Narendra3Peak.generate(n, s.next_u64()).into())
        }),
        linear("proper", "Complex AR(1), 0.9·e^(0.5i), proper noise", |n, s| spiral(1.0, n, s)),
        linear("improper", "The same, with the noise's imaginary part at 0.2", |n, s| {
            spiral(0.2, n, s)
        }),
        linear("two-channels", "AR(4), and its echo 3 samples later plus AR(1), 0.9", |n, s| {
            let (lead, own) = (ar4(n + 3, s)?, ar(&[0.9], n, s)?);
            let echo: Vec<f64> = lead.iter().zip(own).map(|(lead, own)| lead + own).collect();
            Signal::multichannel(&[&lead[3..], &echo[..]])
        }),
        nonlinear("coupled-henon", "Coupled Hénon maps, two channels", |n, s| {
            CoupledHenon::new().generate(n, s)
        }),
        nonlinear("ikeda", "Ikeda map, complex", |n, s| Ikeda::new().generate(n, s)),
        linear("trend", "AR(4) on a ramp of 4σ and 1.5 cycles of amplitude 2σ", |n, s| {
            let (mut x, phase) = (ar4(n, s)?, s.uniform());
            let std = variance(&x).sqrt();
            for (k, x) in x.iter_mut().enumerate() {
                let time = k as f64 / n as f64;
                *x += std * (4.0 * time + 2.0 * (TAU * (1.5 * time + phase)).sin());
            }
            Ok(x.into())
        }),
    ];
}

/// The samples that the recursions below run before they count.
const TRANSIENT: usize = 200;

fn ar(coefficients: &[f64], length: usize, stream: &mut Stream) -> Result<Vec<f64>> {
    Autoregressive::new(coefficients).generate(length, stream)
}

fn ar4(length: usize, stream: &mut Stream) -> Result<Vec<f64>> {
    Autoregressive::ar4().generate(length, stream)
}

fn through(series: &[f64], mut function: impl FnMut(f64) -> f64) -> Signal<'static> {
    series.iter().map(|&x| function(x)).collect::<Vec<_>>().into()
}

fn noisy(series: &[f64], share: f64, stream: &mut Stream) -> Signal<'static> {
    let std = share * variance(series).sqrt();
    through(series, |x| x + std * stream.normal())
}

/// x(k) = `step`(x(k−1), e(k−1)) + e(k).
fn driven(length: usize, stream: &mut Stream, step: fn(f64, f64) -> f64) -> Signal<'static> {
    let noise = white_noise(TRANSIENT + length + 1, stream);
    let run = noise.windows(2).scan(0.0, |x, noise| {
        *x = step(*x, noise[0]) + noise[1];
        Some(*x)
    });
    run.skip(TRANSIENT).collect::<Vec<_>>().into()
}

/// A complex AR(1) whose noise has an imaginary part `roundness` times the size of its real part.
fn spiral(roundness: f64, length: usize, stream: &mut Stream) -> Result<Signal<'static>> {
    let (sin, cos) = 0.5_f64.sin_cos();
    let run = (0..TRANSIENT + length).scan((0.0, 0.0), |z, _| {
        let (x, y) = (0.9 * z.0, 0.9 * z.1);
        *z = (x * cos - y * sin + stream.normal(), x * sin + y * cos + roundness * stream.normal());
        Some(*z)
    });
    let (real, imaginary): (Vec<f64>, Vec<f64>) = run.skip(TRANSIENT).unzip();
    Signal::complex(&real, &imaginary)
}
