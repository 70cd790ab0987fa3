//! Keeping text from being run as a formula by a spreadsheet.

use std::borrow::Cow;

/// Apostrophes are looked past so that text which starts with one survives the round trip.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_number = text.parse().is_ok_and(f64::is_finite);
    text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number
}

/// The text, after an apostrophe if a spreadsheet would otherwise run it.
pub(crate) fn guarded(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// The inverse of [`guarded`].
pub(crate) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}
