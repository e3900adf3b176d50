//! A post as the words that names are made from.

use std::ops::Range;

use topicmood_core::{Token, TokenKind, Tokens};
use topicmood_tagger::Tag;
use topicmood_textprep::{Term, lex};
use topicmood_topic_label::{Word, WordClass};

use super::without_people;
use crate::cleaner::{Cleaned, Cleaner};

/// The words of one post, owned so that they can be made on one thread and used on another.
#[derive(Default)]
pub(super) struct LabelWords {
    strings: String,
    entries: Vec<Entry>,
}

#[derive(Default)]
struct Entry {
    written: Option<Range<usize>>,
    term: Option<Range<usize>>,
    tag: Option<Tag>,
}

impl LabelWords {
    pub(super) fn of(
        text: &str,
        cleaner: &Cleaner,
        (tokens, cleaned): &mut (Tokens, Cleaned),
    ) -> Self {
        lex(text, tokens);
        let tokens = without_people(tokens);
        cleaner.clean(text, &tokens, cleaned);
        let tokens: Vec<Token<'_>> = tokens.iter().collect();
        let all_terms: Vec<Term<'_>> = cleaned.terms.iter().collect();
        let (mut words, mut asides) = (Self::default(), Vec::new());
        let (mut start, mut rest) = (0, &all_terms[..]);
        while start < tokens.len() {
            let end = word_end(text, &tokens, start, rest);
            let mut terms;
            (terms, rest) = rest.split_at(rest.partition_point(|term| term.token < end));
            let span = tokens[start].span.start..tokens[end - 1].span.end;
            if start > 0 && text[tokens[start - 1].span.end..span.start].contains('\n') {
                words.entries.push(Entry::default());
            }
            let mut entry = Entry::default();
            if tokens[start].kind == TokenKind::Word {
                // The last part of a compound is its head.
                let head = terms.split_off_last();
                entry = Entry {
                    written: Some(words.store_written(&text[span], &tokens[start..end])),
                    term: head.map(|term| words.store(term.form)),
                    tag: cleaned.tag(head.map_or(start, |term| term.token)),
                };
            }
            words.entries.push(entry);
            asides.extend(terms);
            start = end;
        }
        for term in asides {
            let entry = Entry {
                written: None,
                term: Some(words.store(term.form)),
                tag: cleaned.tag(term.token),
            };
            words.entries.push(entry);
        }
        words
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Word<'_>> {
        let string = |range: &Option<Range<usize>>| range.clone().map(|range| &self.strings[range]);
        self.entries.iter().map(move |entry| match (string(&entry.written), string(&entry.term)) {
            (Some(written), Some(term)) => Word::term(written, term).class(class(entry.tag)),
            (Some(written), None) => Word::stop(written).class(class(entry.tag)),
            (None, Some(term)) => Word::aside(term).class(class(entry.tag)),
            (None, None) => Word::BREAK,
        })
    }

    fn store(&mut self, string: &str) -> Range<usize> {
        self.strings.push_str(string);
        self.strings.len() - string.len()..self.strings.len()
    }

    /// Plain ASCII keeps its own spelling, such as `covid-19`. For the rest, the lexer's is the tidy one.
    fn store_written(&mut self, original: &str, tokens: &[Token<'_>]) -> Range<usize> {
        let start = self.strings.len();
        if original.bytes().all(|byte| byte != b'&' && (b' '..=b'~').contains(&byte)) {
            self.strings.push_str(original);
            self.strings[start..].make_ascii_lowercase();
        } else {
            for (index, token) in tokens.iter().enumerate() {
                if index > 0 && tokens[index - 1].span.end < token.span.start {
                    self.strings.push(' ');
                }
                self.strings.push_str(token.form);
            }
        }
        start..self.strings.len()
    }
}

/// The token after the word at `start`. `stay-at-home` is one word, and so is an alias's phrase.
fn word_end(text: &str, tokens: &[Token<'_>], start: usize, terms: &[Term<'_>]) -> usize {
    let alias_end =
        terms.first().filter(|term| term.token == start).map_or(0, |term| term.span.end);
    let mut end = start
        + 1
        + tokens[start + 1..].iter().take_while(|token| token.span.end <= alias_end).count();
    while let [before, _, after, ..] = &tokens[end - 1..]
        && [before.kind, after.kind] == [TokenKind::Word; 2]
        && &text[before.span.end..after.span.start] == "-"
    {
        end += 2;
    }
    end
}

fn class(tag: Option<Tag>) -> WordClass {
    match tag {
        None => WordClass::Untagged,
        Some(Tag::Noun) => WordClass::Noun,
        Some(Tag::ProperNoun) => WordClass::Name,
        Some(Tag::Adjective) => WordClass::Adjective,
        Some(Tag::Verb) => WordClass::Verb,
        Some(_) => WordClass::Other,
    }
}
