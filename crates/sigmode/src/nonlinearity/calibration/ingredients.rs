//! The processes and flaws from which the cases are put together. Unless it says otherwise, each
//! process has a standard deviation of 1.

use std::f64::consts::{PI, SQRT_2, TAU};

use sigmode_core::{Result, Signal, Stream};
use sigmode_numerics::autoregression::filter;
use sigmode_numerics::moments::{standardised, variance};
use sigmode_signals::{Autoregressive, Henon, coloured_noise, white_noise};

/// The sampling rate, in Hz, of the signals that imitate an EEG.
const RATE: f64 = 256.0;
/// Mains hum at that rate, in cycles per sample.
pub const MAINS: f64 = 50.0 / RATE;
pub const AR4: [f64; 4] = [1.79, -1.85, 1.27, -0.41];
/// The samples that a recursion runs before it counts.
const TRANSIENT: usize = 200;

pub type Series = Vec<f64>;

/// An autoregression driven by noise of standard deviation 1.
pub fn raw_ar(coefficients: &[f64], n: usize, s: &mut Stream) -> Result<Series> {
    Autoregressive::new(coefficients).generate(n, s)
}

pub fn ar(coefficients: &[f64], n: usize, s: &mut Stream) -> Result<Series> {
    Ok(standardised(&raw_ar(coefficients, n, s)?))
}

/// An autoregression driven by any `noise`.
pub fn driven_ar(coefficients: &[f64], n: usize, mut noise: impl FnMut() -> f64) -> Series {
    let mut run: Series = (0..TRANSIENT + n).map(|_| noise()).collect();
    filter(coefficients, &mut run);
    standardised(&run[TRANSIENT..])
}

/// A draw of Student's t with four degrees of freedom.
pub fn student(s: &mut Stream) -> f64 {
    s.normal() / (exponential(s).midpoint(exponential(s))).sqrt()
}

pub fn exponential(s: &mut Stream) -> f64 {
    -(1.0 - s.uniform()).ln()
}

pub fn between(low: f64, high: f64, s: &mut Stream) -> f64 {
    low + (high - low) * s.uniform()
}

pub fn coloured(n: usize, power: impl Fn(f64) -> f64, s: &mut Stream) -> Series {
    standardised(&coloured_noise(n, power, s))
}

/// An alpha rhythm at 10 Hz on a background whose power falls as f^−1.5.
pub fn eeg(n: usize, s: &mut Stream) -> Result<Series> {
    let alpha = ar(&[1.94 * (TAU * 10.0 / RATE).cos(), -0.9409], n, s)?;
    Ok(standardised(&plus(alpha, 1.0, &coloured(n, |f| f.powf(-1.5), s))))
}

/// [`eeg`] through a fourth-order Butterworth low-pass filter at 40 Hz.
pub fn low_passed_eeg(n: usize, s: &mut Stream) -> Result<Series> {
    let (mut x, corner) = (eeg(TRANSIENT + n + 4, s)?, warped(40.0 / RATE));
    for damping in [PI / 8.0, 3.0 * PI / 8.0].map(|angle| 2.0 * angle.sin() * corner) {
        let lead = 1.0 + damping + corner * corner;
        x = x.windows(3).map(|x| x[0] + 2.0 * x[1] + x[2]).collect();
        filter(&[2.0 * (1.0 - corner * corner) / lead, 2.0 * damping / lead - 1.0], &mut x);
    }
    Ok(standardised(&x[TRANSIENT..]))
}

/// Noise with the spectrum of a fourth-order Butterworth band-pass filter from 8 to 13 Hz.
pub fn alpha_band(n: usize, s: &mut Stream) -> Series {
    let [low, high] = [8.0 / RATE, 13.0 / RATE].map(warped);
    let detuning = |w: f64| (w * w - low * high) / (w * (high - low));
    coloured(n, |f| 1.0 / (1.0 + detuning(warped(f)).powi(8)), s)
}

/// The analogue frequency that the bilinear transform maps to `frequency`.
fn warped(frequency: f64) -> f64 {
    (PI * frequency).tan()
}

/// RR intervals in milliseconds, with a slow rhythm, 1/f noise and breathing.
pub fn rr(n: usize, s: &mut Stream) -> Result<Series> {
    let x = plus(
        plus(vec![800.0; n], 15.0, &ar(&[1.5, -0.8], n, s)?),
        30.0,
        &coloured(n, f64::recip, s),
    );
    Ok(with_tone(x, 15.0, between(0.2, 0.3, s), s))
}

/// Hénon's map plus white noise of standard deviation `noise`.
pub fn noisy_henon(noise: f64, n: usize, s: &mut Stream) -> Result<Series> {
    Ok(noisy(standardised(&Henon::new().generate(n, s)?), noise, s))
}

/// The Mackey–Glass equation with delay 17, integrated by Euler steps of 1.
pub fn mackey_glass_map(n: usize, s: &mut Stream) -> Series {
    let mut x: Series = (0..18).map(|_| 1.2 + 0.1 * s.normal()).collect();
    for k in 0..1000 + n {
        x.push(0.9 * x[k + 17] + 0.2 * x[k] / (1.0 + x[k].powi(10)));
    }
    x.split_off(1018)
}

