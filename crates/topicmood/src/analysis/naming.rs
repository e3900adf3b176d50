//! Gives each topic its name, words and examples.

use std::str::FromStr;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use topicmood_core::Corpus;
use topicmood_topic_label::{TermSimilarity, TopicPosts, Topics};
use topicmood_trends::{Example, Merge, Topic};

use super::assignment::Assignment;
use super::intake::{Intake, Scorers};
use super::label_words::LabelWords;
use super::{AnalysisParams, quote};
use crate::topic_model::Name;
use crate::{Error, TopicModel, vectors};

/// Names and examples come from a sample of this many terms, and at least `MIN_TEXTS` texts a topic.
const SAMPLE_TERMS: usize = 1_500_000;
const MIN_TEXTS: usize = 50;

/// Only this many of the commonest words get similarities, whose cost is the square of it.
const SIMILAR_WORDS: usize = 10_000;

const WORDS: usize = 15;
const EXAMPLES: usize = 5;
const RUNNERS_UP: usize = 4;

/// The largest topics that a reader can take in as one tree.
const TREE_TOPICS: usize = 100;

/// How topics are named.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Labels {
    /// One to four words that people wrote, typical of the topic and rare in the others.
    #[default]
    Phrase,
    /// A sentiment term and an aspect term, as Shahriar and Sarker (2023) choose them.
    AttributeTag,
    /// The three most probable words.
    Keywords,
}

impl Labels {
    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Phrase => "phrase",
            Self::AttributeTag => "attribute-tag",
            Self::Keywords => "keywords",
        }
    }
}

impl FromStr for Labels {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut all = [Self::Phrase, Self::AttributeTag, Self::Keywords].into_iter();
        all.find(|labels| labels.name() == name)
            .ok_or_else(|| Error::UnknownLabels(name.to_owned()))
    }
}

pub(super) struct Description {
    pub(super) topics: Vec<Topic>,
    pub(super) dendrogram: Vec<Merge>,
}

/// Describes the topics, and names them in the model if it has no names yet.
pub(super) fn describe(
    intake: &Intake,
    assignment: &Assignment,
    model: &mut TopicModel,
    scorers: &Scorers,
    params: &AnalysisParams,
) -> Result<Description, Error> {
    let topics = Topics::new(
        model.vocabulary.words(),
        model.order.iter().map(|&topic| model.lda.word_probabilities(topic)),
    )?;
    let topics = topics.in_families(&model.languages());
    let sample = sample(intake, assignment, topics.len());
    let mut posts = TopicPosts::new(&topics);
    for (step, texts) in (0..).step_by(4096).zip(sample.chunks(4096)) {
        params.monitor.report("Naming topics", step, Some(sample.len() as u64))?;
        let words = texts.par_iter().map_init(Default::default, |buffers, &(document, _)| {
            Ok(LabelWords::of(
                &intake.spool.get(intake.documents[document].offset)?.text,
                &model.cleaner,
                buffers,
            ))
        });
        for (words, &(_, topic)) in words.collect::<Result<Vec<_>, Error>>()?.iter().zip(texts) {
            posts.push(topic, words.iter())?;
        }
    }

    let is_unnamed = model.names.is_empty();
    let needs_vectors = params.score_names
        || params.vectors.is_some()
        || (is_unnamed && params.labels == Labels::AttributeTag);
    let similarity =
        needs_vectors.then(|| similarity(intake, &sample, model, params)).transpose()?;
    if is_unnamed {
        model.names = names(
            &topics,
            &posts,
            params.labels,
            similarity.as_ref().unwrap_or(&TermSimilarity::default()),
        );
    }

    let example = |post: usize| {
        let document = &intake.documents[sample[post].0];
        let record = intake.spool.get(document.offset)?;
        let sentiment = record
            .sentiment
            .and_then(|verdict| scorers.sentiment.labels().get(verdict.label))
            .cloned();
        Ok(Example {
            row: record.row,
            copies: document.copies,
            sentiment,
            text: quote::for_display(&record.text),
            ..Example::default()
        })
    };
    let described = model.names.par_iter().enumerate().map(|(index, name)| {
        let mut topic = Topic::named(&name.name);
        topic.other_names.clone_from(&name.other_names);
        topic.soft_cosine = similarity.as_ref().map(|similarity| {
            posts
                .label_scorer(index, similarity)
                .score(model.terms_of_name(&name.name).iter().map(String::as_str))
        });
        (topic.words, topic.word_probabilities) = topics
            .distinctive_words(index)
            .take(WORDS)
            .map(|word| (word.term.to_owned(), word.probability))
            .unzip();
        topic.examples = posts
            .typical(index, EXAMPLES)
            .into_iter()
            .map(example)
            .collect::<Result<_, Error>>()?;
        Ok(topic)
    });
    let merges = topics.dendrogram(TREE_TOPICS).into_iter();
    let dendrogram = merges
        .map(|merge| Merge {
            left: merge.left + 1,
            right: merge.right + 1,
            distance: merge.distance,
        })
        .collect();
    Ok(Description { topics: described.collect::<Result<_, Error>>()?, dendrogram })
}

