//! A table of words and phrases, and the search for the longest one.

use topicmood_core::Tokens;

use crate::sieve::Sieve;
use crate::word_map::WordMap;

/// A value for each of a set of phrases. A phrase is one or more token forms.
///
/// A search costs one look-up for each token that continues some phrase, whatever the table's size.
///
/// ```
/// use topicmood_textprep::{Phrases, Tokens, lex};
///
/// let mut table = Phrases::default();
/// table.insert(["fed"], 0);
/// table.insert(["fed", "up"], -2);
/// let mut tokens = Tokens::default();
/// lex("We are FED UP", &mut tokens);
/// assert_eq!(table.longest(tokens.forms_from(2)), Some((2, &-2)));
/// assert_eq!(table.longest(tokens.forms_from(1)), None);
/// ```
#[derive(Debug, Clone)]
pub struct Phrases<Value> {
    first: Level<Value>,
    /// The rest of the trie, kept flat so that no phrase is too long to clone or drop.
    later: Vec<Level<Value>>,
    sieve: Sieve,
}

type Level<Value> = WordMap<Node<Value>>;

#[derive(Debug, Clone)]
struct Node<Value> {
    value: Option<Value>,
    /// The level of the words that can follow.
    next: Option<usize>,
}

impl<Value> Default for Phrases<Value> {
    fn default() -> Self {
        Self { first: Level::default(), later: Vec::new(), sieve: Sieve::default() }
    }
}

impl<Value> Phrases<Value> {
    /// Gives a phrase its value, in place of any that it had. An empty phrase is ignored.
    pub fn insert<'a>(&mut self, forms: impl IntoIterator<Item = &'a str>, value: Value) {
        if let Some(slot) = self.slot(forms) {
            *slot = Some(value);
        }
    }

    /// The place of a phrase's value, to read or change. An empty phrase has none.
    pub fn slot<'a>(
        &mut self,
        forms: impl IntoIterator<Item = &'a str>,
    ) -> Option<&mut Option<Value>> {
        let mut forms = forms.into_iter().peekable();
        let (mut level, mut form) = (None, forms.next()?);
        self.sieve.insert(form, forms.peek().copied());
        for following in forms {
            let unused = self.later.len();
            let next = *self.node(level, form).next.get_or_insert(unused);
            if next == unused {
                self.later.push(Level::default());
            }
            (level, form) = (Some(next), following);
        }
        Some(&mut self.node(level, form).value)
    }

    fn node(&mut self, level: Option<usize>, form: &str) -> &mut Node<Value> {
        let level = level.map_or(&mut self.first, |index| &mut self.later[index]);
        level.get_or_insert(form, Node { value: None, next: None })
    }

    /// The value of a phrase of one word.
    #[inline]
    pub fn get(&self, form: &str) -> Option<&Value> {
        self.first.get(form)?.value.as_ref()
    }

    /// Which of the 64 tokens from `from` on may start a phrase, as bits from the lowest up. Asking
    /// [`longest`](Self::longest) about only those is faster than asking about every token.
    #[inline]
    pub fn possible_starts(&self, tokens: &Tokens, from: usize) -> u64 {
        self.sieve.possible_starts(tokens, from)
    }

    /// The longest phrase that `forms` starts with: its number of forms, and its value.
    #[inline]
    pub fn longest<'a>(&self, forms: impl IntoIterator<Item = &'a str>) -> Option<(usize, &Value)> {
        let (mut level, mut found) = (&self.first, None);
        for (index, form) in forms.into_iter().enumerate() {
            let Some(node) = level.get(form) else { break };
            found = node.value.as_ref().map(|value| (index + 1, value)).or(found);
            let Some(next) = node.next else { break };
            level = &self.later[next];
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_phrase_that_fails_late_leaves_the_shorter_one() {
        let mut table = Phrases::default();
        table.insert(["out"], 1);
        table.insert(["out", "of", "the", "woods"], 4);
        table.insert(["ٹھیک", "نہیں"], 2);
        assert_eq!(table.longest(["out", "of", "the", "ward"]), Some((1, &1)));
        assert_eq!(table.longest(["out", "of", "the", "woods", "😊"]), Some((4, &4)));
        assert_eq!(table.longest(["ٹھیک", "نہیں"]), Some((2, &2)));
        assert_eq!((table.longest(["ٹھیک"]), table.get("ٹھیک")), (None, None));
    }

    #[test]
    fn a_later_value_replaces_an_earlier_one() {
        let mut table = Phrases::default();
        table.insert(["fed", "up"], 1);
        table.insert(["fed", "up"], 2);
        table.insert([], 3);
        assert_eq!((table.longest(["fed", "up"]), table.longest([])), (Some((2, &2)), None));
    }
}
