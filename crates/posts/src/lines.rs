//! Numbered lines in bounded memory, with a way back to any line of the current record.

use std::io::{self, Read};
use std::ops::Range;

use crate::source::Bytes;
use crate::{ErrorKind, MAX_RECORD_BYTES};

const CHUNK_BYTES: usize = 64 << 10;
const OPENING_BYTES: usize = 1024;
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// How far a reader may look for its header: past one record that is too long.
const LOOK_AHEAD_BYTES: usize = MAX_RECORD_BYTES + (1 << 20);

/// A line of the buffer. It is valid until the next call to [`Lines::start_record`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) number: u64,
    pub(crate) start: usize,
    /// Where its line end is, or the input ends.
    pub(crate) end: usize,
}

impl Line {
    /// Its length, which is only known to be over the limit if it is.
    pub(crate) fn len(self) -> usize {
        self.end - self.start
    }
}

/// Lines end in LF, CR LF, CR or CR CR LF. No byte after a line's end is waited for.
pub(crate) struct Lines {
    source: Bytes,
    buffer: Vec<u8>,
    filled: usize,
    is_exhausted: bool,
    limit: usize,
    /// The start of the next line, or of the rest of a line end that began with CR.
    offset: usize,
    follows_cr: bool,
    next_number: u64,
}

impl Lines {
    pub(crate) fn new(source: Bytes) -> Self {
        Self {
            source,
            buffer: Vec::new(),
            filled: 0,
            is_exhausted: false,
            limit: MAX_RECORD_BYTES,
            offset: 0,
            follows_cr: false,
            next_number: 1,
        }
    }

    /// Bytes that are all at hand, and start on the line with this number.
    pub(crate) fn of_bytes(buffer: Vec<u8>, next_number: u64) -> Self {
        let empty = Self::new(Box::new(io::empty()));
        Self { filled: buffer.len(), buffer, is_exhausted: true, next_number, ..empty }
    }

    /// The bytes that have arrived and are still to be read, for a format that is not made of lines.
    pub(crate) fn unread(&self) -> &[u8] {
        &self.buffer[self.offset..self.filled]
    }

    /// The number of the line on which the unread bytes start.
    pub(crate) fn number(&self) -> u64 {
        self.next_number
    }

    /// Passes over unread bytes.
    pub(crate) fn consume(&mut self, length: usize) {
        self.next_number += memchr::memchr_iter(b'\n', &self.unread()[..length]).count() as u64;
        self.offset += length;
    }

    /// Adds to the unread bytes, and forgets the others. Returns whether there was more.
    pub(crate) fn read_more(&mut self) -> Result<bool, ErrorKind> {
        self.forget();
        self.fill().map_err(|error| ErrorKind::Read { line: self.next_number, error })
    }

    /// The first unread byte from `start` on that is wanted, if one comes soon.
    pub(crate) fn find_unread(
        &mut self,
        start: usize,
        is_wanted: impl Fn(u8) -> bool,
    ) -> Result<Option<u8>, ErrorKind> {
        loop {
            let searched = &self.unread()[start..];
            let found = searched.iter().copied().find(|&byte| is_wanted(byte));
            if found.is_some() || searched.len() > CHUNK_BYTES || !self.read_more()? {
                return Ok(found);
            }
        }
    }

    /// The first bytes of a file, without a byte-order mark. They stay unread.
    pub(crate) fn opening(&mut self) -> Result<&[u8], ErrorKind> {
        while self.unread().len() < OPENING_BYTES && self.read_more()? {}
        Ok(self.unread().strip_prefix(BYTE_ORDER_MARK).unwrap_or(self.unread()))
    }

    /// Lowers the length beyond which a line's bytes are dropped as they arrive.
    pub(crate) fn set_limit(&mut self, limit: usize) {
        self.limit = limit;
    }

    pub(crate) fn bytes(&self, line: Line) -> &[u8] {
        self.span(line.start..line.end)
    }

    /// Bytes that may run across lines, with their line ends.
    pub(crate) fn span(&self, span: Range<usize>) -> &[u8] {
        &self.buffer[span]
    }

    /// Forgets the lines read so far, and reads the next.
    pub(crate) fn start_record(&mut self) -> Result<Option<Line>, ErrorKind> {
        self.forget();
        self.next_line()
    }

    fn forget(&mut self) {
        // Waiting until half has been used keeps the copying linear.
        if self.offset > self.filled / 2 {
            self.buffer.copy_within(self.offset..self.filled, 0);
            self.filled -= self.offset;
            self.offset = 0;
        }
    }

