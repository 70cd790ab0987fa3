"""Checks the API against the last release. A break passes only if the changelog lists it."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# No public signature names these, so they may change freely.
PRIVATE = {"sigmode-numerics", "sigmode-cli", "sigmode-benches"}


def released_libraries(release: str) -> list[str]:
    command = ["cargo", "metadata", "--format-version=1", "--no-deps"]
    names = {
        package["name"] for package in json.loads(subprocess.check_output(command))["packages"]
    }
    listing = ["git", "ls-tree", "--name-only", f"{release}:crates"]
    folders = subprocess.check_output(listing, text=True).split()
    return sorted(({f"sigmode-{folder}" for folder in folders} | {"sigmode"}) & names - PRIVATE)


def breaks(report: str) -> Iterator[str]:
    """Each broken item that the report lists, without its file and line."""
    for block in re.findall(r"Failed in:\n((?:  .*\n)+)", report):
        for line in block.splitlines():
            yield re.sub(r"\S*/\S*", "", line).strip()


def listed_names() -> set[str]:
    """The words in code font under the newest release's heading "Breaking"."""
    newest = Path("CHANGELOG.md").read_text().split("\n## ")[1]
    section = newest.partition("### Breaking")[2].split("\n### ")[0]
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", section))))


def is_listed(broken: str, names: set[str]) -> bool:
    """Whether the changelog has every type, field and function that a line names."""
    words = re.findall(r"(?<=[:.])\w+\b(?![:.]\w)|\b[A-Z]\w+|\b\w+_\w+\b(?!::)", broken)
    return bool(words) and set(words) <= names


def main() -> str | None:
    release = Path(".ci/last-release").read_text().strip()
    if subprocess.run(["git", "cat-file", "-e", release], check=False).returncode != 0:
        print(f"This clone lacks the release {release}, so the API was NOT compared with it.")
        return None
    # As a minor release, so that a raised version cannot excuse a break.
    command = ["cargo", "semver-checks", "--baseline-rev", release, "--release-type", "minor"]
    command += ["--color", "never", *(f"--package={name}" for name in released_libraries(release))]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    found = sorted(set(breaks(run.stdout)))
    if run.stderr.count("Summary") < len(released_libraries(release)):
        return run.stdout + run.stderr
    unlisted = [broken for broken in found if not is_listed(broken, listed_names())]
    print(f"{len(found)} breaks, of which {len(unlisted)} are not in the changelog.")
    return "\n".join(unlisted) or None


if __name__ == "__main__":
    sys.exit(main())
