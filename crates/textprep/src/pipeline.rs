//! Tokens to terms.

mod builder;
mod contractions;
mod preset;
mod settings;
mod terms;

use serde::{Deserialize, Serialize};
use topicmood_core::{Token, TokenKind, Tokens};

pub use builder::PipelineBuilder;
pub use contractions::Contractions;
pub use preset::{Preset, Selection};
pub use settings::PipelineError;
pub use terms::{Term, Terms};

use crate::{Phrases, lexer};
use settings::Settings;

/// The cleaning that turns a post's tokens into terms.
///
/// A token of a kind that is not kept gives no term. A word or hashtag goes through these steps:
/// contractions, stop words, its lemma, aliases, the length and letter tests, and stemming. An alias
/// is final, unless it is itself a stop word.
///
/// The stored form spells out every word list, so a saved model cleans as it did in training.
///
/// ```
/// use topicmood_textprep::{Pipeline, Preset};
///
/// let pipeline = Preset::Topics.builder().stop_words(["Lahore"]).alias("ICUs", "icu").build()?;
/// assert_eq!(pipeline.clean("Lahore’s ICUs are full of Covid_19"), ["icu", "full", "covid"]);
/// # Ok::<(), topicmood_textprep::PipelineError>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Settings")]
pub struct Pipeline {
    settings: Settings,
    rules: Phrases<Rule>,
}

#[derive(Debug, Clone)]
enum Rule {
    Stop,
    Alias(Box<str>),
}

impl Pipeline {
    /// A builder that starts from words and hashtags, kept as they are.
    pub fn builder() -> PipelineBuilder {
        PipelineBuilder::default()
    }

    /// A named cleaning. [`Preset::builder`] starts from one and changes it.
    pub fn preset(preset: Preset) -> Self {
        Self::new(preset.builder().into_settings())
    }

    fn new(settings: Settings) -> Self {
        let mut rules = Phrases::default();
        for (phrase, term) in &settings.aliases {
            let is_stopped = settings.stop_words.contains(term);
            let rule = if is_stopped { Rule::Stop } else { Rule::Alias(term.as_str().into()) };
            rules.insert(phrase.split(' '), rule);
        }
        for phrase in &settings.stop_words {
            rules.insert(phrase.split(' '), Rule::Stop);
        }
        Self { settings, rules }
    }

    /// Whether a token's form is dropped as a stop word.
    pub fn is_stop_word(&self, form: &str) -> bool {
        let is_listed = |form| matches!(self.rules.get(form), Some(Rule::Stop));
        is_listed(form) || self.expansion(form).is_some_and(|(word, _)| is_listed(word))
    }

    /// The terms of a text. To clean many posts, reuse buffers with [`terms`](Self::terms).
    pub fn clean(&self, text: &str) -> Vec<String> {
        let (mut tokens, mut terms) = (Tokens::default(), Terms::default());
        lexer::cut(text, &mut tokens);
        self.terms(&tokens, &mut terms);
        terms.forms().map(str::to_owned).collect()
    }

    /// Cleans a lexed post, replacing what `terms` held.
    pub fn terms(&self, tokens: &Tokens, terms: &mut Terms) {
        self.terms_with(tokens, |_| None, terms);
    }

    /// The same as [`terms`](Self::terms), with `lemma(token_index)`, in lower case, in place of
    /// each word that has one. A word is dropped if it or its lemma is a stop word.
    pub fn terms_with<'a>(
        &self,
        tokens: &Tokens,
        mut lemma: impl FnMut(usize) -> Option<&'a str>,
        terms: &mut Terms,
    ) {
        terms.clear();
        let mut next = 0;
        while let Some(Token { kind, mut span, form }) = tokens.get(next) {
            let index = next;
            next += 1;
            if !self.settings.keep.contains(&kind) {
                continue;
            }
            let (length, rule) = self.rules.longest(tokens.forms_from(index)).unzip();
            let length = length.unwrap_or(1);
            next = index + length;
            span.end = tokens.get(next - 1).map_or(span.end, |last| last.span.end);
            let mut emit = |form: &str| terms.push(form, span.clone(), index);
            let is_word = matches!(kind, TokenKind::Word | TokenKind::CutWord | TokenKind::Hashtag);
            match rule {
                Some(Rule::Stop) => {}
                Some(Rule::Alias(term)) if length > 1 || !is_word => emit(term),
                None if !is_word => emit(form),
                _ => match self.expansion(form) {
                    None => self.clean_word(form, rule, lemma(index), &mut emit),
                    Some((word, clitic)) => {
                        // A tagger that was given the whole contraction may hand it back.
                        let lemma = lemma(index).filter(|lemma| !lemma.contains('\''));
                        self.clean_word(
                            word,
                            rule.or_else(|| self.rules.get(word)),
                            lemma,
                            &mut emit,
                        );
                        if let Some(word) = clitic {
                            self.clean_word(word, self.rules.get(word), None, &mut emit);
                        }
                    }
                },
            }
        }
    }

    fn expansion<'a>(&self, form: &'a str) -> Option<(&'a str, Option<&'static str>)> {
        match self.settings.contractions {
            Contractions::Keep => None,
            Contractions::Expand => contractions::expand(form),
        }
    }

    fn clean_word(
        &self,
        word: &str,
        rule: Option<&Rule>,
        lemma: Option<&str>,
        emit: &mut impl FnMut(&str),
    ) {
        let lemma = lemma.filter(|&lemma| lemma != word && !lemma.is_empty());
        match (rule, lemma.and_then(|lemma| self.rules.get(lemma))) {
            (Some(Rule::Stop), _) | (_, Some(Rule::Stop)) => {}
            (Some(Rule::Alias(term)), _) | (_, Some(Rule::Alias(term))) => emit(term),
            (None, None) => {
                let word = lemma.unwrap_or(word);
                let Settings { min_length, ascii_only, stem, .. } = self.settings;
                if word.chars().take(min_length).count() < min_length
                    || (ascii_only && !word.is_ascii())
                {
                    return;
                }
                if stem { emit(&crate::stem(word)) } else { emit(word) }
            }
        }
    }
}

impl PartialEq for Pipeline {
    fn eq(&self, other: &Self) -> bool {
        self.settings == other.settings
    }
}

impl TryFrom<Settings> for Pipeline {
    type Error = PipelineError;

    fn try_from(settings: Settings) -> Result<Self, PipelineError> {
        settings.check()?;
        Ok(Self::new(settings))
    }
}

impl Serialize for Pipeline {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.settings.serialize(serializer)
    }
}
