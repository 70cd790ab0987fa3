"""Timing shared by the side-by-side scripts: one thread against one, in the same run."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

ROOT = Path(__file__).resolve().parents[2]
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"
SCRATCH = tempfile.TemporaryDirectory()


def best_seconds(work: Callable[[], object]) -> float:
    """The fastest of at least three calls and half a second, or one call of over five seconds."""
    times: list[float] = []
    with threadpool_limits(1):
        while len(times) < 3 or sum(times) < 0.5:
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
            if min(times) >= 5:
                break
    return min(times)


def saved(array: NDArray[Any], name: str = "input") -> Path:
    """The array as a .npy file, so that both sides get the same input."""
    path = Path(SCRATCH.name) / f"{name}.npy"
    np.save(path, array)
    return path


@cache
def build() -> None:
    """Builds everything at once, in the plain release profile, so that nothing is built twice."""
    subprocess.run(
        ["cargo", "build", "-q", "--release", "--bins", "--examples"], cwd=ROOT, check=True
    )


def built(kind: str, name: str) -> Path:
    """The path of a program, which is a `bin` or an `example`."""
    build()
    return RELEASE / ("examples" if kind == "example" else "") / name


def library_seconds(example: str, *arguments: object, threads: int = 1) -> float:
    """The time of a library call, as a program in `benches/examples/` prints it."""
    command = [str(part) for part in (built("example", example), *arguments)]
    environment = os.environ | {"RAYON_NUM_THREADS": str(threads)}
    return float(subprocess.check_output(command, env=environment))


def command_seconds(*arguments: object, threads: int = 1) -> float:
    """The time of the whole `sigmode` command, with its start and its files."""
    command = [str(part) for part in (built("bin", "sigmode"), *arguments, "--threads", threads)]
    return best_seconds(lambda: subprocess.run(command, check=True, capture_output=True))


def wanted(feature: str) -> bool:
    """Whether the script's arguments, if any, name this feature."""
    return len(sys.argv) == 1 or any(word.lower() in feature.lower() for word in sys.argv[1:])


def print_row(
    feature: str, case: str, peer: str, theirs: float, library: float, command: float | None = None
) -> None:
    """One row of the table in docs/performance.md."""
    times = [
        f"{1e3 * s:,.4g}" if s < 10 else f"{1e3 * s:,.0f}" for s in (theirs, library, command or 0)
    ]
    cells = [feature, case, peer, times[0], times[1], f"{theirs / library:.1f}×"]
    print("|", " | ".join([*cells, times[2] if command else ""]), "|", flush=True)
