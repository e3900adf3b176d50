//! A quick test of where no phrase can start.

use topicmood_core::Tokens;

const BITS_LOG2: u32 = 18;

/// One bit, chosen by a hash, for each listed word and for the first two words of each longer phrase.
///
/// Most tokens start no phrase, but the processor cannot guess which, and learns it from a hash table
/// only after a long wait. The sieve answers for 64 tokens at a time without a branch.
#[derive(Debug, Clone)]
pub(crate) struct Sieve {
    bits: Box<[u64; 1 << (BITS_LOG2 - 6)]>,
}

impl Default for Sieve {
    fn default() -> Self {
        Self { bits: Box::new([0; _]) }
    }
}

impl Sieve {
    pub(crate) fn insert(&mut self, first: &str, second: Option<&str>) {
        let head =
            |form: &str| form.bytes().take(8).rfold(0, |head, byte| head << 8 | u64::from(byte));
        let first = hash(head(first));
        let (word, bit) = place(second.map_or(first, |second| pair(first, hash(head(second)))));
        self.bits[word] |= 1 << bit;
    }

    /// Whether the word with this head, as [`Tokens::heads_from`] gives it, may have been inserted.
    #[inline]
    pub(crate) fn may_hold(&self, head: u64) -> bool {
        self.test(hash(head)) == 1
    }

    #[inline]
    fn test(&self, hash: u64) -> u64 {
        let (word, bit) = place(hash);
        self.bits[word] >> bit & 1
    }

    /// Bit `i` is set if a phrase may start at token `from + i`.
    pub(crate) fn possible_starts(&self, tokens: &Tokens, from: usize) -> u64 {
        let test = |hash| self.test(hash);
        let mut hashes = tokens.heads_from(from).map(hash);
        let Some(mut current) = hashes.next() else { return 0 };
        let (mut starts, mut offset) = (0, 0);
        for next in hashes.take(64) {
            starts |= (test(current) | test(pair(current, next))) << offset;
            (current, offset) = (next, offset + 1);
        }
        starts | test(current).unbounded_shl(offset)
    }
}

fn hash(head: u64) -> u64 {
    head.wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

fn pair(first: u64, second: u64) -> u64 {
    first.rotate_left(23) ^ second
}

fn place(hash: u64) -> (usize, u64) {
    let index = hash >> (64 - BITS_LOG2);
    (index as usize / 64, index % 64)
}
