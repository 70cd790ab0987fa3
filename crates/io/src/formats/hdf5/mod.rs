//! HDF5 files, and MAT files of version 7.3, which are HDF5 with MATLAB's classes as attributes.

mod old_layout;

use std::collections::HashMap;

use hdf5_pure::{AttrValue, DType, Dataset, File, Group, Object, ReadSeekSource};

use super::arrays::tree::{Census, DEPTH, Fields, Node, flatten};
use super::arrays::{Array, Convention};
use super::element::{Element, Number};
use super::start::Start;
use crate::contents::{Contents, Request, Values};
use crate::error::{Error, Result};
use crate::source::Input;
use crate::{limits, memory};

pub(super) fn open(mut input: Input, _: &Request) -> Result<Box<dyn Contents>> {
    let is_matlab = !Start::of(&mut input)?.has(0, b"\x89HDF");
    if is_matlab && old_layout::is_old(&input.bytes_at(0, 116)?) {
        let len = limits::within(limits::TEXT_BYTES, "bytes of an old MAT file", &[input.len])?;
        let mut bytes = input.bytes_at(0, len)?;
        old_layout::upgrade(&mut bytes);
        input = Input { path: input.path, ..Input::of(bytes) };
    }
    let convention = if is_matlab { Convention::Matlab } else { Convention::NumPy };
    let walk = Walk {
        convention,
        most_bytes: limits::unpacked(input.len),
        census: Census::for_file_of(input.len),
    };
    let file =
        File::from_source(ReadSeekSource::new(input.bytes).map_err(damaged)?).map_err(damaged)?;
    let variables = walk.members(&file.root(), 0)?;
    if variables.is_empty() {
        return Err(Error::Malformed("the HDF5 file has no datasets".into()));
    }
    Ok(Box::new(flatten(variables, convention, input.path.as_deref())))
}

fn damaged(error: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::undecodable("the HDF5 or MAT 7.3 file", error)
}

fn class_of(attributes: &HashMap<String, AttrValue>) -> Option<&str> {
    attributes.get("MATLAB_class")?.as_str()
}

struct Walk {
    convention: Convention,
    /// The most that one dataset may unpack to.
    most_bytes: usize,
    census: Census,
}

impl Walk {
    fn members(&self, group: &Group, depth: usize) -> Result<Fields> {
        let mut members = Vec::new();
        for name in group.datasets().map_err(damaged)? {
            members.push((self.dataset(group.dataset(&name).map_err(damaged)?, depth)?, name));
        }
        // MATLAB keeps the items of cells and the insides of objects in groups named `#…#`.
        for name in
            group.groups().map_err(damaged)?.into_iter().filter(|name| !name.starts_with('#'))
        {
            members.push((self.group(&group.group(&name).map_err(damaged)?, depth)?, name));
        }
        members.sort_by(|one, other| one.1.cmp(&other.1));
        Ok(members.into_iter().map(|(node, name)| (name, node)).collect())
    }

    fn group(&self, group: &Group, depth: usize) -> Result<Node> {
        self.census.add(1)?;
        if group.attrs().map_err(damaged)?.contains_key("MATLAB_sparse") {
            return Ok(Node::Array(Array::other("a sparse matrix")));
        }
        let members = if depth < DEPTH { self.members(group, depth + 1)? } else { Vec::new() };
        // In a struct array, each field holds references to its values, and has no class.
        let is_spread = |name: &str| {
            let attributes = group.dataset(name).and_then(|field| field.attrs());
            attributes.is_ok_and(|attributes| class_of(&attributes).is_none())
        };
        let field = |(name, node): (String, Node)| match node {
            Node::Cell(elements) if is_spread(&name) => (name, elements),
            node => (name, vec![node]),
        };
        Ok(Node::Struct(members.into_iter().map(field).collect()))
    }

    fn dataset(&self, dataset: Dataset, depth: usize) -> Result<Node> {
        self.census.add(1)?;
        let attributes = dataset.attrs().unwrap_or_default();
        let stored = dataset.shape().map_err(damaged)?;
        let sides: Vec<u64> = stored.iter().map(|&len| len.max(1)).collect();
        let count = limits::within(limits::VALUES.min(self.most_bytes), "numbers", &sides);
        let array = match (dataset.dtype().map_err(damaged)?, count) {
            (_, Err(_)) => Array::other("an array that is past the limits of size"),
            _ if attributes.contains_key("MATLAB_empty") => Array::text(Vec::new()),
            _ if attributes.contains_key("MATLAB_object_decode") => Array::other("an object"),
            (DType::ObjectReference, Ok(count)) if depth < DEPTH => {
                self.census.add(count as u64)?;
                let item = |object| match object {
                    Object::Group(group) => self.group(&group, depth + 1),
                    Object::Dataset(dataset) => self.dataset(*dataset, depth + 1),
                    _ => Ok(Node::Array(Array::other("an object"))),
                };
                let items = dataset.dereference().map_err(damaged)?.into_iter().map(item);
                return Ok(Node::Cell(items.collect::<Result<_>>()?));
            }
            (DType::String | DType::VariableLengthString, Ok(..=limits::COLUMNS)) => {
                dataset.read_string().map_or(Array::other("damaged text"), Array::text)
            }
            (DType::Compound(parts), _) => match &parts[..] {
                [(real, kind @ (DType::F32 | DType::F64)), (_, other)]
                    if matches!(real.as_str(), "real" | "r") && kind == other =>
                {
                    self.numbers(dataset, &stored, Some(if *kind == DType::F32 { 4 } else { 8 }))
                }
                _ => Array::other("an array of records"),
            },
            _ if class_of(&attributes) == Some("char") => {
                self.census.text(self.numbers(dataset, &stored, None))
            }
            _ => self.numbers(dataset, &stored, None),
        };
        Ok(Node::Array(array))
    }

    /// Real numbers, or complex ones whose parts have `part_bytes` each.
    fn numbers(&self, dataset: Dataset, stored: &[u64], part_bytes: Option<usize>) -> Array {
        let mut shape: Vec<usize> = stored.iter().map(|&len| len as usize).collect();
        // MATLAB's first axis runs fastest, so HDF5 sees its axes in reverse.
        if self.convention == Convention::Matlab {
            shape.reverse();
        }
        let axes: Vec<usize> = shape.iter().copied().filter(|&len| len != 1).collect();
        let is_by_columns = self.convention == Convention::Matlab && axes.len() > 1;
        let parts = 1 + usize::from(part_bytes.is_some());
        Array::numbers(shape, parts == 2, move || {
            let mut values = Vec::new();
            match part_bytes {
                None => values = dataset.read_f64().map_err(damaged)?,
                Some(size) => Element { number: Number::Float(size), big_endian: false }
                    .decode(&dataset.read_raw().map_err(damaged)?, &mut values),
            }
            if values.len() != axes.iter().product::<usize>() * parts {
                return Err(Error::Malformed("a dataset's length does not fit its shape".into()));
            }
            if !is_by_columns {
                return Ok(Values { values, finite: false });
            }
            let (mut by_rows, mut bytes) =
                (memory::room_for(values.len())?, bytemuck::cast_slice(&values));
            by_rows.resize(values.len(), 0.0);
            let element =
                Element { number: Number::Float(8), big_endian: cfg!(target_endian = "big") };
            let finite =
                element.read_column_major(&mut bytes, &axes, (parts, 0..parts), &mut by_rows)?;
            Ok(Values { values: by_rows, finite })
        })
    }
}
