use std::fmt;

use topicmood_core::{TokenKind, Tokens};

use crate::casing::Shape;
use crate::lexicon::Lexicon;
use crate::post::{ends_sentence, split_clitic};
use crate::sentence::Role;
use crate::weights::Weights;
use crate::{Tag, Tagged};

/// The English tagger and lemmatiser. Make one and share it between threads.
pub struct Tagger {
    lexicon: Lexicon<'static>,
    weights: Weights,
}

impl Tagger {
    /// Indexes the embedded data.
    pub fn new() -> Self {
        Self {
            lexicon: Lexicon::parse(
                include_str!("../data/words.txt"),
                include_str!("../data/exceptions.txt"),
            ),
            weights: Weights::parse(include_bytes!("../data/weights.bin")),
        }
    }

    /// Refills `tagged` from the words of one sentence, as they were written.
    ///
    /// Punctuation counts as words. Contractions may be whole ("don't", which gives the tag and
    /// lemma of "do") or split as treebanks split them ("do", "n't").
    pub fn tag_words(&self, words: impl IntoIterator<Item: AsRef<str>>, tagged: &mut Tagged) {
        tagged.clear();
        for word in words {
            self.push_word(word.as_ref(), word.as_ref(), Role::Word, tagged);
        }
        self.end_sentence(tagged);
    }

    /// Refills `tagged` with one result for each of the `tokens` that were lexed from `text`.
    ///
    /// | Token | Tag | Lemma |
    /// |---|---|---|
    /// | A contraction or possessive | Its host word's | Its host word's |
    /// | A hashtag | Its word's | Its word's, without `#` |
    /// | A word in another script, or a link | [`Tag::Other`] | Its form |
    /// | A mention | [`Tag::ProperNoun`] | Its form |
    /// | An emoji or emoticon | [`Tag::Symbol`] | Its form |
    ///
    /// A sentence ends at a line break, a link, an emoji or an emoticon, and where a space follows
    /// a full stop, a question mark or an exclamation mark.
    pub fn tag_tokens(&self, text: &str, tokens: &Tokens, tagged: &mut Tagged) {
        tagged.clear();
        let mut previous = ("", 0);
        for token in tokens.iter() {
            let gap = text.get(previous.1..token.span.start).unwrap_or_default();
            if ends_sentence(previous.0, gap) {
                self.end_sentence(tagged);
            }
            previous = (token.form, token.span.end);
            let written = text.get(token.span).unwrap_or(token.form);
            match token.kind {
                TokenKind::Hashtag => {
                    let word = token.form.strip_prefix('#').unwrap_or(token.form);
                    self.push_word(word, written, Role::Hashtag, tagged);
                }
                TokenKind::Mention => {
                    let role = Role::Fixed(Tag::ProperNoun);
                    tagged.pending.push(&self.lexicon, token.form, Shape::Capitalised, role);
                }
                TokenKind::Link | TokenKind::Emoji | TokenKind::Emoticon => {
                    self.end_sentence(tagged);
                    let is_link = token.kind == TokenKind::Link;
                    tagged.push(if is_link { Tag::Other } else { Tag::Symbol }, token.form);
                }
                _ => self.push_word(token.form, written, Role::Word, tagged),
            }
        }
        self.end_sentence(tagged);
    }

    fn push_word(&self, word: &str, written: &str, role: Role, tagged: &mut Tagged) {
        let Some((host, clitic)) = split_clitic(word) else {
            return tagged.pending.push(&self.lexicon, word, Shape::of(written), role);
        };
        let written_host = split_clitic(written).map_or(written, |(host, _)| host);
        tagged.pending.push(&self.lexicon, host, Shape::of(written_host), role);
        tagged.pending.push(&self.lexicon, clitic, Shape::Lower, Role::Clitic);
    }

    fn end_sentence(&self, tagged: &mut Tagged) {
        tagged.end_sentence(&self.lexicon, &self.weights);
    }
}

impl Default for Tagger {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Tagger {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Tagger").finish_non_exhaustive()
    }
}
