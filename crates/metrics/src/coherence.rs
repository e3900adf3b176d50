use rayon::prelude::*;
use topicmood_core::{Corpus, Threads};

use crate::MetricsError;
use crate::cooccurrence::Cooccurrences;
use crate::measure::Measure;

/// How strongly a topic's words keep company in a corpus. Higher is better.
///
/// The measures are those of Röder, Both and Hinneburg, "Exploring the Space of Topic Coherence
/// Measures" (2015). A window slides over each document a word at a time, and a document no longer
/// than the window, even an empty one, is one window. A word's probability is the share of windows
/// that hold it, and 10⁻¹² is added to that of a pair.
///
/// The scores are gensim's, except in three cases:
///
/// - gensim forgets a word when one copy of it leaves the window while another is still inside.
///   Here it stays.
/// - Two words that are in every window have an NPMI of 1, where the formula gives -1.
/// - A word that is not in the corpus counts against its topic, and in
///   [`missing_words`](CoherenceScores::missing_words). It scores the measure's floor: 0 for c_v,
///   -1 for NPMI and ln 10⁻¹² for UMass. So does a topic of fewer than two words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[must_use]
pub struct Coherence {
    measure: Measure,
    window: usize,
    threads: Threads,
}

/// The coherence of some topics. Every value is finite.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct CoherenceScores {
    /// The score of each topic, in the order given.
    pub per_topic: Vec<f64>,
    /// Their mean.
    pub mean: f64,
    /// How many of the topics' words the corpus lacks. A word counts once for each topic.
    pub missing_words: usize,
}

impl Coherence {
    /// The most pairs of words that the topics may hold in all: enough for 10,000 topics of 80.
    pub const MAX_PAIRS: usize = 1 << 25;

    /// c_v, in windows of 110: the mean cosine between a word's NPMIs with the topic's words and
    /// the sum of those vectors. At most 1.
    ///
    /// Many words that never meet also have alike vectors, all negative, and score well. On a small
    /// corpus, trust c_v only where [`npmi`](Self::npmi) is not negative.
    pub fn c_v() -> Self {
        Self::new(Measure::Cv, 110)
    }

    /// The mean normalised pointwise mutual information of the topic's pairs, in windows of 10.
    /// From -1 (never together) through 0 (independent) to 1 (always together).
    pub fn npmi() -> Self {
        Self::new(Measure::Npmi, 10)
    }

    /// UMass, in whole documents: the mean log probability of a word given one ranked above it, so
    /// the order of a topic's words matters. At most 0. Mimno and others (2011) sum over the pairs
    /// and add 1 to each count; this is Röder's form.
    pub fn umass() -> Self {
        Self::new(Measure::Umass, usize::MAX)
    }

    /// Sets the number of words in a window.
    pub fn window(self, window: usize) -> Self {
        Self { window, ..self }
    }

    /// Sets the threads to count on.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads::Exactly(threads), ..self }
    }

    /// Scores topics, each given as the ids of its top words, best first. Ten words are usual.
    pub fn score(
        &self,
        corpus: &Corpus,
        topics: &[impl AsRef<[u32]>],
    ) -> Result<CoherenceScores, MetricsError> {
        let topics: Vec<&[u32]> = topics.iter().map(AsRef::as_ref).collect();
        self.check(corpus, &topics)?;
        Ok(self.threads.run(|| {
            let counts = Cooccurrences::count(corpus, &topics, self.window);
            let per_topic: Vec<f64> =
                topics.par_iter().map(|topic| self.measure.score(topic, &counts)).collect();
            let words = topics.iter().copied().flatten();
            CoherenceScores {
                mean: per_topic.iter().sum::<f64>() / per_topic.len() as f64,
                per_topic,
                missing_words: words.filter(|&&word| counts.of_word(word) == 0).count(),
            }
        })?)
    }

    fn new(measure: Measure, window: usize) -> Self {
        Self { measure, window, threads: Threads::default() }
    }

    fn check(&self, corpus: &Corpus, topics: &[&[u32]]) -> Result<(), MetricsError> {
        let pairs = topics.iter().fold(0_usize, |pairs, topic| {
            pairs.saturating_add(topic.len().saturating_mul(topic.len().saturating_sub(1)) / 2)
        });
        if self.window < 2 {
            return Err(MetricsError::WindowTooSmall(self.window));
        } else if corpus.is_empty() {
            return Err(MetricsError::NoDocuments);
        } else if topics.iter().all(|topic| topic.is_empty()) {
            return Err(MetricsError::NoWords);
        } else if pairs > Self::MAX_PAIRS {
            return Err(MetricsError::TooManyPairs(pairs));
        }
        for (topic, words) in topics.iter().enumerate() {
            if let Some(rank) = (1..words.len()).find(|&rank| words[..rank].contains(&words[rank]))
            {
                return Err(MetricsError::RepeatedWord { topic, word: words[rank] });
            }
        }
        Ok(())
    }
}
