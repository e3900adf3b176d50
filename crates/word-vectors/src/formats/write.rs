use std::io::{BufWriter, Write};

use super::{Format, WriteError};
use crate::WordVectors;

impl WordVectors {
    /// Writes a file that gensim's `load_word2vec_format` opens. Text has the fewest digits that
    /// read back to the same values. If a word cannot be stored, nothing is written.
    pub fn write(&self, writer: impl Write, format: Format) -> Result<(), WriteError> {
        let is_unfit =
            |word: &&String| word.is_empty() || word.bytes().any(|byte| byte.is_ascii_whitespace());
        if let Some(word) = self.words().iter().find(is_unfit) {
            return Err(WriteError::Word(word.clone()));
        }
        let mut writer = BufWriter::new(writer);
        if format != Format::GloveText {
            writeln!(writer, "{} {}", self.len(), self.dimension())?;
        }
        for (word, vector) in self.iter() {
            if format == Format::Word2vecBinary {
                write!(writer, "{word} ")?;
                vector.iter().try_for_each(|value| writer.write_all(&value.to_le_bytes()))?;
            } else {
                write!(writer, "{word}")?;
                // Debug keeps the point of "1.0", so no first line can be taken for a header.
                vector.iter().try_for_each(|value| write!(writer, " {value:?}"))?;
            }
            writeln!(writer)?;
        }
        Ok(writer.flush()?)
    }
}
