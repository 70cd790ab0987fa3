//! The text files that known devices and archives export, an entry each.

use std::path::Path;

use super::cursor::{self, Cursor};
use super::number::is_digits;
use crate::names::{is_one_of, same_name};

/// What a known layout says about its file. The usual rules settle whatever it leaves open.
#[derive(Default)]
pub(super) struct Preset {
    /// The lines above the header, or above the data where it gives the names.
    pub skip: usize,
    pub separator: Option<u8>,
    /// The names of the last columns. Any columns before them hold the time.
    pub names: Vec<String>,
    /// The units of the last columns.
    pub units: Vec<String>,
    pub rate: Option<f64>,
    /// The rates that the device has, of which the times in the first column tell the one in use.
    pub clock_rates: &'static [f64],
    /// Whether each column is a sample of a table, and each row a feature.
    pub features_in_rows: bool,
    /// Named rows above the header, with a cell for each column.
    pub above: Vec<(String, Vec<String>)>,
}

const LAYOUTS: &[fn(&Top) -> Option<Preset>] = &[
    empatica_e4,
    labchart,
    biopac,
    openbci,
    muse,
    emotiv,
    opensignals,
    polar_hrm,
    polar_flow,
    geo,
];

/// The preset of the file's layout, or an empty one.
pub(super) fn find(text: &str, path: Option<&Path>, wanted: &[String]) -> Preset {
    let mut head = text.len().min(4096);
    while !text.is_char_boundary(head) {
        head -= 1;
    }
    let stem = path.and_then(|path| path.file_stem()?.to_str()).unwrap_or_default();
    let top = Top {
        text,
        first: cursor::lines(&text[..head]).map(|line| line.1).take(12).collect(),
        stem,
        wanted,
    };
    LAYOUTS.iter().find_map(|layout| layout(&top)).unwrap_or_default()
}

struct Top<'a> {
    text: &'a str,
    /// The first few lines, which tell the layout.
    first: Vec<&'a str>,
    /// The file's name without its ending.
    stem: &'a str,
    /// The columns that the caller asked for.
    wanted: &'a [String],
}

impl<'a> Top<'a> {
    fn starts(&self, mark: &str) -> Option<()> {
        self.first.first()?.trim_start_matches('"').starts_with(mark).then_some(())
    }

    fn lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        cursor::lines(self.text).map(|line| line.1)
    }

    /// The number of lines before the first that starts with `mark`.
    fn before(&self, mark: &str) -> Option<usize> {
        self.lines().position(|line| line.trim_start_matches('"').starts_with(mark))
    }

    /// The rest of the first line that holds `key`.
    fn after(&self, key: &str) -> Option<&'a str> {
        self.lines().take(40).find_map(|line| Some(line.split_once(key)?.1))
    }

    fn number_after(&self, key: &str) -> Option<f64> {
        number(self.after(key)?)
    }
}

/// The positive number that a text starts with.
fn number(text: &str) -> Option<f64> {
    let text = text.trim_start_matches([' ', '\t', ',', ';', '"']);
    let len = text.find(|letter: char| !letter.is_ascii_digit() && !".,eE+-".contains(letter));
    let digits = text[..len.unwrap_or(text.len())].trim_end_matches(',').replace(',', ".");
    digits.parse().ok().filter(|value: &f64| value.is_normal() && *value > 0.0)
}

/// The rate of an interval such as `0.01 s` or `0.5 msec`, without the error of the division.
fn rate_of(interval: &str) -> Option<f64> {
    let rate = if interval.contains("ms") { 1e3 } else { 1.0 } / number(interval)?;
    Some((rate * 1e6).round() / 1e6).filter(|rate| rate.is_normal())
}

fn cells(line: &str, separator: u8) -> Vec<String> {
    let mut cells: Vec<String> = Cursor::row(line, 0, separator).map(String::from).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| name.to_string()).collect()
}

/// The start time and then the rate, once for each column. The file of beat intervals has no rate.
fn empatica_e4(top: &Top) -> Option<Preset> {
    let [start, rate, _, ..] = top.first[..] else { return None };
    let is_named = is_one_of(top.stem, &["acc", "bvp", "eda", "hr", "ibi", "temp"]);
    let time = start.split([',', ';']).next()?;
    let is_unix_time = number(time).is_some_and(|time| (1.2e9..4e9).contains(&time));
    (is_unix_time || is_named && time.starts_with("20") && time.contains(':')).then_some(())?;
    if start.ends_with("IBI") {
        return Some(Preset {
            skip: 1,
            names: owned(&["IBI"]),
            units: owned(&["s"]),
            ..Preset::default()
        });
    }
    let rate = number(rate.split([',', ';']).next()?)
        .filter(|rate| [1.0, 4.0, 32.0, 64.0].contains(rate))?;
    Some(Preset { skip: 2, rate: Some(rate), ..Preset::default() })
}

/// Rows such as `Interval=`, `ChannelTitle=` and `UnitName=`, with tabs.
fn labchart(top: &Top) -> Option<Preset> {
    top.starts("Interval=").or(top.starts("ChannelTitle="))?;
    let separator =
        top.first[0].split_once('=')?.1.bytes().next().filter(|byte| b"\t,;".contains(byte))?;
    let row = |key| {
        top.after(key)
            .map_or(Vec::new(), |rest| cells(rest, separator).into_iter().skip(1).collect())
    };
    Some(Preset {
        separator: Some(separator),
        names: row("ChannelTitle="),
        units: row("UnitName=").into_iter().map(|unit| unit.replace('*', "")).collect(),
        rate: top.after("Interval=").and_then(rate_of),
        ..Preset::default()
    })
}

