//! Reads a post from the lexer's tokens, for our rule set.

use std::ops::Range;

use topicmood_textprep::{Language, Token, TokenKind, Tokens, is_placeholder};

use super::entry::{self, Cue, Entry};
use super::health;
use super::post::{Post, is_capitals};
use crate::{Match, WordList, variants};

/// A cut word shorter than this is too likely the start of another: `hell…`, `ass…`, `pain…`.
const SHORTEST_CUT_WORD: usize = 5;

#[derive(Debug, Clone)]
pub(super) struct LexedReader {
    list: WordList<Entry>,
}

/// A post being read, and the number of the clause that it has come to.
struct Reading<'a, 't> {
    text: &'t str,
    post: Post<'a>,
    clause: usize,
    /// Whether any letter comes three times in a row, which spares most posts a test of every word.
    has_stretch: bool,
}

impl LexedReader {
    pub(super) fn new() -> Self {
        let mut list = WordList::default();
        for (phrase, role) in entry::original_roles().chain(entry::added_roles()) {
            list.update(phrase, |entry: Option<Entry>| entry.unwrap_or(Entry::PLAIN).with(role));
        }
        Self { list }
    }

    /// Adds an entry or overrides its valence. A valence of 0 leaves it with none.
    pub(super) fn rate(&mut self, phrase: &str, valence: f64) {
        let role = entry::Role::Valence((valence != 0.0).then_some(valence));
        self.list.update(phrase, |entry| entry.unwrap_or(Entry::PLAIN).with(role));
    }

    /// `None` if the post is not in English, or has neither a word nor a face.
    pub(super) fn read(&self, text: &str, tokens: &Tokens) -> Option<Post<'_>> {
        if tokens.language().is_some_and(|language| language != Language::English)
            || is_placeholder(text)
        {
            return None;
        }
        let mut is_readable = tokens.language().is_some();
        let mut reading = Reading {
            text,
            post: Post::new(),
            clause: 0,
            has_stretch: variants::has_stretch(text),
        };
        let may_be_stretched = reading.has_stretch;
        // Unlisted plain words are only counted. The test has no branch for the processor to guess.
        let needs_reading = |token: &Token| {
            let bytes = token.form.as_bytes();
            let may_be_possessive = bytes.get(bytes.len().saturating_sub(2)) == Some(&b'\'');
            !matches!(token.kind, TokenKind::Word | TokenKind::Number | TokenKind::Mention)
                | may_be_possessive
                | may_be_stretched
        };
        let mut tokens_read = 0;
        for Match { first, span, tokens: indices, value } in
            self.list.matches(text, tokens, needs_reading)
        {
            reading.post.length += indices.start - tokens_read;
            tokens_read = indices.end;
            match first.kind {
                TokenKind::Link => reading.clause += 1,
                TokenKind::Punctuation if value.is_none() => reading.punctuation(&first),
                TokenKind::Punctuation | TokenKind::Emoticon | TokenKind::Emoji => {
                    is_readable = true;
                    reading.face(value.or_else(|| variants::face(&self.list, &first)), span);
                }
                TokenKind::CutWord if first.form.len() < SHORTEST_CUT_WORD => {
                    reading.word(None, span)
                }
                TokenKind::Hashtag if value.is_none() => self.hashtag(&first, &mut reading),
                TokenKind::Word => reading.word(
                    value.or_else(|| variants::word(&self.list, first.form, may_be_stretched)),
                    span,
                ),
                _ => {
                    is_readable |= value.is_some_and(|entry| entry.valence.is_some());
                    reading.word(value, span);
                }
            }
        }
        let mut post = reading.post;
        post.length += tokens.len() - tokens_read;
        let mut words = tokens.iter().filter(|token| token.kind == TokenKind::Word);
        post.is_all_capitals = words.all(|word| text.get(word.span).is_some_and(is_capitals));
        health::mute_clinical_senses(&mut post);
        is_readable.then_some(post)
    }

    /// Reads `#NotSafe` as `not safe`, in a clause of its own.
    fn hashtag<'a>(&'a self, hashtag: &Token, reading: &mut Reading<'a, '_>) {
        let Token { form, ref span, .. } = *hashtag;
        let offset = span.start + 1;
        // Parts are found in the written bytes and cut from the form, so the two must line up.
        let written = reading.text.as_bytes().get(offset..span.end);
        let written = written.filter(|written| written.len() == form.len()).unwrap_or_default();
        let mut part = 0..camel_case_end(written, 0);
        if part.end == written.len() {
            return reading
                .word(variants::word(&self.list, form, reading.has_stretch), span.clone());
        }
        reading.clause += 1;
        while !part.is_empty() {
            let mut end = part.end;
            let later = std::iter::from_fn(|| {
                let start = end;
                end = camel_case_end(written, start);
                form.get(start..end).filter(|part| !part.is_empty())
            });
            let (length, entry) =
                self.list.longest(form.get(part.clone()).into_iter().chain(later)).unzip();
            for _ in 1..length.unwrap_or(1) {
                part.end = camel_case_end(written, part.end);
            }
            reading.word(entry, offset + part.start..offset + part.end);
            part = part.end..camel_case_end(written, part.end);
        }
        reading.clause += 1;
    }
}

