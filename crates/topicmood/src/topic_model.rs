//! Topics with all that is needed to find them in new posts.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use topicmood_core::{Language, ModelFile, ModelFileError, Tokens};
use topicmood_lda_gibbs::Lda;
use topicmood_textprep::{Vocabulary, lexed};
use topicmood_trends::TopicCount;

use crate::analysis::without_people;
use crate::cleaner::{Cleaned, Cleaner};
use crate::{Error, TopicLabels};

const KIND: &str = "topics";

/// Named, numbered topics with their cleaning and vocabulary: the contents of `topics.tmood`.
///
/// ```
/// use topicmood::{Analysis, Input, TopicModel};
///
/// let posts = ["fever clinic", "the fever clinic is full", "a water shortage"];
/// let mut bytes = Vec::new();
/// Analysis::params().topics(2).fit(Input::texts(posts))?.model().save(&mut bytes)?;
///
/// let model = TopicModel::load(&bytes[..])?;
/// assert_eq!(model.predict("Fevers everywhere").and_then(|id| model.name(id)), Some("fever clinic"));
/// assert_eq!(model.predict("Nothing that it knows"), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct TopicModel {
    pub(crate) cleaner: Cleaner,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) lda: Lda,
    /// The sampler's topic for each of ours, in the order of their numbers.
    pub(crate) order: Vec<usize>,
    pub(crate) names: Vec<Name>,
    pub(crate) origin: Origin,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Name {
    pub(crate) name: String,
    pub(crate) other_names: Vec<String>,
    /// The user's name for it, which wins.
    #[serde(default)]
    pub(crate) own_name: Option<String>,
    #[serde(default)]
    pub(crate) fate: Fate,
}

/// What the user's edits made of a topic.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fate {
    #[default]
    Shown,
    Hidden,
    /// The number of a topic that is not itself merged.
    MergedInto(usize),
}

/// How the topics were made, for the method of a later report.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub(crate) seed: u64,
    pub(crate) topic_counts: Vec<TopicCount>,
    pub(crate) labels: TopicLabels,
    /// The common words that the vocabulary lacks, which are therefore not new in later posts.
    #[serde(default)]
    pub(crate) left_out: Option<Vec<String>>,
    /// The day of the last of the posts, up to which an alert has hindsight.
    #[serde(default)]
    pub(crate) last_day: Option<jiff::civil::Date>,
}

impl Origin {
    pub(crate) fn fitted_texts(&self) -> usize {
        self.topic_counts.iter().map(|count| count.texts).fold(0, usize::saturating_add)
    }
}

impl TopicModel {
    /// The number of topics. They are numbered from 1. Those that were merged into another, or
    /// hidden, keep their numbers and get no posts.
    pub fn topic_count(&self) -> usize {
        self.order.len()
    }

    /// The name of the topic with this number.
    pub fn name(&self, id: usize) -> Option<&str> {
        self.names
            .get(id.checked_sub(1)?)
            .map(|name| name.own_name.as_ref().unwrap_or(&name.name).as_str())
    }

    /// The number of a post's main topic, or `None` if too few of its words are known or its topic
    /// is hidden.
    pub fn predict(&self, text: &str) -> Option<usize> {
        let main = self.lda.main_topic(&self.words_of(text))?;
        self.shown_as(self.order.iter().position(|&topic| topic == main.topic)? + 1)
    }

    /// Each topic's share of a post, in the order of their numbers, or `None` if too few of its
    /// words are known. These are the fitted topics' shares, before any merge.
    pub fn transform(&self, text: &str) -> Option<Vec<f32>> {
        let words = self.words_of(text);
        let shares = (!words.is_empty()).then(|| self.lda.topic_shares(&words))?;
        Some(self.order.iter().map(|&topic| shares[topic]).collect())
    }

    /// Writes the model.
    pub fn save(&self, writer: impl Write) -> Result<(), ModelFileError> {
        let mut file = ModelFile::new(KIND);
        file.put_json("pipeline", &self.cleaner.pipeline)?;
        file.put_json("lemmas", &self.cleaner.lemmas)?;
        file.put_json("vocabulary", &self.vocabulary)?;
        file.put_json("order", &self.order)?;
        file.put_json("names", &self.names)?;
        file.put_json("origin", &self.origin)?;
        self.lda.store(&mut file)?;
        file.write(writer)
    }