/// AcqKnowledge: the interval, the number of channels, a name and a unit for each, and perhaps a
/// row such as `sec CH1 CH2` and a row that counts each channel's samples.
fn biopac(top: &Top) -> Option<Preset> {
    let at = top.first.iter().position(|line| line.contains("sec/sample"))?;
    let count: usize =
        top.first.get(at + 1)?.split_once(" channel")?.0.trim().parse::<u8>().ok()?.into();
    let lines: Vec<&str> = top.lines().skip(at + 2).take(2 * count + 2).collect();
    let (pairs, [header, counts]) = lines.split_last_chunk()?;
    let every_other =
        |first| pairs.iter().skip(first).step_by(2).map(|line| line.trim().to_owned());
    let split = |line: &str| cells(line, if line.contains('\t') { b'\t' } else { b',' });
    let has_header = header.contains("CH");
    let is_count = |cell: &String| {
        cell.is_empty() || cell != "0" && is_digits(cell.trim_end_matches(" samples"))
    };
    let has_counts = has_header && split(counts).iter().all(is_count);
    let is_asked = |code: &String| top.wanted.iter().any(|name| same_name(name, code));
    let codes = Some(split(header)).filter(|codes| has_header && codes.iter().any(is_asked));
    Some(Preset {
        skip: at + 2 + pairs.len() + usize::from(has_header) + usize::from(has_counts),
        names: codes.unwrap_or_else(|| every_other(0).collect()),
        units: every_other(1).collect(),
        rate: rate_of(top.first[at]),
        ..Preset::default()
    })
}

/// Comments that start with `%`, one of which has the rate.
fn openbci(top: &Top) -> Option<Preset> {
    top.starts("%")?;
    let rate = Some(top.number_after("%Sample Rate =")?);
    Some(Preset {
        skip: top.lines().position(|line| !line.starts_with('%'))?,
        rate,
        ..Preset::default()
    })
}

/// Mind Monitor and muse-lsl, which write a time in each row and no rate.
fn muse(top: &Top) -> Option<Preset> {
    top.starts("TimeStamp").or(top.starts("timestamps"))?;
    top.first[0]
        .contains("TP9")
        .then(|| Preset { clock_rates: &[256.0, 220.0], ..Preset::default() })
}

/// One line of settings, which in older exports also has the names.
fn emotiv(top: &Top) -> Option<Preset> {
    top.starts("title:")?;
    let rate = top.after("sampling:").or(top.after("sampling rate:eeg_"))?;
    let names =
        top.after("labels:").and_then(|rest| rest.split([',', ';']).next()).unwrap_or_default();
    let names = names.split_whitespace().map(String::from).collect();
    Some(Preset { skip: 1, names, rate: number(rate.split(',').next()?), ..Preset::default() })
}

/// BITalino and biosignalsplux: a comment with the settings as JSON.
fn opensignals(top: &Top) -> Option<Preset> {
    top.starts("# OpenSignals")?;
    let list = top.after("\"column\":").unwrap_or_default();
    // The columns of several devices stand in an order of their own, and keep their numbers.
    let list = if list.contains("\"column\":") { "" } else { list.split(']').next()? };
    Some(Preset {
        skip: top.before("# EndOfHeader")? + 1,
        names: list.split('"').skip(1).step_by(2).map(String::from).collect(),
        rate: top.after("\"sampling rate\":").and_then(|rest| number(rest.split(',').next()?)),
        ..Preset::default()
    })
}

/// Sections of settings, and the samples under `[HRData]`. An interval of 238 means every beat.
fn polar_hrm(top: &Top) -> Option<Preset> {
    top.starts("[Params]")?;
    let (skip, interval) = (top.before("[HRData]")? + 1, top.number_after("Interval="));
    let mut names = vec![String::new(); top.lines().nth(skip)?.split_whitespace().count().max(1)];
    let mut units = names.clone();
    let (name, unit) = if interval == Some(238.0) { ("RR", "ms") } else { ("HR", "bpm") };
    (names[0], units[0]) = (name.into(), unit.into());
    let rate = interval.filter(|&seconds| seconds <= 60.0).map(f64::recip);
    Some(Preset { skip, names, units, rate, ..Preset::default() })
}

/// Two rows that sum up the session, and then a table whose first cell is the interval.
fn polar_flow(top: &Top) -> Option<Preset> {
    top.starts("Name,Sport,")?;
    let skip = top.before("Sample rate,")?;
    let rate = top.lines().nth(skip + 1)?.split(',').next().and_then(rate_of);
    Some(Preset { skip, rate, ..Preset::default() })
}

/// A series matrix of the Gene Expression Omnibus. Its `!Sample_…` rows describe the samples.
fn geo(top: &Top) -> Option<Preset> {
    top.starts("!Series_").or(top.starts("!Sample_")).or(top.starts("!series_matrix"))?;
    let skip = top.before("!series_matrix_table_begin")? + 1;
    let mut above = Vec::new();
    for line in top.lines().take(skip).filter(|line| line.starts_with("!Sample_")) {
        let row: Vec<String> = Cursor::row(line, 0, b'\t').map(String::from).collect();
        // Characteristics such as `tissue: liver` are also found under their own name.
        if let Some((key, _)) = row.get(1).and_then(|cell| cell.split_once(": ")) {
            let value =
                |cell: &String| cell.strip_prefix(&format!("{key}: ")).unwrap_or_default().into();
            above.push((key.into(), row.iter().map(value).collect()));
        }
        above.push((row[0][1..].into(), row));
    }
    Some(Preset {
        skip,
        separator: Some(b'\t'),
        features_in_rows: true,
        above,
        ..Preset::default()
    })
}
