//! From a post's features to a sum for each label. The retraining program compiles this file too.

use topicmood_builtin_models::Weights;

use super::features::{Key, MOST_LETTERS, Post, Term, Valences};

/// The word that speaks most for a label counts this much more, however long the post is: people
/// often label a post by one word of it.
const PEAK: f32 = 0.15;

/// A model's weights.
pub(super) struct Table<const LABELS: usize>(pub(super) Weights<LABELS>);

impl<const LABELS: usize> Table<LABELS> {
    /// Adds a feature's weights to `sums`.
    #[inline(always)]
    pub(super) fn add(&self, sums: &mut [f32; LABELS], key: Key, value: f32) {
        let weights = self.0.get_or_zeros(key.id());
        sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight * value);
    }

    /// The weights of a known feature, with those of its twin in a post about health.
    #[inline(always)]
    fn twins(&self, post: &Post, key: Key) -> Option<[f32; LABELS]> {
        let mut weights = self.0.get(key.id())?;
        if post.is_about_health {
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
        for (key, value) in post.totals(left_out) {
            let weights = self.twins(post, key).into_iter().flatten();
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight * value * sign);
        }
    }

    /// A known word's weights include those of its stem and n-grams, so only others are taken apart.
    #[inline(always)]
    pub(super) fn of_term(&self, post: &Post, term: Term, key: Key) -> [f32; LABELS] {
        self.twins(post, key).unwrap_or_else(|| self.of_unknown(post, term))
    }

    #[inline(never)]
    fn of_unknown(&self, post: &Post, term: Term) -> [f32; LABELS] {
        // The n-grams' rows are fetched from memory while the stemmer works.
        let (mut grams, mut count) = ([(Key::BIAS, 0.0); 3 * MOST_LETTERS], 0);
        term.grams(|gram, share| {
            grams[count] = (gram, share);
            count += 1;
        });
        self.0.prefetch(grams[..count].iter().map(|(gram, _)| gram.id()));
        let mut weights = self.twins(post, term.stem_key()).unwrap_or([0.0; LABELS]);
        grams[..count].iter().for_each(|&(gram, share)| self.add(&mut weights, gram, share));
        weights
    }

    /// Each label's sum. `others` are the weights of terms that are not among the post's words.
    pub(super) fn sums(
        &self,
        post: &Post,
        others: impl Iterator<Item = [f32; LABELS]>,
    ) -> [f32; LABELS] {
        let (mut sums, mut peaks) = ([0.0; LABELS], [0.0_f32; LABELS]);
        self.0.prefetch(post.words.iter().map(|word| word.key.id()));
        self.0.prefetch(post.pairs.iter().map(|pair| pair.key.id()));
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
