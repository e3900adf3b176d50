//! What every pipeline does to a chunk of rows first: lex, match and score.

use std::sync::{Mutex, PoisonError};

use topicmood_core::{Score, Scorer, Tokens};
use topicmood_textprep::{Terms, lex};

use super::InputRow;
use crate::Error;
use crate::matcher::Matcher;

pub(super) struct Stage<'a, Scratch> {
    matcher: Option<Matcher>,
    scorers: &'a [&'a dyn Scorer],
    /// The buffers that no thread is using.
    spare: Mutex<Vec<Buffers<Scratch>>>,
}

type Buffers<Scratch> = (Vec<Tokens>, Terms, Scratch);

/// Buffers that have served a post of more bytes than this are not kept, or all would grow to its size.
const LONG_POST: usize = 4096;

/// A post that is kept.
pub(crate) struct Scored<'a> {
    pub(crate) tokens: &'a Tokens,
    /// One for each scorer.
    pub(crate) scores: &'a [Option<Score>],
}

pub(super) struct Counts {
    pub(super) unreadable: u64,
    pub(super) matched: u64,
    pub(super) cut: u64,
}

impl<'a, Scratch: Default> Stage<'a, Scratch> {
    pub(super) fn new(matcher: Option<Matcher>, scorers: &'a [&'a dyn Scorer]) -> Self {
        Self { matcher, scorers, spare: Mutex::default() }
    }

    pub(super) fn run<T>(
        &self,
        rows: Vec<InputRow>,
        work: impl Fn(InputRow, Option<Scored<'_>>, &mut Scratch) -> T,
    ) -> Result<(Vec<T>, Counts), Error> {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let mut buffers = spare().pop().unwrap_or_default();
        let is_long =
            |row: &InputRow| row.post.as_ref().is_ok_and(|post| post.text.len() > LONG_POST);
        let is_kept = !rows.iter().any(is_long);
        let done = self.run_with(rows, &mut buffers, work);
        spare().extend(is_kept.then_some(buffers));
        done
    }

    fn run_with<T>(
        &self,
        rows: Vec<InputRow>,
        (all_tokens, terms, scratch): &mut Buffers<Scratch>,
        work: impl Fn(InputRow, Option<Scored<'_>>, &mut Scratch) -> T,
    ) -> Result<(Vec<T>, Counts), Error> {
        all_tokens.resize_with(all_tokens.len().max(rows.len()), Tokens::default);
        let (mut posts, mut kept) = (Vec::new(), Vec::new());
        for (row, tokens) in rows.iter().zip(all_tokens.iter_mut()) {
            let post = row.post.as_ref().ok().filter(|post| {
                lex(&post.text, tokens);
                self.matcher.as_ref().is_none_or(|matcher| matcher.matches(tokens, terms))
            });
            posts.extend(post.map(|post| (post.text.as_str(), &*tokens)));
            kept.push(post.is_some());
        }
        let mut by_scorer = Vec::new();
        for scorer in self.scorers {
            by_scorer.push(scorer.score_batch(&posts)?.into_iter());
        }

        let unreadable = rows.iter().filter(|row| row.post.is_err()).count() as u64;
        let mut counts = Counts { unreadable, matched: posts.len() as u64, cut: 0 };
        let mut scores = Vec::new();
        let results =
            rows.into_iter().zip(all_tokens.iter()).zip(kept).map(|((row, tokens), is_kept)| {
                scores.clear();
                if is_kept {
                    scores.extend(by_scorer.iter_mut().map(|rest| rest.next().flatten()));
                }
                counts.cut += u64::from(scores.iter().flatten().any(|score| score.is_cut));
                work(row, is_kept.then_some(Scored { tokens, scores: &scores }), scratch)
            });
        Ok((results.collect(), counts))
    }
}
