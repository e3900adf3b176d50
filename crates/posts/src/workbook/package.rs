//! The zip archive that holds a workbook, checked before any of it is parsed.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};

use zip::ZipArchive;

use super::damaged;
use crate::source::{SAVE_AS_TABLE, UNPACK};
use crate::{ErrorKind, MAX_RECORD_BYTES, MAX_WORKBOOK_BYTES};

/// Refuses another kind of archive, a workbook beyond the limits, and a damaged one.
pub(super) fn check(file: &File) -> Result<(), ErrorKind> {
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
    let has = |name: &str| archive.index_for_name(name).is_some();
    if has("mimetype") || has("xl/workbook.bin") || has("word/document.xml") {
        let found = "an ods or xlsb workbook, or another office document";
        return Err(ErrorKind::Unsupported { found, remedy: SAVE_AS_TABLE });
    } else if !has("[Content_Types].xml") {
        return Err(ErrorKind::Unsupported { found: "a zip archive", remedy: UNPACK });
    }
    // The sizes that the archive declares can be trusted: `zip` unpacks no byte beyond them.
    let mut unpacked = 0_u64;
    for index in 0..archive.len() {
        unpacked = unpacked.saturating_add(archive.by_index_raw(index).map_err(damaged)?.size());
    }
    if unpacked > MAX_WORKBOOK_BYTES {
        return Err(ErrorKind::WorkbookTooLarge(unpacked));
    }
    (0..archive.len()).try_for_each(|index| check_part(archive.by_index(index).map_err(damaged)?))
}

/// calamine holds a cell whole, however long it is, and stops before the end of a part, where the
/// checksum is compared.
fn check_part(part: impl Read) -> Result<(), ErrorKind> {
    let mut part = BufReader::with_capacity(64 << 10, part);
    let mut since_tag = 0;
    loop {
        let bytes = part.fill_buf().map_err(damaged)?;
        let length = bytes.len();
        since_tag = memchr::memrchr(b'<', bytes).map_or(since_tag + length, |at| length - at);
        match (length, since_tag) {
            (0, _) => return Ok(()),
            (_, ..=MAX_RECORD_BYTES) => part.consume(length),
            _ => return Err(ErrorKind::CellTooLong),
        }
    }
}
