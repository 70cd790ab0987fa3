//! Excel's `.xlsx` workbooks. A sheet is written out as text, so that the rules for titles, headers
//! and labels are those of a CSV file, and a message's line is the sheet's row.

use std::fmt::Write;
use std::io::Seek;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::{archive, text};
use crate::contents::{Contents, Request};
use crate::error::{Error, Result, Setting, listed};
use crate::source::{Input, Seekable};
use crate::{limits, names};

pub(super) fn open(input: Input, request: &Request) -> Result<Box<dyn Contents>> {
    let text = sheet_as_text(input, request.sheet.as_deref())?;
    text::open(text, &Request { separator: Some('\t'), ..request.clone() })
}

pub(super) fn sheet_as_text(input: Input, sheet: Option<&str>) -> Result<Input> {
    let most_bytes = limits::unpacked(input.len);
    let mut archive = archive::open(input)?;
    if archive.index_for_name("xl/workbook.xml").is_none() {
        return Err(Error::Unsupported(
            "this zip archive is no .xlsx or .npz file; unpack it, or if it is an .ods or .xlsb \
             workbook, save it as .xlsx with LibreOffice"
                .into(),
        ));
    }
    // The workbook's reader trusts the sizes that the entries claim.
    (0..archive.len()).try_for_each(|index| archive::unpack(&mut archive, index).map(drop))?;
    let mut bytes = archive.into_inner();
    bytes.rewind()?;
    let mut workbook = Xlsx::new(bytes).map_err(damaged)?;
    let sheet = choose_sheet(&mut workbook, sheet)?;
    as_text(&mut workbook, &sheet, most_bytes).map(Input::of)
}

type Workbook = Xlsx<Box<dyn Seekable>>;

fn damaged(error: calamine::XlsxError) -> Error {
    Error::undecodable("the workbook", error)
}

/// The wanted sheet, or else the only visible one with anything in it.
fn choose_sheet(workbook: &mut Workbook, wanted: Option<&str>) -> Result<String> {
    let mut sheets = workbook.sheets_metadata().to_vec();
    if let Some(wanted) = wanted {
        let names: Vec<&str> = sheets.iter().map(|sheet| sheet.name.as_str()).collect();
        let missing = || format!("there is no sheet {wanted:?}; the sheets are {}", listed(&names));
        let index = names::find(&names, wanted).map_err(|_| Error::Selection(missing()))?;
        return Ok(names[index].into());
    }
    sheets.retain(|sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    });
    let mut filled = Vec::new();
    for sheet in sheets {
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            if *cell.get_value() != DataRef::Empty {
                filled.push(sheet.name);
                break;
            }
        }
    }
    match filled.len() {
        0 => Err(Error::Malformed("the workbook is empty".into())),
        1 => Ok(filled.remove(0)),
        _ => Err(Setting::Sheet.needed(format!("the workbook has the sheets {}", listed(&filled)))),
    }
}

/// The sheet with tabs between its cells, and every row as wide as the widest.
fn as_text(workbook: &mut Workbook, sheet: &str, most_bytes: usize) -> Result<String> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let (mut written, mut cells) = (String::new(), Vec::new());
    while let Some(cell) = reader.next_cell().map_err(damaged)? {
        let start = written.len();
        write_cell(&mut written, cell.get_value()).map_err(std::io::Error::other)?;
        limits::within(most_bytes, limits::UNPACKED, &[written.len() as u64])?;
        cells.extend((written.len() > start).then(|| (cell.get_position(), start..written.len())));
    }
    cells.sort_by_key(|cell| cell.0);
    cells.dedup_by_key(|cell| cell.0);
    let columns = || cells.iter().map(|((_, column), _)| *column);
    let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
    let rows = cells.last().map_or(0, |((row, _), _)| u64::from(*row) + 1);
    // Each cell, filled or not, becomes a number of 8 bytes.
    limits::within(most_bytes / 8, "cells", &[rows, u64::from(right - left) + 1])?;
    let (mut text, mut cells) = (String::new(), cells.into_iter().peekable());
    for row in 0..rows {
        for column in left..=right {
            let cell = cells.next_if(|cell| cell.0 == (row as u32, column));
            text += cell.map_or("", |(_, range)| &written[range]);
            text.push(if column == right { '\n' } else { '\t' });
        }
    }
    Ok(text)
}

fn write_cell(out: &mut String, cell: &DataRef) -> std::fmt::Result {
    let mut quote = |text: &str| write!(out, "\"{}\"", text.replace('"', "\"\""));
    match cell {
        DataRef::SharedString(text) => quote(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            quote(text)
        }
        DataRef::Int(value) => write!(out, "{value}"),
        DataRef::Float(value) => write!(out, "{value}"),
        DataRef::Bool(value) => out.write_str(if *value { "TRUE" } else { "FALSE" }),
        DataRef::DateTime(date) if (0.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
            write!(out, "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        DataRef::DateTime(_) => out.write_str("#NUM!"),
        DataRef::Error(error) => write!(out, "{error}"),
        DataRef::Empty => Ok(()),
    }
}
