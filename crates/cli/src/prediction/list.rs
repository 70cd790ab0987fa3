//! Lists of settings on the command line.

/// The most cells of a sweep, and so the most values of one flag.
pub const MOST_CELLS: usize = 1_000_000;

/// The counts that one item of a list stands for.
#[derive(Clone)]
pub struct Counts(pub std::ops::RangeInclusive<usize>);

/// Reads a count, or a range such as `2..20` that includes both ends.
pub fn counts(text: &str) -> Result<Counts, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let count = |text: &str| text.trim().parse::<usize>().ok();
    match (count(first), count(last.trim_start_matches('='))) {
        (Some(first), Some(last)) if first > last => Err("the range is empty".into()),
        (Some(first), Some(last)) if last - first < MOST_CELLS => Ok(Counts(first..=last)),
        (Some(_), Some(_)) => Err(format!("a sweep has at most {MOST_CELLS} cells")),
        _ => Err("expected a whole number or a range, such as 5 or 2..20".into()),
    }
}

/// The values given, or one `None` to stand for the model's default.
pub fn or_default<T>(values: impl IntoIterator<Item = T>) -> Vec<Option<T>> {
    let values: Vec<_> = values.into_iter().take(MOST_CELLS + 1).map(Some).collect();
    if values.is_empty() { vec![None] } else { values }
}
