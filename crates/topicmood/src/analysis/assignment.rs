//! The main topic of every document.

use std::cmp::Reverse;

use topicmood_core::{Corpus, Monitor};

use super::intake::Intake;
use crate::topic_model::known_words;
use crate::{Error, TopicModel};

/// Documents between two reports of progress.
const STEP: usize = 32_768;

/// For each document, an index into the model's numbered topics.
pub(super) struct Assignment(Vec<Option<u16>>);

impl Assignment {
    pub(super) fn infer(
        intake: &Intake,
        model: &TopicModel,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let ids: Vec<Option<u32>> =
            intake.terms.words().map(|term| model.vocabulary.id(term)).collect();
        let places = inverse(&model.order);
        let mut documents = intake.corpus.documents().zip(&intake.documents);
        let mut topics = Vec::with_capacity(intake.documents.len());
        while topics.len() < intake.documents.len() {
            monitor.report(
                "Assigning posts",
                topics.len() as u64,
                Some(intake.documents.len() as u64),
            )?;
            let step = documents.by_ref().take(STEP);
            let step: Corpus = step
                .map(|(terms, document)| {
                    known_words(terms.iter().map(|&term| ids[term as usize]), document.language)
                })
                .collect();
            topics.extend(
                model
                    .lda
                    .predict(&step)
                    .into_iter()
                    .map(|main| main.map(|main| places[main.topic])),
            );
        }
        Ok(Self(topics))
    }

    pub(super) fn topic(&self, document: usize) -> Option<usize> {
        self.0[document].map(usize::from)
    }

    /// Puts the topics in order of their posts, largest first, and gives each one's old index.
    pub(super) fn renumber_by_size(
        &mut self,
        intake: &Intake,
        topics: usize,
        distinct: bool,
    ) -> Vec<usize> {
        let mut sizes = vec![0u64; topics];
        let counted = intake.links.iter().flatten().filter(|link| !(distinct && link.is_copy));
        for topic in counted.filter_map(|link| self.topic(link.document as usize)) {
            sizes[topic] += 1;
        }
        let mut order: Vec<usize> = (0..topics).collect();
        order.sort_by_key(|&topic| Reverse(sizes[topic]));
        let places = inverse(&order);
        for topic in self.0.iter_mut().flatten() {
            *topic = places[usize::from(*topic)];
        }
        order
    }
}

fn inverse(order: &[usize]) -> Vec<u16> {
    let mut places = vec![0; order.len()];
    for (place, &topic) in (0..).zip(order) {
        places[topic] = place;
    }
    places
}
