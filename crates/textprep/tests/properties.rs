//! What cleaning and numbering promise for any post.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use topicmood_textprep::{
    Cutoffs, Fingerprint, Pipeline, Preset, Terms, Tokens, VocabularyBuilder, lex, lexed, stem_urdu,
};

const POST: &str = concat!(
    r"(\PC|[ -~]|[a-z]{1,6}|[\x{600}-\x{6FF}]{1,4}|",
    r"n’t|'s|corona virus|&amp;|RT @a:|#|بچوں|یاں|😷|…|\s| ){0,25}"
);

fn pipeline() -> impl Strategy<Value = Pipeline> {
    let presets = [Preset::Topics, Preset::Hybrid, Preset::AisaHcm, Preset::Bilingual];
    prop::sample::select(presets.map(Pipeline::preset).to_vec())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 512, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// A vectorizer reads terms with whitespace between them, so a term must hold none.
    #[test]
    fn terms_are_whole_words_in_order_with_spans_on_character_boundaries(post in POST, pipeline in pipeline()) {
        let (tokens, mut terms) = (lexed(&post), Terms::default());
        pipeline.terms(&tokens, &mut terms);
        prop_assert!(terms.iter().is_sorted_by_key(|term| term.span.start));
        for term in terms.iter() {
            prop_assert!(post.get(term.span.clone()).is_some_and(|written| !written.is_empty()));
            prop_assert_eq!(tokens.get(term.token).map(|token| token.span.start), Some(term.span.start));
            prop_assert!(!term.form.is_empty() && !term.form.contains(char::is_whitespace));
        }
    }

    #[test]
    fn an_earlier_post_leaves_nothing_in_the_buffers(earlier in POST, post in POST, pipeline in pipeline()) {
        let (mut tokens, mut terms, fresh) = (Tokens::default(), Terms::default(), lexed(&post));
        for text in [&earlier, &post] {
            lex(text, &mut tokens);
            pipeline.terms(&tokens, &mut terms);
        }
        prop_assert!(tokens.iter().eq(fresh.iter()) && tokens.language() == fresh.language());
        prop_assert!(terms.forms().eq(pipeline.clean(&post)));
    }

    #[test]
    fn a_users_pipeline_is_the_same_after_storage(stop_word in POST, from in POST, to in POST, post in POST) {
        let built = Pipeline::builder().stop_words([&stop_word]).alias(&from, &to).build();
        prop_assume!(built.is_ok());
        let (built, post) = (built?, format!("{post} {from} {stop_word}"));
        let loaded: Pipeline = serde_json::from_str(&serde_json::to_string(&built)?)?;
        prop_assert_eq!(loaded.clean(&post), built.clean(&post));
        prop_assert_eq!(loaded, built);
    }

    #[test]
    fn case_spacing_and_a_retweets_opening_keep_a_fingerprint(words in vec("[a-e]{1,5}|بخار|😷|12", 1..8)) {
        let copy = format!("RT @clinic: {}!", words.join("  ").to_uppercase());
        prop_assert_eq!(Fingerprint::of(&lexed(&copy)), Fingerprint::of(&lexed(&words.join(" "))));
    }

    #[test]
    fn an_urdu_stem_is_a_beginning_of_its_word(word in "[اویےںہئؤبت]{1,7}") {
        let stem = stem_urdu(&word);
        prop_assert!(!stem.is_empty() && word.starts_with(stem));
    }

    #[test]
    fn a_corpus_spells_its_documents_less_the_rare_terms(
        documents in vec(vec("[aب😷]{1,2}", 0..6), 0..12),
        min_documents in 0..4usize,
    ) {
        let mut builder = VocabularyBuilder::new();
        documents.iter().for_each(|terms| builder.add_document(terms.iter().map(String::as_str)));
        let (vocabulary, corpus) = builder.finish(Cutoffs { min_documents, ..Cutoffs::default() });
        let is_kept = |term: &&String| documents.iter().filter(|terms| terms.contains(term)).count() >= min_documents;
        prop_assert_eq!(vocabulary.len(), BTreeSet::from_iter(documents.iter().flatten().filter(is_kept)).len());
        prop_assert!(corpus.len() == documents.len() && corpus.word_counts().iter().rev().is_sorted());
        for (ids, terms) in corpus.documents().zip(&documents) {
            prop_assert!(ids.iter().filter_map(|&id| vocabulary.word(id)).eq(terms.iter().filter(is_kept)));
        }
    }
}
