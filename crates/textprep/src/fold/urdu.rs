//! Runs of Urdu that are already in their normal form, found without decoding them.

/// The letters that folding leaves as they are. Each is two bytes.
const LETTERS: &str = "ءآؤئابپتٹثجچحخدڈذرڑزژسشصضطظعغفقکگلمنںوھہیے";

/// For each byte, the bytes after it with which the run goes on, by their low six bits.
const GOES_ON: [u64; 256] = {
    let (mut table, mut at) = ([0; 256], 0);
    // A byte from 0x80 to 0xBF is reached only as the second of a letter that passed.
    while at < 0xC0 {
        if at >= 0x80 || super::is_plain_ascii(at as u8) {
            table[at] = u64::MAX;
        }
        at += 1;
    }
    let mut letters = LETTERS.as_bytes();
    while let [first, second, rest @ ..] = letters {
        table[*first as usize] |= 1 << (*second & 63);
        letters = rest;
    }
    table
};

/// The number of leading bytes that are such letters or plain ASCII. `bytes` starts at a character.
pub(super) fn plain_length(bytes: &[u8]) -> usize {
    let ends_run = |(byte, next): (&u8, &u8)| GOES_ON[usize::from(*byte)] >> (next & 63) & 1 == 0;
    let mut pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    let is_last_plain = || bytes.last().is_none_or(|&last| GOES_ON[usize::from(last)] == u64::MAX);
    pairs.position(ends_run).unwrap_or_else(|| bytes.len() - usize::from(!is_last_plain()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::fold::character::push_folded;

    #[test]
    fn folding_leaves_the_letters_as_they_are() {
        let mut folded = String::new();
        LETTERS.chars().for_each(|letter| push_folded(letter, &mut folded));
        assert_eq!(folded, LETTERS);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn it_finds_what_a_loop_over_characters_finds(text in "([ابپںے a]{0,9}[\u{600}-\u{6FF}&`é😷]?){0,3}") {
            let is_plain = |found: char| LETTERS.contains(found) || (found.is_ascii() && !"&`".contains(found));
            prop_assert_eq!(plain_length(text.as_bytes()), text.find(|found| !is_plain(found)).unwrap_or(text.len()));
        }
    }
}
