//! The values of one entry of word2vec's binary format.

use std::io::{ErrorKind, Read};

use super::errors::Fault;

/// Fills `vector`, by way of the scratch buffer `bytes`.
pub(super) fn read_values(
    reader: &mut impl Read,
    bytes: &mut Vec<u8>,
    vector: &mut [f32],
) -> Result<(), Fault> {
    bytes.resize(size_of_val(vector), 0);
    reader.read_exact(bytes).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => Fault::CutVector,
        _ => Fault::Io(error),
    })?;
    for (value, &bytes) in vector.iter_mut().zip(bytes.as_chunks().0) {
        *value = f32::from_le_bytes(bytes);
    }
    let bad = vector.iter().find(|value| !value.is_finite());
    bad.map_or(Ok(()), |value| Err(Fault::Value(value.to_string())))
}
