//! Compressed input, known by its first bytes.

use std::io::{self, Read};

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;

use crate::source::Bytes;

/// Pushshift's archives were made with `--long=31`, which a decoder must be told to allow.
const ZSTD_WINDOW_LOG: u32 = if usize::BITS < 64 { 30 } else { 31 };

#[derive(Debug, Clone, Copy)]
pub(crate) enum Packing {
    Gzip,
    Bzip2,
    Zstd,
}

impl Packing {
    pub(crate) const EXTENSIONS: [&str; 5] = ["gz", "gzip", "bz2", "zst", "zstd"];

    pub(crate) fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0x1F, 0x8B, ..] => Some(Self::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Self::Bzip2),
            // `pzstd` starts with a skippable frame.
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => Some(Self::Zstd),
            _ => None,
        }
    }

    /// Archives that were joined, or packed in parallel, are read to the end.
    pub(crate) fn unpack(self, packed: impl Read + Send + 'static) -> io::Result<Bytes> {
        Ok(match self {
            Self::Gzip => Box::new(Unpacked(MultiGzDecoder::new(packed))),
            Self::Bzip2 => Box::new(Unpacked(MultiBzDecoder::new(packed))),
            Self::Zstd => {
                let mut decoder = zstd::Decoder::new(packed)?;
                decoder.window_log_max(ZSTD_WINDOW_LOG)?;
                Box::new(Unpacked(decoder))
            }
        })
    }
}

/// A decompressor whose errors say that the archive is at fault.
struct Unpacked<R>(R);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use io::ErrorKind::{InvalidInput, Other, UnexpectedEof};
        self.0.read(buffer).map_err(|error| {
            let cause = match error.kind() {
                // zstd tells its errors apart by their text alone.
                Other if error.to_string().contains("memory") => "needs more memory to unpack",
                InvalidInput | Other | UnexpectedEof => "is cut short or damaged",
                _ => return error,
            };
            io::Error::new(error.kind(), format!("the archive {cause} ({error})"))
        })
    }
}
