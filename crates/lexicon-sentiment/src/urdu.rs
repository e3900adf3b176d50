//! Sentiment and emotion of Urdu posts, from our own lists.

mod reader;
mod rules;

use std::cell::LazyCell;
use std::sync::OnceLock;

use topicmood_core::{Contribution, Language, Score, Scorer, Tokens};

use crate::list_file::built_in_numbers;
use crate::post::{self, Balance, lexed};
use crate::{Emotion, EmotionWords, Threshold, UserList, Vader, vader};
use reader::Reader;
use rules::Found;

/// What negation multiplies a positive valence by, as in VADER.
const NOT_GOOD: f64 = -0.74;
/// The same for a negative valence: `برا نہیں` is faint praise.
const NOT_BAD: f64 = -0.4;
/// What a negative valence is multiplied by: posts that mix praise and blame mostly blame.
const NEGATIVITY_BIAS: f64 = 1.25;

const CAVEAT: &str = "They were scored by model-written word lists that no Urdu speaker has checked, \
    so their shares do not compare with English ones.";

/// The sum of a post's valences, from -4 to 4 each, squashed as VADER's is.
///
/// The lists are model-written. A word is found as it is written or by its light stem. Intensifiers
/// before it strengthen it, a negator after it (`اچھا نہیں`) or before it (`نہ اچھا`) reverses it,
/// and what follows `لیکن` outweighs what precedes it. A negator with no word to reverse
/// (`کرسی نہیں`) is slightly negative, and negative words weigh a quarter more than positive ones.
/// A verb of easing reverses its word too (`درد ختم`). Emoji and English words have the valences that
/// [`Vader`] gives them.
///
/// ```
/// use topicmood_lexicon_sentiment::{Scorer, UrduSentiment};
///
/// let urdu = UrduSentiment::new();
/// let label = |text| urdu.score(text).map(|score| urdu.labels()[score.label].as_str());
/// assert_eq!(label("ہسپتال بہت اچھا ہے"), Some("positive"));
/// assert_eq!(label("ہسپتال اچھا نہیں"), Some("negative"));
/// assert_eq!(label("A good hospital"), None);
/// ```
#[derive(Debug, Clone)]
pub struct UrduSentiment {
    reader: Reader<f64>,
    users_words: UserList,
    /// Made for the first post that has an English word.
    english: OnceLock<Vader>,
    threshold: Threshold,
    labels: [String; 3],
}

impl UrduSentiment {
    /// With our lists, and VADER's threshold.
    pub fn new() -> Self {
        let is_face = |entry: &str| lexed(entry).iter().all(|token| post::is_face(token.kind));
        let faces = vader::ratings().filter(|(entry, _)| {
            !entry.bytes().all(|byte| byte.is_ascii_lowercase()) && is_face(entry)
        });
        let words = built_in_numbers(include_str!("../data/urdu/sentiment.tsv"));
        let reader = Reader::new(faces.chain(words).map(rated));
        Self {
            reader,
            users_words: UserList::default(),
            english: OnceLock::new(),
            threshold: Threshold::VADER,
            labels: post::three_labels(),
        }
    }

    /// The intensity below which a post is neutral.
    #[must_use]
    pub fn threshold(self, threshold: Threshold) -> Self {
        Self { threshold, ..self }
    }

    /// Adds and overrides entries.
    #[must_use]
    pub fn with_words(mut self, words: &UserList) -> Self {
        self.reader.override_with(words.ratings().map(rated));
        let users_words = self.users_words.followed_by(words.clone());
        Self { users_words, english: OnceLock::new(), ..self }
    }

    fn read(&self, text: &str, tokens: &Tokens) -> Option<Vec<Found<f64>>> {
        let english = LazyCell::new(|| {
            let mut tokens = tokens.clone();
            tokens.set_language(Some(Language::English));
            let vader = self.english.get_or_init(|| Vader::new_with_words(&self.users_words));
            vader.contributions(text, Some(&tokens))
        });
        // A hashtag may hold several words.
        self.reader.read(text, tokens, |span| {
            let from = |start| english.partition_point(|word| word.span.start < start);
            let inside = &english[from(span.start)..from(span.end)];
            inside.iter().map(|word| word.weight).reduce(|sum, weight| sum + weight)
        })
    }

    fn balance(&self, text: &str, tokens: &Tokens) -> Option<Balance> {
        let mut balance = Balance::default();
        self.read(text, tokens)?.iter().for_each(|word| balance.add(valence(word)));
        Some(balance)
    }
}

