//! Which words of an English post are negated, whether or not they have a valence.

use topicmood_textprep::{TokenKind, Tokens};

use crate::{WordList, post, vader};

/// VADER's negators, each with the number of words that it reaches. A phrase that holds one and
/// negates nothing, such as `can't stop`, reaches none.
#[derive(Debug, Clone)]
pub(crate) struct Negators(WordList<usize>);

impl Negators {
    pub(crate) fn new() -> Self {
        let phrases = vader::ratings().filter(|(entry, _)| entry.contains(' '));
        let negators = vader::negators().map(|word| (word, if word == "no" { 2 } else { 3 }));
        Self(phrases.map(|(phrase, _)| (phrase, 0)).chain(negators).collect())
    }

    /// Whether this one word is a negator.
    pub(crate) fn holds(&self, form: &str) -> bool {
        self.0.get(form).is_some_and(|&reach| reach > 0)
    }

    /// The indices of the tokens that a negator reaches within its clause, in order.
    pub(crate) fn negated(&self, text: &str, tokens: &Tokens) -> Vec<usize> {
        let mut negated = Vec::new();
        for negator in self.0.matches(text, tokens, |_| false) {
            let (mut left, mut end) = (negator.value.copied().unwrap_or(0), negator.span.end);
            for (index, token) in (negator.tokens.end..).map_while(|at| Some((at, tokens.get(at)?)))
            {
                let is_mark = token.kind == TokenKind::Punctuation;
                let ends_clause = (is_mark && !matches!(token.form, "\"" | "'" | "*"))
                    || post::is_face(token.kind)
                    || token.form == "but"
                    || text.get(end..token.span.start).is_some_and(|gap| gap.contains('\n'));
                // `never been so scared`
                let affirms =
                    negator.first.form == "never" && matches!(token.form, "so" | "this" | "more");
                if left == 0 || ends_clause || affirms {
                    break;
                }
                if negated.last() < Some(&index) {
                    negated.push(index);
                }
                (left, end) = (left - usize::from(!is_mark), token.span.end);
            }
        }
        negated
    }
}
