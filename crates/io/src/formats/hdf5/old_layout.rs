//! The HDF5 files that MATLAB wrote until about 2008.
//!
//! They say where a dataset lies in a message of version 1 or 2, which the decoder does not read.
//! Version 3 says the same in fewer bytes, so each such message is rewritten in its place.

/// Whether a MAT file's first line names the schema of those releases.
pub(super) fn is_old(header: &[u8]) -> bool {
    header.windows(15).any(|words| words == b"HDF5 schema 0.0")
}

/// Rewrites every layout message of an old file. Messages start at multiples of 8 bytes.
pub(super) fn upgrade(file: &mut [u8]) {
    for at in (0..file.len()).step_by(8) {
        // The type, length and flags of a message, and then its version, dimensions and class.
        let [8, 0, low, high, 0 | 1, 0, 0, 0, 1 | 2, 1..=33, 0..=2, 0, 0, 0, 0, 0, ..] = file[at..]
        else {
            continue;
        };
        let len = usize::from(u16::from_le_bytes([low, high]));
        if let Some(message) = file.get_mut(at + 8..at + 8 + len)
            && let Some(mut new) = version_3(message)
        {
            new.resize(len, 0);
            message.copy_from_slice(&new);
        }
    }
}

fn version_3(old: &[u8]) -> Option<Vec<u8>> {
    let (&[_, dimensions, class, ..], rest) = old.split_first_chunk::<8>()?;
    let (address, rest) = rest.split_at_checked(if class == 0 { 0 } else { 8 })?;
    // The last dimension is the size of an element.
    let (shape, rest) = rest.split_at_checked(4 * usize::from(dimensions))?;
    let mut lengths = shape.as_chunks().0.iter().map(|&len| u64::from(u32::from_le_bytes(len)));
    Some(match class {
        // The values are in the message, after their length.
        0 => [&[3, 0], rest.get(..2)?, rest.get(4..)?].concat(),
        1 => [&[3, 1], address, &lengths.try_fold(1, u64::checked_mul)?.to_le_bytes()].concat(),
        _ => [&[3, 2, dimensions], address, shape].concat(),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_class_of_layout_is_rewritten_as_the_specification_has_it() {
        let (address, shape) = (0xe00u64.to_le_bytes(), [9u32, 8].map(u32::to_le_bytes).concat());
        let contiguous = [&[3, 1][..], &address, &72u64.to_le_bytes()].concat();
        let chunked = [&[3, 2, 2][..], &address, &shape].concat();
        for (class, rest, expected) in [
            (0, [&shape[..], &[2, 0, 0, 0, 7, 9]].concat(), vec![3, 0, 2, 0, 7, 9]),
            (1, [&address[..], &shape].concat(), contiguous),
            (2, [&address[..], &shape].concat(), chunked),
        ] {
            let mut file =
                [&[8, 0, 24, 0, 1, 0, 0, 0, 2, 2, class, 0, 0, 0, 0, 0], &rest[..]].concat();
            file.resize(32, 0);
            super::upgrade(&mut file);
            assert!(file[8..].starts_with(&expected), "{file:?}");
        }
    }
}