/// The next capital after `start` that follows no capital, or that starts a word after an acronym:
/// `Thank|You|NHS|Heroes`.
pub(crate) fn camel_case_end(written: &[u8], start: usize) -> usize {
    let starts_part = |&at: &usize| {
        written[at].is_ascii_uppercase()
            && (!written[at - 1].is_ascii_uppercase()
                || written.get(at + 1).is_some_and(u8::is_ascii_lowercase))
    };
    (start + 1..written.len()).find(starts_part).unwrap_or(written.len())
}

impl<'a> Reading<'a, '_> {
    #[inline]
    fn word(&mut self, entry: Option<&'a Entry>, span: Range<usize>) {
        match entry {
            Some(entry) => self.listed_word(entry, span),
            None => self.post.length += 1,
        }
    }

    fn listed_word(&mut self, entry: &'a Entry, span: Range<usize>) {
        // Line breaks are not tokens, and matter only between words that can change each other.
        if let Some(last) = self
            .post
            .words
            .last()
            .filter(|last| last.clause == self.clause && last.position + 3 >= self.post.length)
        {
            let gap = self.text.as_bytes().get(last.span.end..span.start).unwrap_or_default();
            self.clause += usize::from(gap.contains(&b'\n'));
        }
        let written = self.text.get(span.clone()).unwrap_or_default();
        self.post.push(entry, written, span, self.clause);
        self.clause += usize::from(entry.cue == Some(Cue::But));
    }

    /// A face is a clause of its own, and `:D` is not shouting.
    fn face(&mut self, entry: Option<&'a Entry>, span: Range<usize>) {
        self.post.push(entry.unwrap_or(&Entry::PLAIN), "", span, self.clause + 1);
        self.clause += 2;
    }

    fn punctuation(&mut self, mark: &Token) {
        match mark.form.chars().next() {
            Some('!') => self.post.exclamation_marks += mark.form.len(),
            Some('?') => self.post.question_marks += mark.form.len(),
            Some('.' | ',' | ';' | ':' | '…' | '—' | '|' | '•') => {}
            // A dash, unlike a hyphen, does not touch the word before it.
            Some('-')
                if mark.form.len() > 1
                    || self
                        .text
                        .get(..mark.span.start)
                        .is_some_and(|before| before.ends_with(' ')) => {}
            _ => return,
        }
        self.clause += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_of_the_lists_can_match() {
        let reader = LexedReader::new();
        let mut tokens = Tokens::default();
        for (phrase, _) in entry::original_roles().chain(entry::added_roles()) {
            let text = format!("queue {phrase} queue");
            topicmood_textprep::lex(&text, &mut tokens);
            let found: Vec<_> = reader
                .list
                .matches(&text, &tokens, |_| false)
                .map(|found| &text[found.span])
                .collect();
            assert_eq!(found, [phrase]);
        }
    }
}
