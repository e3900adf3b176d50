//! The majority of three summed lists.

use topicmood_core::{Contribution, Score, Scorer, Tokens};
use topicmood_textprep::Language;

use crate::post::{self, Threshold, lexed};
use crate::{SummedList, UserList, summed};

/// The annotator of Boukobza et al. (2022): AFINN, Bing and a third list each label a post, and the
/// label of at least two stands. A post on which all three differ gets none.
///
/// The paper's third list is [NRC](crate::Nrc). As in its tidytext, AFINN here matches whole tokens.
/// The intensity is the mean of those of the lists that won.
///
/// ```
/// use topicmood_lexicon_sentiment::{Scorer, SummedList, Vote};
///
/// let vote = Vote::new(SummedList::vader_words());
/// assert_eq!(vote.name(), "vote of afinn, bing and vader-words");
/// assert_eq!(vote.score("A terrible week").map(|score| score.by_label), Some(vec![1.0, 0.0, 0.0]));
/// ```
#[derive(Debug, Clone)]
pub struct Vote {
    name: String,
    voters: [SummedList; 3],
    labels: [String; 3],
}

impl Vote {
    /// The vote of AFINN, Bing and `third`.
    pub fn new(third: SummedList) -> Self {
        let name = format!("vote of afinn, bing and {}", third.name());
        let afinn = SummedList::new("afinn", Language::English, summed::afinn_entries());
        Self { name, voters: [afinn, SummedList::bing(), third], labels: post::three_labels() }
    }

    /// Adds and overrides entries in all three lists.
    #[must_use]
    pub fn with_words(self, words: &UserList) -> Self {
        Self { voters: self.voters.map(|voter| voter.with_words(words)), ..self }
    }

    /// Each list's label and intensity, unless it cannot read the post.
    fn ballots(&self, text: &str, tokens: &Tokens) -> [Option<(usize, f64)>; 3] {
        self.voters.each_ref().map(|voter| {
            let intensity = voter.balance(text, tokens)?.intensity();
            Some((Threshold::ZERO.label(intensity), intensity))
        })
    }
}

fn majority(ballots: &[Option<(usize, f64)>; 3]) -> Option<Score> {
    let (mut votes, mut intensities) = ([0.0; 3], [0.0; 3]);
    for &(label, intensity) in ballots.iter().flatten() {
        votes[label] += 1.0;
        intensities[label] += intensity;
    }
    let label = votes.iter().position(|&count| count >= 2.0)?;
    let intensity = (intensities[label] / votes[label] * 1e4).round() / 1e4;
    Some(Score {
        label,
        intensity,
        by_label: votes.map(|count| count / 3.0).to_vec(),
        is_cut: false,
    })
}

impl Scorer for Vote {
    fn name(&self) -> &str {
        &self.name
    }

    fn labels(&self) -> &[String] {
        &self.labels
    }

    fn score(&self, text: &str) -> Option<Score> {
        post::with_tokens(text, |tokens| self.score_lexed(text, tokens))
    }

    fn score_lexed(&self, text: &str, tokens: &Tokens) -> Option<Score> {
        majority(&self.ballots(text, tokens))
    }

    /// A weight is the sum of a word's values in the lists that won. Where one list has a phrase and
    /// another a word of it, the phrase stands for both.
    fn explain(&self, text: &str) -> Vec<Contribution> {
        let ballots = self.ballots(text, &lexed(text));
        let Some(score) = majority(&ballots) else { return Vec::new() };
        let winners = (self.voters.iter().zip(ballots))
            .filter(|(_, ballot)| ballot.is_some_and(|(label, _)| label == score.label));
        let mut words: Vec<_> = winners.flat_map(|(voter, _)| voter.explain(text)).collect();
        words.sort_by_key(|word| word.span.start);
        words.dedup_by(|word, kept| {
            let overlaps = word.span.start < kept.span.end;
            if overlaps {
                kept.span.end = kept.span.end.max(word.span.end);
                kept.weight += word.weight;
            }
            overlaps
        });
        words.retain(|word| word.weight != 0.0);
        words
    }
}
