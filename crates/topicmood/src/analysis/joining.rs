//! Makes one model of the topics of two languages.

use topicmood_lda_gibbs::Lda;
use topicmood_textprep::{Cutoffs, Vocabulary, VocabularyBuilder};

use super::fitting::Part;
use crate::Error;

/// Each topic keeps its own smoothing over its own language's words. This is all that it gives to
/// the other's, so that a small topic does not draw the other language's posts.
const FOREIGN_WEIGHT: f64 = 1e-6;

pub(super) fn join(parts: Vec<Part>) -> Result<(Vocabulary, Lda), Error> {
    let parts = match <[Part; 1]>::try_from(parts) {
        Ok([only]) => return Ok((only.vocabulary, only.lda)),
        Err(parts) => parts,
    };
    let vocabulary = interleaved(&parts);
    let alpha: Vec<f64> = parts.iter().flat_map(|part| part.lda.alpha()).copied().collect();
    let (mut counts, mut first) = (vec![0.0; vocabulary.len() * alpha.len()], 0);
    for part in &parts {
        for (topic, share) in part.lda.topics_by_share() {
            let tokens = (share * part.tokens as f64).max(1.0);
            let ids = part.vocabulary.words().filter_map(|word| vocabulary.id(word));
            for (id, probability) in ids.zip(part.lda.word_probabilities(topic)) {
                counts[id as usize * alpha.len() + first + topic] = (probability * tokens) as f32;
            }
        }
        first += part.lda.topic_count();
    }
    Ok((vocabulary, Lda::from_counts(alpha, FOREIGN_WEIGHT, counts)?))
}

/// All words, with each language's commonest still near the start.
fn interleaved(parts: &[Part]) -> Vocabulary {
    let mut builder = VocabularyBuilder::new();
    for head in (0..20).map(|power| 1 << power) {
        builder.add_document(parts.iter().flat_map(|part| part.vocabulary.words().take(head)));
    }
    builder.add_document(parts.iter().flat_map(|part| part.vocabulary.words()));
    builder.finish(Cutoffs::default()).0
}
