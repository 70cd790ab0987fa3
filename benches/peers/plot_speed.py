"""Drawing a figure, beside Matplotlib."""

from functools import partial
from io import BytesIO

import numpy as np
from harness import best_seconds, library_seconds, print_row, saved
from matplotlib.figure import Figure
from numpy.typing import NDArray


def draw(kind: str, values: NDArray[np.float64], ending: str) -> None:
    figure = Figure(figsize=(3.75, 2.75), dpi=288)  # about as many pixels as ours
    if kind == "line":
        figure.add_subplot().plot(values)
    else:
        figure.add_subplot().plot(values[1:], values[:-1], ".")
    figure.savefig(BytesIO(), format=ending)


if __name__ == "__main__":
    for kind, length, ending in [
        ("line", 200, "png"),
        ("line", 1_000_000, "png"),
        ("line", 1_000_000, "svg"),
        ("points", 10_000, "png"),
    ]:
        values = np.random.default_rng(0).standard_normal(length)
        print_row(
            f"Draw {'a line' if kind == 'line' else kind}",
            f"{length:,}, {ending.upper()}",
            "Matplotlib",
            best_seconds(partial(draw, kind, values, ending)),
            library_seconds("time_plot", kind, saved(values), ending),
        )
