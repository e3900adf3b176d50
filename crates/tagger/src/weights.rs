//! The trained weights, and the file that holds them.

use foldhash::HashMap;

use crate::Tag;
use crate::features::Features;

pub(crate) const TAGS: usize = Tag::ALL.len();

pub(crate) struct Weights(HashMap<u32, [i8; TAGS]>);

impl Weights {
    /// Each record is a feature's hash in little-endian order, then a signed byte for each tag.
    pub(crate) fn parse(bytes: &[u8]) -> Self {
        let (records, _) = bytes.as_chunks::<{ 4 + TAGS }>();
        let rows = records.iter().map(|&[a, b, c, d, row @ ..]| {
            (u32::from_le_bytes([a, b, c, d]), row.map(u8::cast_signed))
        });
        Self(rows.collect())
    }

    #[inline]
    pub(crate) fn choose(&self, features: &Features) -> Tag {
        let mut scores = [0_i16; TAGS];
        for row in features.iter().filter_map(|feature| self.0.get(feature)) {
            for (score, &weight) in scores.iter_mut().zip(row) {
                *score += i16::from(weight);
            }
        }
        best(scores.map(i32::from))
    }
}

/// The tag with the highest score, and the later one in a tie.
#[inline]
pub(crate) fn best(scores: [i32; TAGS]) -> Tag {
    // With the tag in the low bits, the search is a plain maximum, which needs no branches.
    let keyed = scores.into_iter().zip(0..).map(|(score, tag)| score << 5 | tag);
    Tag::ALL[(keyed.fold(i32::MIN, i32::max) & 31) as usize]
}
