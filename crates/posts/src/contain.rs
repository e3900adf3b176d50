//! The panic of a library that meets a damaged file, as an error.

use topicmood_core::contain_panic;

use crate::{ErrorKind, Format};

/// Runs `read`, and turns its panic into an error, after which nothing that it used is used again.
pub(crate) fn contain<T>(
    format: Format,
    read: impl FnOnce() -> Result<T, ErrorKind>,
) -> Result<T, ErrorKind> {
    contain_panic(read)
        .unwrap_or_else(|| Err(ErrorKind::damaged(format, "its parts do not fit together")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        let outcome = contain::<()>(Format::Parquet, || panic!("index out of bounds"));
        assert!(matches!(outcome, Err(ErrorKind::Damaged { format: Format::Parquet, .. })));
    }
}
