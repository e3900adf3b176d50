//! A word's contribution, for a model of any kind: what changes when the word is taken out.

use std::ops::Range;

use topicmood_core::{Classifier, Contribution, TokenKind, Tokens};

use super::TextClassifier;

/// A long post is explained in stretches of this many words, which keeps the time linear.
const STRETCH: usize = 48;

/// Keeps the log-odds of a tree or a vote of neighbours finite.
const FLOOR: f64 = 0.01;

impl TextClassifier {
    pub(super) fn contributions(
        &self,
        text: &str,
        tokens: &Tokens,
        sides: &[f32],
    ) -> Vec<Contribution> {
        use TokenKind::{Link, Mention, Punctuation};
        let words =
            tokens.iter().filter(|token| !matches!(token.kind, Link | Mention | Punctuation));
        let spans: Vec<Range<usize>> = words.map(|token| token.span).collect();
        let (mut found, mut start) = (Vec::new(), 0);
        for (number, stretch) in (1..).zip(spans.chunks(STRETCH)) {
            let end = spans.get(number * STRETCH).map_or(text.len(), |next| next.start);
            let without =
                |span: &Range<usize>| [&text[start..span.start], &text[span.end..end]].join(" ");
            let mut variants: Vec<String> = stretch.iter().map(without).collect();
            variants.push(text[start..end].to_owned());
            let rows = self.featurizer.rows(&self.featurizer.documents_of(&variants));
            let Ok(shares) = self.heads.predict_proba(&rows) else { break };
            let whole = log_odds(&shares[stretch.len()], sides);
            found.extend(stretch.iter().zip(&shares).map(|(span, shares)| Contribution {
                span: span.clone(),
                weight: whole - log_odds(shares, sides),
            }));
            start = end;
        }
        found.retain(|contribution| contribution.weight != 0.0);
        found
    }
}

/// Of the labels whose side is above zero, against those whose side is below it.
fn log_odds(shares: &[f64], sides: &[f32]) -> f64 {
    let total = |sign: f32| {
        let on_side = shares.iter().zip(sides).filter(|&(_, side)| side * sign > 0.0);
        FLOOR + on_side.map(|(share, _)| share).sum::<f64>()
    };
    (total(1.0) / total(-1.0)).ln()
}
