//! A table whose columns come one after another, and need not fit in memory.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::export::{Export, end_row, invalid, push_number, push_text};
use super::file::{check_ending, write_atomically};
use crate::error::Result;
use crate::source::{Source, ending};

/// The values that are held before they go to the temporary file: 32 MiB.
const VALUES_IN_MEMORY: usize = 1 << 22;
const BYTES_IN_A_WRITE: usize = 1 << 16;

/// Collects columns of numbers, and writes them as [`Export`] does, in memory that does not grow
/// with their count.
///
/// Files are written row by row, so no row can be written before the last column has come. Beyond
/// 32 MiB, columns wait in a nameless temporary file, which vanishes however the program ends.
///
/// ```
/// use sigmode_io::ColumnSpool;
///
/// let mut spool = ColumnSpool::new(2, std::env::temp_dir());
/// spool.push(&[1.0, 2.0])?;
/// spool.push(&[3.0, 4.5])?;
/// let mut csv = Vec::new();
/// spool.write_csv(&mut csv, |column| format!("run_{}", column + 1))?;
/// assert_eq!(csv, b"run_1,run_2\n1.0,3.0\n2.0,4.5\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct ColumnSpool {
    rows: usize,
    columns: usize,
    batch_width: usize,
    /// The newest columns, one after another.
    held: Vec<f64>,
    /// Whole batches of earlier columns, each row by row.
    file: Option<File>,
    folder: PathBuf,
}

impl ColumnSpool {
    /// An empty table of this many rows, whose temporary file, if it needs one, is in `folder`.
    pub fn new(rows: usize, folder: impl Into<PathBuf>) -> Self {
        let batch_width = (VALUES_IN_MEMORY / rows.max(1)).max(1);
        Self { rows, columns: 0, batch_width, held: Vec::new(), file: None, folder: folder.into() }
    }

    /// Adds a column at the right.
    ///
    /// # Errors
    /// If the column has another length or is empty, or the temporary file cannot be written.
    pub fn push(&mut self, column: &[f64]) -> io::Result<()> {
        if column.len() != self.rows || column.is_empty() {
            return Err(invalid("the columns to write are empty or differ in length"));
        }
        if self.held.len() == self.batch_width * self.rows {
            self.spill()?;
        }
        self.held.extend(column);
        self.columns += 1;
        Ok(())
    }

    fn spill(&mut self) -> io::Result<()> {
        let file = self.file.take().map_or_else(|| tempfile::tempfile_in(&self.folder), Ok)?;
        let mut out = BufWriter::with_capacity(BYTES_IN_A_WRITE, self.file.insert(file));
        for row in 0..self.rows {
            for value in self.held[row..].iter().step_by(self.rows) {
                out.write_all(&value.to_ne_bytes())?;
            }
        }
        self.held.clear();
        out.flush()
    }

    /// Writes the file as [`Export::save`] does. `name` gives the header of each column, from 0.
    ///
    /// # Errors
    /// Those of [`Export::save`].
    pub fn save(self, path: impl AsRef<Path>, name: impl Fn(usize) -> String) -> Result<()> {
        let path = path.as_ref();
        Source::from(path).blame(|| check_ending(path, Export::ENDINGS))?;
        write_atomically(path, |out| match ending(path).to_ascii_lowercase().as_str() {
            #[cfg(feature = "npy")]
            "npy" => self.write_npy(out),
            "txt" => self.write_delimited(out, b'\t', &name),
            _ => self.write_delimited(out, b',', &name),
        })
    }

    /// Writes CSV to a stream, such as standard output.
    ///
    /// # Errors
    /// If the stream or the temporary file fails.
    pub fn write_csv(self, mut out: impl Write, name: impl Fn(usize) -> String) -> io::Result<()> {
        self.write_delimited(&mut out, b',', &name)
    }

