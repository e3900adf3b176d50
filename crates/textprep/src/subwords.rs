//! Cuts terms into smaller pieces, so that a model has something for a word that it never saw.

use serde::{Deserialize, Deserializer, Serialize, de};
use tokenizers::models::TrainerWrapper;
use tokenizers::models::bpe::{BPE, BpeTrainer};
use tokenizers::pre_tokenizers::metaspace::Metaspace;
use tokenizers::{AddedToken, Tokenizer};
use topicmood_core::contain_panic;

const UNKNOWN: &str = "[UNK]";
const DAMAGED: &str = "its parts do not fit together";

/// No tokenizer in use comes near this many pieces, and each piece costs a model a vector.
const MAX_PIECES: usize = 1 << 21;

/// A subword vocabulary, through the `tokenizers` crate. It is stored as a `tokenizer.json`.
///
/// That crate can panic on a damaged file. Such a panic is [contained](contain_panic), and becomes
/// an error.
///
/// ```
/// use topicmood_textprep::Subwords;
///
/// let subwords = Subwords::train(["vaccine vaccinate", "vaccine vaccinate"].into_iter(), 100)?;
/// let pieces = subwords.encode(["vaccine", "vaccinative"])?;
/// assert_eq!(pieces.iter().filter(|piece| piece.term == 0).count(), 1);
/// assert!(pieces.iter().filter(|piece| piece.term == 1).count() > 1);
/// # Ok::<(), topicmood_textprep::SubwordsError>(())
/// ```
#[derive(Debug, Clone, Serialize)]
#[serde(into = "Tokenizer")]
pub struct Subwords {
    tokenizer: Tokenizer,
    size: usize,
}

/// One piece of a term.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Piece {
    /// Its id.
    pub id: u32,
    /// The index of its term.
    pub term: usize,
}

/// A tokenizer could not be read, trained or run.
#[derive(Debug, thiserror::Error)]
#[error("the subword tokenizer failed: {0}")]
pub struct SubwordsError(tokenizers::Error);

impl Subwords {
    /// Learns a byte-pair encoding of at most `size` pieces, or of every character if those are more.
    /// Each document is its terms with spaces between them.
    pub fn train(
        documents: impl Iterator<Item: AsRef<str> + Send> + Send,
        size: usize,
    ) -> Result<Self, SubwordsError> {
        let mut tokenizer = Tokenizer::new(
            BPE::builder().unk_token(UNKNOWN.to_owned()).build().map_err(SubwordsError)?,
        );
        tokenizer.with_pre_tokenizer(Some(Metaspace::default()));
        let trainer = BpeTrainer::builder()
            .vocab_size(size.min(MAX_PIECES))
            .min_frequency(2)
            .show_progress(false);
        let mut trainer = TrainerWrapper::from(
            trainer.special_tokens(vec![AddedToken::from(UNKNOWN, true)]).build(),
        );
        tokenizer.train(&mut trainer, documents).map_err(SubwordsError)?;
        tokenizer.try_into()
    }

    /// Reads a `tokenizer.json`. Its padding and truncation are turned off.
    pub fn from_json(json: &[u8]) -> Result<Self, SubwordsError> {
        contained(|| Tokenizer::from_bytes(json))?.try_into()
    }

    /// The number of ids.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The spelling of a piece.
    pub fn piece(&self, id: u32) -> Option<String> {
        self.tokenizer.id_to_token(id)
    }

    /// The pieces of a post's terms, in order.
    pub fn encode<'a>(
        &self,
        terms: impl IntoIterator<Item = &'a str>,
    ) -> Result<Vec<Piece>, SubwordsError> {
        // As one text, because many tokenizers mark the start of a word by the space before it.
        let (mut text, mut ends) = (String::new(), Vec::new());
        for term in terms {
            text.extend((!ends.is_empty()).then_some(' '));
            text.push_str(term);
            ends.push(text.len());
        }
        let encoding = contained(|| self.tokenizer.encode(text, false))?;
        let piece = |(&id, &(_, end)): (&u32, &(usize, usize))| Piece {
            id,
            term: ends.partition_point(|&other| other < end).min(ends.len().saturating_sub(1)),
        };
        Ok(encoding.get_ids().iter().zip(encoding.get_offsets()).map(piece).collect())
    }
}

fn contained<T>(call: impl FnOnce() -> tokenizers::Result<T>) -> Result<T, SubwordsError> {
    contain_panic(call).unwrap_or_else(|| Err(DAMAGED.into())).map_err(SubwordsError)
}

impl<'de> Deserialize<'de> for Subwords {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let tokenizer = contain_panic(|| Tokenizer::deserialize(deserializer));
        tokenizer.ok_or_else(|| de::Error::custom(DAMAGED))??.try_into().map_err(de::Error::custom)
    }
}

impl TryFrom<Tokenizer> for Subwords {
    type Error = SubwordsError;

    fn try_from(mut tokenizer: Tokenizer) -> Result<Self, SubwordsError> {
        tokenizer.with_padding(None).with_truncation(None).map_err(SubwordsError)?;
        match tokenizer.get_vocab(true).into_values().max().map_or(0, |id| id as usize + 1) {
            size @ 1..=MAX_PIECES => Ok(Self { tokenizer, size }),
            size => Err(SubwordsError(
                format!("it has {size} ids, and must have from 1 to {MAX_PIECES}").into(),
            )),
        }
    }
}

impl From<Subwords> for Tokenizer {
    fn from(subwords: Subwords) -> Self {
        subwords.tokenizer
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_is_repeatable_and_survives_saving() {
        let documents = ["بخار تیز بخار 😷", "fever fevers lever 😷", "ab ba ab ba cd dc cd dc"];
        let json =
            || serde_json::to_vec(&Subwords::train(documents.into_iter(), 45).unwrap()).unwrap();
        assert!((0..5).all(|_| json() == json()));

        let subwords = Subwords::from_json(&json()).unwrap();
        let mut spelled = [String::new(), String::new(), String::new()];
        for piece in subwords.encode(["بخار", "fevez", "😷"]).unwrap() {
            spelled[piece.term] += &subwords.piece(piece.id).unwrap();
        }
        assert_eq!(spelled, ["▁بخار", "▁feve[UNK]", "▁😷"]);
        assert_eq!(subwords.encode([]).unwrap(), []);
    }

    #[test]
    fn a_file_on_which_the_library_panics_is_an_error() {
        let file = |part: &str, merges: &str| {
            let vocab = r#""type": "BPE", "vocab": {"a": 0, "b": 1}"#;
            format!(r#"{{{part} "model": {{{vocab}, "merges": [{merges}]}}}}"#)
        };
        for file in [file("", r#"["a", "b"]"#), file(r#""decoder": 3,"#, "")] {
            assert!(Subwords::from_json(file.as_bytes()).is_err(), "{file}");
            assert!(serde_json::from_str::<Subwords>(&file).is_err(), "{file}");
        }
        let file = file(r#""pre_tokenizer": {"type": "FixedLength", "length": 0},"#, "");
        assert!(Subwords::from_json(file.as_bytes()).unwrap().encode(["ab"]).is_err());
    }

    #[test]
    fn a_file_that_is_no_tokenizer_is_an_error() {
        assert!(Subwords::from_json(b"{\"model\": 3}").is_err());
    }
}
