//! The words that tell what a column or a row is for. All but units match in any letter case.

use crate::names::is_one_of;

/// The usual names of a column of labels. The first four are never themselves a class.
pub(super) const LABEL_HEADINGS: &[&str] =
    &["label", "labels", "class", "classes", "target", "category", "species", "diagnosis"];

/// Names of a column whose numbers are dates.
pub(super) const DATE_HEADINGS: &[&str] = &["date", "datetime", "timestamp", "datum"];

/// What a spreadsheet's last row is called when it sums up the others.
pub(super) const SUMMARIES: &[&str] =
    &["total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt"];

/// Words of a last line that only says that the data are over.
pub(super) const END_MARKERS: &[&str] =
    &["end", "ende", "eof", "endofdata", "endoffile", "stop", "stopped"];

/// Whether a cell, or the name of its column, says that its row tells of an event.
pub(super) fn is_event(cell: &str) -> bool {
    const WORDS: &[&str] = &[
        "annotation",
        "annotations",
        "comment",
        "elements",
        "event",
        "events",
        "marker",
        "markers",
        "msg",
        "stimulus",
        "trigger",
    ];
    let first_word =
        cell.split(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty());
    cell.starts_with("/muse/") || first_word.is_some_and(|word| is_one_of(word, WORDS))
}

/// Whether a column of this name holds the names or numbers of the rows.
pub(super) fn is_row_heading(name: &str) -> bool {
    const HEADINGS: &[&str] = &[
        "id",
        "index",
        "idx",
        "row",
        "rowname",
        "rownames",
        "row.names",
        "unnamed: 0",
        "#",
        "file",
        "filename",
        "source",
    ];
    let name = name.to_lowercase();
    is_one_of(&name, HEADINGS) || name.ends_with("_id") || name.ends_with(" id")
}

pub(super) fn is_unit(cell: &str) -> bool {
    const UNITS: &[&str] = &[
        "s", "ms", "sec", "seconds", "min", "V", "mV", "uV", "µV", "μV", "Hz", "bpm", "mmHg", "mm",
        "cm", "kg", "%", "-", "a.u.", "°C", "unit", "units",
    ];
    let inside = cell.strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']']));
    UNITS.contains(&cell.trim_matches('\''))
        || inside.is_some_and(|inside| !super::number::is_number(inside))
}
