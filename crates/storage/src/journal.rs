//! A file of finished records that survives the death of the process that writes it.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, ErrorKind, Seek, SeekFrom, Write};
use std::path::Path;

/// An append-only file with one record, a line of text, for each finished piece of a long job.
///
/// Each line ends in a tab and its checksum. So a line that was cut short by a crash is recognised,
/// and is dropped when the journal is opened again.
///
/// ```
/// use sigmode_storage::Journal;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("job.partial");
/// Journal::open(&path)?.append(["first", "second"])?;
/// let mut journal = Journal::open(&path)?;
/// journal.append(["third"])?;
/// assert_eq!(journal.records()?.collect::<Result<Vec<_>, _>>()?, ["first", "second", "third"]);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Journal {
    file: File,
    count: usize,
}

#[allow(clippy::missing_errors_doc, reason = "each method passes on the errors of the file system")]
impl Journal {
    /// Opens or creates a journal, and keeps its whole records. It is an error if another process
    /// has it open.
    pub fn open(path: &Path) -> io::Result<Self> {
        let file =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        // A file system that has no locks is no reason to stop.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::new(
                ErrorKind::ResourceBusy,
                "another run is writing this file",
            ));
        }
        Self::in_file(file)
    }

    /// A journal in a file that is open for reading and writing, such as a temporary one.
    pub fn in_file(mut file: File) -> io::Result<Self> {
        file.rewind()?;
        let (mut reader, mut line) = (BufReader::new(&file), Vec::new());
        let (mut count, mut end) = (0, 0);
        while reader.read_until(b'\n', &mut line)? > 0 && record(&line).is_some() {
            (count, end) = (count + 1, end + line.len() as u64);
            line.clear();
        }
        file.set_len(end)?;
        Ok(Self { file, count })
    }

    /// The number of records.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether there are no records.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Drops every record.
    pub fn clear(&mut self) -> io::Result<()> {
        self.count = 0;
        self.file.set_len(0)
    }

    /// Adds records at the end. A record may not hold a line break.
    pub fn append(&mut self, records: impl IntoIterator<Item: AsRef<str>>) -> io::Result<()> {
        let (mut lines, mut count) = (Vec::new(), 0);
        for record in records {
            let record = record.as_ref();
            if record.contains('\n') {
                return Err(io::Error::new(ErrorKind::InvalidInput, "a record holds a line break"));
            }
            writeln!(lines, "{record}\t{:08x}", crc32fast::hash(record.as_bytes()))?;
            count += 1;
        }
        self.file.seek(SeekFrom::End(0))?;
        self.file.write_all(&lines)?;
        self.count += count;
        Ok(())
    }

    /// Reads the records one at a time, from the first.
    pub fn records(&mut self) -> io::Result<impl Iterator<Item = io::Result<String>>> {
        self.file.rewind()?;
        let without_checksum = |mut line: String| {
            line.truncate(line.rfind('\t').unwrap_or(0));
            line
        };
        Ok(BufReader::new(&self.file).lines().map(move |line| line.map(without_checksum)))
    }
}

/// The record in a whole line whose checksum is right.
fn record(line: &[u8]) -> Option<&str> {
    let (record, checksum) = str::from_utf8(line).ok()?.strip_suffix('\n')?.rsplit_once('\t')?;
    (checksum == format!("{:08x}", crc32fast::hash(record.as_bytes()))).then_some(record)
}
