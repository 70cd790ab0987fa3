//! Structs, cells and groups as a flat list of arrays with names such as `EEG.data`.

use std::cell::Cell;
use std::path::Path;

use super::array::{Array, Content, Convention};
use super::file::{Arrays, rate_among};
use crate::contents::Values;
use crate::error::{Error, Result};
use crate::formats::element::{Element, Number};
use crate::{labels, limits, memory, source};

/// How deep structs and cells are followed.
pub(crate) const DEPTH: usize = 12;

pub(crate) type Fields = Vec<(String, Node)>;

pub(crate) enum Node {
    Array(Array),
    Cell(Vec<Node>),
    /// Each field with its value in every element of the struct.
    Struct(Vec<(String, Vec<Node>)>),
}

/// Counts what listing a file's variables holds in memory, which references and compression could
/// otherwise multiply without end.
pub(crate) struct Census {
    nodes: Cell<u64>,
    bytes_left: Cell<usize>,
}

impl Census {
    pub fn for_file_of(bytes: u64) -> Self {
        Self { nodes: Cell::new(0), bytes_left: Cell::new(limits::unpacked(bytes)) }
    }

    pub fn bytes_left(&self) -> usize {
        self.bytes_left.get()
    }

    pub fn spend(&self, bytes: usize) {
        self.bytes_left.set(self.bytes_left().saturating_sub(bytes));
    }

    /// An array of characters as text, if there is room for it.
    pub fn text(&self, characters: Array) -> Array {
        // Each letter passes through a double, and each row becomes a string.
        let bytes = characters.shape.iter().fold(32usize, |bytes, &len| bytes.saturating_mul(len));
        if bytes > self.bytes_left() {
            return Array::other("text that is past the limits of size");
        }
        self.spend(bytes);
        characters.into_characters().unwrap_or(Array::other("damaged text"))
    }

    pub fn add(&self, nodes: u64) -> Result<()> {
        self.nodes.set(self.nodes.get().saturating_add(nodes));
        limits::within(limits::COLUMNS, "variables", &[self.nodes.get()]).map(drop)
    }
}

impl Node {
    fn array(&self) -> Option<&Array> {
        if let Self::Array(array) = self { Some(array) } else { None }
    }

    /// The node as one label: a string, a number, or nothing.
    fn label(&self) -> Option<String> {
        match self.array()? {
            Array { content: Content::Text(rows), .. } if rows.len() <= 1 => Some(rows.concat()),
            array if array.is_empty() => Some(String::new()),
            array => array.scalar().map(labels::from_number),
        }
    }

    fn strings(&self) -> Option<Vec<String>> {
        match self {
            Self::Array(Array { content: Content::Text(rows), .. }) => Some(rows.clone()),
            Self::Cell(items) => items.iter().map(Self::label).collect(),
            _ => None,
        }
    }
}

/// The variables of a file. What is inside them comes after them all, so that each keeps its number.
pub(crate) fn flatten(
    mut variables: Fields,
    convention: Convention,
    path: Option<&Path>,
) -> Arrays {
    let mut walk = Walk { convention, path, inside: Vec::new() };
    walk.recognise(&mut variables, false);
    let mut arrays: Vec<Array> = Vec::new();
    for (name, node) in variables {
        arrays.push(walk.visit(name, node));
    }
    let has_series = arrays.iter().any(|array| array.has_numbers() && !array.axes().is_empty());
    arrays.extend(walk.inside.into_iter().map(|array| Array { secondary: has_series, ..array }));
    if arrays.iter().any(|array| array.channels.is_some()) {
        arrays.iter_mut().for_each(|array| array.secondary = array.channels.is_none());
    }
    Arrays::new(arrays, convention)
}

struct Walk<'a> {
    convention: Convention,
    path: Option<&'a Path>,
    inside: Vec<Array>,
}

