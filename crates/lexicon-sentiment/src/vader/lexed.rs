//! Reads a post from the lexer's tokens, for our rule set.

use std::ops::Range;

use topicmood_textprep::{Language, Token, TokenKind, Tokens, is_placeholder};

use super::entry::{self, Entry};
use super::health;
use super::rules::Post;
use crate::{Match, WordList};

/// A cut word shorter than this is too likely the start of another: `hell…`, `ass…`, `pain…`.
const SHORTEST_CUT_WORD: usize = 5;
/// Stretched letters are undone in at most this many places of a word.
const MOST_STRETCHES: u32 = 3;

#[derive(Debug, Clone)]
pub(super) struct LexedReader {
    list: WordList<Entry>,
}

/// A post being read, and the number of words since its clause began.
struct Reading<'a, 't> {
    text: &'t str,
    post: Post<'a>,
    clause_length: usize,
    previous_end: usize,
}

impl LexedReader {
    pub(super) fn new() -> Self {
        let mut list = WordList::default();
        for (phrase, role) in entry::original_roles().chain(entry::added_roles()) {
            list.update(phrase, |entry: Option<Entry>| entry.unwrap_or(Entry::PLAIN).with(role));
        }
        Self { list }
    }

    /// `None` if the post is not in English, or has neither a word nor a face.
    pub(super) fn read(&self, text: &str, tokens: &Tokens) -> Option<Post<'_>> {
        if tokens.language().is_some_and(|language| language != Language::English)
            || is_placeholder(text)
        {
            return None;
        }
        let mut is_readable = tokens.language().is_some();
        let mut reading =
            Reading { text, post: Post::for_text(text), clause_length: 0, previous_end: 0 };
        for Match { first, span, value } in self.list.matches(text, tokens) {
            let is_one_token = first.span == span;
            match first.kind {
                TokenKind::Link => reading.clause_length = 0,
                TokenKind::Punctuation if value.is_none() => reading.punctuation(&first),
                TokenKind::Punctuation | TokenKind::Emoticon | TokenKind::Emoji => {
                    is_readable = true;
                    reading.face(value.or_else(|| self.plainer_face(&first)), span);
                }
                TokenKind::CutWord if first.form.len() < SHORTEST_CUT_WORD => {
                    reading.word(None, span)
                }
                TokenKind::Hashtag if value.is_none() && is_one_token => {
                    self.hashtag(&first, &mut reading)
                }
                TokenKind::Word => {
                    reading.word(value.or_else(|| self.plainer_word(first.form)), span)
                }
                _ => {
                    is_readable |= value.is_some_and(|entry| entry.valence.is_some());
                    reading.word(value, span);
                }
            }
        }
        health::mute_clinical_senses(&mut reading.post.words);
        is_readable.then_some(reading.post)
    }

    /// An emoji without its skin tone or other parts, or an emoticon without its repeats or nose.
    fn plainer_face(&self, face: &Token) -> Option<&Entry> {
        let mut characters = face.form.chars();
        if face.kind == TokenKind::Emoji {
            return self.list.get(&face.form[..characters.next()?.len_utf8()]);
        }
        let mut plain: Vec<char> = characters.collect();
        plain.dedup();
        let exact = self.list.get(&plain.iter().collect::<String>());
        exact.or_else(|| {
            let simplest = plain.iter().filter(|mark| !"-^'>".contains(**mark));
            let eyes_as_colon = simplest.map(|&mark| if ";=".contains(mark) { ':' } else { mark });
            self.list.get(&eyes_as_colon.collect::<String>())
        })
    }

    /// `idiot's` as `idiot`, `goooood` as `good` and `baaad` as `bad`.
    #[inline]
    fn plainer_word(&self, form: &str) -> Option<&Entry> {
        if let Some(word) = form.strip_suffix("'s") {
            return self.list.get(word);
        }
        let is_stretched = form.as_bytes().array_windows().any(|[a, b, c]| a == b && b == c);
        if is_stretched { self.unstretched(form) } else { None }
    }

    /// Tries one and two letters for each run of three or more, two first.
    fn unstretched(&self, form: &str) -> Option<&Entry> {
        let runs = || form.as_bytes().chunk_by(|a, b| a == b);
        let stretches = runs().filter(|run| run.len() > 2).count().min(MOST_STRETCHES as usize);
        let mut word = Vec::new();
        (0..1_u32 << stretches).find_map(|mut singles| {
            word.clear();
            for run in runs() {
                let is_stretch = run.len() > 2;
                word.extend(run.iter().take(if is_stretch && singles & 1 == 1 { 1 } else { 2 }));
                singles >>= u32::from(is_stretch);
            }
            // Not `www` or `lll`.
            str::from_utf8(&word)
                .ok()
                .filter(|_| runs().nth(1).is_some())
                .and_then(|word| self.list.get(word))
        })
    }

    /// Reads `#NotSafe` as `not safe`, in a clause of its own.
    fn hashtag<'a>(&'a self, hashtag: &Token, reading: &mut Reading<'a, '_>) {
        let Token { form, ref span, .. } = *hashtag;
        let offset = span.end.saturating_sub(form.len());
        let written =
            reading.text.get(offset..span.end).filter(|written| written.eq_ignore_ascii_case(form));
        let mut parts = camel_case_parts(written.unwrap_or_default());
        if parts.clone().nth(1).is_none() {
            return reading.word(self.plainer_word(form), span.clone());
        }
        reading.clause_length = 0;
        while let Some(mut whole) = parts.clone().next() {
            let (length, entry) = self.list.longest(parts.clone().map(|part| &form[part])).unzip();
            whole.end = parts.nth(length.unwrap_or(1) - 1).map_or(whole.end, |last| last.end);
            reading.word(entry, offset + whole.start..offset + whole.end);
        }
        reading.clause_length = 0;
    }
}

