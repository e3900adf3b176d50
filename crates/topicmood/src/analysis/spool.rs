//! The rows, kept out of memory between reading them and writing them.
//!
//! The input cannot simply be read twice: it may be a stream, or change in between.

use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use tempfile::SpooledTempFile;
use topicmood_core::Language;
use topicmood_trends::Verdict;

use crate::Error;

/// Up to this size the spool stays in memory and needs no temporary folder.
const IN_MEMORY: usize = 32 << 20;

/// The bytes that are read back at a time.
const BLOCK: usize = 4 << 20;

/// All that is known of a row before there are topics.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) row: u64,
    pub(super) source: usize,
    pub(super) line: u64,
    pub(super) id: Option<String>,
    pub(super) time: Option<jiff::Timestamp>,
    pub(super) group: Option<String>,
    pub(super) text: String,
    pub(super) language: Option<Language>,
    pub(super) sentiment: Option<Verdict>,
    pub(super) emotion: Option<Verdict>,
    pub(super) is_repost: bool,
    /// The words of the user's groups that it uses.
    pub(super) uses: Vec<(usize, usize)>,
    /// Why it is left out of the results.
    pub(super) skipped: Option<String>,
}

impl Record {
    pub(super) fn encode(&self) -> Result<Vec<u8>, Error> {
        let buffer = Vec::with_capacity(self.text.len() + 128);
        postcard::to_extend(self, buffer).map_err(|error| Error::Spool(io::Error::other(error)))
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, Error> {
        postcard::from_bytes(bytes).map_err(|error| Error::Spool(io::Error::other(error)))
    }
}

pub(super) struct SpoolWriter {
    file: BufWriter<SpooledTempFile>,
    length: u64,
}

impl SpoolWriter {
    pub(super) fn new() -> Self {
        Self { file: BufWriter::with_capacity(1 << 16, SpooledTempFile::new(IN_MEMORY)), length: 0 }
    }

    /// Appends an encoded record, and gives its offset.
    pub(super) fn push(&mut self, record: &[u8]) -> Result<u64, Error> {
        let prefix = (record.len() as u64).to_le_bytes();
        self.file
            .write_all(&prefix)
            .and_then(|()| self.file.write_all(record))
            .map_err(Error::Spool)?;
        let offset = self.length;
        self.length += (prefix.len() + record.len()) as u64;
        Ok(offset)
    }

    pub(super) fn finish(self) -> Result<Spool, Error> {
        let file = self.file.into_inner().map_err(|failure| Error::Spool(failure.into_error()))?;
        Ok(Spool { file: Mutex::new(file), length: self.length })
    }
}

pub(super) struct Spool {
    file: Mutex<SpooledTempFile>,
    length: u64,
}

impl Spool {
    pub(super) fn get(&self, offset: u64) -> Result<Record, Error> {
        let (mut file, mut bytes) = (self.lock(), Vec::new());
        file.seek(SeekFrom::Start(offset))
            .and_then(|_| append_record(&mut *file, &mut bytes))
            .map_err(Error::Spool)?;
        Record::decode(&bytes)
    }

    /// Visits all encoded records in order, a few megabytes at a time.
    pub(super) fn for_each_block(
        &self,
        mut visit: impl FnMut(&[&[u8]]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut offset, mut bytes) = (0, Vec::new());
        while offset < self.length {
            let spans = self.read_block(&mut offset, &mut bytes).map_err(Error::Spool)?;
            visit(&spans.into_iter().map(|span| &bytes[span]).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    /// Fills `bytes` with the records from `offset` on, gives the place of each, and moves past them.
    fn read_block(&self, offset: &mut u64, bytes: &mut Vec<u8>) -> io::Result<Vec<Range<usize>>> {
        let mut file = self.lock();
        file.seek(SeekFrom::Start(*offset))?;
        let mut rest = BufReader::with_capacity(1 << 16, &mut *file).take(self.length - *offset);
        let mut spans = Vec::new();
        bytes.clear();
        while rest.limit() > 0 && bytes.len() < BLOCK {
            spans.push(append_record(&mut rest, bytes)?);
        }
        *offset = self.length - rest.limit();
        Ok(spans)
    }

    fn lock(&self) -> MutexGuard<'_, SpooledTempFile> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn append_record(reader: &mut impl Read, bytes: &mut Vec<u8>) -> io::Result<Range<usize>> {
    let (mut prefix, start) = ([0; 8], bytes.len());
    reader.read_exact(&mut prefix)?;
    bytes.resize(start + u64::from_le_bytes(prefix) as usize, 0);
    reader.read_exact(&mut bytes[start..])?;
    Ok(start..bytes.len())
}