    /// Reads what [`save`](Self::save) wrote, and checks it.
    pub fn load(reader: impl Read) -> Result<Self, ModelFileError> {
        let file = ModelFile::read(reader, KIND)?;
        let model = Self {
            cleaner: Cleaner::new(file.json("pipeline")?, file.json("lemmas")?),
            vocabulary: file.json("vocabulary")?,
            lda: Lda::restore(&file)?,
            order: file.json("order")?,
            names: file.json("names")?,
            origin: file.json("origin")?,
        };
        let mut sorted = model.order.clone();
        sorted.sort_unstable();
        if model.vocabulary.len() != model.lda.vocabulary_size() {
            Err(ModelFileError::invalid("vocabulary", "its length is not that of the counts"))
        } else if !sorted.into_iter().eq(0..model.lda.topic_count()) {
            Err(ModelFileError::invalid("order", "it does not list each topic once"))
        } else if model.names.len() != model.order.len() {
            Err(ModelFileError::invalid("names", "there is not one for each topic"))
        } else if !model.names.iter().all(|name| model.is_sound(name.fate)) {
            Err(ModelFileError::invalid("names", "a topic is merged into one that is not there"))
        } else if model.members().is_empty() {
            Err(ModelFileError::invalid("names", "every topic is hidden"))
        } else {
            Ok(model)
        }
    }

    /// [`load`](Self::load) from a file, which errors name.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::load(File::open(path).map_err(Error::in_file(path))?).map_err(Error::in_file(path))
    }

    /// The number under which a topic's posts are shown, if they are.
    pub(crate) fn shown_as(&self, id: usize) -> Option<usize> {
        match self.names[id - 1].fate {
            Fate::Shown => Some(id),
            Fate::Hidden => None,
            Fate::MergedInto(head) => self.shown_as(head),
        }
    }

    /// For each topic that is shown, its number and then those that are merged into it.
    pub(crate) fn members(&self) -> Vec<Vec<usize>> {
        let pairs = (1..=self.topic_count()).filter_map(|id| Some((self.shown_as(id)?, id)));
        let mut pairs: Vec<_> = pairs.collect();
        pairs.sort_by_key(|&(head, id)| (head, id != head));
        pairs
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| same.iter().map(|&(_, id)| id).collect())
            .collect()
    }

    fn is_sound(&self, fate: Fate) -> bool {
        let Fate::MergedInto(head) = fate else { return true };
        let head = head.checked_sub(1).and_then(|index| self.names.get(index));
        head.is_some_and(|head| !matches!(head.fate, Fate::MergedInto(_)))
    }

    /// For each topic in the order of their numbers, which of the fitted languages it is in.
    pub(crate) fn languages(&self) -> Vec<usize> {
        let first_language = self.origin.topic_counts.first().map_or(0, |count| count.chosen);
        self.order.iter().map(|&topic| usize::from(topic >= first_language)).collect()
    }

    /// The terms that a name stands for. One that is made of terms already is not cleaned again.
    pub(crate) fn terms_of_name(&self, name: &str) -> Vec<String> {
        match self.origin.labels {
            TopicLabels::Phrase => self.clean(name).1.terms.forms().map(str::to_owned).collect(),
            TopicLabels::AttributeTag | TopicLabels::Keywords => {
                name.split(' ').map(str::to_owned).collect()
            }
        }
    }

    fn words_of(&self, text: &str) -> Vec<u32> {
        let (tokens, cleaned) = self.clean(text);
        known_words(cleaned.terms.forms().map(|term| self.vocabulary.id(term)), tokens.language())
    }

    fn clean(&self, text: &str) -> (Tokens, Cleaned) {
        let (tokens, mut cleaned) = (lexed(text), Cleaned::default());
        self.cleaner.clean(text, &without_people(&tokens), &mut cleaned);
        (tokens, cleaned)
    }
}

/// The words from which a post's topics are inferred. A post in a third language has none unless a
/// third of its terms are known, since a name or a false friend says little about it.
pub(crate) fn known_words(
    terms: impl ExactSizeIterator<Item = Option<u32>>,
    language: Option<Language>,
) -> Vec<u32> {
    let count = terms.len();
    let known: Vec<u32> = terms.flatten().collect();
    if language == Some(Language::Other) && known.len() * 3 < count { Vec::new() } else { known }
}
