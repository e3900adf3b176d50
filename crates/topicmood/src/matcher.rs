//! Keeps the posts that use one of some terms.

use topicmood_core::{TokenKind, Tokens};
use topicmood_textprep::{Contractions, Phrases, Pipeline, Terms};

use crate::Error;

/// The reason given for a row that is not kept.
pub(crate) const NOT_MATCHED: &str = "does not use any of the terms to match";

/// What can be matched, besides words and hashtags.
const KINDS: [TokenKind; 3] = [TokenKind::Number, TokenKind::Mention, TokenKind::Emoji];

/// Gives the forms by which terms and posts are compared.
pub(crate) fn pipeline() -> Result<Pipeline, Error> {
    Ok(Pipeline::builder()
        .keep(KINDS)
        .contractions(Contractions::Expand)
        .covid_aliases()
        .build()?)
}

pub(crate) fn is_matchable(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::Word | TokenKind::Hashtag) || KINDS.contains(&kind)
}

pub(crate) struct Matcher {
    pipeline: Pipeline,
    phrases: Phrases<()>,
}

impl Matcher {
    pub(crate) fn new(terms: &[String]) -> Result<Self, Error> {
        let pipeline = pipeline()?;
        let mut phrases = Phrases::default();
        for term in terms {
            let forms = pipeline.clean(term);
            if forms.is_empty() {
                return Err(Error::EmptyTerm(term.clone()));
            }
            phrases.insert(forms.iter().map(String::as_str), ());
        }
        Ok(Self { pipeline, phrases })
    }

    pub(crate) fn matches(&self, tokens: &Tokens, terms: &mut Terms) -> bool {
        self.pipeline.terms(tokens, terms);
        let forms: Vec<&str> = terms.forms().collect();
        (0..forms.len()).any(|start| self.phrases.longest(forms[start..].iter().copied()).is_some())
    }
}
