//! Labelled tables and files of labels.

use sigmode_io::{Result, Setting, Table, TableReader};

use crate::{assert_needs, assert_refused, file};

const VALUES: [f64; 8] = [1.5, 2.0, 3.5, 4.0, 5.5, 6.0, 7.5, 8.0];
const UNLABELLED: &str = "name,x,y\np,1.5,2\nq,3.5,4\nr,5.5,6\ns,7.5,8\n";

fn labelled(text: impl AsRef<[u8]>) -> Result<Table> {
    TableReader::new().label_column("class").read(file(text))
}

fn labels(text: &str) -> Result<Vec<String>> {
    Ok(TableReader::new().labels(file(text)).read(file(UNLABELLED))?.labels.unwrap())
}

#[test]
fn one_table_however_it_was_saved() {
    for text in [
        "x,y,class\n1.5,2,a\n3.5,4,b\n5.5,6,a\n7.5,8,b\n",
        "Results;;\n\nCLASS;X;Y\na;1,5;2\nb;3,5;4\n;;\na;5,5;6\nb ;7,5;8\n;;\n",
        ",x,y,class\n0,1.5,2,a\n1,3.5,4,b\n2,5.5,6,a\n3,7.5,8,b\n",
        "x y class\n1 1.5 2 a\n2 3.5 4 b\n3 5.5 6 a\n4 7.5 8 b\n",
        "Subject,Date,x,file,y,class\n7,20240501,1.5,1.png,2,a\n8,20240501,3.5,2.png,4,b\n9,20240502,5.5,3.png,6,a\n3,20240502,7.5,4.png,8,b\n",
        "class,400,402\na,1.5,2\nb,3.5,4\na,5.5,6\nb,7.5,8\n",
        "0,1,class\n1.5,2,a\n3.5,4,b\n5.5,6,a\n7.5,8,b\n",
    ] {
        let table = labelled(text).expect(text);
        assert_eq!((table.rows, table.columns, &table.values[..]), (4, 2, &VALUES[..]), "{text:?}");
        assert_eq!(table.labels.unwrap(), ["a", "b", "a", "b"], "{text:?}");
    }
}

#[test]
fn names_and_what_was_passed_over_are_reported() {
    let table = TableReader::new().ignore_column("X").read(file(UNLABELLED)).unwrap();
    assert_eq!(table.values, [2.0, 4.0, 6.0, 8.0]);
    assert_eq!(table.column_names.unwrap(), ["y"]);
    assert_eq!(table.row_names.unwrap(), ["p", "q", "r", "s"]);
    assert_eq!((table.labels, table.ignored), (None, vec!["column name (text)".into()]));
}

#[test]
fn one_class_has_one_spelling() {
    let classes = |text: &str| labelled(text).unwrap().labels.unwrap();
    assert_eq!(classes("x,class\n1,1.000e+00\n2,-2.0\n3,1\n"), ["1", "-2", "1"]);
    assert_eq!(classes("x,class\n1,1.1\n2,1.10\n3,01\n"), ["1.1", "1.10", "01"]);
    assert_eq!(classes("x,class\n1,e\u{301}\n2,é\n"), ["é", "é"]);
    assert_eq!(classes("x,class\n1,AA\n2,Aa\n3,aa\n"), ["AA", "Aa", "aa"]);
    assert_refused(
        labelled("x,class\n1,rock\n2,Rock\n"),
        "line 3, column class: \"rock\" and \"Rock\"",
    );
    assert_refused(labelled(b"x,class\n1,th\xe9\n2,th\xe8\n"), "not UTF-8");
}

#[test]
fn a_spoilt_table_is_refused() {
    assert_refused(labelled("x,y,class\n1,?,a\n3,?,b\n5,6,a\n"), "line 2, column y");
    assert_refused(labelled("x,y,class\n1,2%,a\n3,4%,b\n"), "line 2, column y");
    assert_refused(
        labelled("x,y,class\n1,2,a\n3,4,\n5,6,a\n"),
        "line 3, column class: the label is missing",
    );
    assert_refused(labelled("x,y,kind\n1,2,a\n3,4,b\n"), "are x, y, kind");
    let image =
        |height, width| TableReader::new().image_shape(height, width).read(file(UNLABELLED));
    assert_eq!(image(2, 1).unwrap().image_shape, Some((2, 1)));
    assert_refused(image(2, 2), "4 pixels, but there are 2 numbers a row");
    assert_refused(image(usize::MAX, usize::MAX), "past the limit");
}

