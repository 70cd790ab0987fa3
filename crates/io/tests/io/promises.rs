//! What the readers promise of any bytes at all. The fuzzer checks this too.

use std::path::Path;

use sigmode_io::{SeriesReader, Source, TableReader};

/// What stands between two files in the bytes given to [`read_set_every_way`].
pub const NEXT_FILE: &[u8] = b"\n----\n";

/// Reads the file in every way. Each may fail, but a success must be whole and finite.
pub fn read_every_way(file: &Source) {
    let is_finite = |values: &[f64]| !values.is_empty() && values.iter().all(|x| x.is_finite());
    // A header may rightly claim hours without a signal, which take too long to fill with gaps.
    let described = SeriesReader::new().describe(file.clone());
    if described.is_ok_and(|file| file.columns.iter().any(|column| column.len > 1 << 20)) {
        return;
    }
    let readers = [
        (SeriesReader::new(), false),
        (SeriesReader::new().transposed(true), false),
        (SeriesReader::new().column(1).column("x").samples(1..), false),
        (SeriesReader::new().column(1).samples(3..5).keep_gaps(true), true),
        (SeriesReader::new().keep_gaps(true), true),
    ];
    for (reader, has_gaps) in readers {
        for series in reader.read_each(file.clone()).into_iter().flatten().flat_map(|each| each.1) {
            assert!(
                is_finite(&series.values)
                    || has_gaps && series.values.iter().all(|x| !x.is_infinite())
            );
        }
    }
    let three_rows = Source::Bytes(b"id,x\na,1.5\nb,2\nc,3\n"[..].into());
    let tables = [
        TableReader::new().read(file.clone()),
        TableReader::new().label_column(1).read(file.clone()),
        TableReader::new().transposed(true).label_column("y").read(file.clone()),
        TableReader::new().labels(file.clone()).read(three_rows),
    ];
    for table in tables.into_iter().flatten() {
        assert!(is_finite(&table.values));
        assert_eq!(table.values.len(), table.rows * table.columns);
        assert!(table.labels.is_none_or(|labels| labels.len() == table.rows));
    }
}

/// Splits the bytes into files of these names, and reads the first and the last in every way.
pub fn read_set_every_way(folder: &Path, names: &[&str], mut bytes: &[u8]) {
    for name in names {
        let end = bytes.windows(NEXT_FILE.len()).position(|part| part == NEXT_FILE);
        std::fs::write(folder.join(name), &bytes[..end.unwrap_or(bytes.len())]).unwrap();
        bytes = end.map_or(&[], |end| &bytes[end + NEXT_FILE.len()..]);
    }
    for name in [names[0], names[names.len() - 1]] {
        read_every_way(&folder.join(name).into());
    }
}

/// The files of a WFDB record, which may have a segment `s`, and of a BrainVision recording.
pub const WFDB: &[&str] = &["r.hea", "r.dat", "s.hea", "r.atr"];
pub const BRAINVISION: &[&str] = &["r.vhdr", "r.vmrk", "r.eeg"];
