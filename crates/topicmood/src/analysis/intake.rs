//! The one pass over the input: scores each post, and keeps its terms as ids.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::HashMap;
use topicmood_core::{Corpus, Language, Monitor, Scorer, TokenKind, Tokens};
use topicmood_posts::{Fault, Post};
use topicmood_textprep::{
    Cutoffs, Fingerprint, Selection, Vocabulary, VocabularyBuilder, is_bot_notice, is_placeholder,
    is_retweet,
};
use topicmood_trends::Verdict;

use super::near_copies::without_near_copies;
use super::spool::{Record, Spool, SpoolWriter};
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
    rank: u64,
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
}

/// A row after all the work that needs no other row.
struct Prepared {
    record: Vec<u8>,
    words: Option<Words>,
}

struct Words {
    fingerprint: Fingerprint,
    language: Option<Language>,
    terms: String,
    is_admitted: bool,
}

impl Intake {
    pub(super) fn read(
        input: Input,
        cleaner: &Cleaner,
        selection: Selection,
        scorers: &Scorers,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        // Notices are skipped before the selection is asked, so it need not look for them again.
        let selection = Selection { drop_notices: false, ..selection };
        let (mut spool, mut builder) = (SpoolWriter::new(), VocabularyBuilder::new());
        let (mut links, mut documents) = (Vec::new(), Vec::<Document>::new());
        let mut first_documents: HashMap<Fingerprint, u32> = HashMap::new();
        let mut link = |words: Words, offset: u64| {
            let next = documents.len() as u32;
            let first = *first_documents.entry(words.fingerprint).or_insert(next);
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
            let Words { language, is_admitted, .. } = words;
            documents.push(Document { offset, language, copies, rank, terms_hash, is_admitted });
            Link { document: next, is_copy: first != next }
        };
        let collect = |batch: Vec<Result<Prepared, Error>>| {
            for prepared in batch {
                let Prepared { record, words } = prepared?;
                let offset = spool.push(&record)?;
                links.push(words.map(|words| link(words, offset)));
            }
            Ok(())
        };
        let scorers: Vec<&dyn Scorer> =
            [&*scorers.sentiment].into_iter().chain(scorers.emotion.as_deref()).collect();
        let work = |row, scored: Option<Scored<'_>>, cleaned: &mut Cleaned| {
            prepare(row, scored, cleaned, cleaner, selection)
        };
        let reading = input.process(&scorers, monitor, work, collect)?;
        reading.ensure_some()?;
        let (terms, corpus) = builder.finish(Cutoffs::default());
        let texts = Self::distinct_texts(&documents, &corpus);
        Ok(Self { reading, spool: spool.finish()?, links, documents, corpus, terms, texts })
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
        texts.sort_by_cached_key(|&index| documents[index].rank);
        without_near_copies(texts, corpus, |index| documents[index].copies)
    }
}

fn prepare(
    row: InputRow,
    scored: Option<Scored<'_>>,
    cleaned: &mut Cleaned,
    cleaner: &Cleaner,
    selection: Selection,
) -> Result<Prepared, Error> {
    let mut record =
        Record { row: row.number, source: row.source, line: row.line, ..Record::default() };
    let mut words = None;
    match row.post {
        Ok(Post { id, time, group, text, is_repost, .. }) => {
            record = Record { id, time, group, text, is_repost, ..record };
            match scored {
                None => record.skipped = Some(NOT_MATCHED.to_owned()),
                Some(_) if is_placeholder(&record.text) => {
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
                    words = words_of(&record.text, tokens, cleaned, cleaner, selection);
                }
            }
        }
        // Rows are counted by their reason, so it cannot hold the byte at which each one broke.
        Err(Fault::InvalidJson(_)) => {
            record.skipped = Some("unreadable: not a JSON object".to_owned())
        }
        Err(fault) => record.skipped = Some(format!("unreadable: {fault}")),
    }
    Ok(Prepared { record: record.encode()?, words })
}

/// `None` for a post of only links and names: two of those are not copies of each other.
fn words_of(
    text: &str,
    tokens: &Tokens,
    cleaned: &mut Cleaned,
    cleaner: &Cleaner,
    selection: Selection,
) -> Option<Words> {
    tokens.iter().find(|token| {
        !matches!(token.kind, TokenKind::Link | TokenKind::Mention | TokenKind::Punctuation)
    })?;
    cleaner.clean(text, tokens, cleaned);
    let mut terms = String::with_capacity(text.len());
    for term in cleaned.terms.forms() {
        terms.push_str(term);
        terms.push(SEPARATOR);
    }
    let is_admitted = selection.admits(text, tokens);
    Some(Words {
        fingerprint: Fingerprint::of(tokens),
        language: tokens.language(),
        terms,
        is_admitted,
    })
}