    /// Like [`start_record`](Self::start_record), but passes over blank lines.
    pub(crate) fn start_filled_record(&mut self) -> Result<Option<Line>, ErrorKind> {
        loop {
            match self.start_record()? {
                Some(line) if self.is_blank(line) => {}
                line => return Ok(line),
            }
        }
    }

    /// The next line that is not blank, keeping those before it. `None` also if too many are kept.
    pub(crate) fn look_past(&mut self, line: Line) -> Result<Option<Line>, ErrorKind> {
        self.resume_after(line);
        while self.offset < LOOK_AHEAD_BYTES {
            match self.next_line()? {
                Some(line) if self.is_blank(line) => {}
                line => return Ok(line),
            }
        }
        Ok(None)
    }

    /// Makes `line` the next to be read.
    pub(crate) fn resume_at(&mut self, line: Line) {
        (self.offset, self.follows_cr, self.next_number) = (line.start, false, line.number);
    }

    /// Makes the line after `line` the next to be read.
    pub(crate) fn resume_after(&mut self, line: Line) {
        self.offset = (line.end + 1).min(self.filled);
        self.follows_cr = self.buffer[line.end..self.offset] == *b"\r";
        self.next_number = line.number + 1;
    }

    /// Reads the next line, and keeps those before it.
    pub(crate) fn next_line(&mut self) -> Result<Option<Line>, ErrorKind> {
        self.read_line().map_err(|error| ErrorKind::Read { line: self.next_number, error })
    }

    fn is_blank(&self, line: Line) -> bool {
        // Old Windows programs end a file with Ctrl-Z.
        line.len() <= self.limit
            && self.bytes(line).iter().all(|&byte| byte.is_ascii_whitespace() || byte == 0x1A)
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        if self.follows_cr {
            self.offset += match self.peek(0)? {
                Some(b'\n') => 1,
                Some(b'\r') if self.peek(1)? == Some(b'\n') => 2,
                _ => 0,
            };
            self.follows_cr = false;
        }
        let mut start = self.offset;
        let mut searched = start;
        let end = loop {
            let fresh = &self.buffer[searched..self.filled];
            if let Some(length) = memchr::memchr2(b'\n', b'\r', fresh) {
                break searched + length;
            }
            self.filled = self.filled.min(start + BYTE_ORDER_MARK.len() + self.limit + 1);
            searched = self.filled;
            if !self.fill()? {
                if start == self.filled {
                    return Ok(None);
                }
                break self.filled;
            }
        };
        // Files that were joined have a mark at the start of each.
        if self.buffer[start..end].starts_with(BYTE_ORDER_MARK) {
            start += BYTE_ORDER_MARK.len();
        }
        let line = Line { number: self.next_number, start, end };
        self.resume_after(line);
        Ok(Some(line))
    }

    fn peek(&mut self, ahead: usize) -> io::Result<Option<u8>> {
        while self.offset + ahead >= self.filled {
            if !self.fill()? {
                return Ok(None);
            }
        }
        Ok(Some(self.buffer[self.offset + ahead]))
    }

    /// Reads once. Returns whether there was more.
    fn fill(&mut self) -> io::Result<bool> {
        if !self.is_exhausted && self.buffer.len() < self.filled + CHUNK_BYTES {
            self.buffer.resize(self.filled + CHUNK_BYTES, 0);
        }
        while !self.is_exhausted {
            match self.source.read(&mut self.buffer[self.filled..][..CHUNK_BYTES]) {
                Ok(0) => self.is_exhausted = true,
                Ok(read) => {
                    self.filled += read;
                    return Ok(true);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once() {
        let mut lines = Lines::new(Box::new(&b"a\nb\r\nc\rd\r\r\ne\r\rf"[..]));
        let mut found = Vec::new();
        while let Some(line) = lines.start_filled_record().unwrap() {
            found.push((line.number, char::from(lines.bytes(line)[0])));
        }
        assert_eq!(found, [(1, 'a'), (2, 'b'), (3, 'c'), (4, 'd'), (5, 'e'), (7, 'f')]);
    }

    #[test]
    fn neither_a_long_line_nor_a_long_input_is_held() {
        let source = io::repeat(b'x').take(8 << 20).chain(io::repeat(b'\n').take(1 << 20));
        let mut lines = Lines::new(Box::new(source.chain(&b"last"[..])));
        lines.set_limit(100);
        assert!(lines.start_filled_record().unwrap().unwrap().len() > 100);
        let last = lines.start_filled_record().unwrap().unwrap();
        assert_eq!(lines.bytes(last), b"last");
        assert!(lines.buffer.len() <= 3 * CHUNK_BYTES);
    }
}
