//! Writing files whole or not at all.

mod export;

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

pub use export::Export;

use crate::column::is_one_of;
use crate::source::ending;
use crate::{Error, Result, Source};

/// Writes a file so that it either appears whole or is left as it was, even if the process is
/// killed or the disk fills. A symbolic link is followed.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("note.txt");
/// sigmode_io::write_atomically(&path, |out| out.write_all(b"done"))?;
/// assert_eq!(std::fs::read(&path)?, b"done");
/// # Ok::<(), sigmode_io::Error>(())
/// ```
///
/// # Errors
/// [`Error::Output`] if the path is a folder or device, is read-only or has no folder;
/// [`Error::Io`] if `write` or the file system fails.
pub fn write_atomically(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let path = path.as_ref();
    Source::from(path).blame(|| {
        let mut out = BufWriter::with_capacity(1 << 16, AtomicWriteFile::open(target(path)?)?);
        write(&mut out)?;
        Ok(out.into_inner().map_err(io::IntoInnerError::into_error)?.commit()?)
    })
}

/// Checks, before any long work, that `path` can be written, has one of the `endings` (any, if
/// there are none) and is none of the `inputs` under any name.
///
/// ```
/// use sigmode_io::{Export, check_output};
///
/// let refusal = check_output("result.xlsx", Export::ENDINGS, &[]).unwrap_err();
/// assert!(refusal.to_string().contains(".csv"));
/// ```
///
/// # Errors
/// [`Error::Output`] with the reason, or [`Error::Io`] if its folder takes no new file.
pub fn check_output(path: impl AsRef<Path>, endings: &[&str], inputs: &[Source]) -> Result<()> {
    let path = path.as_ref();
    Source::from(path).blame(|| {
        check_ending(path, endings)?;
        let target = target(path)?;
        if let Some(input) = inputs.iter().find(|input| is_read_by(&target, input)) {
            return Err(Error::Output(format!("writing here would destroy the input, {input}")));
        }
        Ok(AtomicWriteFile::open(target)?.discard()?)
    })
}

fn check_ending(path: &Path, endings: &[&str]) -> Result<()> {
    if endings.is_empty() || is_one_of(ending(path), endings) {
        return Ok(());
    }
    Err(Error::Output(format!("the name must end in .{}", endings.join(" or ."))))
}

/// The file that writing to `path` replaces.
fn target(path: &Path) -> Result<PathBuf> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let problem = match (fs::metadata(path), folder) {
        (Ok(found), _) if !found.is_file() => "this is a folder or device, not a file".into(),
        (Ok(found), _) if found.permissions().readonly() => "the file is read-only".into(),
        (Ok(_), _) => return Ok(path.canonicalize()?),
        (_, Some(folder)) if !folder.is_dir() => format!("there is no folder {}", folder.display()),
        _ => return Ok(path.into()),
    };
    Err(Error::Output(problem))
}

fn is_read_by(target: &Path, input: &Source) -> bool {
    let is_target = |input: io::Result<Handle>| matches!((input, Handle::from_path(target)), (Ok(one), Ok(other)) if one == other);
    match input {
        Source::Path(folder) if folder.is_dir() => {
            let is_image = is_one_of(ending(target), crate::source::IMAGE_ENDINGS);
            let is_inside = folder.canonicalize().is_ok_and(|folder| target.starts_with(folder));
            is_image && is_inside && target.exists()
        }
        // Opening a named pipe would take its writer away from the real reader.
        Source::Path(file) => file.is_file() && is_target(Handle::from_path(file)),
        Source::Stdin => is_target(Handle::stdin()),
        Source::Bytes(_) => false,
    }
}
