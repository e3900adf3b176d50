//! The built-in models `sentiment` and `emotion`, for English: logistic regressions whose weights
//! are in `topicmood-builtin-models`.

mod features;
mod stand_ins;
mod table;

use topicmood_builtin_models::{self as models, Weights};
use topicmood_core::{Contribution, ModelFileError, Score, Scorer, Tokens, likeliest};
use topicmood_lexicon_sentiment::{ContextReader, UserList};
use topicmood_textprep::lexed;

use features::{HealthWords, Post, Valences};
use stand_ins::{Replaced, StandIns};
use table::{Table, peak_value};

const NONE: Valences = [0.0; 4];
/// Every word has some weight. One that moves the log-odds by less than this decided nothing.
const SMALLEST_CONTRIBUTION: f64 = 0.15;
/// Nor did one with less than this share of the strongest word's effect.
const SMALLEST_SHARE: f64 = 0.12;

/// One of the two models.
pub(super) struct Trained<const LABELS: usize> {
    name: &'static str,
    labels: [String; LABELS],
    /// 1 for a pleasant label, -1 for an unpleasant one, and otherwise 0.
    valences: [f32; LABELS],
    table: Table<LABELS>,
    reader: ContextReader,
    health_words: HealthWords,
    stand_ins: StandIns,
}

impl Trained<3> {
    pub(super) fn sentiment(words: &UserList) -> Result<Self, ModelFileError> {
        let (labels, valences) = (models::SENTIMENT_LABELS, [-1.0, 0.0, 1.0]);
        let stand_ins = StandIns::of_ratings(words);
        Ok(Self::new("sentiment", labels, valences, models::sentiment()?, words, stand_ins))
    }
}

impl Trained<7> {
    pub(super) fn emotion(words: &UserList) -> Result<Self, ModelFileError> {
        let (labels, valences) = (models::EMOTION_LABELS, [-1.0, -1.0, -1.0, 1.0, -1.0, 0.0, 0.0]);
        let stand_ins = StandIns::of_emotions(words);
        Ok(Self::new("emotion", labels, valences, models::emotion()?, words, stand_ins))
    }
}

impl<const LABELS: usize> Trained<LABELS> {
    fn new(
        name: &'static str,
        labels: [&str; LABELS],
        valences: [f32; LABELS],
        weights: Weights<LABELS>,
        words: &UserList,
        stand_ins: StandIns,
    ) -> Self {
        let (labels, reader) = (labels.map(String::from), ContextReader::new(words));
        let health_words = HealthWords::new();
        Self { name, labels, valences, table: Table::new(weights), reader, health_words, stand_ins }
    }

    fn read<'a>(&self, text: &str, tokens: &'a Tokens) -> Option<(Post<'a>, Vec<Replaced>)> {
        let mut words = self.reader.read(text, tokens)?;
        let replaced = self.stand_ins.take_from(&mut words);
        Some((Post::new(words, &self.health_words), replaced))
    }

    fn of_replaced(&self, post: &Post, entry: &Replaced) -> [f32; LABELS] {
        self.table.of_term(post, entry.term, entry.term.key()).map(|weight| weight * entry.strength)
    }

    fn judge(&self, post: &Post, replaced: &[Replaced]) -> Score {
        let sums =
            self.table.sums(post, replaced.iter().map(|entry| self.of_replaced(post, entry)));
        let label = likeliest(&sums);
        let odds = sums.map(|sum| f64::from((sum - sums[label]).exp()));
        let total: f64 = odds.iter().sum();
        let by_label = odds.map(|odds| odds / total).to_vec();
        let balance: f64 =
            by_label.iter().zip(self.valences).map(|(share, sign)| share * f64::from(sign)).sum();
        Score { label, intensity: (balance * 1e4).round() / 1e4 + 0.0, by_label, is_cut: false }
    }

    /// What each word adds to each label's sum: its own weights, its share of its pairs, and what
    /// the totals would lose without its valence.
    fn effects(&self, post: &Post, replaced: &[Replaced]) -> Vec<[f32; LABELS]> {
        let mut effects: Vec<_> =
            post.words.iter().map(|word| self.table.of_term(post, word.term, word.key)).collect();
        for entry in replaced {
            let at = post.words.partition_point(|word| word.span.end <= entry.span.start);
            if let Some(effect) = effects.get_mut(at) {
                *effect = self.of_replaced(post, entry);
            }
        }
        for label in 0..LABELS {
            let peak = effects.iter().map(|effect| effect[label]).fold(0.0, f32::max);
            let sharers = effects.iter().filter(|effect| effect[label] == peak).count().max(1);
            for weight in effects.iter_mut().map(|effect| &mut effect[label]) {
                let share = f32::from(*weight == peak) / sharers as f32;
                *weight *= post.scale + share * peak_value(post);
            }
        }
        for pair in &post.pairs {
            for sharer in pair.sharers {
                self.table.add(&mut effects[sharer], pair.key, post.scale / 2.0);
            }
        }
        for (effect, word) in effects.iter_mut().zip(&post.words) {
            if word.valences != NONE {
                self.table.add_totals(effect, post, NONE, 1.0);
                self.table.add_totals(effect, post, word.valences, -1.0);
            }
        }
        effects
    }

    /// For sentiment, the change in the log-odds of positive against negative. For an emotion, the
    /// rise in its log-odds against the other labels, with the sign of its valence.
    fn weight(&self, effect: &[f32; LABELS], score: &Score) -> f64 {
        if let [negative, _, positive] = effect[..] {
            return f64::from(positive - negative);
        }
        let others = (effect.iter().sum::<f32>() - effect[score.label]) / (LABELS - 1) as f32;
        let rise = f64::from(effect[score.label] - others).max(0.0);
        match self.labels[score.label].as_str() {
            "neutral" => 0.0,
            "surprise" => rise.copysign(score.intensity),
            _ => rise * f64::from(self.valences[score.label]),
        }
    }
}

impl<const LABELS: usize> Scorer for Trained<LABELS> {
    fn name(&self) -> &str {
        self.name
    }

    fn labels(&self) -> &[String] {
        &self.labels
    }

    fn score(&self, text: &str) -> Option<Score> {
        self.score_lexed(text, &lexed(text))
    }

    fn score_lexed(&self, text: &str, tokens: &Tokens) -> Option<Score> {
        self.read(text, tokens).map(|(post, replaced)| self.judge(&post, &replaced))
    }

    fn explain(&self, text: &str) -> Vec<Contribution> {
        let tokens = lexed(text);
        let Some((post, replaced)) = self.read(text, &tokens) else { return Vec::new() };
        let score = self.judge(&post, &replaced);
        let mut words: Vec<_> = (post.words.iter().zip(self.effects(&post, &replaced)))
            .map(|(word, effect)| Contribution {
                span: word.span.clone(),
                weight: self.weight(&effect, &score),
            })
            .collect();
        let strongest = words.iter().map(|word| word.weight.abs()).fold(0.0, f64::max);
        let floor =
            (SMALLEST_CONTRIBUTION * f64::from(post.dilution)).max(strongest * SMALLEST_SHARE);
        words.retain(|word| word.weight.abs() >= floor);
        words
    }
}