    /// Every value, row by row.
    fn values(&self) -> impl Iterator<Item = io::Result<f64>> {
        let spilled = self.columns - self.held.len() / self.rows.max(1);
        let batches = spilled / self.batch_width;
        let buffer = (VALUES_IN_MEMORY / batches.max(1)).clamp(512, BYTES_IN_A_WRITE);
        let batch_bytes = (self.batch_width * self.rows * size_of::<f64>()) as u64;
        let starts = (0..batches as u64).map(|batch| batch * batch_bytes);
        let parts =
            starts.filter_map(|position| Some(Part { file: self.file.as_ref()?, position }));
        let mut readers: Vec<_> =
            parts.map(|part| BufReader::with_capacity(buffer, part)).collect();
        let cells =
            (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (row, column)));
        cells.map(move |(row, column)| {
            if column >= spilled {
                return Ok(self.held[(column - spilled) * self.rows + row]);
            }
            let mut bytes = [0; size_of::<f64>()];
            readers[column / self.batch_width].read_exact(&mut bytes)?;
            Ok(f64::from_ne_bytes(bytes))
        })
    }

    #[cfg(feature = "npy")]
    fn write_npy(&self, out: &mut dyn Write) -> io::Result<()> {
        let (shape, mut reading) = ([self.rows as u64, self.columns as u64], Ok(()));
        let values = self.values().map_while(|value| value.map_err(|e| reading = Err(e)).ok());
        let writing =
            crate::formats::npy::write(out, &shape[..1 + usize::from(shape[1] != 1)], values);
        reading.and(writing)
    }

    fn write_delimited(
        &self,
        out: &mut dyn Write,
        separator: u8,
        name: &dyn Fn(usize) -> String,
    ) -> io::Result<()> {
        let mut pending = if separator == b'\t' { b"# ".to_vec() } else { Vec::new() };
        let (mut digits, mut values) = (zmij::Buffer::new(), self.values());
        for is_header in (0..=self.rows).map(|line| line == 0) {
            for column in 0..self.columns {
                if pending.len() >= BYTES_IN_A_WRITE {
                    out.write_all(&pending)?;
                    pending.clear();
                }
                if is_header {
                    push_text(&mut pending, &name(column), separator);
                } else if let Some(value) = values.next().transpose()? {
                    push_number(&mut pending, value, &mut digits, self.columns == 1);
                    pending.push(separator);
                }
            }
            end_row(&mut pending);
        }
        out.write_all(&pending)?;
        out.flush()
    }
}

/// A file from some position on. Several can read one file in turn.
struct Part<'a> {
    file: &'a File,
    position: u64,
}

impl Read for Part<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.file.seek(SeekFrom::Start(self.position))?;
        let count = self.file.read(bytes)?;
        self.position += count as u64;
        Ok(count)
    }
}

#[test]
fn a_spool_writes_the_bytes_of_an_export_however_often_it_spills() {
    let folder = tempfile::tempdir().unwrap();
    let value = |k: usize| if k == 5 { f64::NAN } else { (k as f64).sqrt() };
    let values: Vec<f64> = (0..7 * 3000).map(value).collect();
    for (columns, batch_width) in [(1, 9), (7, 9), (7, 1), (7, 3), (6, 3)] {
        for ending in Export::ENDINGS {
            let mut spool = ColumnSpool { batch_width, ..ColumnSpool::new(3000, folder.path()) };
            let (mut export, name) = (Export::new(), |column: usize| format!("=a {column}"));
            for (number, column) in values.chunks(3000).take(columns).enumerate() {
                spool.push(column).unwrap();
                export = export.column(name(number), column);
            }
            let paths = ["a", "b"].map(|stem| folder.path().join(format!("{stem}.{ending}")));
            spool.save(&paths[0], name).unwrap();
            export.save(&paths[1]).unwrap();
            let [ours, expected] = paths.map(|path| std::fs::read(path).unwrap());
            assert!(ours == expected, "{columns} columns in batches of {batch_width}, {ending}");
        }
    }
}
