//! From stored bytes to UTF-8: decompression, refusal of binary formats, and transcoding.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::{ErrorKind, ReadOptions};

pub(crate) type Bytes = Box<dyn Read + Send>;

/// How much of a file the encoding is judged on.
const FILE_HEAD_BYTES: usize = 64 << 10;

/// Enough of a stream for the longest signature.
const STREAM_HEAD_BYTES: usize = 16;

const GZIP: &[u8] = b"\x1F\x8B";
const UNPACK: &str = "unpack it first";
const SAVE_AS_CSV: &str = "save the posts as CSV";

/// The first bytes of the formats that are refused, what each is, and the remedy.
const REFUSED: [(&[u8], &str, &str); 10] = [
    (b"PK\x03\x04", "an xlsx workbook or a zip archive", "save the sheet as CSV, or unpack it"),
    (b"\xD0\xCF\x11\xE0", "an xls workbook or another Office file", SAVE_AS_CSV),
    (b"PAR1\x15", "a Parquet file", SAVE_AS_CSV),
    (b"%PDF-", "a PDF document", SAVE_AS_CSV),
    (b"{\\rtf", "a rich-text document", "save it as plain text"),
    (b"\xFF\xFE\0\0", "UTF-32 text", "save it as UTF-8"),
    (b"BZh", "a bzip2 archive", UNPACK),
    (b"\x28\xB5\x2F\xFD", "a zstd archive", UNPACK),
    (b"\xFD7zXZ\0", "an xz archive", UNPACK),
    (GZIP, "a gzip archive inside another", UNPACK),
];

/// Where the bytes come from, which decides how far ahead they may be read.
#[derive(Debug, Clone)]
pub(crate) enum Origin {
    /// A regular file, which can be opened again.
    File { path: PathBuf, size: u64 },
    /// A path that can be read only once, such as a named pipe.
    Pipe(PathBuf),
    /// A stream whose next line may be long in coming.
    Stream,
}

impl Origin {
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::File { path, .. } | Self::Pipe(path) => Some(path),
            Self::Stream => None,
        }
    }

    pub(crate) fn may_read_ahead(&self) -> bool {
        !matches!(self, Self::Stream)
    }
}

pub(crate) struct Source {
    /// UTF-8, which is checked later, row by row, so that damage can be given a line.
    pub(crate) bytes: Bytes,
    pub(crate) encoding: &'static Encoding,
    pub(crate) origin: Origin,
    /// Bytes taken from the origin, before decompression.
    pub(crate) consumed: Arc<AtomicU64>,
}

impl Source {
    pub(crate) fn file(path: &Path, options: &ReadOptions) -> Result<Self, ErrorKind> {
        let file = File::open(path).map_err(ErrorKind::Open)?;
        let metadata = file.metadata().map_err(ErrorKind::Open)?;
        let origin = match metadata.is_file() {
            true => Origin::File { path: path.to_owned(), size: metadata.len() },
            false => Origin::Pipe(path.to_owned()),
        };
        Self::new(file, origin, options)
    }

    pub(crate) fn stream(
        stream: impl Read + Send + 'static,
        options: &ReadOptions,
    ) -> Result<Self, ErrorKind> {
        Self::new(stream, Origin::Stream, options)
    }

    fn new(
        stored: impl Read + Send + 'static,
        origin: Origin,
        options: &ReadOptions,
    ) -> Result<Self, ErrorKind> {
        let asked = options.encoding.as_deref().map(encoding_named).transpose()?;
        let consumed = Arc::new(AtomicU64::new(0));
        let mut bytes: Bytes = Box::new(Counted { inner: stored, count: Arc::clone(&consumed) });
        let mut head = read_head(&mut bytes, &origin)?;
        if head.starts_with(GZIP) {
            bytes = Box::new(Unpacked(MultiGzDecoder::new(Cursor::new(head).chain(bytes))));
            head = read_head(&mut bytes, &origin)?;
        }
        if let Some(&(_, found, remedy)) = REFUSED.iter().find(|kind| head.starts_with(kind.0)) {
            return Err(ErrorKind::Unsupported { found, remedy });
        }
        let encoding = match (asked, Encoding::for_bom(&head)) {
            // The label `utf-16` means little-endian to the library, but either order to a user.
            (Some(asked), Some((marked, _))) if asked == UTF_16LE && marked == UTF_16BE => marked,
            (Some(encoding), _) | (None, Some((encoding, _))) => encoding,
            (None, None) if origin.may_read_ahead() => detect(&head),
            (None, None) => UTF_8,
        };
        if encoding.is_ascii_compatible() && is_binary(&head) {
            return Err(ErrorKind::Binary);
        }
        bytes = Box::new(Cursor::new(head).chain(bytes));
        if encoding != UTF_8 {
            bytes = Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes));
        }
        Ok(Self { bytes, encoding, origin, consumed })
    }
}

fn encoding_named(label: &str) -> Result<&'static Encoding, ErrorKind> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| ErrorKind::UnknownEncoding(label.to_owned()))
}

fn detect(head: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(head, head.len() < FILE_HEAD_BYTES);
    detector.guess(None, Utf8Detection::Allow)
}

/// Reads the first bytes. On a stream it never waits for more than the first line.
fn read_head(bytes: &mut Bytes, origin: &Origin) -> Result<Vec<u8>, ErrorKind> {
    let mut head = Vec::new();
    if origin.may_read_ahead() {
        bytes.take(FILE_HEAD_BYTES as u64).read_to_end(&mut head).map_err(ErrorKind::Open)?;
        return Ok(head);
    }
    while head.len() < STREAM_HEAD_BYTES && !matches!(head.last(), Some(b'\n' | b'\r')) {
        if bytes.take(1).read_to_end(&mut head).map_err(ErrorKind::Open)? == 0 {
            break;
        }
    }
    Ok(head)
}

/// Text has a stray control byte at most. Of random bytes, one in ten is such a byte.
fn is_binary(head: &[u8]) -> bool {
    let is_control = |&&byte: &&u8| byte < b' ' && !byte.is_ascii_whitespace() && byte != 0x1B;
    head.iter().filter(is_control).count() > (head.len() / 20).max(3)
}

struct Counted<R> {
    inner: R,
    count: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.inner.read(buffer)?;
        self.count.fetch_add(read as u64, Ordering::Relaxed);
        Ok(read)
    }
}

/// A decompressor whose errors say that the archive is at fault.
struct Unpacked<R>(R);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            kind @ (io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidInput) => {
                io::Error::new(kind, format!("the archive is cut short or damaged ({error})"))
            }
            _ => error,
        })
    }
}
