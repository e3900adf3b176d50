//! What a pipeline does, as it is stored.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use topicmood_core::TokenKind;

use super::Contractions;

/// A phrase is its token forms with one space between them. Sorted collections make equal settings
/// equal bytes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Settings {
    pub(super) keep: BTreeSet<TokenKind>,
    pub(super) contractions: Contractions,
    pub(super) min_length: usize,
    pub(super) ascii_only: bool,
    pub(super) stem: bool,
    pub(super) stop_words: BTreeSet<String>,
    pub(super) aliases: BTreeMap<String, String>,
}

/// Why settings do not make a pipeline.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PipelineError {
    /// Every kind of token is dropped.
    #[error("the pipeline keeps no kind of token, so it would give no terms")]
    KeepsNothing,
    /// One side of an alias has no tokens.
    #[error("the alias from {from:?} to {to:?} has an empty side")]
    EmptyAlias {
        /// The phrase to replace.
        from: String,
        /// The term to put in its place.
        to: String,
    },
    /// A stored stop word or alias is not in the form that the lexer gives.
    #[error(
        "the pipeline lists {0:?}, which is not lower-case forms with single spaces between them"
    )]
    NotNormalised(String),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            keep: [TokenKind::Word, TokenKind::Hashtag].into(),
            contractions: Contractions::Keep,
            min_length: 1,
            ascii_only: false,
            stem: false,
            stop_words: BTreeSet::new(),
            aliases: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub(super) fn check(&self) -> Result<(), PipelineError> {
        if self.keep.is_empty() {
            return Err(PipelineError::KeepsNothing);
        }
        if let Some((from, to)) =
            self.aliases.iter().find(|(from, to)| from.is_empty() || to.is_empty())
        {
            return Err(PipelineError::EmptyAlias { from: from.clone(), to: to.clone() });
        }
        let is_form = |form: &str| {
            !form.is_empty() && !form.bytes().any(|byte| byte < b' ' || byte.is_ascii_uppercase())
        };
        let mut phrases =
            self.stop_words.iter().chain(self.aliases.keys()).chain(self.aliases.values());
        match phrases.find(|phrase| !phrase.split(' ').all(is_form)) {
            Some(phrase) => Err(PipelineError::NotNormalised(phrase.clone())),
            None => Ok(()),
        }
    }
}
