"""The benchmark signals from NumPy and SciPy, with the same transients as ours.

A chaotic recursion cannot be vectorised, so the maps are loops over plain floats.
"""

import cmath
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.integrate import odeint
from scipy.signal import lfilter

Array = NDArray[Any]
TRANSIENT = 1000


def white(length: int) -> Array:
    return np.random.default_rng(length).standard_normal(length)


def ar4(length: int) -> Array:
    return np.asarray(lfilter([1], [1, -1.79, 1.85, -1.27, 0.41], white(length + 500))[500:])


def narendra3(length: int) -> Array:
    drive, z = ar4(length), 0.0
    return np.array([z := z / (1 + z * z) + cube for cube in (drive * drive * drive).tolist()])


def henon(length: int) -> Array:
    x, older, made = 0.05, 0.05, []
    for _ in range(TRANSIENT + length):
        x, older = 1 - 1.4 * x * x + 0.3 * older, x
        made.append(x)
    return np.array(made[TRANSIENT:])


def coupled_henon(length: int) -> Array:
    x, x_older, y, y_older, made = 0.05, 0.05, 0.02, 0.07, []
    for _ in range(TRANSIENT + length):
        y, y_older = 1 - 1.4 * y * (0.3 * x + 0.7 * y) + 0.3 * y_older, y
        x, x_older = 1 - 1.4 * x * x + 0.3 * x_older, x
        made += [x, y]
    return np.array(made[2 * TRANSIENT :]).reshape(-1, 2).T


def logistic(length: int) -> Array:
    x = 0.3
    return np.array([x := 4 * x * (1 - x) for _ in range(TRANSIENT + length)][TRANSIENT:])


def ikeda(length: int) -> Array:
    z, made = 0.05 + 0.05j, []
    for _ in range(TRANSIENT + length):
        z = 1 + z * cmath.rect(0.9, 0.4 - 6 / (1 + abs(z) ** 2))
        made.append(z)
    return np.array(made[TRANSIENT:])


def lorenz(length: int, interval: float = 0.1) -> Array:
    def slope(state: Array, _: float) -> list[float]:
        x, y, z = state.tolist()
        return [10 * (y - x), x * (28 - z) - y, x * y - 8 / 3 * z]

    times = interval * np.arange(length + round(50 / interval))
    # About the error of our Runge-Kutta steps.
    return np.array(odeint(slope, [1.0, 1.0, 20.0], times, rtol=1e-5, atol=1e-5)[-length:, 0])


def mackey_glass(length: int) -> Array:
    """The trapezoidal rule in steps of 0.1. Over one delay, the equation is a linear filter."""
    stretches = [np.full(171, 0.9)]
    for _ in range(100 + length * 60 // 170 + 1):
        past = stretches[-1]
        drive = past / (1 + past**10)
        rises = (drive[:-1] + drive[1:]) * (0.01 / 1.005)
        stretches.append(lfilter([1], [1, -0.995 / 1.005], np.concatenate([past[-1:], rises])))
    return np.array(stretches)[:, 1:].ravel()[::60][-length:]


SIGNALS: dict[str, tuple[str, Callable[[int], Array]]] = {
    "white": ("NumPy", white),
    "ar4": ("SciPy lfilter", ar4),
    "narendra3": ("SciPy and a Python loop", narendra3),
    "henon": ("Python loop", henon),
    "coupled-henon": ("Python loop", coupled_henon),
    "logistic": ("Python loop", logistic),
    "ikeda": ("Python loop", ikeda),
    "lorenz": ("SciPy odeint", lorenz),
    "mackey-glass": ("SciPy lfilter", mackey_glass),
}
