//! From a post's features to a sum for each label. The retraining program compiles this file too.

use std::sync::OnceLock;

use topicmood_builtin_models::Weights;

use super::features::{Key, MOST_GRAMS, MOST_LETTERS, Post, TOTALS, Term, Valences};

/// The word that speaks most for a label counts this much more, however long the post is: people
/// often label a post by one word of it.
const PEAK: f32 = 0.15;

const REMEMBERED: usize = 1 << 14;

/// A model's weights.
pub(super) struct Table<const LABELS: usize> {
    weights: Weights<LABELS>,
    /// Those of [`Key::totals`], which every post has: in other posts, and in those about health.
    totals: [[[f32; LABELS]; TOTALS]; 2],
    /// Unknown words that were taken apart, since a crisis brings names and tags that recur. The
    /// first word to come keeps a slot, so threads share them with no lock and memory is fixed.
    remembered: Vec<OnceLock<(Key, [f32; LABELS])>>,
}

impl<const LABELS: usize> Table<LABELS> {
    pub(super) fn new(weights: Weights<LABELS>) -> Self {
        let remembered = vec![OnceLock::new(); REMEMBERED];
        let mut table = Self { weights, totals: [[[0.0; LABELS]; TOTALS]; 2], remembered };
        table.totals = [false, true].map(|is_about_health| {
            Key::totals().map(|key| table.twins(is_about_health, key).unwrap_or([0.0; LABELS]))
        });
        table
    }

    /// Adds a feature's weights to `sums`.
    #[inline(always)]
    pub(super) fn add(&self, sums: &mut [f32; LABELS], key: Key, value: f32) {
        let weights = self.weights.get_or_zeros(key.id());
        sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight * value);
    }

    /// The weights of a known feature, with those of its twin in a post about health.
    #[inline(always)]
    fn twins(&self, is_about_health: bool, key: Key) -> Option<[f32; LABELS]> {
        let mut weights = self.weights.get(key.id())?;
        if is_about_health {
            self.add(&mut weights, key.in_health(), 1.0);
        }
        Some(weights)
    }

    pub(super) fn add_totals(
        &self,
        sums: &mut [f32; LABELS],
        post: &Post,
        left_out: Valences,
        sign: f32,
    ) {
        let rows = &self.totals[usize::from(post.is_about_health)];
        for (weights, value) in rows.iter().zip(post.totals(left_out)) {
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight * value * sign);
        }
    }

    /// A known word's weights include those of its stem and n-grams, so only others are taken apart.
    #[inline(always)]
    pub(super) fn of_term(&self, post: &Post, term: Term, key: Key) -> [f32; LABELS] {
        self.twins(post.is_about_health, key).unwrap_or_else(|| self.of_unknown(post, term, key))
    }

    #[inline(never)]
    fn of_unknown(&self, post: &Post, term: Term, key: Key) -> [f32; LABELS] {
        // Stretched beyond any word's length, it has the key of a short word and not its weights.
        if term.form.len() > MOST_LETTERS {
            return self.of_parts(post, term);
        }
        let key = if post.is_about_health { key.in_health() } else { key };
        match *self.remembered[key.slot(REMEMBERED)]
            .get_or_init(|| (key, self.of_parts(post, term)))
        {
            (holder, weights) if holder == key => weights,
            _ => self.of_parts(post, term),
        }
    }

    fn of_parts(&self, post: &Post, term: Term) -> [f32; LABELS] {
        // The n-grams' rows are fetched from memory while the stemmer works.
        let mut room = [Key::BIAS; MOST_GRAMS];
        let grams = term.grams(&mut room);
        self.weights.prefetch(grams.keys.iter().map(|gram| gram.id()));
        let mut weights =
            self.twins(post.is_about_health, term.stem_key()).unwrap_or([0.0; LABELS]);
        grams.keys.iter().for_each(|&gram| self.add(&mut weights, gram, grams.value));
        weights
    }

    /// Each label's sum. `others` are the weights of terms that are not among the post's words.
    pub(super) fn sums(
        &self,
        post: &Post,
        others: impl Iterator<Item = [f32; LABELS]>,
    ) -> [f32; LABELS] {
        let (mut sums, mut peaks) = ([0.0; LABELS], [0.0_f32; LABELS]);
        self.add_totals(&mut sums, post, [0.0; 4], 1.0);
        post.pairs.iter().for_each(|pair| self.add(&mut sums, pair.key, post.scale));
        let terms = post.words.iter().map(|word| self.of_term(post, word.term, word.key));
        terms.chain(others).for_each(|weights| {
            sums = std::array::from_fn(|label| sums[label] + weights[label] * post.scale);
            peaks = std::array::from_fn(|label| peaks[label].max(weights[label]));
        });
        std::array::from_fn(|label| sums[label] + peaks[label] * peak_value(post))
    }
}

/// What each label's strongest word is multiplied by, on top of its share.
pub(super) fn peak_value(post: &Post) -> f32 {
    PEAK * post.dilution
}