impl Walk<'_> {
    /// The node as an array, or as a placeholder once the arrays within it have been listed.
    fn visit(&mut self, name: String, node: Node) -> Array {
        let array = match (node.strings(), node) {
            (_, Node::Array(array)) => array,
            (Some(strings), _) => Array::text(strings),
            (_, Node::Cell(items)) => {
                for (index, item) in items.into_iter().enumerate() {
                    self.list(format!("{name}{{{}}}", index + 1), item);
                }
                Array::other("a cell array")
            }
            (_, Node::Struct(fields)) => {
                let mut fields: Fields = fields.into_iter().map(join_elements).collect();
                self.recognise(&mut fields, true);
                let mark = if self.convention == Convention::Matlab { '.' } else { '/' };
                for (field, node) in fields {
                    self.list(format!("{name}{mark}{field}"), node);
                }
                Array::other(if mark == '.' { "a struct" } else { "a group" })
            }
        };
        Array { name, ..array }
    }

    fn list(&mut self, name: String, node: Node) {
        let array = self.visit(name, node);
        if !array.is_empty() && !matches!(array.content, Content::Other(_)) {
            self.inside.push(array);
        }
    }

    /// Gives the fields their sampling rate, and marks the data of EEGLAB and FieldTrip as channels.
    fn recognise(&self, fields: &mut Fields, in_struct: bool) {
        let field = |name| fields.iter().find(|field| field.0 == name).map(|field| &field.1);
        let scalar = |name| field(name)?.array()?.scalar();
        let rate =
            rate_among(fields.iter().filter_map(|(name, node)| Some((&**name, node.array()?))));
        let names = match field("chanlocs") {
            Some(Node::Struct(places)) => (places.iter().find(|field| field.0 == "labels"))
                .and_then(|(_, labels)| labels.iter().map(Node::label).collect()),
            _ => field("label").filter(|_| field("trial").is_some()).and_then(Node::strings),
        };
        let count = scalar("nbchan").map(|count| count as usize);
        let is_eeglab = scalar("srate").is_some() && in_struct;
        let shape = ["nbchan", "pnts", "trials"].map(|name| scalar(name).unwrap_or(1.0) as u64);
        let has_channels = |array: &Array| match (&array.shape[..], &names, count) {
            (&([rows, _] | [rows, _, _]), Some(names), _) if names.len() == rows => {
                Some(names.clone())
            }
            (&([rows, len] | [rows, len, _]), _, count) if array.has_numbers() => {
                (count == Some(rows) || is_eeglab && rows < len).then(|| vec![String::new(); rows])
            }
            _ => None,
        };
        for (name, node) in fields.iter_mut() {
            if let (Some(_), "data", Some([file])) =
                (count, name.as_str(), node.strings().as_deref())
            {
                *node = Node::Array(self.floats_beside(file, shape));
            }
            let nodes =
                if let Node::Cell(items) = node { items } else { std::slice::from_mut(node) };
            let several = nodes.len() > 1;
            for (index, node) in nodes.iter_mut().enumerate() {
                let Node::Array(array) = node else { continue };
                array.rate = rate;
                if matches!(name.as_str(), "data" | "trial") {
                    array.channels = has_channels(array);
                }
                let named = array.channels.iter_mut().flatten().filter(|name| !name.is_empty());
                named.filter(|_| several).for_each(|name| *name += &format!(":{}", index + 1));
            }
        }
    }

    /// The `.fdt` file in which EEGLAB keeps the samples of a `.set` file.
    fn floats_beside(&self, name: &str, shape: [u64; 3]) -> Array {
        // A pair of files that was renamed still has the old name inside.
        let input =
            source::beside(self.path, name).or_else(|_| source::with_ending(self.path, "fdt"));
        let checked = input.and_then(|input| {
            let count = limits::within(limits::VALUES, "numbers", &shape.map(|len| len.max(1)))?;
            input.check_length(4 * count as u64)?;
            Ok::<_, Error>((input.shared(), count))
        });
        let Ok((input, count)) = checked else {
            return Array::other("in an .fdt file that is missing or cut short");
        };
        let shape = shape.map(|len| len as usize);
        Array::numbers(shape.into(), false, move || {
            let (mut values, bytes) = (memory::room_for(count)?, &mut input.borrow_mut().bytes);
            values.resize(count, 0.0);
            bytes.rewind()?;
            let element = Element { number: Number::Float(4), big_endian: false };
            let finite = element.read_column_major(bytes, &shape, (1, 0..1), &mut values)?;
            Ok(Values { values, finite })
        })
    }
}

/// A field of a struct array is like a cell array with an item for each element.
fn join_elements((name, mut elements): (String, Vec<Node>)) -> (String, Node) {
    match elements.len() {
        1 => (name, elements.remove(0)),
        _ => (name, Node::Cell(elements)),
    }
}
