//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// The longest chain of symbolic links that is followed, as on Linux.
const MOST_LINKS: usize = 40;

/// Writes a file so that it either appears whole or is left as it was, even if the process is
/// killed or the disk fills. A symbolic link is followed, also where its target does not exist yet.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("note.txt");
/// sigmode_storage::write_atomically(&path, |out| out.write_all(b"done"))?;
/// assert_eq!(std::fs::read(&path)?, b"done");
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// [`ErrorKind::InvalidInput`] if the path is a folder or device, is read-only or has no folder.
/// Otherwise the error of `write` or of the file system.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, AtomicWriteFile::open(target(path)?)?);
    write(&mut out)?;
    out.into_inner().map_err(io::IntoInnerError::into_error)?.commit()
}

/// Checks, without changing anything, that [`write_atomically`] could write `path`. Returns the
/// file that it would replace or create.
///
/// # Errors
/// Those of [`write_atomically`].
pub fn check_writable(path: &Path) -> io::Result<PathBuf> {
    let target = target(path)?;
    AtomicWriteFile::open(&target)?.discard()?;
    Ok(target)
}

/// The file that writing to `path` replaces or creates.
fn target(path: &Path) -> io::Result<PathBuf> {
    let refusal = |problem: &str| Err(io::Error::new(ErrorKind::InvalidInput, problem));
    // Renaming onto a link would replace the link, and give the new file the link's permissions.
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        match (fs::metadata(&path), fs::read_link(&path), folder) {
            (Ok(found), ..) if !found.is_file() => {
                return refusal("this is a folder or device, not a file");
            }
            (Ok(found), ..) if found.permissions().readonly() => {
                return refusal("the file is read-only");
            }
            (Ok(_), ..) => return path.canonicalize(),
            (_, Ok(link), _) => path = folder.unwrap_or(Path::new("")).join(link),
            (.., Some(folder)) if !folder.is_dir() => {
                return refusal(&format!("there is no folder {}", folder.display()));
            }
            _ => return Ok(path),
        }
    }
    refusal("the symbolic links form a loop")
}
