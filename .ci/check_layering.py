"""Checks that each crate depends only on the layers below it, and that DVV stays light."""

import json
import subprocess
import sys
from collections.abc import Iterator

METHODS = {"signals", "surrogates", "dvv", "dynamics", "complexity", "prnn", "subspace", "eval"}
ALLOWED: dict[str, set[str]] = {
    "core": set(),
    "numerics": {"core"},
    "storage": {"core"},
    **{method: {"core", "numerics"} for method in METHODS},
    **{saving: {"core", "numerics", "storage"} for saving in ("prnn", "subspace", "io")},
    "plot": {"core"},
    "sigmode": {"core", "numerics", "storage", "io", "plot"} | METHODS,
    "cli": {"sigmode"},
    "benches": {"sigmode"},
}
HEAVY = ("fft", "nalgebra", "faer", "ndarray", "gemm", "plot", "skia", "svg", "image")


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments], text=True)


def faults() -> Iterator[str]:
    packages = json.loads(cargo("metadata", "--format-version=1", "--no-deps"))["packages"]
    for package in packages:
        crate = package["name"].removeprefix("sigmode-")
        for dependency in package["dependencies"]:
            used = dependency["name"].removeprefix("sigmode-")
            if "path" not in dependency or used in ALLOWED[crate]:
                continue
            if dependency["kind"] != "dev":
                yield f"{crate} may not depend on {used}"
            elif dependency["req"] != "*":
                yield f"{crate} may use {used} in tests only by path, with no version"

    tree = cargo("tree", "-p", "sigmode-dvv", "--all-features", "-e", "no-dev", "--prefix", "none")
    for name in sorted({line.split()[0] for line in tree.splitlines()}):
        if any(word in name for word in HEAVY):
            yield f"sigmode-dvv pulls in {name}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