/// Distinct texts, as their document and topic.
fn sample(intake: &Intake, assignment: &Assignment, topics: usize) -> Vec<(usize, usize)> {
    let (mut terms, mut taken) = (0, vec![0; topics]);
    let assigned = intake
        .texts
        .iter()
        .copied()
        .filter_map(|document| Some((document, assignment.topic(document)?)));
    let sampled = assigned.filter(|&(document, topic)| {
        terms += intake.corpus.document(document).len();
        taken[topic] += 1;
        terms <= SAMPLE_TERMS || taken[topic] <= MIN_TEXTS
    });
    sampled.collect()
}

/// From the user's vectors, or else from vectors trained on the sample.
fn similarity(
    intake: &Intake,
    sample: &[(usize, usize)],
    model: &TopicModel,
    params: &AnalysisParams,
) -> Result<TermSimilarity, Error> {
    let words: Vec<&str> = model.vocabulary.words().take(SIMILAR_WORDS).collect();
    let vectors = if let Some(path) = &params.vectors {
        Some(vectors::read(path, &words, &params.monitor)?)
    } else {
        let id = |&term: &u32| {
            model.vocabulary.id(intake.terms.word(term)?).filter(|&id| (id as usize) < words.len())
        };
        let corpus: Corpus = sample
            .iter()
            .map(|&(document, _)| intake.corpus.document(document).iter().filter_map(id))
            .collect();
        vectors::train(&corpus, &words, 100, params.seed, &params.monitor)?
    };
    params.monitor.report("Comparing words", 0, None)?;
    Ok(vectors.as_ref().map(TermSimilarity::from_vectors).unwrap_or_default())
}

fn names(
    topics: &Topics,
    posts: &TopicPosts<'_>,
    labels: Labels,
    similarity: &TermSimilarity,
) -> Vec<Name> {
    let indices = (0..topics.len()).into_par_iter();
    let ranked: Vec<Vec<String>> = match labels {
        Labels::Phrase => posts
            .phrases()
            .into_iter()
            .map(|phrases| phrases.into_iter().map(|phrase| phrase.text).collect())
            .collect(),
        Labels::AttributeTag => indices
            .map(|topic| {
                let tags = posts.attribute_tags(topic, similarity).into_iter().take(1 + RUNNERS_UP);
                tags.map(|tag| format!("{} {}", tag.sentiment, tag.aspect)).collect()
            })
            .collect(),
        Labels::Keywords => indices
            .map(|topic| {
                vec![
                    topics
                        .keywords(topic)
                        .take(3)
                        .map(|word| word.term)
                        .collect::<Vec<_>>()
                        .join(" "),
                ]
            })
            .collect(),
    };
    let name = |(id, ranked): (usize, Vec<String>)| {
        let mut ranked = ranked.into_iter();
        Name {
            name: ranked.next().unwrap_or_else(|| format!("topic {id}")),
            other_names: ranked.collect(),
        }
    };
    (1..).zip(ranked).map(name).collect()
}
