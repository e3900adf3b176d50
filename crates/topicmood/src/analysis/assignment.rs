//! The main topic of every document.

use std::cmp::Reverse;

use rayon::prelude::*;
use topicmood_core::Monitor;

use super::intake::Intake;
use crate::topic_model::known_words;
use crate::{Error, TopicModel};

/// Documents that one thread takes at a time, and those between two reports of progress.
const CHUNK: usize = 1024;
const STEP: usize = 128 * CHUNK;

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
        let main_topics = |first: usize| {
            let documents = (first..).zip(&intake.documents[first..]).take(CHUNK);
            let words = documents.map(|(index, document)| {
                let terms = intake.corpus.document(index).iter();
                known_words(terms.map(|&term| ids[term as usize]), document.language)
            });
            let topics = model.lda.predict(&words.collect()).into_iter();
            topics.map(|main| main.map(|main| places[main.topic]))
        };
        let total = intake.documents.len();
        let mut topics = Vec::with_capacity(total);
        for start in (0..total).step_by(STEP) {
            monitor.report("Assigning posts", start as u64, Some(total as u64))?;
            let chunks = (start..total.min(start + STEP)).into_par_iter().step_by(CHUNK);
            topics.par_extend(chunks.flat_map_iter(main_topics));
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
