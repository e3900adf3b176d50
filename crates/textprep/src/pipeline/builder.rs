//! Choosing a pipeline's settings.

use topicmood_core::{TokenKind, Tokens};

use super::{Contractions, Pipeline, PipelineError, Settings};
use crate::{lexer, word_file};

/// The settings of a [`Pipeline`]. Words and phrases given to it are normalised as text is.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct PipelineBuilder {
    settings: Settings,
}

impl PipelineBuilder {
    /// Makes terms of these kinds of token too.
    pub fn keep(mut self, kinds: impl IntoIterator<Item = TokenKind>) -> Self {
        self.settings.keep.extend(kinds);
        self
    }

    /// Makes no terms of these kinds of token.
    pub fn remove(mut self, kinds: impl IntoIterator<Item = TokenKind>) -> Self {
        for kind in kinds {
            self.settings.keep.remove(&kind);
        }
        self
    }

    /// Sets what becomes of `isn't` and `nurse's`.
    pub fn contractions(mut self, contractions: Contractions) -> Self {
        self.settings.contractions = contractions;
        self
    }

    /// Drops words of fewer characters than this.
    pub fn min_length(mut self, characters: usize) -> Self {
        self.settings.min_length = characters;
        self
    }

    /// Drops words that have a character outside ASCII, and so all of Urdu.
    pub fn ascii_only(mut self, ascii_only: bool) -> Self {
        self.settings.ascii_only = ascii_only;
        self
    }

    /// [Stems](crate::stem) words: English by Snowball, and Urdu lightly.
    pub fn stem(mut self, stem: bool) -> Self {
        self.settings.stem = stem;
        self
    }

    /// Adds stop words. An entry of several tokens is dropped where they occur together, and a blank
    /// one is ignored.
    pub fn stop_words(mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let phrases = words.into_iter().map(|word| normalise(word.as_ref()));
        self.settings.stop_words.extend(phrases.filter(|phrase| !phrase.is_empty()));
        self
    }

    /// Takes words off the stop list as it stands.
    pub fn allow_words(mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for word in words {
            self.settings.stop_words.remove(&normalise(word.as_ref()));
        }
        self
    }

    /// Adds NLTK's English stop words.
    pub fn english_stop_words(self) -> Self {
        self.stop_words(stop_words::get(stop_words::Language::English))
    }

    /// Adds Urduhack's stop words, and the common function words that it lacks.
    pub fn urdu_stop_words(self) -> Self {
        self.stop_words(word_file::words(include_str!("../../data/urduhack-stop-words.txt")))
            .stop_words(word_file::words(include_str!("../../data/urdu-function-words.txt")))
    }

    /// Adds the English words that fill conversation and mark no topic, such as `like` and `lol`.
    pub fn filler_words(self) -> Self {
        self.stop_words(word_file::words(include_str!("../../data/filler-words.txt")))
    }

    /// Gives a word or phrase as another term.
    pub fn alias(mut self, from: &str, to: &str) -> Self {
        self.settings.aliases.insert(normalise(from), normalise(to));
        self
    }

    /// Gives the English spellings of COVID-19 and its virus as `covid`, and the Urdu ones as `کورونا`.
    pub fn covid_aliases(self) -> Self {
        const ENGLISH: &str = "coronavirus, coronaviruses, corona virus, corona, coronavirus19, \
            coronavirus2019, coronavirus2020, coronovirus, caronavirus, carona virus, coronavid19, \
            covid19, covid 19, covid2019, covid2020, covd19, cov19, convid19, corvid19, ncov, ncov19, \
            ncov2019, sarscov2, sars-cov-2, sars cov2, coronaviruspandemic, coronavirusoutbreak, coronaoutbreak, \
            coronavirusupdate, coronavirusupdates, coronacrisis, covid19pandemic, covid19outbreak";
        const URDU: &str = "کرونا, کرونا وائرس, کورونا وائرس, کروناوائرس, کوروناوائرس, کووڈ, کوویڈ";
        let pairs = [(ENGLISH, "covid"), (URDU, "کورونا")];
        pairs.into_iter().fold(self, |builder, (spellings, term)| {
            spellings.split(',').fold(builder, |builder, spelling| builder.alias(spelling, term))
        })
    }

    /// Checks the settings.
    ///
    /// # Errors
    /// If no kind of token is kept, or one side of an alias is blank.
    pub fn build(self) -> Result<Pipeline, PipelineError> {
        Pipeline::try_from(self.settings)
    }

    pub(super) fn into_settings(self) -> Settings {
        self.settings
    }
}

fn normalise(phrase: &str) -> String {
    let mut tokens = Tokens::default();
    lexer::cut(phrase, &mut tokens);
    tokens.forms_from(0).collect::<Vec<_>>().join(" ")
}
