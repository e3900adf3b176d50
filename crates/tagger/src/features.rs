//! The perceptron's features. Any change here needs the data to be rebuilt.

use crate::Tag;
use crate::casing::{Casing, Shape};
use crate::lexicon::Entry;

/// The hashes of the facts that hold at one word.
pub(crate) type Features = [u32; 21];

/// What features are made of. The default stands for the space beyond a sentence's ends.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Traits {
    hash: u64,
    /// The last four bytes.
    tail: u32,
    /// All that the lexicon says of the word.
    class: u32,
    /// The first two bytes.
    head: u16,
    usual: u8,
    pub(crate) shape: Shape,
}

impl Traits {
    pub(crate) fn new(form: &str, shape: Shape, entry: Entry, inflected_uses: u8) -> Self {
        // FNV-1a, because saved weights need a hash that never changes. All digits are alike.
        let (mut hash, mut tail) = (0xCBF2_9CE4_8422_2325_u64, 0);
        for byte in form.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }) {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
            tail = tail << 8 | u32::from(byte);
        }
        let head = form.bytes().take(2).fold(0, |head, byte| head << 8 | u16::from(byte));
        let usual = 1 + number(entry.usual);
        let class = u32::from_le_bytes([entry.uses, inflected_uses, usual, 0]);
        Self { hash, tail, class, head, usual, shape }
    }

    fn suffix(self, length: u32) -> u64 {
        (self.tail & (u32::MAX >> (32 - 8 * length))).into()
    }
}

/// The features of the word at `place`, given the two tags before it.
#[inline]
pub(crate) fn extract(
    words: &[Traits],
    place: usize,
    history: [Option<Tag>; 2],
    casing: Casing,
) -> Features {
    let at = |offset| words.get(place.wrapping_add_signed(offset)).copied().unwrap_or_default();
    let [second_before, before, word, after, second_after] = [at(-2), at(-1), at(0), at(1), at(2)];
    let [second_tag, tag] = history.map(number);
    let case = [casing as u8, word.shape as u8, u8::from(place == 0)];
    let class = u64::from(word.class);
    let facts = [
        (word.hash, 0),
        (word.hash, pack(case)),
        (word.hash, tag.into()),
        (word.hash, after.usual.into()),
        (word.hash, after.hash),
        (word.suffix(2), tag.into()),
        (word.suffix(3), 0),
        (word.suffix(4), 0),
        (word.head.into(), 0),
        (class, 0),
        (class, pack(case)),
        (pack([casing as u8, before.shape as u8, word.shape as u8, after.shape as u8]), 0),
        (pack([second_tag, tag]), 0),
        (pack([tag, word.usual, after.usual]), 0),
        (before.hash, 0),
        (second_before.hash, 0),
        (after.hash, 0),
        (after.class.into(), 0),
        (after.suffix(3), 0),
        (pack([word.usual, after.usual, second_after.usual]), 0),
        (second_after.hash, 0),
    ];
    std::array::from_fn(|template| {
        let (first, second) = facts[template];
        (mix(mix(first ^ (template as u64) << 56) ^ second) >> 32) as u32
    })
}

fn number(tag: Option<Tag>) -> u8 {
    tag.map_or(0, |tag| tag as u8 + 1)
}

fn pack<const N: usize>(bytes: [u8; N]) -> u64 {
    bytes.into_iter().fold(0, |packed, byte| packed << 8 | u64::from(byte))
}

fn mix(value: u64) -> u64 {
    (value ^ value >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
