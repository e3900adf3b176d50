//! The one pass over the input: scores each post, and keeps its terms as ids.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::HashMap;
use rayon::prelude::*;
use topicmood_core::{Corpus, Language, Scorer, TokenKind, Tokens};
use topicmood_posts::{Fault, Post};
use topicmood_textprep::{
    Cutoffs, Fingerprint, Pipeline, Selection, Terms, Vocabulary, VocabularyBuilder, is_bot_notice,
    is_placeholder, is_retweet,
};
use topicmood_trends::Verdict;

use super::near_copies::without_near_copies;
use super::spool::{Record, Spool, SpoolWriter};
use super::word_groups::WordFinder;
use super::word_posts::WordPosts;
use super::{AnalysisParams, quote, weighted_words, without_people};
use crate::cleaner::{Cleaned, Cleaner};
use crate::input::{InputRow, Reading, Scored};
use crate::matcher::NOT_MATCHED;
use crate::{Error, Input};

/// Between the terms of a post. The lexer leaves no control character in a term.
const SEPARATOR: char = '\0';

pub(super) struct Scorers {
    pub(super) sentiment: Arc<dyn Scorer>,
    pub(super) emotion: Option<Arc<dyn Scorer>>,
}

/// One list of terms, shared by the rows that have it.
///
/// Copies of a text nearly always share the first one's document. A copy that cleans differently
/// gets its own, so that no post's topic depends on the posts before it.
pub(super) struct Document {
    /// Where its first row is in the spool.
    pub(super) offset: u64,
    pub(super) language: Option<Language>,
    /// For the first document of a text, how many rows have that text. Otherwise 0.
    pub(super) copies: u64,
    /// Part of the text's hash: an order that is as good as random, whatever the order of the rows.
    pub(super) rank: u64,
    /// Its label and intensity.
    pub(super) sentiment: Option<(u16, f32)>,
    /// Whether it can be quoted whole.
    pub(super) is_short: bool,
    terms_hash: u64,
    is_admitted: bool,
}

/// What a row that has words points to.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) document: u32,
    pub(super) is_copy: bool,
}

pub(super) struct Intake {
    pub(super) reading: Reading,
    pub(super) spool: Spool,
    /// One for each row.
    pub(super) links: Vec<Option<Link>>,
    pub(super) documents: Vec<Document>,
    /// The terms of each document, with no cut-offs.
    pub(super) corpus: Corpus,
    pub(super) terms: Vocabulary,
    /// The documents to learn from, in random order.
    pub(super) texts: Vec<usize>,
    /// The counted posts that use each word of the clouds.
    pub(super) word_posts: WordPosts,
    /// Whether any post has a group.
    pub(super) has_groups: bool,
}

/// A row after all the work that needs no other row.
struct Prepared {
    record: Vec<u8>,
    words: Option<Words>,
    has_group: bool,
}

struct Words {
    fingerprint: Fingerprint,
    language: Option<Language>,
    terms: String,
    /// The words of the clouds, which are more than the terms.
    lemmas: String,
    sentiment: Option<(u16, f32)>,
    is_short: bool,
    is_admitted: bool,
}

/// All that is done to each post's words.
struct Reader<'a> {
    cleaner: &'a Cleaner,
    lemmas: Pipeline,
    finder: WordFinder,
    selection: Selection,
}

type Buffers = (Cleaned, Terms);

