//! Chaotic differential equations, and the step that integrates them.

mod lorenz;
mod mackey_glass;
mod rossler;

pub use lorenz::Lorenz;
pub use mackey_glass::MackeyGlass;
pub use rossler::rossler;

use std::array::from_fn;

/// One classical Runge–Kutta step. `slope` also gets how far into the step it is, from 0 to 1.
#[inline]
fn runge_kutta<const N: usize>(
    state: [f64; N],
    step: f64,
    slope: impl Fn(f64, [f64; N]) -> [f64; N],
) -> [f64; N] {
    let ahead = |part: f64, k: [f64; N]| slope(part, from_fn(|i| state[i] + part * step * k[i]));
    let k1 = slope(0.0, state);
    let k2 = ahead(0.5, k1);
    let k3 = ahead(0.5, k2);
    let k4 = ahead(1.0, k3);
    from_fn(|i| state[i] + step / 6.0 * (k1[i] + 2.0 * (k2[i] + k3[i]) + k4[i]))
}
