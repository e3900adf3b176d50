//! What every pipeline does to a chunk of rows first: lex, match and score.

use topicmood_core::{Score, Scorer, Tokens};
use topicmood_textprep::{Terms, lex};

use super::InputRow;
use crate::Error;
use crate::matcher::Matcher;

pub(super) struct Stage<'a> {
    pub(super) matcher: Option<Matcher>,
    pub(super) scorers: &'a [&'a dyn Scorer],
}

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

impl Stage<'_> {
    pub(super) fn run<T>(
        &self,
        rows: Vec<InputRow>,
        (all_tokens, terms): &mut (Vec<Tokens>, Terms),
        mut work: impl FnMut(InputRow, Option<Scored<'_>>) -> T,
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
                work(row, is_kept.then_some(Scored { tokens, scores: &scores }))
            });
        Ok((results.collect(), counts))
    }
}