/// Cuts before each capital that follows a small letter or a digit, or that starts a word after an
/// acronym: `Thank|You|NHS|Heroes`.
fn camel_case_parts(written: &str) -> impl Iterator<Item = Range<usize>> + Clone {
    let bytes = written.as_bytes();
    let starts_part = |&at: &usize| {
        bytes[at].is_ascii_uppercase()
            && (!bytes[at - 1].is_ascii_uppercase()
                || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase))
    };
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end;
        end = (start + 1..bytes.len()).find(starts_part).unwrap_or(bytes.len());
        (start < end).then_some(start..end)
    })
}

impl<'a> Reading<'a, '_> {
    #[inline]
    fn word(&mut self, entry: Option<&'a Entry>, span: Range<usize>) {
        let gap = self.text.as_bytes().get(self.previous_end..span.start).unwrap_or_default();
        if gap != b" " && gap.contains(&b'\n') {
            self.clause_length = 0;
        }
        self.previous_end = span.end;
        let written = self.text.get(span.clone()).unwrap_or_default();
        self.post.push(entry, written, span, self.clause_length);
        self.clause_length += 1;
        if entry.is_some_and(|entry| entry.cue == Some(entry::Cue::But)) {
            self.clause_length = 0;
        }
    }

    /// A face is a clause of its own, and `:D` is not shouting.
    fn face(&mut self, entry: Option<&'a Entry>, span: Range<usize>) {
        let is_all_capitals = self.post.is_all_capitals;
        self.post.push(entry, "", span, 0);
        self.post.is_all_capitals = is_all_capitals;
        self.clause_length = 0;
    }

    fn punctuation(&mut self, mark: &Token) {
        match mark.form.chars().next() {
            Some('!') => self.post.exclamation_marks += mark.form.len(),
            Some('?') => self.post.question_marks += mark.form.len(),
            Some('.' | ',' | ';' | ':' | '…' | '—' | '|' | '•') => {}
            // A dash, unlike a hyphen, does not touch the word before it.
            Some('-') if mark.span.start > self.previous_end || mark.form.len() > 1 => {}
            _ => return,
        }
        self.clause_length = 0;
    }
}
