//! The opening of a file, and what it says of the rest.

use super::errors::{Fault, excerpt};
use super::text;

const LARGEST_DIMENSION: usize = 65_536;

#[derive(Debug, Clone, Copy)]
pub(super) struct Header {
    pub(super) count: u64,
    pub(super) dimension: usize,
}

impl Header {
    /// `None` if the line is not two whole numbers.
    pub(super) fn parse(line: &[u8]) -> Result<Option<Self>, Fault> {
        let mut numbers = text::fields(line).map(text::parse::<u64>);
        let (Some(Some(count)), Some(Some(dimension)), None) =
            (numbers.next(), numbers.next(), numbers.next())
        else {
            return Ok(None);
        };
        match usize::try_from(dimension) {
            Ok(dimension @ 1..=LARGEST_DIMENSION) => Ok(Some(Self { count, dimension })),
            _ => Err(Fault::Header(excerpt(line))),
        }
    }

    /// More than a line of text takes, so that a sample holds the first one whole.
    pub(super) fn sample_length(self) -> u64 {
        4096 + 32 * self.dimension as u64
    }

    /// Whether the bytes after the header are binary. A faulty first line alone does not make them
    /// so, nor does a stray byte in a later word.
    pub(super) fn is_binary(self, sample: &[u8]) -> bool {
        let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        let first_line = sample.trim_ascii_start().split(|&byte| byte == b'\n').next();
        let first_line = first_line.unwrap_or_default();
        (sample.iter().any(is_control)
            || str::from_utf8(sample).is_err_and(|error| error.error_len().is_some()))
            && text::parse_line(first_line, &mut vec![0.0; self.dimension]).is_err()
    }
}

/// Recognises, by the first line, the files that need converting, so that the error can say how.
pub(super) fn check_signature(line: &[u8]) -> Result<(), Fault> {
    Err(Fault::Foreign(match line {
        [0x1F, 0x8B, ..] | [b'P', b'K', 3, 4, ..] => "a compressed file: unpack it first",
        [0xBA, 0x16, 0x4F, 0x2F, ..] => "a whole fastText model: use its .vec file",
        [0x80, 2..=5, ..] => "a Python pickle: export it with gensim's save_word2vec_format",
        _ if line.trim_ascii().contains(&b'\r') => "text whose lines end in CR: convert it to LF",
        _ => return Ok(()),
    }))
}
