//! Reads a post as vaderSentiment 3.3.2 does: by white space, with emoji replaced by their names.

use std::ops::Range;

use hashbrown::HashMap;

use super::entry::{self, BOOST, Entry};
use super::rules::{Post, Word};

/// Phrases whose valence replaces that of a listed word in or just after them.
const IDIOMS: [(&[&str], f64); 8] = [
    (&["bad", "ass"], 1.5),
    (&["beating", "heart"], 3.5),
    (&["bus", "stop"], 0.0),
    (&["kiss", "of", "death"], -1.5),
    (&["the", "bomb"], 3.0),
    (&["the", "shit"], 3.0),
    (&["to", "die", "for"], 3.0),
    (&["yeah", "right"], -2.0),
];
const HEDGES: [(&[&str], f64); 3] =
    [(&["just", "enough"], -BOOST), (&["kind", "of"], -BOOST), (&["sort", "of"], -BOOST)];

const UNLISTED_NEGATOR: Entry = Entry { negates: true, ..Entry::PLAIN };

#[derive(Debug, Clone)]
pub(super) struct ReferenceReader {
    /// Keys are as listed, so those with a capital or a space never match, as in the original.
    entries: HashMap<&'static str, Entry>,
    emoji_names: HashMap<char, &'static str>,
}

impl ReferenceReader {
    pub(super) fn new() -> Self {
        let mut entries = HashMap::new();
        let mut change = |word, change: &dyn Fn(Entry) -> Entry| {
            let entry = entries.entry(word).or_insert(Entry::PLAIN);
            *entry = change(*entry);
        };
        for (word, role) in entry::original_roles() {
            change(word, &|entry| entry.with(role));
        }
        for &word in IDIOMS.iter().chain(&HEDGES).flat_map(|phrase| phrase.0) {
            change(word, &|entry| Entry { idiom_word: Some(word), ..entry });
        }
        let names = include_str!("../../data/vader-emoji.tsv").lines().filter_map(|line| {
            let (emoji, name) = line.split_once('\t')?;
            Some((emoji.chars().next()?, name))
        });
        Self { entries, emoji_names: names.collect() }
    }

    pub(super) fn read(&self, text: &str) -> Post<'_> {
        let mut post = Post::for_text(text);
        let count = |mark| text.bytes().filter(|&byte| byte == mark).count();
        (post.exclamation_marks, post.question_marks) = (count(b'!'), count(b'?'));
        let lower = text.to_ascii_lowercase();
        let mut start = 0;
        while start < text.len() {
            let (length, is_ascii) = until_space(&text.as_bytes()[start..]);
            let span = start..start + length;
            start = span.end + 1;
            if !is_ascii {
                self.read_unicode(text, span, &mut post);
            } else if length > 0 {
                let word = without_punctuation(text, span);
                self.push(&text[word.clone()], &lower[word.clone()], word, &mut post);
            }
        }
        post
    }

    /// Reads a stretch with no ASCII space. An emoji's name starts a new word, but does not end one.
    fn read_unicode<'a>(&'a self, text: &str, span: Range<usize>, post: &mut Post<'a>) {
        let mut start = span.start;
        let mut name: Option<(&str, usize)> = None;
        let characters =
            text[span.clone()].char_indices().map(|(at, found)| (span.start + at, found));
        for (at, found) in characters.chain([(span.end, ' ')]) {
            let next_name = if found.is_ascii() { None } else { self.emoji_names.get(&found) };
            if next_name.is_none() && !found.is_whitespace() {
                continue;
            }
            if let Some((name, tail)) = name {
                post.exclamation_marks += name.matches('!').count();
                let expanded = [name, &text[tail..at]].concat();
                for word in expanded.split(' ') {
                    let word = &word[without_punctuation(word, 0..word.len())];
                    self.push(word, &word.to_lowercase(), start..at, post);
                }
            } else if start < at {
                let word = without_punctuation(text, start..at);
                self.push(&text[word.clone()], &text[word.clone()].to_lowercase(), word, post);
            }
            let after = at + found.len_utf8();
            name = next_name.map(|&name| (name, after));
            start = if name.is_some() { at } else { after };
        }
    }

    #[inline]
    fn push<'a>(&'a self, written: &str, lower: &str, span: Range<usize>, post: &mut Post<'a>) {
        let has_nt = || lower.as_bytes().array_windows().any(|three| three == b"n't");
        let entry = self.entries.get(lower).or_else(|| has_nt().then_some(&UNLISTED_NEGATOR));
        if lower == "of"
            && let Some(last) = post.words.last_mut()
        {
            last.is_muted |= last.entry.idiom_word == Some("kind");
        }
        post.push(entry, written, span, post.words.len());
    }
}

/// The number of bytes before the first that Python takes for a space, and whether all are ASCII.
fn until_space(bytes: &[u8]) -> (usize, bool) {
    let mut seen = 0;
    let length = bytes.iter().position(|&byte| {
        seen |= byte;
        matches!(byte, b'\t'..=b'\r' | 0x1C..=b' ')
    });
    (length.unwrap_or(bytes.len()), seen.is_ascii())
}

/// Trims punctuation, unless that leaves two characters or fewer, which may be part of an emoticon.
fn without_punctuation(text: &str, span: Range<usize>) -> Range<usize> {
    let bytes = &text.as_bytes()[span.clone()];
    let is_kept = |byte: &u8| !byte.is_ascii_punctuation();
    let Some((first, last)) = bytes.iter().position(is_kept).zip(bytes.iter().rposition(is_kept))
    else {
        return span;
    };
    let trimmed = span.start + first..span.start + last + 1;
    if trimmed == span || text[trimmed.clone()].chars().nth(2).is_some() { trimmed } else { span }
}

/// The valence of the word at `at`, which has three words before it, after the idioms around it.
pub(super) fn with_idioms(words: &[Word], at: usize, valence: f64) -> f64 {
    let find = |phrases: &[(&[&str], f64)], first: usize, last: usize| {
        let spellings = words.get(first..=last)?.iter().map(|word| word.entry.idiom_word);
        if spellings.clone().any(|spelling| spelling.is_none()) {
            return None;
        }
        let is_here = |phrase: &[&str]| spellings.clone().flatten().eq(phrase.iter().copied());
        phrases.iter().find(|phrase| is_here(phrase.0)).map(|phrase| phrase.1)
    };
    let by_precedence = [
        (at, at + 2),
        (at, at + 1),
        (at - 1, at),
        (at - 2, at),
        (at - 2, at - 1),
        (at - 3, at - 1),
        (at - 3, at - 2),
    ];
    let idiom = by_precedence.into_iter().find_map(|(first, last)| find(&IDIOMS, first, last));
    let hedge = find(&HEDGES, at - 3, at - 2).or_else(|| find(&HEDGES, at - 2, at - 1));
    // The hedge is added whatever the sign, so it makes a negative word stronger.
    idiom.unwrap_or(valence) + hedge.unwrap_or(0.0)
}
