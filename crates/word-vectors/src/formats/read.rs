use std::io::{BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use foldhash::HashSet;

use super::errors::{Fault, Place, ReadError, excerpt};
use super::header::{Header, check_signature};
use super::{Format, binary, text};
use crate::WordVectors;

const LONGEST_RECORD: u64 = 64 << 20;
/// word2vec cuts a word of about 100 bytes even inside a character.
const SHORTEST_CUT_WORD: usize = 90;

/// Reads files of vectors as a stream, holding only the vectors that it keeps.
///
/// ```
/// use topicmood_word_vectors::{Place, WordVectors};
///
/// let file = "fever 0.5 1.0\noil 2.0 0.0\n";
/// assert_eq!(WordVectors::reader().keep(["oil"]).read(file.as_bytes())?.words(), ["oil"]);
///
/// let error = WordVectors::read("fever 0.5 1.0\noil 2.0\n".as_bytes()).unwrap_err();
/// assert_eq!(error.place, Place::Line(2));
/// assert_eq!(error.to_string(), "line 2: expected 2 values after the word, but found 1");
/// # Ok::<(), topicmood_word_vectors::ReadError>(())
/// ```
///
/// # What is accepted
///
/// - UTF-8, or UTF-16 with a byte order mark. LF or CR LF, blank lines, tabs and runs of spaces.
/// - In text, a word may hold spaces, unless what follows a space is a number.
/// - A repeated word keeps its first vector.
/// - A long word that word2vec cut inside a character ends in U+FFFD.
///
/// # What is an error
///
/// A wrong dimension, a value that is not finite, or a count that differs from the header's, even
/// among words that are not kept. So is a cut file, with two exceptions in text: a GloVe file cut
/// between lines, and a cut that leaves the last value as many decimals as another on its line.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Reader {
    format: Option<Format>,
    keep: Option<HashSet<Box<[u8]>>>,
}

impl WordVectors {
    /// Reads a whole file in any [`Format`], which is recognised from the content.
    pub fn read(reader: impl BufRead) -> Result<Self, ReadError> {
        Self::reader().read(reader)
    }

    /// A reader that can be told the format, or which words to keep.
    pub fn reader() -> Reader {
        Reader::default()
    }
}

impl Reader {
    /// Sets the format. Without this, a first line of two whole numbers means word2vec, and the
    /// bytes after it tell text from binary.
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Keeps only these words, spelled exactly so. Those that the file lacks are left out.
    pub fn keep(mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.keep = Some(words.into_iter().map(|word| word.as_ref().as_bytes().into()).collect());
        self
    }

    /// Reads one file to its end.
    pub fn read(&self, reader: impl BufRead) -> Result<WordVectors, ReadError> {
        // Bytes that open with no byte order mark pass through unchanged, so binary is safe.
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        let mut place = Place::Line(0);
        self.read_file(BufReader::with_capacity(1 << 16, decoded), &mut place)
            .map_err(|fault| ReadError { place, fault })
    }

    fn read_file(&self, mut reader: impl BufRead, place: &mut Place) -> Result<WordVectors, Fault> {
        let mut line = Vec::new();
        if !next_record(&mut reader, &mut line, place)? {
            return Err(Fault::Empty);
        }
        check_signature(&line)?;
        let is_glove = self.format == Some(Format::GloveText);
        let header = if is_glove { None } else { Header::parse(&line)? };
        match header {
            Some(header) => {
                let mut sample = Vec::new();
                reader.by_ref().take(header.sample_length()).read_to_end(&mut sample)?;
                let is_binary = |format| format == Format::Word2vecBinary;
                if self.format.map_or_else(|| header.is_binary(&sample), is_binary) {
                    *place = Place::Entry(0);
                }
                let reader = Cursor::new(sample).chain(reader);
                self.read_entries(reader, Some(header.count), header.dimension, place)
            }
            None if self.format.is_some() && !is_glove => Err(Fault::Header(excerpt(&line))),
            None => {
                let dimension = text::count_values(&line);
                if dimension == 0 {
                    return Err(Fault::NoValues(excerpt(&line)));
                }
                // The first line is an entry, so it is read again.
                *place.number() -= 1;
                self.read_entries(Cursor::new(line).chain(reader), None, dimension, place)
            }
        }
    }

    /// Reads lines or binary entries, as the kind of `place` says.
    fn read_entries(
        &self,
        mut reader: impl BufRead,
        count: Option<u64>,
        dimension: usize,
        place: &mut Place,
    ) -> Result<WordVectors, Fault> {
        let mut vectors = WordVectors::empty(dimension);
        let (mut record, mut scratch, mut vector) = (Vec::new(), Vec::new(), vec![0.0; dimension]);
        let mut found = 0;
        while next_record(&mut reader, &mut record, place)? {
            if count == Some(found) {
                return Err(Fault::TooManyWords(found));
            }
            found += 1;
            let word = match place {
                Place::Entry(_) => {
                    binary::read_values(&mut reader, &mut scratch, &mut vector)?;
                    record.trim_ascii()
                }
                Place::Line(_) if record.ends_with(b"\n") => {
                    text::parse_line(&record, &mut vector)?
                }
                Place::Line(_) => {
                    let word = text::parse_line(&record, &mut vector).map_err(cut_if_short)?;
                    text::check_unfinished_line(&record, dimension)?;
                    word
                }
            };
            if self.keep.as_ref().is_none_or(|keep| keep.contains(word)) {
                check_encoding(word)?;
                vectors.push_if_new(&String::from_utf8_lossy(word), &vector);
            }
        }
        match count {
            Some(expected) if found < expected => Err(Fault::TooFewWords { expected, found }),
            _ => Ok(vectors),
        }
    }
}

impl Place {
    fn number(&mut self) -> &mut u64 {
        let (Self::Line(number) | Self::Entry(number)) = self;
        number
    }
}

/// Moves to the next line that is not blank, or the next binary entry's word, with its delimiter.
/// False at the end of the file.
fn next_record(
    reader: &mut impl BufRead,
    record: &mut Vec<u8>,
    place: &mut Place,
) -> Result<bool, Fault> {
    let delimiter = if matches!(place, Place::Line(_)) { b'\n' } else { b' ' };
    loop {
        *place.number() += 1;
        record.clear();
        if reader.take(LONGEST_RECORD + 1).read_until(delimiter, record)? as u64 > LONGEST_RECORD {
            return Err(Fault::TooLong);
        }
        let is_blank = record.trim_ascii().is_empty();
        if is_blank && record.last() != Some(&delimiter) {
            return Ok(false);
        } else if !is_blank || delimiter == b' ' {
            return Ok(true);
        }
    }
}

fn cut_if_short(fault: Fault) -> Fault {
    match fault {
        Fault::Dimension { expected, found } if found < expected => Fault::CutVector,
        other => other,
    }
}

fn check_encoding(word: &[u8]) -> Result<(), Fault> {
    match str::from_utf8(word) {
        Err(error) if error.error_len().is_some() || word.len() < SHORTEST_CUT_WORD => {
            Err(Fault::Encoding(excerpt(word)))
        }
        _ => Ok(()),
    }
}
