//! A hash map for fixed lists of words, which are looked up once for every token.

use hashbrown::HashTable;

/// A general map branches on a word's length to hash it and again to compare it, and in running text
/// those branches cannot be predicted. This one reads the first and last four bytes with no branch.
/// With the length, they are all of a word of up to eight bytes, and a good hash of a longer one.
///
/// The hash is easy to collide on purpose, so keys must not come from posts.
#[derive(Debug, Clone)]
pub(crate) struct WordMap<Value> {
    slots: HashTable<Slot<Value>>,
}

#[derive(Debug, Clone)]
struct Slot<Value> {
    ends: u64,
    word: Box<str>,
    value: Value,
}

impl<Value> Slot<Value> {
    #[inline]
    fn holds(&self, word: &str, ends: u64) -> bool {
        self.ends == ends
            && self.word.len() == word.len()
            && (word.len() <= 8 || *self.word == *word)
    }
}

impl<Value> Default for WordMap<Value> {
    fn default() -> Self {
        Self { slots: HashTable::new() }
    }
}

impl<Value> WordMap<Value> {
    #[inline]
    pub(crate) fn get(&self, word: &str) -> Option<&Value> {
        let ends = ends(word);
        self.slots.find(hash(word, ends), |slot| slot.holds(word, ends)).map(|slot| &slot.value)
    }

    pub(crate) fn get_or_insert(&mut self, word: &str, value: Value) -> &mut Value {
        let ends = ends(word);
        let rehash = |slot: &Slot<Value>| hash(&slot.word, slot.ends);
        let entry = self.slots.entry(hash(word, ends), |slot| slot.holds(word, ends), rehash);
        &mut entry.or_insert_with(|| Slot { ends, word: word.into(), value }).into_mut().value
    }
}

#[inline]
fn ends(word: &str) -> u64 {
    let bytes = word.as_bytes();
    let Some(last) = bytes.len().checked_sub(1) else { return 0 };
    (0..4).fold(0, |ends, offset| {
        let offset = last.min(offset);
        ends << 16 | u64::from(bytes[offset]) << 8 | u64::from(bytes[last - offset])
    })
}

#[inline]
fn hash(word: &str, ends: u64) -> u64 {
    let product = u128::from(ends ^ word.len() as u64) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        /// With two letters, many words share their ends.
        #[test]
        fn it_finds_what_a_general_map_finds(
            listed in prop::collection::btree_map("[aب]{0,3}|[ab]{0,11}", any::<u32>(), 0..400),
            asked in prop::collection::vec("[aب]{0,3}|[ab]{0,11}", 100),
        ) {
            let mut map = WordMap::default();
            for (word, &value) in &listed {
                map.get_or_insert(word, value);
            }
            for word in asked.iter().chain(listed.keys()) {
                prop_assert_eq!(map.get(word), BTreeMap::get(&listed, word));
            }
        }
    }
}
