//! Which columns of a table are features, and which are identifiers, groups or spans.

use sigmode_core::AsSamples;
use sigmode_io::{ImageOrder, Setting, TableReader};

use crate::samples::{Mat, doubles, npy};
use crate::{assert_needs, assert_refused, file};

/// Twelve rows sorted by class, with a column of this name before a measurement.
fn sorted(name: &str, value: fn(usize) -> usize) -> sigmode_io::Source {
    let row = |row| format!("{},{}.5,{}\n", value(row), row * 7 % 5, ["a", "b"][row / 6]);
    file(format!("{name},mass,class\n{}", (0..12).map(row).collect::<String>()))
}

fn labelled() -> TableReader {
    TableReader::new().label_column("class")
}

#[test]
fn an_identifier_is_passed_over_in_any_spelling() {
    for name in [
        "PatientID",
        "patientid",
        "PATIENT_ID",
        "Patient ID",
        "id.patient",
        "MRN",
        "X",
        "subject_no",
        "SubjectNr",
        "scan no.",
        "Record Number",
        "SEQN_ID",
    ] {
        for value in [|row| 100 + row, |row| row * 5 % 12] {
            let table = labelled().read(sorted(name, value)).expect(name);
            assert_eq!(table.column_names.unwrap(), ["mass"]);
            assert!(table.ignored[0].contains(name) && table.row_names.is_some(), "{name}");
            assert_eq!(labelled().keep_column(name).read(sorted(name, value)).unwrap().columns, 2);
        }
    }
    let repeated = labelled().read(sorted("PatientID", |row| row / 2)).unwrap();
    assert_eq!(repeated.repeated_identifiers, ["PatientID"]);
}

#[test]
fn a_measurement_with_a_like_name_stays() {
    for name in [
        "patient_age",
        "body mass index",
        "number of births",
        "lipid",
        "ID1",
        "sample_entropy",
        "x",
        "NO2",
    ] {
        assert_eq!(labelled().read(sorted(name, |row| row * 5 % 12)).expect(name).columns, 2);
    }
    assert_eq!(TableReader::new().read(file("X,Y\n3,1\n1,2\n2,0\n")).unwrap().columns, 2);
}

#[test]
fn any_other_rising_whole_column_must_be_settled() {
    for value in [|row| 3 * row + 1990, |row| row / 2] {
        assert_needs(labelled().read(sorted("visit", value)), Setting::ColumnRole);
        let columns = |reader: TableReader| reader.read(sorted("visit", value)).unwrap().columns;
        assert_eq!(
            (columns(labelled().ignore_column("visit")), columns(labelled().keep_column(1))),
            (1, 2)
        );
    }
    // A yes or no, and counts that are in order by chance, tell no rows apart.
    for value in [|row| row / 6, |row: usize| row.saturating_sub(9), |_| 4] {
        assert_eq!(labelled().read(sorted("count", value)).unwrap().columns, 2);
    }
}

#[test]
fn the_columns_of_origin_are_groups_and_spans() {
    let text = "recording,file,channel,start,end,dfa\nd1,d1,2,1,100,0.5\nd1,d1,2,51,150,0.7\nD1,D1,2,1,100,0.9\n";
    let table = TableReader::new().read(file(text)).unwrap();
    assert_eq!(table.values, [0.5, 0.7, 0.9]);
    assert_eq!(table.row_groups().unwrap().unwrap().span(1), 50..150);
    assert_eq!(
        (table.groups.unwrap(), table.spans.unwrap()),
        (["d1", "d1", "D1"].map(String::from).into(), vec![0..100, 50..150, 0..100])
    );
    let plain = TableReader::new().read(file("start,end\n5,9\n1,3\n")).unwrap();
    assert_eq!((plain.columns, plain.groups, plain.spans), (2, None, None));
}

#[test]
fn groups_come_from_a_column_a_file_or_the_file_of_labels() {
    let groups = |reader: TableReader, text| {
        let table = reader.read(file(text)).unwrap();
        assert_eq!(table.values, [0.5, 1.5, 2.5]);
        table.groups.unwrap()
    };
    let (plain, sheet) = ("x\n0.5\n1.5\n2.5\n", file("class,site\na,7\nb,7\na,8\n"));
    for found in [
        groups(TableReader::new().group_column("site"), "site,x\n7,0.5\n7,1.5\n8,2.5\n"),
        groups(TableReader::new().groups(file("7\n7\n8\n")), plain),
        groups(TableReader::new().groups(sheet.clone()).group_column("site"), plain),
        groups(TableReader::new().labels(sheet).group_column("site"), plain),
    ] {
        assert_eq!(found, ["7", "7", "8"]);
    }
    assert_refused(TableReader::new().group_column("site").read(file(plain)), "no column \"site\"");
}

#[test]
fn genes_may_be_the_rows() {
    let reader = labelled().transposed(true);
    for text in [
        "gene,s1,s2,s3\nclass,a,b,a\nTP53,1.5,2,3\nMYC,4,5,6\n",
        "gene;s1;s2;s3\nTP53;1,5;2;3\nMYC;4;5;6\nclass;a;b;a\n",
        "s1,s2,s3,gene\na,b,a,class\n1.5,2,3,TP53\n4,5,6,MYC\n",
    ] {
        let table = reader.read(file(text)).expect(text);
        assert_eq!(table.values, [1.5, 4.0, 2.0, 5.0, 3.0, 6.0]);
        assert_eq!(
            [table.labels.unwrap(), table.row_names.unwrap()],
            [["a", "b", "a"], ["s1", "s2", "s3"]]
        );
        assert_eq!(table.column_names.unwrap(), ["TP53", "MYC"]);
    }
    assert_refused(reader.read(file("gene,s1,s2\nclass,a,b\nTP53,1.5,NA\n")), "line 3, column s2");
    let array = file(npy("<f8", false, "2, 3", &doubles(&[1.5, 2.0, 3.0, 4.0, 5.0, 6.0])));
    assert_eq!(
        TableReader::new().transposed(true).read(array).unwrap().values,
        [1.5, 4.0, 2.0, 5.0, 3.0, 6.0]
    );
}

#[test]
fn images_stored_by_column_are_not_scrambled() {
    const ROWS: usize = 8;
    // Smooth images whose lines have this length, as a MAT file and as an NPY file.
    let stored = |line: usize| {
        let pixel = |row: usize, at: usize| {
            ((at % line) as f64 * 0.4 + row as f64).sin() + (at / line) as f64 * 0.1
        };
        let by_columns: Vec<f64> = (0..ROWS * 216).map(|at| pixel(at % ROWS, at / ROWS)).collect();
        let mat =
            Mat::PLAIN.file(&[Mat::PLAIN.variable("X", 6, &[ROWS as u32, 216], &[&by_columns])]);
        [mat, npy("<f8", true, "8, 216", &doubles(&by_columns))].map(file)
    };
    let reader = TableReader::new().image_shape(18, 12);
    let shape = |reader: &TableReader, source| {
        reader.read(source).map(|table| (table.image_shape.unwrap(), table.images_transposed))
    };
    let [mat, array] = stored(18);
    assert_eq!(shape(&reader, mat).unwrap(), ((12, 18), true));
    assert_needs(shape(&reader, array.clone()), Setting::ImageOrder);
    assert_eq!(
        shape(&reader.clone().image_order(ImageOrder::Columns), array).unwrap(),
        ((12, 18), true)
    );
    for source in stored(12) {
        assert_eq!(shape(&reader, source).unwrap(), ((18, 12), false));
    }
}
