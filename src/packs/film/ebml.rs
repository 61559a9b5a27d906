//! EBML, the binary tree that WebM is written in.

use std::io::{self, ErrorKind, Read};

/// An element's id, and its size unless the writer did not know it yet. Also the length of this header.
pub(super) fn header(source: &mut impl Read) -> io::Result<(u64, Option<u64>, u64)> {
    let (id, id_length) = number(source)?;
    let (size, size_length) = number(source)?;
    let unknown = (1 << (7 * size_length)) - 1;
    Ok((id | 1 << (7 * id_length), Some(size).filter(|&size| size != unknown), id_length + size_length))
}

/// A number whose leading zeros give its length in bytes, and that length.
pub(super) fn number(source: &mut impl Read) -> io::Result<(u64, u64)> {
    let mut bytes = [0; 8];
    source.read_exact(&mut bytes[..1])?;
    let length = bytes[0].leading_zeros() as usize + 1;
    source.read_exact(bytes.get_mut(1..length).ok_or(ErrorKind::InvalidData)?)?;
    Ok((uint(&bytes[..length]) ^ 1 << (7 * length), length as u64))
}

/// The contents of an element's children that have this id, as far as they are whole.
pub(super) fn children(mut parent: &[u8], wanted: u64) -> impl Iterator<Item = &[u8]> {
    let all = std::iter::from_fn(move || {
        let (id, size, _) = header(&mut parent).ok()?;
        Some((id, parent.split_off(..usize::try_from(size?).ok()?)?))
    });
    all.filter(move |(id, _)| *id == wanted).map(|(_, contents)| contents)
}

/// Follows a path of ids down from an element.
pub(super) fn find<'a>(parent: &'a [u8], path: &[u64]) -> Option<&'a [u8]> {
    path.iter().try_fold(parent, |parent, &id| children(parent, id).next())
}

pub(super) fn uint(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

pub(super) fn float(bytes: &[u8]) -> Option<f64> {
    bytes.try_into().map(f64::from_be_bytes).or(bytes.try_into().map(|bytes| f32::from_be_bytes(bytes).into())).ok()
}