fn rated((entry, valence): (&str, f64)) -> (&str, Option<f64>) {
    (entry, Some(valence).filter(|&valence| valence != 0.0))
}

fn valence(word: &Found<f64>) -> f64 {
    let factor = match word.is_negated {
        false if word.value > 0.0 => 1.0,
        false => NEGATIVITY_BIAS,
        true if word.value > 0.0 => NOT_GOOD,
        true => NOT_BAD,
    };
    word.value * word.emphasis * factor
}

impl Default for UrduSentiment {
    fn default() -> Self {
        Self::new()
    }
}

impl Scorer for UrduSentiment {
    fn name(&self) -> &str {
        "urdu-lists"
    }

    fn labels(&self) -> &[String] {
        &self.labels
    }

    fn caveat(&self, language: Language) -> Option<&str> {
        (language == Language::Urdu).then_some(CAVEAT)
    }

    fn score(&self, text: &str) -> Option<Score> {
        post::with_tokens(text, |tokens| self.score_lexed(text, tokens))
    }

    fn score_lexed(&self, text: &str, tokens: &Tokens) -> Option<Score> {
        self.balance(text, tokens).map(|balance| balance.score(self.threshold))
    }

    /// Weights are valences after every rule.
    fn explain(&self, text: &str) -> Vec<Contribution> {
        let words = self.read(text, &lexed(text)).unwrap_or_default();
        words
            .iter()
            .map(|word| Contribution { span: word.span.clone(), weight: valence(word) })
            .collect()
    }
}

/// The emotion that most of an Urdu post's listed words have. Negated words do not count, and a tie
/// or a neutral post gets none. The lists are model-written.
///
/// ```
/// use topicmood_lexicon_sentiment::{Emotion, Scorer, UrduEmotion};
///
/// let score = UrduEmotion::new().score("مجھے بہت ڈر لگ رہا ہے");
/// assert_eq!(score.map(|score| Emotion::ALL[score.label]), Some(Emotion::Fear));
/// ```
#[derive(Debug, Clone)]
pub struct UrduEmotion {
    reader: Reader<Emotion>,
    sentiment: UrduSentiment,
    labels: [String; 6],
}

impl UrduEmotion {
    /// With our lists, and the Bilingual paper's threshold of 0.3.
    pub fn new() -> Self {
        let words = Emotion::listed_in(include_str!("../data/urdu/emotion.tsv"));
        Self {
            reader: Reader::new(words.map(|(entry, emotion)| (entry, Some(emotion)))),
            sentiment: UrduSentiment::new().threshold(Threshold::BILINGUAL),
            labels: Emotion::labels(),
        }
    }

    /// The sentiment below which a post is neutral, and so has no emotion.
    #[must_use]
    pub fn threshold(self, threshold: Threshold) -> Self {
        Self { sentiment: self.sentiment.threshold(threshold), ..self }
    }

    /// Adds and overrides emotion words. Entries with numbers decide which posts are neutral.
    #[must_use]
    pub fn with_words(mut self, words: &UserList) -> Self {
        self.reader.override_with(words.emotions());
        Self { sentiment: self.sentiment.with_words(words), ..self }
    }

    fn count(&self, text: &str, tokens: &Tokens) -> Option<EmotionWords> {
        let found = self.reader.read(text, tokens, |_| None).filter(|found| !found.is_empty())?;
        let intensity = self.sentiment.balance(text, tokens)?.intensity();
        let words =
            found.into_iter().filter(|word| !word.is_negated).map(|word| (word.span, word.value));
        (!self.sentiment.threshold.is_neutral(intensity))
            .then(|| EmotionWords { words: words.collect(), intensity })
    }
}

impl Default for UrduEmotion {
    fn default() -> Self {
        Self::new()
    }
}

impl Scorer for UrduEmotion {
    fn name(&self) -> &str {
        "urdu-emotion-lists"
    }

    fn labels(&self) -> &[String] {
        &self.labels
    }

    fn caveat(&self, language: Language) -> Option<&str> {
        (language == Language::Urdu).then_some(CAVEAT)
    }

    fn score(&self, text: &str) -> Option<Score> {
        post::with_tokens(text, |tokens| self.score_lexed(text, tokens))
    }

    fn score_lexed(&self, text: &str, tokens: &Tokens) -> Option<Score> {
        self.count(text, tokens)?.score()
    }

    fn explain(&self, text: &str) -> Vec<Contribution> {
        self.count(text, &lexed(text)).map(|words| words.contributions()).unwrap_or_default()
    }
}
