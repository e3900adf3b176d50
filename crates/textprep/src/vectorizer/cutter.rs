//! A document to the nodes of its n-grams. Fitting and transforming share it.

use std::ops::RangeInclusive;

use topicmood_core::Corpus;

use super::input::{Input, is_space};
use super::interner::Interner;
use super::ngrams::{Ngrams, Unit};
use super::trie::{Edge, Numbering, ROOT};

/// Expansions are forgotten once their words and nodes take about this many bytes.
const MOST_REMEMBERED_BYTES: usize = 16 << 20;

/// Buffers that serve one trie.
#[derive(Debug, Clone)]
pub(super) struct Cutter {
    input: Input,
    ngrams: Ngrams,
    lower_case: String,
    sequence: Sequence,
    expansions: Expansions,
}

impl Cutter {
    pub(super) fn new(input: Input, ngrams: Ngrams) -> Self {
        let (lower_case, sequence, expansions) = Default::default();
        Self { input, ngrams, lower_case, sequence, expansions }
    }

    /// Calls `each` with the node of every n-gram that has a number.
    #[inline]
    pub(super) fn cut(
        &mut self,
        document: &str,
        numbering: &mut impl Numbering,
        mut each: impl FnMut(u32),
    ) {
        let Self { input, ngrams, lower_case, sequence, expansions } = self;
        let text = input.cased(document, lower_case);
        let lengths = ngrams.shortest..=ngrams.longest;
        sequence.symbols.clear();
        match ngrams.unit {
            Unit::Words => {
                input.for_each_word(text, |word| sequence.symbols.push(numbering.word(word)));
                sequence.walk(lengths, numbering, each);
            }
            Unit::Characters => {
                read_characters(text, &mut sequence.symbols);
                sequence.walk(lengths, numbering, each);
            }
            Unit::CharactersInWords => {
                Input::Terms.for_each_word(text, |word| {
                    let nodes = expansions.of(word, |nodes| {
                        sequence.symbols.clear();
                        let padded = [' '].into_iter().chain(word.chars()).chain([' ']);
                        sequence.symbols.extend(padded.map(|character| Some(u32::from(character))));
                        let shortest = ngrams.shortest.min(sequence.symbols.len());
                        sequence
                            .walk(shortest..=ngrams.longest, numbering, |node| nodes.push(node));
                    });
                    nodes.iter().for_each(|&node| each(node));
                });
            }
        }
    }
}

fn read_characters(text: &str, symbols: &mut Vec<Option<u32>>) {
    let mut in_term = false;
    for character in text.chars() {
        let follows_term = std::mem::replace(&mut in_term, !is_space(character));
        match symbols.last_mut() {
            Some(space) if !follows_term && !in_term => *space = Some(u32::from(' ')),
            _ => symbols.push(Some(u32::from(character))),
        }
    }
}

#[derive(Debug, Clone, Default)]
struct Sequence {
    /// Code points or word ids. An unknown word has none.
    symbols: Vec<Option<u32>>,
    /// The node reached so far from each start.
    nodes: Vec<Option<u32>>,
}

impl Sequence {
    /// It goes length by length, so that neighbouring look-ups do not wait for each other's memory.
    #[inline]
    fn walk(
        &mut self,
        lengths: RangeInclusive<usize>,
        numbering: &mut impl Numbering,
        mut each: impl FnMut(u32),
    ) {
        self.nodes.clear();
        self.nodes.resize(self.symbols.len(), Some(ROOT));
        for length in 1..=self.symbols.len().min(*lengths.end()) {
            let last_symbols = &self.symbols[length - 1..];
            for (node, &symbol) in self.nodes.iter_mut().zip(last_symbols) {
                *node = node
                    .zip(symbol)
                    .and_then(|(parent, symbol)| numbering.node(Edge { parent, symbol }));
                if let Some(node) = *node
                    && length >= *lengths.start()
                {
                    each(node);
                }
            }
        }
    }
}

/// The character n-grams of each word met, so that a word's next use costs one look-up.
#[derive(Debug, Clone, Default)]
struct Expansions {
    words: Interner,
    nodes: Corpus,
    bytes: usize,
    newest: Vec<u32>,
}

impl Expansions {
    #[inline]
    fn of(&mut self, word: &str, expand: impl FnOnce(&mut Vec<u32>)) -> &[u32] {
        if let Some(id) = self.words.id(word) {
            return self.nodes.document(id as usize);
        }
        if self.bytes > MOST_REMEMBERED_BYTES {
            *self = Self::default();
        }
        self.newest.clear();
        expand(&mut self.newest);
        self.words.intern(word);
        self.nodes.push(self.newest.iter().copied());
        self.bytes += word.len() + size_of_val(&self.newest[..]);
        &self.newest
    }
}
