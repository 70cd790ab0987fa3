//! Reads arbitrary bytes in every way. `FORMAT=mat` keeps the fuzzer to one format.
#![no_main]

#[path = "../tests/io/promises.rs"]
mod promises;

use std::sync::LazyLock;

use promises::{BRAINVISION, WFDB, read_every_way, read_set_every_way};
use sigmode_io::Source;
use tempfile::TempDir;

static FORMAT: LazyLock<String> = LazyLock::new(|| std::env::var("FORMAT").unwrap_or_default());
static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let marks: &[(usize, &[u8])] = match FORMAT.as_str() {
        "wfdb" => return read_set_every_way(FOLDER.path(), WFDB, bytes),
        "brainvision" => return read_set_every_way(FOLDER.path(), BRAINVISION, bytes),
        "npy" => &[(0, b"\x93NUMPY")],
        "wav" => &[(0, b"RIFF"), (8, b"WAVE")],
        "edf" => &[(0, b"0       "), (168, b"01.01.0000.")],
        "bdf" => &[(0, b"\xffBIOSEMI")],
        "mat" => &[(124, b"\0\x01IM")],
        "mat4" => &[(1, b"\0\0\0"), (13, b"\0\0\0"), (17, b"\0\0\0")],
        _ => &[],
    };
    let mut bytes = bytes.to_vec();
    for &(at, mark) in marks {
        bytes.resize(bytes.len().max(at + mark.len()), 0);
        bytes[at..][..mark.len()].copy_from_slice(mark);
    }
    read_every_way(&Source::Bytes(bytes.into()));
});
