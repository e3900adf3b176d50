//! A table of the starts of words.

use topicmood_textprep::Phrases;

const SLOTS: usize = 1 << 13;
/// The first bytes of a word that choose its slot.
const KEY: usize = 3;

/// Finds the longest listed prefix of a word. Most words have none, and cost one read of a table.
#[derive(Debug, Clone)]
pub(crate) struct Prefixes<Value> {
    /// For each slot, the lengths of its prefixes, as bits.
    lengths: Box<[u64; SLOTS]>,
    values: Phrases<Value>,
    is_empty: bool,
}

impl<Value> Default for Prefixes<Value> {
    fn default() -> Self {
        Self { lengths: Box::new([0; _]), values: Phrases::default(), is_empty: true }
    }
}

impl<Value> Prefixes<Value> {
    /// A prefix is a token's form, of 1 to 63 bytes. Any other is ignored.
    pub(crate) fn insert(&mut self, prefix: &str, value: Value) {
        let Some(bit) = (1..64).contains(&prefix.len()).then(|| 1 << prefix.len()) else { return };
        match prefix.len() {
            ..KEY => self.lengths.iter_mut().for_each(|lengths| *lengths |= bit),
            _ => self.lengths[slot(prefix)] |= bit,
        }
        self.values.insert([prefix], value);
        self.is_empty = false;
    }

    #[inline]
    pub(crate) fn longest(&self, word: &str) -> Option<&Value> {
        if self.is_empty {
            return None;
        }
        let mut lengths = self.lengths[slot(word)] & u64::MAX >> (63 - word.len().min(63));
        while let Some(length) = lengths.checked_ilog2() {
            let found = word.get(..length as usize).and_then(|prefix| self.values.get(prefix));
            if found.is_some() {
                return found;
            }
            lengths ^= 1 << length;
        }
        None
    }
}

#[inline]
fn slot(word: &str) -> usize {
    word.bytes().take(KEY).fold(0, |slot, byte| slot * 29 + usize::from(byte)) % SLOTS
}
