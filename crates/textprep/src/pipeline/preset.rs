//! Named cleanings.

use serde::{Deserialize, Serialize};
use topicmood_core::{Language, TokenKind, Tokens};

use super::{Contractions, PipelineBuilder};
use crate::{is_bot_notice, is_placeholder, is_retweet};

/// A named cleaning: ours for topics, or a paper's. None keeps links, mentions, emoji, emoticons,
/// punctuation or cut words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Preset {
    /// For readable topics in English and Urdu. It keeps hashtags' words, gives COVID-19 one term,
    /// and drops stop words, filler, single letters and numbers.
    Topics,
    /// Jelodar, Wang, Orji and Huang (2020): stop words and "noise" go. The paper names neither, so
    /// we take NLTK's list, and keep only words and hashtags' words.
    RedditLstm,
    /// Shahriar and Sarker (2023), section 3.1: contractions are expanded, and hashtags, single
    /// letters, stop words (we take NLTK's) and words outside ASCII go. Numbers stay, as no step
    /// removes them. `won't` gives `will not`, where the paper has `would not`.
    Hybrid,
    /// Boukobza, Burgun, Roudier and Tsopra (2022): hashtags, single letters and NLTK's stop words
    /// go, also when contracted or spelled without an apostrophe. COVID-19 gets one term. Numbers stay.
    WeightedWords,
    /// Hilal et al. (2022): hashtags and stop words (we take NLTK's) go, and words are stemmed (we
    /// take Snowball). Numbers stay.
    AisaHcm,
    /// "Sentiment and Emotion Classification of Epidemic Related Bilingual data from Social Media":
    /// hashtags go, and stop words and numbers stay. We do not correct spelling, as its authors did.
    Bilingual,
}

impl Preset {
    /// A builder with this preset's settings, to add to or change.
    pub fn builder(self) -> PipelineBuilder {
        let words = PipelineBuilder::default();
        let no_hashtags = words.clone().remove([TokenKind::Hashtag]).keep([TokenKind::Number]);
        match self {
            Self::Topics => words
                .contractions(Contractions::Expand)
                .min_length(2)
                .english_stop_words()
                .filler_words()
                .urdu_stop_words()
                .covid_aliases(),
            Self::RedditLstm => words.english_stop_words(),
            Self::Hybrid => no_hashtags
                .contractions(Contractions::Expand)
                .min_length(2)
                .ascii_only(true)
                .english_stop_words(),
            Self::WeightedWords => {
                let listed = stop_words::get(stop_words::Language::English).iter();
                // Not `we'll` or `i'll`, which are other words without the apostrophe.
                let negations = listed.filter(|word| word.ends_with("n't"));
                no_hashtags
                    .contractions(Contractions::Expand)
                    .min_length(2)
                    .english_stop_words()
                    .stop_words(negations.map(|word| word.replace('\'', "")))
                    .covid_aliases()
            }
            Self::AisaHcm => no_hashtags.english_stop_words().stem(true),
            Self::Bilingual => no_hashtags,
        }
    }

    /// Which posts the preset trains on.
    pub fn selection(self) -> Selection {
        let all = Selection::default();
        match self {
            Self::Topics => Selection { drop_duplicates: true, drop_notices: true, ..all },
            Self::RedditLstm => Selection { drop_notices: true, ..all },
            Self::Hybrid => Selection { languages: Some(&[Language::English]), ..all },
            Self::WeightedWords => Selection {
                drop_duplicates: true,
                drop_retweets: true,
                languages: Some(&[Language::English]),
                ..all
            },
            Self::AisaHcm => all,
            Self::Bilingual => {
                Selection { languages: Some(&[Language::English, Language::Urdu]), ..all }
            }
        }
    }
}

/// Reads a name such as `weighted-words`.
impl std::str::FromStr for Preset {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(serde::de::value::StrDeserializer::new(name))
    }
}

/// Which posts to train on. The default takes all of them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Selection {
    /// Take only the first post with each [`Fingerprint`](crate::Fingerprint). The caller sees to
    /// this one, since it needs a memory of earlier posts.
    pub drop_duplicates: bool,
    /// Leave out retweets.
    pub drop_retweets: bool,
    /// Leave out placeholders and bots' notices.
    pub drop_notices: bool,
    /// Take only posts in these languages.
    pub languages: Option<&'static [Language]>,
}

impl Selection {
    /// Whether a post passes every test but that for duplicates.
    pub fn admits(&self, text: &str, tokens: &Tokens) -> bool {
        let is_covered = |languages: &[Language]| {
            tokens.language().is_some_and(|found| languages.contains(&found))
        };
        self.languages.is_none_or(is_covered)
            && !(self.drop_retweets && is_retweet(tokens))
            && !(self.drop_notices && (is_placeholder(text) || is_bot_notice(tokens)))
    }
}
