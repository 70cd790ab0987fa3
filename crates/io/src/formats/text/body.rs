//! The text of a file, less what is neither header nor data. Line numbers stay as they were.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr_iter, memchr2, memrchr2};

use super::cursor;
use super::words::END_MARKERS;
use crate::error::{Error, Result};
use crate::names::is_one_of;
use crate::source::Input;
use crate::{limits, memory};

/// The file's text, up to its last row that holds anything.
pub(super) fn decode(input: Input) -> Result<String> {
    let len = limits::within(limits::TEXT_BYTES, "bytes of text", &[input.len])?;
    let mut bytes = memory::room_for(len)?;
    let mut decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(input.bytes);
    // Each block is searched while it is in the cache, since few files have a comment at all.
    let (mut done, mut has_marks) = (0, false);
    while decoder.by_ref().take(1 << 17).read_to_end(&mut bytes)? > 0 {
        has_marks = has_marks || memchr::memchr(b'#', &bytes[done..]).is_some();
        done = bytes.len();
    }
    if bytes.iter().take(4096).any(|&byte| byte == 0) {
        return Err(Error::Unsupported(
            "the file is not UTF-8 text, UTF-16 with a byte-order mark, or a format that is read; \
             export it as CSV or EDF"
                .into(),
        ));
    }
    if has_marks {
        blank_trailing_comments(&mut bytes);
    }
    let mut text = String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    trim_end(&mut text, |_| false)?;
    Ok(text)
}

/// Cuts off the last lines that are blank, comments or `unwanted`.
pub(super) fn trim_end(text: &mut String, unwanted: impl Fn(&str) -> bool) -> Result<()> {
    let last = cursor::lines_from_end(text).find(|line| !unwanted(&text[line.clone()]));
    text.truncate(last.ok_or(Error::Malformed("the file has no rows of data".into()))?.end);
    Ok(())
}

/// Turns the first `lines` lines into empty comments.
pub(super) fn skip_lines(text: &mut String, lines: usize) -> Result<()> {
    let Some((start, _)) = cursor::lines(text).nth(lines) else {
        return Err(Error::Selection(format!("the file has no rows of data after line {lines}")));
    };
    text.replace_range(..start, &"#\n".repeat(lines));
    Ok(())
}

/// Whether a line is like `END`, `*** End of data ***` or `!series_matrix_table_end`.
pub(super) fn is_end_marker(line: &str) -> bool {
    let line = line.trim_end_matches([',', ';', '\t', ' ']);
    let mut words = line.split(|letter: char| !letter.is_alphabetic());
    !line.contains(|letter: char| letter.is_ascii_digit() || ",;\t".contains(letter))
        && words.any(|word| is_one_of(word, END_MARKERS))
}

/// Blanks a comment that follows the last digit of a row of numbers, as in `1.5,2 # moved`.
fn blank_trailing_comments(bytes: &mut [u8]) {
    let is_padding = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';');
    let mut from = 0;
    while let Some(mark) = memchr::memchr(b'#', &bytes[from..]).map(|at| from + at) {
        let start = memrchr2(b'\n', b'\r', &bytes[..mark]).map_or(0, |before| before + 1);
        let end = memchr2(b'\n', b'\r', &bytes[mark..]).map_or(bytes.len(), |len| mark + len);
        let padding = bytes[start..mark].iter().rev().take_while(|byte| is_padding(byte)).count();
        let row = &bytes[start..mark - padding];
        let is_numbers = matches!(row.trim_ascii_start(), [b'+'..=b'9', ..])
            && row.last().is_some_and(u8::is_ascii_digit)
            && memchr_iter(b'"', row).count().is_multiple_of(2);
        // A cell such as `#N/A` or `#3` is no comment, but LabChart's `#3 drug given` is one.
        let is_spaced = matches!(bytes[mark - padding..mark], [.., b' ' | b'\t']);
        let is_comment = match bytes[mark + 1..end] {
            [b' ' | b'*', ..] => true,
            [b'0'..=b'9', b' ', ..] | [b'0'..=b'9', b'0'..=b'9', b' ', ..] => is_spaced,
            [first, b'a'..=b'z', ..] => is_spaced && first.is_ascii_alphabetic(),
            _ => false,
        };
        if is_numbers && is_comment {
            // The separators of empty cells stay, and only the one before the comment goes.
            bytes[mark - padding.min(1)..end].fill(b' ');
        }
        from = end;
    }
}
