"""Reading and writing files, beside NumPy, SciPy, edfio, wfdb, MNE and Pillow."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import edfio
import mne
import numpy as np
import pybv
import scipy.io
import scipy.io.wavfile
import wfdb
from harness import SCRATCH, best_seconds, library_seconds, print_row, saved, wanted
from PIL import Image

FOLDER = Path(SCRATCH.name)
RANDOM = np.random.default_rng(0)


def compare(feature: str, case: str, peer: str, work: Callable[[], object], *ours: object) -> None:
    print_row(feature, case, peer, best_seconds(work), library_seconds("time_io", *ours))


def text_file(rows: int, columns: int, style: str) -> Path:
    """A block of at most a million numbers, repeated, since writing text is slow."""
    path = FOLDER / "numbers.csv"
    block = min(rows, max(1, 1_000_000 // columns))
    np.savetxt(path, 300 * RANDOM.standard_normal((block, columns)), style, ",")
    path.write_bytes(path.read_bytes() * (rows // block))
    return path


def text() -> None:
    styles = {"%.17g": "17 digits", "%.3f": "3 decimals", "%d": "whole"}
    for rows, columns, style in [
        (200, 1, "%.17g"),
        (1_000_000, 1, "%.17g"),
        (10_000_000, 1, "%.17g"),
        (10_000_000, 1, "%d"),
        (1, 1_000_000, "%.3f"),
        (200, 10_000, "%.3f"),
    ]:
        path = text_file(rows, columns, style)
        action = "series" if 1 in (rows, columns) else "table"
        case = f"{rows:,} × {columns:,}, {styles[style]}"
        load = partial(np.loadtxt, path, delimiter=",")
        compare("Read text", case, "numpy.loadtxt", load, action, path)


def write() -> None:
    values, path = RANDOM.standard_normal(1_000_000), FOLDER / "out.txt"
    save = partial(np.savetxt, path, values, "%.17g")
    compare("Write text", "1,000,000", "numpy.savetxt", save, "write", saved(values), path)


def npy() -> None:
    path = saved(RANDOM.standard_normal((2000, 2000)))

    def load() -> object:
        return np.isfinite(np.load(path)).all()

    compare("Read NPY", "2,000 × 2,000", "numpy.load, isfinite", load, "table", path)


def mat() -> None:
    path = FOLDER / "faces.mat"
    faces = np.round(128 + 20 * RANDOM.standard_normal((1000, 1024)))
    scipy.io.savemat(path, {"X": faces}, do_compression=True)
    load = partial(scipy.io.loadmat, path)
    compare("Read MAT", "1,000 × 1,024, compressed", "scipy.io.loadmat", load, "table", path)


def edf() -> None:
    path = FOLDER / "night.edf"
    signals = [edfio.EdfSignal(RANDOM.standard_normal(256 * 3600), 256) for _ in range(32)]

    def load() -> object:
        return edfio.read_edf(path).signals[6].data

    for seconds, piece in [(30, 1 << 30), (1, 1 << 30), (1, 1 << 14)]:
        edfio.Edf(signals, data_record_duration=seconds).write(path)
        # The system caches a file in pages as large as the writes were, and edfio maps those.
        contents = path.read_bytes()
        with path.open("wb", buffering=0) as file:
            for start in range(0, len(contents), piece):
                file.write(contents[start : start + piece])
        saving = "at once" if piece > len(contents) else "record by record"
        case = f"1 of 32 channels, 1 h at 256 Hz, {seconds} s records, saved {saving}"
        compare("Read EDF", case, "edfio", load, "series", path, 7)


def physionet() -> None:
    for storage, channels, samples in [("212", 2, 650_000), ("16", 12, 5000), ("16", 12, 900_000)]:
        wfdb.wrsamp(
            "record",
            360,
            ["mV"] * channels,
            [f"lead {index}" for index in range(channels)],
            d_signal=RANDOM.integers(-2000, 2000, (samples, channels)),
            fmt=[storage] * channels,
            adc_gain=[200.0] * channels,
            baseline=[0] * channels,
            write_dir=str(FOLDER),
        )
        path, case = FOLDER / "record", f"{channels} channels of {samples:,}, format {storage}"
        one, every = partial(wfdb.rdrecord, path, channels=[1]), partial(wfdb.rdrecord, path)
        compare("Read WFDB", f"1 of {case}", "wfdb", one, "series", path, 2)
        compare("Read WFDB", f"all {case}", "wfdb", every, "channels", path)


def brainvision() -> None:
    path = FOLDER / "session.vhdr"

    def load(picks: list[int] | None) -> object:
        return mne.io.read_raw_brainvision(path, verbose="error").get_data(picks)

    for storage, channels, samples in [("int16", 32, 300_000), ("float32", 64, 300_000)]:
        pybv.write_brainvision(
            data=2e-5 * RANDOM.standard_normal((channels, samples)),
            sfreq=500,
            ch_names=[f"E{index}" for index in range(channels)],
            fname_base=path.stem,
            folder_out=FOLDER,
            fmt=f"binary_{storage}",
            overwrite=True,
        )
        case = f"{channels} channels of {samples:,}, {storage}"
        compare("Read BrainVision", f"1 of {case}", "MNE", partial(load, [6]), "series", path, 7)
        compare("Read BrainVision", f"all {case}", "MNE", partial(load, None), "channels", path)


def wav() -> None:
    path = FOLDER / "sound.wav"
    scipy.io.wavfile.write(path, 44_100, RANDOM.integers(-9999, 9999, 1_000_000, np.int16))

    def load() -> object:
        return scipy.io.wavfile.read(path)[1].astype(float)

    compare("Read WAV", "1,000,000 of 16 bits", "scipy.io.wavfile, astype", load, "series", path)


def images() -> None:
    folder = FOLDER / "faces"
    for index in range(400):
        path = folder / f"s{index // 10}" / f"{index}.pgm"
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(RANDOM.integers(0, 256, (112, 92), np.uint8)).save(path)

    def load() -> object:
        return np.array([np.asarray(Image.open(path)) for path in folder.glob("*/*")], float)

    compare("Read images", "400 PGM of 112 × 92", "Pillow", load, "table", folder)


if __name__ == "__main__":
    for part in (text, write, npy, mat, edf, physionet, brainvision, wav, images):
        if wanted(part.__name__):
            part()
