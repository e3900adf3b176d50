//! The rules that give each word its strength, a sentence at a time.

use std::ops::Range;

use topicmood_textprep::{Token, TokenKind, Tokens};

use super::tables::{STRONGEST, Term};
use super::{SentiStrengthTables, spelling};
use crate::{post, vader, variants};

/// Letters too many that make a word emphatic.
const EMPHATIC_LETTERS: usize = 2;
/// Two words in a row of at least this strength reinforce each other.
const STRONG: i8 = 3;

/// What emphasis means where there is no sentiment word, as in `hellooo` or `Go!`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Mood {
    /// A strength of -2.
    Negative = -2,
    /// Nothing.
    Neutral = 0,
    /// A strength of 2.
    #[default]
    Positive = 2,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Rules {
    pub(super) mood: Mood,
    pub(super) capitals_strengthen: bool,
    pub(super) questions_soften: bool,
    pub(super) lone_exclamation_strengthens: bool,
}

/// A word, idiom, emoticon or exclamation with sentiment.
#[derive(Debug)]
pub(super) struct Word {
    pub(super) span: Range<usize>,
    pub(super) strength: i8,
    /// Whether punctuation can strengthen it.
    takes_emphasis: bool,
}

/// What is known of the sentence being read.
#[derive(Default)]
struct Sentence {
    /// The index of its first word with sentiment.
    start: usize,
    boost: i8,
    is_negated: bool,
    /// The strength of the word just read.
    previous: i8,
    is_question: bool,
    /// The run of `.`, `!` and `?` that ends it.
    ending: Option<Range<usize>>,
    exclaims: bool,
    /// The length of that run, in marks.
    marks: usize,
}

impl Rules {
    pub(super) fn apply(
        self,
        tables: &SentiStrengthTables,
        text: &str,
        tokens: &Tokens,
    ) -> Vec<Word> {
        let (mut words, mut sentence, mut buffer) =
            (Vec::new(), Sentence::default(), String::new());
        for found in tables.terms.matches(text, tokens, |_| true) {
            let Token { kind, form, .. } = found.first;
            let is_mark = kind == TokenKind::Punctuation && found.value.is_none();
            let is_ending = is_mark && form.starts_with(['.', '!', '?', '…']);
            if sentence.ending.as_ref().is_some_and(|run| !is_ending || run.end < found.span.start)
            {
                self.end_sentence(&mut sentence, &mut words);
            }
            if is_ending {
                sentence.ending.get_or_insert(found.span.clone()).end = found.span.end;
                sentence.marks += form.chars().count();
                sentence.exclaims |= form.contains('!');
                sentence.is_question |= form.contains('?');
            } else if !is_mark {
                let (term, extra_letters) = match (found.value, kind) {
                    (Some(&term), _) => (Some(term), 0),
                    (None, TokenKind::Word | TokenKind::Hashtag) => match form.strip_suffix("'s") {
                        Some(word) => (tables.word(word), 0),
                        None => spelling::look_up(tables, form, &mut buffer),
                    },
                    _ if post::is_face(kind) => {
                        (variants::face(&tables.terms, &found.first).copied(), 0)
                    }
                    _ => (None, 0),
                };
                let is_stretched = extra_letters >= EMPHATIC_LETTERS;
                if term.is_none() && !is_stretched {
                    (sentence.boost, sentence.is_negated, sentence.previous) = (0, false, 0);
                    continue;
                }
                let mut term = term.unwrap_or_default();
                term.is_emoticon |= post::is_face(kind);
                let is_shouted = self.capitals_strengthen
                    && text.get(found.span.clone()).is_some_and(vader::is_capitals);
                self.word(term, (is_stretched, is_shouted), found.span, &mut sentence, &mut words);
            }
        }
        self.end_sentence(&mut sentence, &mut words);
        words
    }

    fn word(
        self,
        term: Term,
        (is_stretched, is_shouted): (bool, bool),
        span: Range<usize>,
        sentence: &mut Sentence,
        words: &mut Vec<Word>,
    ) {
        let mut strength = 0;
        let mut push = |strength, takes_emphasis| {
            words.push(Word { span: span.clone(), strength, takes_emphasis })
        };
        if term.strength.abs() > 1 && term.is_emoticon {
            push(term.strength, false);
        } else if term.strength.abs() > 1 {
            strength = strengthen(
                term.strength,
                sentence.boost + i8::from(is_stretched) + i8::from(is_shouted),
            );
            if sentence.is_negated {
                strength = if strength > 0 { -(strength + 1) / 2 } else { 0 };
            } else if term.is_bittersweet {
                push(-term.strength, false);
            }
            let is_reinforced =
                strength.abs() >= STRONG && sentence.previous * strength.signum() >= STRONG;
            strength = strengthen(strength, i8::from(is_reinforced));
            push(strength, true);
        } else if is_stretched && !term.negates {
            push(self.mood as i8, true);
        }
        sentence.is_question |= term.asks;
        sentence.is_negated = term.negates || (sentence.is_negated && term.boost.is_some());
        // A stretched booster is a stronger one: `sooo good`.
        sentence.boost = term.boost.map_or(0, |boost| boost + i8::from(is_stretched && boost >= 0));
        sentence.previous = strength;
    }

    fn end_sentence(self, sentence: &mut Sentence, words: &mut Vec<Word>) {
        let Sentence { start, is_question, ending, exclaims, marks, .. } = std::mem::take(sentence);
        if let Some(span) = ending.filter(|_| exclaims) {
            let mut felt =
                words[start..].iter_mut().filter(|word| word.strength.abs() > 1).peekable();
            if felt.peek().is_none() {
                words.push(Word { span, strength: self.mood as i8, takes_emphasis: false });
            } else if (marks > 1 || self.lone_exclamation_strengthens)
                && let Some(word) = felt.rfind(|word| word.takes_emphasis)
            {
                word.strength = strengthen(word.strength, 1);
            }
        }
        if is_question && self.questions_soften {
            for word in words[start..].iter_mut().filter(|word| word.strength < 0) {
                word.strength = strengthen(word.strength, -1);
            }
        }
        sentence.start = words.len();
    }
}

/// Moves a strength away from zero, within the scale.
fn strengthen(strength: i8, steps: i8) -> i8 {
    strength.signum() * (strength.abs() + steps).clamp(1, STRONGEST)
}
