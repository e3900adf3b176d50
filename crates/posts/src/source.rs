//! From stored bytes to what a format reads: UTF-8, or a file to seek in.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::packing::Packing;
use crate::{ErrorKind, MAX_WORKBOOK_BYTES, ReadOptions};

pub(crate) type Bytes = Box<dyn Read + Send>;

/// How much of a file the encoding is judged on.
const FILE_HEAD_BYTES: usize = 64 << 10;

/// Enough of a stream for the signatures of the formats that are read.
const STREAM_HEAD_BYTES: usize = 8;

pub(crate) const UNPACK: &str = "unpack it first";
pub(crate) const SAVE_AS_TABLE: &str = "save the posts as xlsx or CSV";

/// The formats that are refused: where the signature is, its bytes, the format, and the remedy.
const REFUSED: [(usize, &[u8], &str, &str); 9] = [
    (0, b"\xD0\xCF\x11\xE0", "an xls workbook or a workbook with a password", SAVE_AS_TABLE),
    (0, b"%PDF-", "a PDF document", SAVE_AS_TABLE),
    (0, b"SQLite format 3\0", "an SQLite database", SAVE_AS_TABLE),
    (0, b"ARROW1\0", "an Arrow or Feather file", "save the posts as Parquet"),
    (0, b"{\\rtf", "a rich-text document", "save it as plain text"),
    (0, b"\xFF\xFE\0\0", "UTF-32 text", "save it as UTF-8"),
    (0, b"\xFD7zXZ\0", "an xz archive", UNPACK),
    (0, b"7z\xBC\xAF", "a 7z archive", UNPACK),
    (257, b"ustar", "a tar archive", UNPACK),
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
    pub(crate) content: Content,
    pub(crate) origin: Origin,
    /// Bytes taken from the origin, before decompression.
    pub(crate) consumed: Arc<AtomicU64>,
}

pub(crate) enum Content {
    /// UTF-8, which is checked later, row by row, so that damage can be given a line. The encoding
    /// is the one that it was stored in.
    Text(Bytes, &'static Encoding),
    Zip(File),
    Parquet(File),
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

    pub(crate) fn new(
        stored: impl Read + Send + 'static,
        origin: Origin,
        options: &ReadOptions,
    ) -> Result<Self, ErrorKind> {
        let asked = options.encoding.as_deref().map(encoding_named).transpose()?;
        let consumed = Arc::new(AtomicU64::new(0));
        let mut bytes: Bytes = Box::new(Counted { inner: stored, count: Arc::clone(&consumed) });
        let mut head = read_head(&mut bytes, &origin)?;
        let packing = Packing::of(&head);
        if let Some(packing) = packing {
            bytes = packing.unpack(Cursor::new(head).chain(bytes)).map_err(ErrorKind::Open)?;
            head = read_head(&mut bytes, &origin)?;
        }
        let seekable = |head, rest| match (&origin, packing) {
            (Origin::File { path, .. }, None) => File::open(path).map_err(ErrorKind::Open),
            _ => copy_to_file(Cursor::new(head).chain(rest)),
        };
        let content = match head[..] {
            [b'P', b'K', 3, 4, ..] => Content::Zip(seekable(head, bytes)?),
            [b'P', b'A', b'R', b'1', 0x15 | 0x19, ..] => Content::Parquet(seekable(head, bytes)?),
            _ => text(head, bytes, asked, &origin)?,
        };
        Ok(Self { content, origin, consumed })
    }
}

fn text(
    head: Vec<u8>,
    rest: Bytes,
    asked: Option<&'static Encoding>,
    origin: &Origin,
) -> Result<Content, ErrorKind> {
    let encoding = match (asked, Encoding::for_bom(&head)) {
        (Some(encoding), _) | (None, Some((encoding, _))) => encoding,
        (None, None) if origin.may_read_ahead() => detect(&head),
        (None, None) => UTF_8,
    };
    refuse_other_formats(&head, encoding)?;
    let mut bytes: Bytes = Box::new(Cursor::new(head).chain(rest));
    if encoding != UTF_8 {
        bytes = Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes));
    }
    Ok(Content::Text(bytes, encoding))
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

/// Text has a stray control byte at most. Of random bytes, one in ten is such a byte.
fn refuse_other_formats(head: &[u8], encoding: &'static Encoding) -> Result<(), ErrorKind> {
    let is_control = |&&byte: &&u8| byte < b' ' && !byte.is_ascii_whitespace() && byte != 0x1B;
    let is_binary = head.iter().filter(is_control).count() > (head.len() / 20).max(3);
    for (at, signature, found, remedy) in REFUSED {
        // Further in, a signature may be part of a word, as tar's is of "mustard".
        if head.get(at..).is_some_and(|rest| rest.starts_with(signature)) && (at == 0 || is_binary)
        {
            return Err(ErrorKind::Unsupported { found, remedy });
        }
    }
    match Packing::of(head) {
        Some(_) => Err(ErrorKind::Unsupported { found: "an archive in another", remedy: UNPACK }),
        None if is_binary && encoding.is_ascii_compatible() => Err(ErrorKind::Binary),
        None => Ok(()),
    }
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

/// Workbooks and Parquet files keep their table of contents at the end, where no stream can look.
fn copy_to_file(bytes: impl Read) -> Result<File, ErrorKind> {
    let mut file = tempfile::tempfile().map_err(ErrorKind::Open)?;
    match io::copy(&mut bytes.take(MAX_WORKBOOK_BYTES + 1), &mut file).map_err(ErrorKind::Open)? {
        ..=MAX_WORKBOOK_BYTES => Ok(file),
        _ => Err(ErrorKind::CopyTooLarge),
    }
}

/// Counts the bytes that are read through it.
pub(crate) struct Counted<R> {
    pub(crate) inner: R,
    pub(crate) count: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.inner.read(buffer)?;
        self.count.fetch_add(read as u64, Ordering::Relaxed);
        Ok(read)
    }
}

impl<R: Seek> Seek for Counted<R> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.inner.seek(position)
    }
}
