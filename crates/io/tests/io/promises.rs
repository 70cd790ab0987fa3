//! What the readers promise of any bytes at all. The fuzzer checks this too.

use sigmode_io::{SeriesReader, Source, TableReader};

/// Reads the bytes in every way. Each may fail, but a success must be whole and finite.
pub fn read_every_way(bytes: &[u8]) {
    let file = || Source::Bytes(bytes.into());
    let is_finite = |values: &[f64]| !values.is_empty() && values.iter().all(|x| x.is_finite());
    let readers = [
        SeriesReader::new(),
        SeriesReader::new().transposed(true),
        SeriesReader::new().column(1).column("x").samples(1..),
    ];
    for each in readers.iter().flat_map(|reader| reader.read_each(file())) {
        assert!(each.into_iter().flat_map(|(_, series)| series).all(|x| is_finite(&x.values)));
    }
    let three_rows = Source::Bytes(b"id,x\na,1.5\nb,2\nc,3\n"[..].into());
    let tables = [
        TableReader::new().read(file()),
        TableReader::new().label_column(1).read(file()),
        TableReader::new().labels(file()).read(three_rows),
    ];
    for table in tables.into_iter().flatten() {
        assert!(is_finite(&table.values));
        assert_eq!(table.values.len(), table.rows * table.columns);
        assert!(table.labels.is_none_or(|labels| labels.len() == table.rows));
    }
}
