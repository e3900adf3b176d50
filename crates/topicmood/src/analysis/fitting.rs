//! Chooses the texts and words to learn from, and fits the topics.

use topicmood_core::{Corpus, Language};
use topicmood_lda_gibbs::Lda;
use topicmood_textprep::{Cutoffs, Vocabulary, VocabularyBuilder};
use topicmood_trends::TopicCount;

use super::intake::Intake;
use super::{AnalysisParams, topic_count};
use crate::cleaner::Cleaner;
use crate::topic_model::Origin;
use crate::{Error, TopicModel};

/// More texts than this add time and nothing else to a few dozen topics.
const MAX_TEXTS: usize = 1_000_000;

/// Below this many distinct texts, another seed gives quite other topics.
pub(super) const FEW_TEXTS: usize = 200;

/// A word in more of the texts than this is the name of the corpus, not of a topic.
const MAX_SHARE: f64 = 0.3;

/// The fitted model still has the sampler's order, and no names.
pub(super) fn fit(
    intake: &Intake,
    cleaner: Cleaner,
    params: &AnalysisParams,
) -> Result<TopicModel, Error> {
    let texts = training_texts(intake);
    if texts.is_empty() {
        return Err(Error::NoWords);
    }
    let (vocabulary, corpus) = training_corpus(intake, &texts);
    let topic_count = match params.topics {
        Some(chosen) => TopicCount { chosen, ..TopicCount::default() },
        None => topic_count::choose(&corpus, params.seed, &params.monitor)?,
    };
    // Priors learned from a handful of posts only say that there are no topics.
    let settings = Lda::params(topic_count.chosen).learn_priors(texts.len() >= FEW_TEXTS);
    let lda = settings.seed(params.seed).monitor(params.monitor.clone()).fit(&corpus)?;
    let origin =
        Origin { seed: params.seed, fitted_texts: texts.len(), topic_count, labels: params.labels };
    Ok(TopicModel {
        cleaner,
        vocabulary,
        order: (0..lda.topic_count()).collect(),
        lda,
        names: Vec::new(),
        origin,
    })
}

/// Posts in a third language would gather in a topic of its stop words, so they are left out,
/// unless they are most of what there is.
fn training_texts(intake: &Intake) -> Vec<usize> {
    let mut texts = intake.distinct_texts();
    let is_covered = |&index: &usize| intake.documents[index].language != Some(Language::Other);
    if texts.iter().filter(|index| is_covered(index)).count() * 2 > texts.len() {
        texts.retain(is_covered);
    }
    texts.truncate(MAX_TEXTS);
    texts
}

/// Cut-offs are for the tail and the very top. Where they would take the body of a small or narrow
/// corpus, they give way.
fn training_corpus(intake: &Intake, texts: &[usize]) -> (Vocabulary, Corpus) {
    let cut = |cutoffs: Cutoffs| {
        let mut builder = VocabularyBuilder::new();
        for &index in texts {
            builder.add_document(
                intake.corpus.document(index).iter().filter_map(|&term| intake.terms.word(term)),
            );
        }
        builder.finish(cutoffs)
    };
    let tokens: usize = texts.iter().map(|&index| intake.corpus.document(index).len()).sum();
    let min_documents = match texts.len() {
        ..100 => return cut(Cutoffs::default()),
        100..2000 => 2,
        2000..10_000 => 3,
        _ => 5,
    };
    let tail = Cutoffs { min_documents, max_size: 100_000, ..Cutoffs::default() };
    let mut attempts =
        [Cutoffs { max_document_share: MAX_SHARE, ..tail }, tail].into_iter().map(cut);
    attempts
        .find(|(_, corpus)| corpus.token_count() * 3 >= tokens * 2)
        .unwrap_or_else(|| cut(Cutoffs::default()))
}
