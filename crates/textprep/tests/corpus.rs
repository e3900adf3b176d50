//! Vocabularies, and the posts that add nothing to a corpus.

use topicmood_textprep::{
    Cutoffs, Fingerprint, Pipeline, Preset, Tokens, Vocabulary, VocabularyBuilder, is_bot_notice,
    is_placeholder, is_retweet, lex,
};

fn lexed(text: &str) -> Tokens {
    let mut tokens = Tokens::default();
    lex(text, &mut tokens);
    tokens
}

fn builder() -> VocabularyBuilder {
    let mut builder = VocabularyBuilder::new();
    for document in ["ward rash rash rash rash", "", "ward بخار cough", "cough ward بخار"] {
        builder.add_document(document.split_whitespace());
    }
    builder
}

#[test]
fn ids_go_by_frequency_then_spelling() {
    let (vocabulary, corpus) = builder().finish(Cutoffs::default());
    assert!(vocabulary.words().eq(["rash", "ward", "cough", "بخار"]));
    assert_eq!((vocabulary.id("بخار"), vocabulary.id("flu")), (Some(3), None));
    assert_eq!((vocabulary.word(1), vocabulary.word(4)), (Some("ward"), None));
    assert_eq!(
        corpus.documents().collect::<Vec<_>>(),
        [&[1, 0, 0, 0, 0][..], &[], &[1, 3, 2], &[2, 1, 3]]
    );
}

#[test]
fn cutoffs_count_documents_and_leave_every_document_its_place() {
    let all = Cutoffs::default();
    for (cutoffs, kept, tokens) in [
        (Cutoffs { min_documents: 2, ..all }, "ward cough بخار", 7),
        (Cutoffs { max_document_share: 0.5, ..all }, "rash cough بخار", 8),
        (Cutoffs { min_documents: 2, max_size: 2, ..all }, "ward cough", 5),
        (Cutoffs { min_documents: 9, ..all }, "", 0),
    ] {
        let (vocabulary, corpus) = builder().finish(cutoffs);
        assert_eq!(vocabulary.words().collect::<Vec<_>>().join(" "), kept);
        assert_eq!(
            (corpus.len(), corpus.token_count(), corpus.vocabulary_size()),
            (4, tokens, vocabulary.len())
        );
    }
}

#[test]
fn urdu_variants_are_one_entry() {
    let terms = Pipeline::preset(Preset::Topics).clean("بُخار بخار كمي کمی");
    let mut builder = VocabularyBuilder::new();
    builder.add_document(terms.iter().map(String::as_str));
    assert!(builder.finish(Cutoffs::default()).0.words().eq(["بخار", "کمی"]));
}

#[test]
fn a_vocabulary_is_stored_as_its_words_and_checked_on_load() {
    let (vocabulary, _) = builder().finish(Cutoffs::default());
    let stored = serde_json::to_string(&vocabulary).unwrap();
    assert_eq!(stored, r#"["rash","ward","cough","بخار"]"#);
    assert_eq!(serde_json::from_str::<Vocabulary>(&stored).unwrap(), vocabulary);
    let error = serde_json::from_str::<Vocabulary>(r#"["a","b","a"]"#).unwrap_err().to_string();
    assert!(error.contains(r#""a" twice, as words 0 and 2"#), "{error}");
}

#[test]
fn copies_share_a_fingerprint_and_other_posts_do_not() {
    let of = |text| Fingerprint::of(&lexed(text));
    let original = of("Don't queue for 1,000 covid-19 tests بخار 😷");
    for copy in [
        "DONT  queue for 1000 COVID 19 tests!!! بُخار😷",
        "RT @a: RT @b don’t queue, for 1,000 #Covid_19 tests بخار 😷 https://t.co/a",
        "@c don't queue\nfor 1,000 covid19 tests (بخار) 😷 @d",
    ] {
        assert_eq!(of(copy), original, "{copy}");
    }
    for other in [
        "Do queue for 1,000 covid-19 tests بخار 😷",
        "Don't queue for 2,000 covid-19 tests بخار 😷",
        "Don't queue for 1,000 covid-19 tests بخار 😡",
        "RT don't queue for 1,000 covid-19 tests بخار 😷",
    ] {
        assert_ne!(of(other), original, "{other}");
    }
}

/// Callers may store fingerprints.
#[test]
fn a_fingerprint_never_changes() {
    assert_eq!(
        Fingerprint::of(&lexed("No beds!")).value(),
        0x0C59_FB27_50DF_1F9C_A187_DBD9_90D2_6B6A
    );
}

#[test]
fn a_retweet_starts_with_rt_and_a_name() {
    let posts = [
        "RT @a: بخار",
        "“rt @a no beds",
        "RT if you agree",
        "so true RT @a: no beds",
        "RT-PCR @lab",
        "",
    ];
    assert_eq!(
        posts.map(|post| is_retweet(&lexed(post))),
        [true, true, false, false, false, false]
    );
}

#[test]
fn placeholders_and_bots_are_known_only_by_their_own_words() {
    let posts =
        ["[deleted]", " [Removed]\n", "[ Removed by Reddit ]", "removed", "[deleted] was right"];
    assert_eq!(posts.map(is_placeholder), [true, true, true, false, false]);
    let posts =
        ["Flair it. *I am a bot, and so on*", "^I'm ^a ^bot", "he is a bot", "I am a botanist"];
    assert_eq!(posts.map(|post| is_bot_notice(&lexed(post))), [true, true, false, false]);
}
