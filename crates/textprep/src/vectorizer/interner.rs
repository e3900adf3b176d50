//! Dense ids for words.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

/// Words in one buffer, so that neither meeting a new word nor loading a list allocates for each.
#[derive(Debug, Clone, Default)]
pub(super) struct Interner {
    text: String,
    ends: Vec<usize>,
    ids: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Interner {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn word(&self, id: u32) -> &str {
        word(&self.text, &self.ends, id)
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|id| self.word(id as u32))
    }

    #[inline]
    pub(super) fn id(&self, word: &str) -> Option<u32> {
        self.ids.find(self.hasher.hash_one(word), |&id| self.word(id) == word).copied()
    }

    /// The word's id, which is the next one if the word is new. `None` once ids have run out.
    #[inline]
    pub(super) fn intern(&mut self, new: &str) -> Option<u32> {
        self.id(new).or_else(|| {
            let Self { text, ends, ids, hasher } = self;
            let id = u32::try_from(ends.len()).ok()?;
            text.push_str(new);
            ends.push(text.len());
            ids.insert_unique(hasher.hash_one(new), id, |&id| {
                hasher.hash_one(word(text, ends, id))
            });
            Some(id)
        })
    }
}

#[inline]
fn word<'a>(text: &'a str, ends: &[usize], id: u32) -> &'a str {
    let start = id.checked_sub(1).map_or(0, |previous| ends[previous as usize]);
    &text[start..ends[id as usize]]
}

impl PartialEq for Interner {
    fn eq(&self, other: &Self) -> bool {
        self.words().eq(other.words())
    }
}
