//! Telling from a column's name that it holds no measurement.

use crate::names::is_one_of;

/// Words that make a name an identifier's wherever they stand in it.
const IDENTIFIERS: &[&str] = &["id", "ids", "identifier", "mrn", "uid", "uuid", "ssn", "barcode"];

/// Words that make a name an identifier's only if it has no other words, since `patient_age` and
/// `body mass index` are measurements.
const NUMBERINGS: &[&str] = &[
    "accession",
    "animal",
    "case",
    "chart",
    "code",
    "donor",
    "hospital",
    "idx",
    "index",
    "key",
    "medical",
    "mouse",
    "name",
    "names",
    "nbr",
    "no",
    "nr",
    "num",
    "number",
    "obs",
    "observation",
    "participant",
    "pat",
    "patient",
    "person",
    "pid",
    "pt",
    "rec",
    "record",
    "row",
    "sample",
    "serial",
    "specimen",
    "study",
    "subj",
    "subject",
    "unnamed",
];

/// What is counted in a name such as `scan_no`, which `number of scans` does not fit.
const NUMBER_ENDINGS: &[&str] = &["no", "nr", "nbr"];

/// Words of channels that keep time, count samples or mark events.
const BOOKKEEPING: &[&str] = &[
    "annotation",
    "annotations",
    "counter",
    "event",
    "events",
    "index",
    "interpolated",
    "marker",
    "markers",
    "nseq",
    "sample",
    "samples",
    "sec",
    "seconds",
    "status",
    "sti",
    "stim",
    "sync",
    "time",
    "times",
    "timestamp",
    "timestamps",
    "trig",
    "trigger",
    "triggers",
];

/// Words that may stand beside those, as in `Elapsed time (ms)`. `Reaction time` is a signal.
const QUALIFIERS: &[&str] = &[
    "ch",
    "channel",
    "code",
    "elapsed",
    "formatted",
    "h",
    "hardware",
    "id",
    "in",
    "min",
    "ms",
    "msec",
    "no",
    "ns",
    "number",
    "phone",
    "s",
    "sensor",
    "stamp",
    "unix",
    "us",
    "utc",
    "value",
];

/// The words of a name in lower case. `PatientID`, `patient_id` and `Patient ID` have the same two.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for part in name.split(|letter: char| !letter.is_alphanumeric()) {
        let letters: Vec<char> = part.chars().collect();
        let runs = letters.chunk_by(|one, next| !(one.is_lowercase() && next.is_uppercase()));
        words.extend(runs.map(|run| run.iter().collect::<String>().to_lowercase()));
    }
    words
}

fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a word is one of an identifier's, or two of them run together as in `patientid`.
fn is_numbering(word: &str) -> bool {
    let is_known = |word: &str| is_one_of(word, IDENTIFIERS) || is_one_of(word, NUMBERINGS);
    let is_pair = |at| word.split_at_checked(at).is_some_and(|(a, b)| is_known(a) && is_known(b));
    is_known(word) || (2..word.len().min(12)).any(is_pair)
}

/// Whether a column of this name is an identifier whatever numbers it holds.
pub(crate) fn is_identifier(name: &str) -> bool {
    words(name).iter().any(|word| is_one_of(word, IDENTIFIERS))
}

/// Whether a column of this name is an identifier if its numbers are whole.
pub(crate) fn may_number_rows(name: &str) -> bool {
    let mut words = words(name);
    // pandas and R call a column of row numbers `Unnamed: 0` and `...1`.
    let is_default = name.starts_with("Unnamed: 0") || matches!(name, "#" | "...1");
    let ends_in_number = words.len() > 1 && is_one_of(&words[words.len() - 1], NUMBER_ENDINGS);
    words.retain(|word| !is_numbering(word));
    is_default || ends_in_number || words.is_empty() && name.contains(char::is_alphabetic)
}

/// Whether a first column of this name, in a table with a feature in each row, names the features.
pub(crate) fn names_features(name: &str) -> bool {
    const FEATURES: &[&str] = &[
        "entrez",
        "feature",
        "gene",
        "geneid",
        "mz",
        "probe",
        "probeset",
        "wavelength",
        "wavenumber",
    ];
    words(name).last().is_some_and(|word| {
        is_one_of(word, FEATURES) || is_one_of(word, IDENTIFIERS) || word == "ref"
    })
}

/// Whether a channel of this name holds the time, a counter, a status or triggers.
pub(crate) fn is_bookkeeping(name: &str) -> bool {
    let mut words = words(name);
    for word in &mut words {
        word.truncate(word.trim_end_matches(|last: char| last.is_ascii_digit()).len());
    }
    words.retain(|word| !is_digits(word) && !is_one_of(word, QUALIFIERS));
    // A capital T is as often a temperature, and T3 is an electrode.
    let is_t = words == ["t"] && name.starts_with('t') && !name.contains(char::is_numeric);
    is_t || is_one_of(name, BOOKKEEPING)
        || !words.is_empty() && words.iter().all(|word| is_one_of(word, BOOKKEEPING))
}
