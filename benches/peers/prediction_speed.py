"""Each predictor against its peer: padasip, reservoirpy, NumPy, or a scalar C version of the PRNN.

The PRNN has no public implementation. Set PRNN_BASELINE to a program that takes
`MODULES NEURONS INPUTS LENGTH TRIALS` and prints its nanoseconds for a module step; without it,
those rows are left out.
"""

import os
import subprocess
import sys
from functools import partial

import numpy as np
import padasip
from harness import best_seconds, command_seconds, library_seconds, print_row, saved, wanted
from numpy.typing import NDArray
from numpy_prediction import kernel_rls
from reservoirpy.nodes import RLS, Reservoir

FILTERS = {
    "lms": partial(padasip.filters.FilterLMS, mu=0.05),
    "nlms": partial(padasip.filters.FilterNLMS, mu=0.1),
    "rls": partial(padasip.filters.FilterRLS, mu=0.999),
}
TRIALS = 100
RATES = "0.7,0.8,0.9,1,1.1,1.2,1.3,1.4"


def signal(length: int) -> NDArray[np.float64]:
    noise = np.random.default_rng(0).random(length)
    return np.asarray(0.4 + 0.3 * np.sin(0.7 * np.arange(length)) + 0.2 * noise)


def run_padasip(name: str, inputs: int, series: NDArray[np.float64]) -> object:
    past = np.lib.stride_tricks.sliding_window_view(series[:-1], inputs)
    return FILTERS[name](inputs, w="zeros").run(series[inputs:], past)


def linear(name: str) -> None:
    for length, inputs in ((200, 8), (100_000, 8), (10_000, 64)):
        series = signal(length)
        path = saved(series)
        print_row(
            name.upper(),
            f"{length:,} samples, p = {inputs}",
            "padasip",
            best_seconds(partial(run_padasip, name, inputs, series)),
            library_seconds("time_prediction", name, path, inputs),
            command_seconds("predict", path, "--model", name, "--inputs", inputs, "--no-epsilon"),
        )


def run_reservoirpy(series: NDArray[np.float64]) -> object:
    """159 neurons and a bias, which is as many weights to learn as ours has."""
    states = Reservoir(159, sr=0.9, seed=0).run(series[:-1, None])
    return RLS().partial_fit(states, series[1:, None])


def nonlinear(name: str) -> None:
    peer = "reservoirpy" if name == "esn" else "NumPy"
    work = run_reservoirpy if name == "esn" else kernel_rls
    for length in (1000, 20_000):
        series = signal(length)
        path = saved(series)
        print_row(
            name,
            f"{length:,} samples",
            peer,
            best_seconds(partial(work, series)),
            library_seconds("time_prediction", name, path),
            command_seconds("predict", path, "--model", name, "--no-epsilon"),
        )


def baseline_seconds(program: str, inputs: int, modules: int, neurons: int, length: int) -> float:
    """The fastest of five timings of one trial."""
    trials = max(1, 1_200_000 // (modules * length * neurons**2))
    command = [program, *map(str, (modules, neurons, inputs, length, trials))]
    step = min(float(subprocess.check_output(command)) for _ in range(5))
    return 1e-9 * step * modules * (length + 1 - modules - inputs)


def network(program: str) -> None:
    cases = [(inputs, modules, 2, 1000) for inputs in (2, 8) for modules in (2, 5, 20)]
    cases += [(4, 5, neurons, 200) for neurons in (1, 4, 12)]
    cells = len(RATES.split(","))
    for inputs, modules, neurons, length in [*cases, (2, 14, 2, 10_000)]:
        path, shape = saved(signal(length)), (inputs, modules, neurons)
        trial = baseline_seconds(program, *shape, length)
        case = f"{length:,} samples, p = {inputs}, M = {modules}, N = {neurons}"
        flags = ("--inputs", inputs, "--modules", modules, "--neurons", neurons)
        print_row(
            "PRNN, one stream",
            case,
            "scalar C",
            trial,
            library_seconds("time_prediction", "stream", path, *shape),
            command_seconds("predict", path, "--model", "prnn", *flags, "--no-epsilon"),
        )
        print_row(
            "PRNN sweep",
            f"{case}; {cells * TRIALS} trials",
            "scalar C",
            trial * TRIALS * cells,
            library_seconds("time_prediction", "sweep", path, *shape, TRIALS, cells),
            command_seconds("sweep", path, *flags, "--rate", RATES, "--trials", TRIALS),
        )


if __name__ == "__main__":
    for filter_name in filter(wanted, FILTERS):
        linear(filter_name)
    for model_name in filter(wanted, ("esn", "kernel-rls")):
        nonlinear(model_name)
    if wanted("auto"):
        seconds = library_seconds("time_prediction", "auto", saved(signal(20_000)))
        print(f"auto takes {20_000 / seconds:,.0f} samples a second", file=sys.stderr)
    if wanted("prnn") and "PRNN_BASELINE" in os.environ:
        network(os.environ["PRNN_BASELINE"])
    elif wanted("prnn"):
        print("PRNN_BASELINE is not set, so the PRNN is left out", file=sys.stderr)