impl Intake {
    pub(super) fn read(
        input: Input,
        cleaner: &Cleaner,
        scorers: &Scorers,
        params: &AnalysisParams,
    ) -> Result<Self, Error> {
        // Notices are skipped before the selection is asked, so it need not look for them again.
        let selection = Selection { drop_notices: false, ..params.selection };
        let (lemmas, finder) = (weighted_words::pipeline()?, WordFinder::new(&params.word_groups)?);
        let reader = Reader { cleaner, lemmas, finder, selection };
        let (mut word_posts, mut has_groups) = (WordPosts::default(), false);
        let (mut spool, mut builder) = (SpoolWriter::new(), VocabularyBuilder::new());
        let (mut links, mut documents) = (Vec::new(), Vec::<Document>::new());
        let mut first_documents: HashMap<Fingerprint, u32> = HashMap::new();
        let mut link = |words: Words, offset: u64| {
            let next = documents.len() as u32;
            let first = *first_documents.entry(words.fingerprint).or_insert(next);
            if first == next || !params.distinct {
                word_posts.add_post(words.lemmas.split_terminator(SEPARATOR));
            }
            let terms_hash =
                foldhash::quality::FixedState::default().hash_one((&words.terms, words.language));
            if let Some(original) = documents.get_mut(first as usize) {
                original.copies += 1;
                original.is_admitted |= words.is_admitted;
                if original.terms_hash == terms_hash {
                    return Link { document: first, is_copy: true };
                }
            }
            builder.add_document(words.terms.split_terminator(SEPARATOR));
            let (copies, rank) = (u64::from(first == next), words.fingerprint.value() as u64);
            let Words { language, sentiment, is_short, is_admitted, .. } = words;
            documents.push(Document {
                offset,
                language,
                copies,
                rank,
                sentiment,
                is_short,
                terms_hash,
                is_admitted,
            });
            Link { document: next, is_copy: first != next }
        };
        let collect = |batch: Vec<Result<Prepared, Error>>| {
            for prepared in batch {
                let Prepared { record, words, has_group } = prepared?;
                has_groups |= has_group;
                let offset = spool.push(&record)?;
                links.push(words.map(|words| link(words, offset)));
            }
            Ok(())
        };
        let scorers: Vec<&dyn Scorer> =
            [&*scorers.sentiment].into_iter().chain(scorers.emotion.as_deref()).collect();
        let work = |row, scored: Option<Scored<'_>>, buffers: &mut Buffers| {
            prepare(row, scored, buffers, &reader)
        };
        let reading = input.process(&scorers, &params.monitor, work, collect)?;
        reading.ensure_some()?;
        drop(first_documents);
        let (terms, corpus) = builder.finish(Cutoffs::default());
        let texts = Self::distinct_texts(&documents, &corpus);
        Ok(Self {
            reading,
            spool: spool.finish()?,
            links,
            documents,
            corpus,
            terms,
            texts,
            word_posts,
            has_groups,
        })
    }

    /// A fair sample of the distinct scored texts, in the order of their rows, and the number of all.
    pub(super) fn scored_sample(&self, count: usize) -> (Vec<usize>, usize) {
        let is_scored = |&index: &usize| {
            self.documents[index].copies > 0 && self.documents[index].sentiment.is_some()
        };
        let mut sample: Vec<usize> = (0..self.documents.len()).filter(is_scored).collect();
        let all = sample.len();
        if all > count {
            sample.select_nth_unstable_by_key(count, |&index| (self.documents[index].rank, index));
            sample = sample[..count].to_vec();
            sample.sort_unstable();
        }
        (sample, all)
    }

    /// The first document of each text that may be learned from, shuffled: any head of it is a fair
    /// sample.
    fn distinct_texts(documents: &[Document], corpus: &Corpus) -> Vec<usize> {
        let is_text = |&index: &usize| {
            documents[index].copies > 0
                && documents[index].is_admitted
                && !corpus.document(index).is_empty()
        };
        let mut texts: Vec<usize> = (0..documents.len()).filter(is_text).collect();
        texts.par_sort_by_cached_key(|&index| documents[index].rank);
        without_near_copies(texts, corpus, |index| documents[index].copies)
    }
}

fn prepare(
    row: InputRow,
    scored: Option<Scored<'_>>,
    buffers: &mut Buffers,
    reader: &Reader<'_>,
) -> Result<Prepared, Error> {
    let mut record =
        Record { row: row.number, source: row.source, line: row.line, ..Record::default() };
    let mut words = None;
    match row.post {
        Ok(Post { id, time, group, text, is_repost, is_deleted, .. }) => {
            record = Record { id, time, group, text, is_repost, ..record };
            match scored {
                None => record.skipped = Some(NOT_MATCHED.to_owned()),
                Some(_) if is_deleted || is_placeholder(&record.text) => {
                    record.skipped = Some("deleted or removed".to_owned())
                }
                Some(Scored { tokens, .. }) if is_bot_notice(tokens) => {
                    record.skipped = Some("a bot's notice".to_owned())
                }
                Some(Scored { tokens, scores }) => {
                    let verdict = |scorer: usize| {
                        let score = scores.get(scorer)?.as_ref()?;
                        Some(Verdict { label: score.label, intensity: score.intensity })
                    };
                    (record.sentiment, record.emotion) = (verdict(0), verdict(1));
                    record.language = tokens.language();
                    record.is_repost |= is_retweet(tokens);
                    words = words_of(&mut record, tokens, buffers, reader);
                }
            }
        }
        // Rows are counted by their reason, so it cannot hold the byte at which each one broke.
        Err(Fault::InvalidJson(_)) => {
            record.skipped = Some("unreadable: not a JSON object".to_owned())
        }
        Err(fault) => record.skipped = Some(format!("unreadable: {fault}")),
    }
    Ok(Prepared { record: record.encode()?, words, has_group: record.group.is_some() })
}

/// `None` for a post of only links and names: two of those are not copies of each other.
fn words_of(
    record: &mut Record,
    tokens: &Tokens,
    (cleaned, others): &mut Buffers,
    reader: &Reader<'_>,
) -> Option<Words> {
    tokens.iter().find(|token| {
        !matches!(token.kind, TokenKind::Link | TokenKind::Mention | TokenKind::Punctuation)
    })?;
    let (text, masked) = (&record.text, without_people(tokens));
    let joined = |terms: &Terms| {
        let mut joined = String::with_capacity(text.len());
        for form in terms.forms() {
            joined.push_str(form);
            joined.push(SEPARATOR);
        }
        joined
    };
    reader.cleaner.clean(text, &masked, cleaned);
    record.uses = reader.finder.find(tokens, cleaned, others);
    reader.lemmas.terms_with(&masked, |token| cleaned.lemma(token), others);
    let sentiment =
        |verdict: Verdict| Some((verdict.label.try_into().ok()?, verdict.intensity as f32));
    Some(Words {
        fingerprint: Fingerprint::of(tokens),
        language: tokens.language(),
        terms: joined(&cleaned.terms),
        lemmas: joined(others),
        sentiment: record.sentiment.and_then(sentiment),
        is_short: text.len() <= quote::LONGEST || text.chars().count() <= quote::LONGEST,
        is_admitted: reader.selection.admits(text, tokens),
    })
}
