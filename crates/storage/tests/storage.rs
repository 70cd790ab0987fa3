//! The frame refuses every damaged file, and a failed write leaves the old file.

use std::error::Error as _;
use std::io;

use sigmode_core::Error;
use sigmode_storage::{Format, Journal, load, write_atomically};

const FORMAT: Format = Format::new("filter", *b"MYFILTER", 2);

#[test]
fn every_cut_and_every_altered_byte_is_refused() {
    let bytes = FORMAT.to_bytes(&|writer| writer.numbers(&[1.0, 2.0]));
    assert_eq!(FORMAT.reader(&bytes).unwrap().numbers().unwrap(), [1.0, 2.0]);
    for place in 0..bytes.len() {
        assert!(FORMAT.reader(&bytes[..place]).is_err());
        let mut altered = bytes.clone();
        altered[place] ^= 1;
        assert!(FORMAT.reader(&altered).is_err());
    }
}

#[test]
fn older_versions_open_and_newer_ones_are_named() {
    let at = |version| Format::new("filter", *b"MYFILTER", version).to_bytes(&|_| Ok(()));
    assert_eq!(FORMAT.reader(&at(1)).unwrap().version(), 1);
    assert_eq!(FORMAT.reader(&at(3)).err(), Some(Error::NewerFormat { found: 3, supported: 2 }));
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    std::fs::write(&path, "old").unwrap();
    let failing =
        |out: &mut dyn io::Write| out.write_all(b"new").and(Err(io::Error::other("full")));
    assert!(write_atomically(&path, failing).is_err());
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
}

#[test]
fn a_missing_file_keeps_the_error_of_the_system() {
    let folder = tempfile::tempdir().unwrap();
    let error = load(&folder.path().join("absent"), |_| Ok(())).unwrap_err();
    let mut causes = std::iter::successors(error.source(), |&cause| cause.source());
    let kind = causes.find_map(|cause| cause.downcast_ref().map(io::Error::kind));
    assert_eq!(kind, Some(io::ErrorKind::NotFound));
}

#[cfg(unix)]
#[test]
fn a_dangling_link_gets_its_target_with_ordinary_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let [link, target, plain, circle] =
        ["link", "target", "plain", "circle"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("target", &link).unwrap();
    write_atomically(&link, |out| out.write_all(b"new")).unwrap();
    std::fs::write(&plain, "").unwrap();
    assert!(link.is_symlink());
    assert_eq!(std::fs::read(&target).unwrap(), b"new");
    assert_eq!(target.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());

    std::os::unix::fs::symlink("circle", &circle).unwrap();
    assert!(write_atomically(&circle, |_| Ok(())).is_err());
}

#[test]
fn a_journal_cut_anywhere_keeps_its_whole_records() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    let records = ["één", "", "a\tb"];
    Journal::open(&path).unwrap().append(records).unwrap();
    let whole = std::fs::read(&path).unwrap();
    for length in 0..=whole.len() {
        std::fs::write(&path, &whole[..length]).unwrap();
        let mut journal = Journal::open(&path).unwrap();
        assert_eq!(journal.len(), whole[..length].iter().filter(|&&byte| byte == b'\n').count());
        journal.append(&records[journal.len()..]).unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), whole);
        assert!(journal.records().unwrap().map(Result::unwrap).eq(records));
        assert!(Journal::open(&path).is_err(), "a second writer is refused");
    }
}
