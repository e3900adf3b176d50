//! What the shared types promise for any contents.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use topicmood_core::{ClassWeights, Corpus, ModelFile, Seed, TokenKind, Tokens, likeliest};

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_model_file_comes_back_bit_for_bit_and_no_changed_byte_alters_it_unnoticed(
        (kind, text) in (r"\PC{0,8}", "(.|\"|بخار|😷){0,8}"),
        bits in vec(any::<u32>(), 0..20),
        (place, flip) in (any::<prop::sample::Index>(), 1..=u8::MAX),
    ) {
        let (mut file, mut part) = (ModelFile::new(&kind), ModelFile::new("part"));
        file.put_json("text", &text)?;
        file.put_integers("numbers", &bits);
        part.put_floats(&text, &bits.iter().copied().map(f32::from_bits).collect::<Vec<_>>());
        file.put_part("part", part);
        let mut bytes = Vec::new();
        file.write(&mut bytes)?;

        let loaded = ModelFile::read(&bytes[..], &kind)?;
        let floats = loaded.part("part").floats(&text)?;
        prop_assert!(floats.into_iter().map(f32::to_bits).eq(bits.iter().copied()));
        prop_assert_eq!((loaded.json::<String>("text")?, loaded.integers("numbers")?), (text, bits));

        // Some changes to the JSON header, such as a tab for a space, keep its meaning.
        *place.get_mut(&mut bytes) ^= flip;
        prop_assert!(ModelFile::read_any(&bytes[..]).ok().is_none_or(|damaged| damaged == file));
    }

    #[test]
    fn a_corpus_keeps_every_document_and_token(documents in vec(vec(0..50u32, 0..8), 0..12)) {
        let corpus: Corpus = documents.iter().cloned().collect();
        prop_assert!(corpus.documents().eq(&documents));
        for (word, count) in (0..).zip(corpus.word_counts()) {
            prop_assert_eq!(documents.iter().flatten().filter(|&&used| used == word).count(), count as usize);
        }
        let reversed = || (0..documents.len()).rev();
        prop_assert_eq!(corpus.select(reversed()).select(reversed()), corpus);
    }

    #[test]
    fn a_tokens_head_is_its_forms_first_eight_bytes(forms in vec("[aب😷]{0,10}", 0..6), from in 0..8usize) {
        let mut tokens = Tokens::default();
        forms.iter().for_each(|form| tokens.push(TokenKind::Word, 0..0, form));
        prop_assert!(tokens.forms_from(from).eq(forms.iter().skip(from)));
        let padded = forms.iter().skip(from).flat_map(|form| form.bytes().chain([0; 8]).take(8));
        prop_assert!(tokens.heads_from(from).flat_map(u64::to_le_bytes).eq(padded));
    }

    #[test]
    fn balanced_classes_weigh_the_same_and_keep_the_total(examples in vec(0..5usize, 1..40)) {
        let weights = ClassWeights::Balanced.resolve(examples.iter().copied(), 6);
        let mut totals = vec![0.0; 6];
        examples.iter().for_each(|&class| totals[class] += weights[class]);
        totals.retain(|&total| total > 0.0);
        let even = examples.len() as f64 / totals.len() as f64;
        prop_assert!(totals.iter().all(|total| (total - even).abs() < 1e-9));
    }

    #[test]
    fn the_likeliest_is_the_first_of_the_largest(values in vec(0..4u8, 1..10)) {
        let first = values.iter().position(|value| Some(value) == values.iter().max());
        prop_assert_eq!(Some(likeliest(&values)), first);
    }

    #[test]
    fn neighbouring_seeds_and_streams_never_coincide(seed in 0..u64::MAX, number in 0..u64::MAX) {
        let stream = Seed::new(seed).stream(number);
        prop_assert_ne!(stream, Seed::new(seed).stream(number + 1));
        prop_assert_ne!(Seed::new(seed).stream(number + 1), Seed::new(seed + 1).stream(number));
    }
}
