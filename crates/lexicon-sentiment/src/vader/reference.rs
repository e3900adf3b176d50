//! Reads a post as vaderSentiment 3.3.2 does: by white space, with emoji replaced by their names.

use std::ops::Range;

use topicmood_textprep::Phrases;

use super::entry::{self, BOOST, Entry};
use super::post::{Post, is_capitals};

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
    entries: Phrases<Entry>,
    emoji_names: Phrases<&'static str>,
}

impl ReferenceReader {
    pub(super) fn new() -> Self {
        let mut entries = Phrases::default();
        let mut change = |word, change: &dyn Fn(Entry) -> Entry| {
            if let Some(slot) = entries.slot([word]) {
                *slot = Some(change(slot.unwrap_or(Entry::PLAIN)));
            }
        };
        for (word, role) in entry::original_roles() {
            change(word, &|entry| entry.with(role));
        }
        for &word in IDIOMS.iter().chain(&HEDGES).flat_map(|phrase| phrase.0) {
            change(word, &|entry| Entry { idiom_word: Some(word), ..entry });
        }
        let mut emoji_names = Phrases::default();
        let lines = include_str!("../../data/vader-emoji.tsv").lines();
        for (emoji, name) in lines.filter_map(|line| line.split_once('\t')) {
            emoji_names.insert([emoji], name);
        }
        Self { entries, emoji_names }
    }

    pub(super) fn read(&self, text: &str) -> Post<'_> {
        let mut post = Post { is_all_capitals: true, ..Post::new() };
        (post.exclamation_marks, post.question_marks) = (count(text, b'!'), count(text, b'?'));
        let lower = text.to_ascii_lowercase();
        let may_have_nt = lower.contains("n't");
        let mut start = 0;
        while start < text.len() {
            let (length, is_ascii) = until_space(&text.as_bytes()[start..]);
            let span = start..start + length;
            start = span.end + 1;
            if !is_ascii {
                self.read_unicode(text, span, &mut post);
            } else if length > 0 {
                let word = without_punctuation(text, span);
                let entry = self.entry(&lower[word.clone()], may_have_nt);
                push(entry, &text[word.clone()], word, &mut post);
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
            let next_name = if found.is_ascii() {
                None
            } else {
                self.emoji_names.get(found.encode_utf8(&mut [0; 4]))
            };
            if next_name.is_none() && !found.is_whitespace() {
                continue;
            }
            if let Some((name, tail)) = name {
                post.exclamation_marks += count(name, b'!');
                let expanded = [name, &text[tail..at]].concat();
                for word in expanded.split(' ') {
                    let word = &word[without_punctuation(word, 0..word.len())];
                    push(self.entry(&word.to_lowercase(), true), word, start..at, post);
                }
            } else if start < at {
                let word = without_punctuation(text, start..at);
                let written = &text[word.clone()];
                push(self.entry(&written.to_lowercase(), true), written, word, post);
            }
            let after = at + found.len_utf8();
            name = next_name.map(|&name| (name, after));
            start = if name.is_some() { at } else { after };
        }
    }

    #[inline]
    fn entry(&self, lower: &str, may_have_nt: bool) -> Option<&Entry> {
        let has_nt =
            || may_have_nt && lower.as_bytes().array_windows().any(|three| three == b"n't");
        self.entries.get(lower).or_else(|| has_nt().then_some(&UNLISTED_NEGATOR))
    }
}

#[inline]
fn push<'a>(entry: Option<&'a Entry>, written: &str, span: Range<usize>, post: &mut Post<'a>) {
    post.is_all_capitals = post.is_all_capitals && is_capitals(written);
    let Some(entry) = entry else {
        post.length += 1;
        return;
    };
    if let Some(last) = post.words.last_mut().filter(|last| last.entry.idiom_word == Some("kind")) {
        last.is_muted = last.position + 1 == post.length && entry.idiom_word == Some("of");
    }
    post.push(entry, written, span, 0);
}

fn count(text: &str, mark: u8) -> usize {
    // Sums that fit in a byte let the compiler test many bytes at once.
    let in_chunk =
        |chunk: &[u8]| chunk.iter().fold(0, |sum: u8, &byte| sum + u8::from(byte == mark));
    text.as_bytes().chunks(255).map(|chunk| usize::from(in_chunk(chunk))).sum()
}

/// The number of bytes before the first that Python takes for a space, and whether all are ASCII.
#[inline]
fn until_space(bytes: &[u8]) -> (usize, bool) {
    const ONES: u64 = u64::MAX / 255;
    // Skips printable ASCII eight bytes at a time: a test per byte mispredicts once in every word.
    let mut printable = 0;
    for chunk in bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes) {
        let others = (chunk | chunk.wrapping_sub(ONES * u64::from(b'!'))) & (ONES * 0x80);
        printable += others.trailing_zeros() as usize / 8;
        if others != 0 {
            break;
        }
    }
    let rest = &bytes[printable..];
    if rest.starts_with(b" ") {
        return (printable, true);
    }
    let is_space = |byte: &u8| matches!(byte, b'\t'..=b'\r' | 0x1C..=b' ');
    let length = rest.iter().position(is_space).unwrap_or(rest.len());
    (printable + length, rest[..length].is_ascii())
}

/// Trims punctuation, unless that leaves two characters or fewer, which may be part of an emoticon.
#[inline]
fn without_punctuation(text: &str, span: Range<usize>) -> Range<usize> {
    let mut kept = &text.as_bytes()[span.clone()];
    // Most words start and end with a letter, which one test shows.
    if let [first, .., last] = kept
        && (first | 0x20).is_ascii_lowercase() & (last | 0x20).is_ascii_lowercase()
    {
        return span;
    }
    let leading = kept.iter().take_while(|byte| byte.is_ascii_punctuation()).count();
    kept = &kept[leading..];
    let trailing = kept.iter().rev().take_while(|byte| byte.is_ascii_punctuation()).count();
    let trimmed = span.start + leading..span.end - trailing;
    if text[trimmed.clone()].chars().nth(2).is_some() { trimmed } else { span }
}

/// The valence of `post.words[at]` after the idioms around it.
pub(super) fn with_idioms(post: &Post, at: usize, valence: f64) -> f64 {
    const HERE: usize = 3;
    let word = &post.words[at];
    let mut spellings = [None; HERE + 3];
    for near in post.before(at, HERE).iter().chain([word]).chain(post.after(at, 2)) {
        spellings[HERE + near.position - word.position] = near.entry.idiom_word;
    }
    if !spellings.array_windows().any(|[first, second]| first.is_some() & second.is_some()) {
        return valence;
    }
    let find = |phrases: &[(&[&str], f64)], first: usize, last: usize| {
        let is_here = |phrase: &[&str]| {
            phrase.iter().map(|&word| Some(word)).eq(spellings[first..=last].iter().copied())
        };
        phrases.iter().find(|phrase| is_here(phrase.0)).map(|phrase| phrase.1)
    };
    let by_precedence = [
        (HERE, HERE + 2),
        (HERE, HERE + 1),
        (HERE - 1, HERE),
        (HERE - 2, HERE),
        (HERE - 2, HERE - 1),
        (HERE - 3, HERE - 1),
        (HERE - 3, HERE - 2),
    ];
    let idiom = by_precedence.into_iter().find_map(|(first, last)| find(&IDIOMS, first, last));
    let hedge = find(&HEDGES, HERE - 3, HERE - 2).or_else(|| find(&HEDGES, HERE - 2, HERE - 1));
    // The hedge is added whatever the sign, so it makes a negative word stronger.
    idiom.unwrap_or(valence) + hedge.unwrap_or(0.0)
}
