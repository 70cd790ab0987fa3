//! Writing results.

use std::{fs, io};

use proptest::prelude::*;
use sigmode_io::{Export, TableReader, check_output, read_series, write_atomically};

use crate::{assert_refused, seeded};

fn csv(export: &Export) -> String {
    let mut bytes = Vec::new();
    export.write_csv(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn text_stays_text_and_a_missing_value_is_an_empty_cell() {
    let labels = ["=1+1", "-1", "@a,\"b\"", "<b>"];
    let export =
        Export::new().text("+class", labels).optional("p", &[Some(0.5), None, Some(1e-30), None]);
    assert_eq!(csv(&export), "'+class,p\n'=1+1,0.5\n-1,\n\"'@a,\"\"b\"\"\",1e-30\n<b>,\n");
    assert_eq!(csv(&Export::series(&[1.0, f64::NAN])), "1.0\n\"\"\n");
    assert!(Export::series(&[1.0]).column("b", &[1.0, 2.0]).write_csv(io::sink()).is_err());
}

#[test]
fn counts_have_no_decimal_point() {
    let export = Export::new().counts("k", [0, 1 << 30]).counts("n", [Some(99), None]);
    assert_eq!(csv(&export.column("x", &[1.0, 2.0])), "k,n,x\n0,99,1.0\n1073741824,,2.0\n");
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("result.csv");
    fs::write(&path, "old").unwrap();
    let outcome = write_atomically(&path, |out| {
        out.write_all(&[0; 200_000])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert_refused(outcome, "result.csv");
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn an_output_is_checked_against_its_inputs_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for name in ["in.csv", "face.png"] {
        fs::write(path(name), "1").unwrap();
    }
    fs::hard_link(path("in.csv"), path("link.csv")).unwrap();
    let inputs = [path("in.csv").into(), folder.path().into()];
    let check = |name| check_output(path(name), &["csv", "png"], &inputs);
    for name in ["in.csv", "./in.csv", "link.csv", "face.png"] {
        assert_refused(check(name), "would destroy the input");
    }
    assert_refused(check("out.xls"), "must end in .csv or .png");
    assert_refused(check("nowhere/out.csv"), "there is no folder");
    assert_refused(check_output(folder.path(), &[], &[]), "folder or device");
    check("OUT.CSV").unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_is_followed() {
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.txt"), folder.path().join("link.txt"));
    fs::write(&real, "0").unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    assert_refused(check_output(&link, &[], &[(&real).into()]), "would destroy the input");
    Export::series(&[1.0, 2.0]).save(&link).unwrap();
    assert_eq!(read_series(&real).unwrap(), [1.0, 2.0]);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn what_is_written_is_read_back(
        rows in prop::collection::vec(("['=+@#%-]{0,2}[a-z,;|\"<é \t\n]{0,4}[x0-9]", any::<[f64; 2]>()), 1..9),
        ending in prop::sample::select(Export::ENDINGS),
    ) {
        let labels: Vec<&str> = rows.iter().map(|row| row.0.trim()).collect();
        let values: Vec<f64> = rows.iter().flat_map(|row| row.1).collect();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table").with_extension(ending);
        Export::new().text("=class", &labels).matrix(["a b", "c"], &values).save(&path).unwrap();
        let reader = if ending == "npy" { TableReader::new() } else { TableReader::new().label_column("=class") };
        let table = reader.read(&path).unwrap();
        prop_assert_eq!(table.values, values);
        if ending != "npy" {
            prop_assert_eq!(table.labels.unwrap(), labels);
        }
    }
}

#[test]
fn a_table_in_parts_is_the_same_file_as_the_whole() {
    let (folder, values) = (tempfile::tempdir().unwrap(), [0.5, 1.5, 2.5, 3.5, 4.5, 5.5]);
    for ending in Export::ENDINGS {
        let [whole, parts] =
            ["whole", "parts"].map(|name| folder.path().join(name).with_extension(ending));
        let table = |values| Export::new().matrix(["a", "b"], values);
        table(&values).save(&whole).unwrap();
        Export::save_in_parts(&parts, 3, |part| {
            values.chunks(4).try_for_each(|rows| part(&table(rows)))
        })
        .unwrap();
        assert_eq!(std::fs::read(whole).unwrap(), std::fs::read(parts).unwrap());
    }
}

#[test]
fn results_replace_only_earlier_results() {
    let check = |name, bytes: &[u8], input: &str| {
        let folder = crate::folder_of(&[(name, bytes)]);
        sigmode_io::check_replaceable(folder.path().join(name), &["p_value"], &[input.into()])
            .is_ok()
    };
    for results in ["", "file,p_value\nd2,0.5\n", "# p_value\tz\n", "\u{feff}\"p_value\";z\r\n"] {
        assert!(check("out.txt", results.as_bytes(), "d2.txt"), "{results:?}");
    }
    assert!(
        !check("d1.txt", b"0.8\n0.9\n", "d2.txt")
            && !check("d1.csv", b"time,rr\n0,0.8\n", "d2.csv")
    );
    assert!(!check("d1.npy", b"\x93NUMPY", "d2.npy") && check("out.npy", b"\x93NUMPY", "d2.txt"));
}
