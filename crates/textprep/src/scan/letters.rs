//! Where runs of plain letters end.

/// A view of 64 bytes as bits, so that finding the end of a word takes no loop to mispredict.
#[derive(Debug)]
pub(super) struct Letters<'a> {
    bytes: &'a [u8],
    start: usize,
    /// Bit `i` is set if byte `start + i` is not from `a` to `z`, or is past the end.
    others: u64,
}

impl<'a> Letters<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, start: 0, others: others(bytes, 0) }
    }

    /// The end of the run of `a` to `z` from `at`.
    #[inline]
    pub(super) fn end(&mut self, mut at: usize) -> usize {
        loop {
            let offset = at.wrapping_sub(self.start).min(64);
            let ahead = self.others.unbounded_shr(offset as u32);
            if ahead != 0 {
                return at + ahead.trailing_zeros() as usize;
            }
            at += 64 - offset;
            (self.start, self.others) = (at, others(self.bytes, at));
        }
    }
}

fn others(bytes: &[u8], start: usize) -> u64 {
    let rest = bytes.get(start..).unwrap_or_default();
    let block = rest.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; 64];
        padded[..rest.len()].copy_from_slice(rest);
        padded
    });
    let flags = block.map(|byte| u8::from(!byte.is_ascii_lowercase()));
    // The product gathers the lowest bit of each of eight bytes in its top byte.
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rfold(0, |bits, eight| bits << 8 | gather(eight))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn it_finds_what_a_plain_loop_finds(text in "([a-z]{0,140}[ `{éب😷]{0,3}){0,5}", step in 1..90_usize) {
            let bytes = text.as_bytes();
            let (mut letters, mut at) = (Letters::new(bytes), 0);
            while at <= bytes.len() {
                let end = letters.end(at);
                prop_assert_eq!(end, super::super::bytes_end(bytes, at, |byte| byte.is_ascii_lowercase()));
                at = end + step;
            }
        }
    }
}