#[test]
fn one_file_of_labels_however_it_was_saved() {
    for text in [
        "big cat\ndog\nbig cat\ndog\n",
        "\u{feff}Animal\r\nbig cat \r\n\r\ndog\r\n\"big cat\"\r\ndog\r\n\r\n",
        "My labels\n\n# checked twice\nLABEL\nbig cat\ndog\nbig cat\ndog",
        "big cat,dog,big cat,dog,\n",
        "\"big cat\" dog \"big cat\" dog\n",
        ",0\n0,big cat\n1,dog\n2,big cat\n3,dog\n",
        "\"x\"\n\"1\" \"big cat\"\n\"2\" \"dog\"\n\"3\" \"big cat\"\n\"4\" \"dog\"\n",
        "site;class\nA;big cat\nA;dog\nB;big cat\nB;dog\n",
        "name\tanimal\ns\tdog\nq\tdog\nr\tbig cat\np\tbig cat\n",
    ] {
        assert_eq!(labels(text).expect(text), ["big cat", "dog", "big cat", "dog"], "{text:?}");
    }
    assert_eq!(labels("y\n1,0\n2,0\n1,0\n2,0\n").unwrap(), ["1", "2", "1", "2"]);
    assert_eq!(labels("Ng, A\nLi\nNg, A\nNg, A\n").unwrap(), ["Ng, A", "Li", "Ng, A", "Ng, A"]);
}

#[test]
fn labels_that_do_not_fit_the_table_are_refused() {
    for (text, cause) in [
        ("a\nb\na\n", "3 labels for 4 rows"),
        ("a\nb\na\nb\na\n", "5 labels for 4 rows"),
        ("c\nc\na\nb\na\nb\n", "6 labels for 4 rows"),
        ("s1\ns2\ns3\ns4\ns5\n", "5 labels for 4 rows"),
        ("class\na\nb\na\n", "3 labels for 4 rows"),
        ("y\n1\n2\n1\n", "3 labels for 4 rows"),
        ("a\nb\n\na\n", "line 3: the label is missing"),
        ("animal\na\nb\n\na\n", "line 4: the label is missing"),
        ("a\nNA\nb\na\n", "line 2: the label is missing"),
        ("u,v\na,c\nb,c\na,d\nb,d\n", "name the label column among u, v"),
        ("name\np\nq\nr\ns\n", "the names of the table's rows"),
        ("name,class\nq,a\np,b\nr,a\nt,b\n", "none for \"s\""),
        ("id\n1\n2\n3\n4\n", "name the label column"),
    ] {
        assert_refused(labels(text), cause);
    }
}

#[test]
fn a_mark_or_a_line_break_within_a_label_is_part_of_it() {
    let classes = ["AF;mild", "AF;mild", "VT;mild", "VT;severe"];
    for (header, lead) in
        [("row,label\n", "7,"), ("", "7,"), ("label\n", ""), ("who,label\n", "al,"), ("", "al\t")]
    {
        let text = header.to_owned() + &classes.map(|class| format!("{lead}{class}\n")).concat();
        assert_eq!(labels(&text).expect(&text), classes, "{text:?}");
    }
    let text = "p,AF;mild\nq,AF;mild\nr,VT;mild\ns,VT;severe\n";
    assert_needs(labels(text), Setting::Separator);
    let settled = TableReader::new().separator(',').labels(file(text)).read(file(UNLABELLED));
    assert_eq!(settled.unwrap().labels.unwrap(), classes);
    assert_eq!(
        labels("row,label\n1,\"a\nb\"\n2,c\n3,c\n4,\"a\nb\"\n").unwrap(),
        ["a\nb", "c", "c", "a\nb"]
    );
}
