//! MAT files of version 4, which PhysioNet and many instruments export.
//!
//! Each variable is five 32-bit words (type, rows, columns, whether it is complex, and the length
//! of its name), its name, and its numbers column by column.

use std::io::SeekFrom;

use crate::contents::Values;
use crate::error::{Error, Result};
use crate::formats::arrays::Array;
use crate::formats::arrays::tree::{Fields, Node};
use crate::formats::element::{Element, Number};
use crate::formats::start::mat_4_header;
use crate::source::Input;
use crate::{limits, memory};

const NUMBERS: [Number; 6] = [
    Number::Float(8),
    Number::Float(4),
    Number::Signed(4),
    Number::Signed(2),
    Number::Unsigned(2),
    Number::Unsigned(1),
];

pub(super) fn variables(input: Input) -> Result<Fields> {
    let (len, shared) = (input.len, input.shared());
    let (mut variables, mut next) = (Vec::new(), 0);
    while next < len {
        limits::within(limits::COLUMNS, "variables", &[variables.len() as u64 + 1])?;
        let header = shared.borrow_mut().bytes_at(next, 20)?;
        let damaged = || Error::Malformed("the MAT file is damaged: a header is not valid".into());
        let [kind, rows, columns, complex, name_len] = mat_4_header(&header).ok_or_else(damaged)?;
        let name = shared.borrow_mut().bytes_at(next + 20, name_len as usize)?;
        let element =
            Element { number: NUMBERS[kind as usize / 10 % 10], big_endian: kind >= 1000 };
        let (shape, parts) = ([rows as usize, columns as usize], 1 + complex as usize);
        let count = limits::within(limits::VALUES, "numbers", &[rows.into(), columns.into()])?;
        let start = next + 20 + u64::from(name_len);
        next = start + count as u64 * (parts * element.size()) as u64;
        shared.borrow().check_length(next)?;
        let input = shared.clone();
        let array = Array::numbers(shape.into(), parts == 2, move || {
            let (mut values, bytes) =
                (memory::room_for(count * parts)?, &mut input.borrow_mut().bytes);
            bytes.seek(SeekFrom::Start(start))?;
            let mut finite = true;
            for part in 0..parts {
                finite &= element.read_matlab_part(bytes, &shape, (parts, part), &mut values)?;
            }
            Ok(Values { values, finite })
        });
        let array = match kind % 10 {
            0 => array,
            1 => array.into_characters()?,
            _ => Array::other("a sparse matrix"),
        };
        let name = String::from_utf8_lossy(&name).trim_end_matches('\0').into();
        variables.push((name, Node::Array(array)));
    }
    Ok(variables)
}