/// A damped cubic oscillator under a periodic force and noise.
pub fn duffing(n: usize, s: &mut Stream) -> Series {
    const STEP: f64 = 0.1;
    let (mut position, mut speed) = (0.1_f64, 0.1);
    let advance = |k: usize| {
        let force = 1.5 * (1.2 * STEP * k as f64).cos() - position - position.powi(3) - 0.3 * speed;
        speed += STEP * force + 0.25 * STEP.sqrt() * s.normal();
        position += STEP * speed;
        position
    };
    let run: Series = (0..4 * (TRANSIENT + n)).map(advance).collect();
    run.into_iter().step_by(4).skip(TRANSIENT).collect()
}

/// The last ten values of a [`recursion`], newest first.
pub type Past = [f64; 10];

/// x(k) = `step`(past x, past e) + e(k), for white Gaussian e. It is not standardised.
pub fn recursion(n: usize, s: &mut Stream, step: fn(&Past, &Past) -> f64) -> Series {
    let (mut x, mut e) = (Past::default(), Past::default());
    let next = |noise: f64| {
        let value = step(&x, &e) + noise;
        for (past, newest) in [(&mut x, value), (&mut e, noise)] {
            past.rotate_right(1);
            past[0] = newest;
        }
        value
    };
    white_noise(TRANSIENT + n, s).into_iter().map(next).collect::<Series>().split_off(TRANSIENT)
}

/// An AR(1) whose noise has the variance of a GARCH(1, 1) process.
pub fn garch(n: usize, s: &mut Stream) -> Series {
    let (mut variance, mut noise) = (1.0_f64, 0.0_f64);
    driven_ar(&[0.6], n, || {
        variance = 0.1 + 0.25 * noise * noise + 0.65 * variance;
        noise = variance.sqrt() * s.normal();
        noise
    })
}

/// A complex AR(1) whose noise has an imaginary part `roundness` times the size of its real part.
pub fn spiral(roundness: f64, n: usize, s: &mut Stream) -> [Series; 2] {
    let (sin, cos) = 0.5_f64.sin_cos();
    let run = (0..TRANSIENT + n).scan((0.0, 0.0), |z, _| {
        let (x, y) = (0.9 * z.0, 0.9 * z.1);
        *z = (x * cos - y * sin + s.normal(), x * sin + y * cos + roundness * s.normal());
        Some(*z)
    });
    run.skip(TRANSIENT).unzip::<_, _, Series, Series>().into()
}

/// AR(4), and its echo three samples later plus an AR(1).
pub fn echoed(n: usize, s: &mut Stream) -> Result<[Series; 2]> {
    let lead = raw_ar(&AR4, n + 3, s)?;
    Ok([lead[3..].to_vec(), plus(raw_ar(&[0.9], n, s)?, 1.0, &lead)])
}

pub fn complex([real, imaginary]: [Series; 2]) -> Result<Signal<'static>> {
    Signal::complex(&real, &imaginary)
}

pub fn plus(mut x: Series, weight: f64, other: &[f64]) -> Series {
    x.iter_mut().zip(other).for_each(|(x, other)| *x += weight * other);
    x
}

pub fn through(x: Series, function: impl FnMut(f64) -> f64) -> Series {
    x.into_iter().map(function).collect()
}

/// Each value changed by a function of it and of the time, which runs from 0 to 1.
pub fn over_time(x: Series, function: impl Fn(f64, f64) -> f64) -> Series {
    let length = x.len() as f64;
    x.into_iter().enumerate().map(|(k, x)| function(x, k as f64 / length)).collect()
}

/// Adds white noise, whose standard deviation is a `fraction` of the signal's.
pub fn noisy(x: Series, fraction: f64, s: &mut Stream) -> Series {
    let deviation = fraction * variance(&x).sqrt();
    through(x, |x| x + deviation * s.normal())
}

/// Adds a sinusoid of standard deviation `size` and random phase.
pub fn with_tone(x: Series, size: f64, frequency: f64, s: &mut Stream) -> Series {
    let (phase, cycles) = (s.uniform(), frequency * x.len() as f64);
    over_time(x, |x, time| x + size * SQRT_2 * (TAU * (cycles * time + phase)).sin())
}

/// Adds a baseline wander of one to four cycles in a thousand samples.
pub fn with_wander(x: Series, s: &mut Stream) -> Series {
    with_tone(x, 2.0, between(0.001, 0.004, s), s)
}

/// Raises the level by `size` somewhere near the middle.
pub fn with_step(x: Series, size: f64, s: &mut Stream) -> Series {
    let when = between(0.3, 0.7, s);
    over_time(x, |x, time| if time > when { x + size } else { x })
}

/// Calls `add` on the rest of the series from a random sample, once for every `spacing` samples.
pub fn with_events(
    mut x: Series,
    spacing: usize,
    s: &mut Stream,
    add: impl Fn(&mut [f64], &mut Stream),
) -> Series {
    for _ in 0..(x.len() / spacing).max(1) {
        let start = s.below(x.len());
        add(&mut x[start..], s);
    }
    x
}

/// Adds ±8 to one sample in 200.
pub fn with_spikes(x: Series, s: &mut Stream) -> Series {
    with_events(x, 200, s, |x, s| x[0] += 8.0_f64.copysign(s.normal()))
}

/// Makes one interval in a hundred 30% short, and the next as much too long.
pub fn with_ectopic_beats(x: Series, s: &mut Stream) -> Series {
    with_events(x, 100, s, |x, _| {
        if let [early, pause, ..] = x {
            (*early, *pause) = (0.7 * *early, *pause + 0.3 * *early);
        }
    })
}

/// Standardises, and adds hum, wander and spikes.
pub fn with_hum_drift_and_spikes(x: Series, s: &mut Stream) -> Series {
    with_spikes(with_wander(with_tone(standardised(&x), 1.0, MAINS, s), s), s)
}
