//! The Bilingual paper's emotion annotator.

use std::cell::LazyCell;

use topicmood_textprep::{Language, Phrases, Token, TokenKind, Tokens, stem};

use crate::negation::Negators;
use crate::prefixes::Prefixes;
use crate::{Emotion, EmotionWords, Scorer, Threshold, UserList, Vader, WordList, post};

/// A shorter stem is shared by unrelated words.
const SHORTEST_STEM: usize = 4;
/// These hold a listed word or stem, and not its feeling.
const UNFELT: [&str; 5] = ["no worries", "no wonder", "dreadful", "dreadfully", "frightful"];

/// The annotator of "Sentiment and Emotion Classification of Epidemic Related Bilingual data from
/// Social Media", section 3.3, for English.
///
/// A post that VADER does not find neutral gets the emotion that most of its nouns, adjectives and
/// adverbs are listed under, by lemma or stem. It departs from the paper in four ways:
/// - The lists come from WordNet. The paper's thesaurus is not named.
/// - A tie gets no emotion. The authors settled ties by hand.
/// - A negated word does not count: `not happy` is not joy.
/// - A listed participle counts whatever its tag: taggers take `I am frightened` for a verb.
///
/// Tagging is the costly step, and is the caller's: [`screen`](Self::screen) says which posts need it.
///
/// ```
/// use topicmood_lexicon_sentiment::{Ekman, Emotion};
/// use topicmood_textprep::{Tokens, lex};
///
/// let (ekman, text, mut tokens) = (Ekman::new(), "Awful fears", Tokens::default());
/// lex(text, &mut tokens);
/// let post = ekman.screen(text, &tokens).ok_or("no emotion")?;
/// let lemmas = [Some("awful"), Some("fear")];
/// assert_eq!(post.count(|token| lemmas[token]).dominant(), Some(Emotion::Fear));
/// # Ok::<(), &str>(())
/// ```
#[derive(Debug, Clone)]
pub struct Ekman {
    words: WordList<Listed>,
    /// `None` for a stem that two emotions share.
    stems: Phrases<Option<Emotion>>,
    /// The starts that all forms of the listed words have, which spare most words their stemming.
    starts: Prefixes<()>,
    negators: Negators,
    vader: Vader,
    threshold: Threshold,
    labels: [String; 6],
}

#[derive(Debug, Clone, Copy)]
struct Listed {
    emotion: Option<Emotion>,
    /// A user's entry counts whatever its part of speech.
    is_users: bool,
}

/// A post that may have an emotion, and is worth tagging.
#[derive(Debug)]
pub struct Screened<'a> {
    ekman: &'a Ekman,
    text: &'a str,
    tokens: &'a Tokens,
    compound: f64,
}

impl Ekman {
    /// With our lists, and VADER at the paper's threshold of 0.3.
    pub fn new() -> Self {
        let mut ekman = Self {
            words: WordList::default(),
            stems: Phrases::default(),
            starts: Prefixes::default(),
            negators: Negators::new(),
            vader: Vader::new(),
            threshold: Threshold::BILINGUAL,
            labels: Emotion::labels(),
        };
        for (word, emotion) in Emotion::listed_in(include_str!("../data/ekman.tsv")) {
            ekman.words.insert(word, Listed { emotion: Some(emotion), is_users: false });
            ekman.add_stem(word, |known| {
                known.is_none_or(|known| known == Some(emotion)).then_some(emotion)
            });
        }
        for entry in UNFELT {
            ekman.words.insert(entry, Listed { emotion: None, is_users: false });
        }
        ekman
    }

    /// The compound below which a post is neutral, and so has no emotion.
    #[must_use]
    pub fn threshold(self, threshold: Threshold) -> Self {
        Self { threshold, ..self }
    }

    /// Adds and overrides emotion words. Entries with numbers go to VADER, and so decide which posts
    /// are neutral.
    #[must_use]
    pub fn with_words(mut self, words: &UserList) -> Self {
        for (entry, emotion) in words.emotions() {
            self.words.insert(entry, Listed { emotion, is_users: true });
            if let [word] = post::lexed(entry).forms_from(0).collect::<Vec<_>>()[..] {
                self.add_stem(word, |_| emotion);
            }
        }
        self.vader.add_words(words);
        self
    }

    fn add_stem(
        &mut self,
        word: &str,
        change: impl Fn(Option<Option<Emotion>>) -> Option<Emotion>,
    ) {
        let stem = stem(word);
        // Endings change a stem's last letter at most: `happi`, `happy`.
        self.starts.insert(stem.strip_suffix(['i', 'e', 'y']).unwrap_or(&stem), ());
        if let Some(slot) = self.stems.slot([&*stem]).filter(|_| stem.len() >= SHORTEST_STEM) {
            *slot = Some(change(*slot));
        }
    }

    /// The six labels.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// `None` if the post can have no emotion: it is not English, holds no form of a listed word, or
    /// is neutral.
    pub fn screen<'a>(&'a self, text: &'a str, tokens: &'a Tokens) -> Option<Screened<'a>> {
        // The stemmer knows no comparatives and no short stems, which lemmas may yet find.
        let may_be_listed = |form: &str| {
            let is_inflected = |ending| {
                form.strip_suffix(ending)
                    .is_some_and(|base: &str| ending != "s" || self.words.get(base).is_some())
            };
            ["s", "er", "est"].into_iter().any(is_inflected) || self.by_stem(form).is_some()
        };
        let mut found = self.words.matches(text, tokens, |token| self.has_listed_start(token));
        if !post::is_in(Language::English, text, tokens)
            || !found.any(|found| found.value.is_some() || may_be_listed(found.first.form))
        {
            return None;
        }
        let compound = self.vader.score_lexed(text, tokens)?.intensity;
        (!self.threshold.is_neutral(compound)).then_some(Screened {
            ekman: self,
            text,
            tokens,
            compound,
        })
    }

    fn has_listed_start(&self, token: &Token) -> bool {
        matches!(token.kind, TokenKind::Word | TokenKind::Hashtag)
            && self.starts.longest(token.form).is_some()
    }

    fn by_stem(&self, word: &str) -> Option<Emotion> {
        *self.stems.get(&stem(word))?
    }
}

impl Default for Ekman {
    fn default() -> Self {
        Self::new()
    }
}

impl Screened<'_> {
    /// The post's emotion words. `lemma(token_index)` is a token's lemma, in lower case, if it is a
    /// noun, an adjective or an adverb.
    pub fn count<'l>(&self, lemma: impl Fn(usize) -> Option<&'l str>) -> EmotionWords {
        let Self { ekman, text, tokens, compound } = *self;
        let negated = LazyCell::new(|| ekman.negators.negated(text, tokens));
        let found = ekman.words.matches(text, tokens, |token| ekman.has_listed_start(token));
        let words = found.filter_map(|found| {
            let (at, form) = (found.tokens.start, found.first.form);
            let emotion = match found.value {
                Some(listed) if listed.is_users || is_participle(form) => listed.emotion,
                listed => {
                    let lemma = lemma(at)?;
                    (listed.or_else(|| ekman.words.get(lemma)))
                        .map_or_else(|| ekman.by_stem(form), |listed| listed.emotion)
                }
            }?;
            negated.binary_search(&at).is_err().then_some((found.span, emotion))
        });
        EmotionWords { words: words.collect(), intensity: compound }
    }
}

fn is_participle(form: &str) -> bool {
    ["ed", "ing", "en", "upset"].iter().any(|ending| form.ends_with(ending))
}
