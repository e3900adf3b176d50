//! Chooses the texts and words to learn from, and fits the topics.

use rayon::prelude::*;
use topicmood_core::{Corpus, Language};
use topicmood_lda_gibbs::Lda;
use topicmood_textprep::{Cutoffs, Vocabulary, VocabularyBuilder};
use topicmood_trends::TopicCount;

use super::intake::Intake;
use super::{AnalysisParams, joining, new_words, topic_count};
use crate::cleaner::Cleaner;
use crate::topic_model::Origin;
use crate::{Error, TopicModel};

/// More texts than this add time and nothing else to a few dozen topics.
const MAX_TEXTS: usize = 1_000_000;

/// Below this many distinct texts, another seed gives quite other topics.
pub(super) const FEW_TEXTS: usize = 200;

/// A word in more of the texts than this is the name of the corpus, not of a topic.
pub(super) const MAX_SHARE: f64 = 0.3;

/// The common words that a model remembers having left out.
const MAX_LEFT_OUT: usize = 1000;

/// A second language gets topics of its own from this many distinct texts on.
const MIN_LANGUAGE_TEXTS: usize = 30;

/// The topics of one language, or of all.
pub(super) struct Part {
    pub(super) vocabulary: Vocabulary,
    pub(super) lda: Lda,
    pub(super) tokens: usize,
}

/// The fitted model still has the sampler's order, and no names.
pub(super) fn fit(
    intake: &Intake,
    cleaner: Cleaner,
    params: &AnalysisParams,
) -> Result<TopicModel, Error> {
    let groups = training_texts(intake, params.topics != Some(1));
    let sizes: Vec<usize> = groups.iter().map(|(_, texts)| texts.len()).collect();
    let (mut parts, mut topic_counts) = (Vec::new(), Vec::new());
    for (index, (language, texts)) in groups.into_iter().enumerate() {
        let (vocabulary, corpus) = training_corpus(intake, &texts);
        if corpus.token_count() == 0 {
            return Err(Error::NoWords);
        }
        let count = match params.topics {
            Some(topics) => TopicCount {
                chosen: topic_count::share_out(topics, &sizes)[index],
                ..TopicCount::default()
            },
            None => topic_count::choose(&corpus, params.seed, &params.monitor)?,
        };
        let lda = fit_topics(&corpus, count.chosen, params)?;
        let count = TopicCount { chosen: lda.topic_count(), ..count };
        parts.push(Part { vocabulary, lda, tokens: corpus.token_count() });
        topic_counts.push(TopicCount { language, texts: texts.len(), ..count });
    }
    let (vocabulary, lda) = joining::join(parts)?;
    let origin = Origin {
        seed: params.seed,
        topic_counts,
        labels: params.labels,
        left_out: None,
        last_day: None,
    };
    let mut model = TopicModel {
        cleaner,
        vocabulary,
        order: (0..lda.topic_count()).collect(),
        lda,
        names: Vec::new(),
        origin,
    };
    let texts = &intake.texts[..intake.texts.len().min(MAX_TEXTS)];
    let common = new_words::risen_terms(intake, texts, &model).into_iter().take(MAX_LEFT_OUT);
    model.origin.left_out =
        Some(common.filter_map(|(term, _)| intake.terms.word(term)).map(str::to_owned).collect());
    Ok(model)
}

/// Where the count is ours to choose, a topic that takes next to no texts shows that it was too high.
fn fit_topics(corpus: &Corpus, mut topics: usize, params: &AnalysisParams) -> Result<Lda, Error> {
    loop {
        // Priors learned from a handful of posts only say that there are no topics.
        let settings = Lda::params(topics).learn_priors(corpus.len() >= FEW_TEXTS);
        let lda = settings.seed(params.seed).monitor(params.monitor.clone()).fit(corpus)?;
        if params.topics.is_some() {
            return Ok(lda);
        }
        let sample = corpus.select(0..corpus.len().min(20_000));
        let mut sizes = vec![0; topics];
        lda.predict(&sample).iter().flatten().for_each(|main| sizes[main.topic] += 1);
        let least = (sample.len() / 20).clamp(1, 5);
        let used = sizes.iter().filter(|&&size| size >= least).count().max(1);
        if used == topics {
            return Ok(lda);
        }
        topics = used;
    }
}

/// One group of texts, or one for English and one for Urdu. Fitted together, the smaller language
/// would share one topic for all that it says.
///
/// Posts in a third language would gather in a topic of its stop words, so they are left out,
/// unless they are most of what there is.
fn training_texts(intake: &Intake, may_split: bool) -> Vec<(Option<Language>, Vec<usize>)> {
    let all = &intake.texts;
    let those = |accept: &(dyn Fn(Option<Language>) -> bool + Sync)| -> Vec<usize> {
        all.par_iter().copied().filter(|&index| accept(intake.documents[index].language)).collect()
    };
    let covered = those(&|language| language != Some(Language::Other));
    let apart = [Language::English, Language::Urdu]
        .map(|own| (Some(own), those(&|language| language == Some(own))));
    let mut groups = if covered.len() * 2 <= all.len() {
        vec![(None, all.clone())]
    } else if may_split && apart.iter().all(|(_, texts)| texts.len() >= MIN_LANGUAGE_TEXTS) {
        apart.into()
    } else {
        vec![(None, covered)]
    };
    groups.iter_mut().for_each(|(_, texts)| texts.truncate(MAX_TEXTS));
    groups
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
    let min_documents = least_texts(texts.len());
    if min_documents == 1 {
        return cut(Cutoffs::default());
    }
    let tail = Cutoffs { min_documents, max_size: 100_000, ..Cutoffs::default() };
    let mut attempts =
        [Cutoffs { max_document_share: MAX_SHARE, ..tail }, tail].into_iter().map(cut);
    attempts
        .find(|(_, corpus)| corpus.token_count() * 3 >= tokens * 2)
        .unwrap_or_else(|| cut(Cutoffs::default()))
}

/// How many of so many texts a word must be in.
pub(super) fn least_texts(texts: usize) -> usize {
    match texts {
        ..100 => 1,
        100..2000 => 2,
        2000..10_000 => 3,
        _ => 5,
    }
}
