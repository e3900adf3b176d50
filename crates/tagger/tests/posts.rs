//! Whole posts through `tag_tokens`. The posts are model-written.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use topicmood_core::{TokenKind, Tokens};
use topicmood_tagger::{Tag, Tagged, Tagger};

/// Being a static, it also pins `Send + Sync`.
static TAGGER: LazyLock<Tagger> = LazyLock::new(Tagger::new);

/// A stand-in for the lexer, for texts with white space between all tokens.
fn lexed(text: &str) -> Tokens {
    let mut tokens = Tokens::default();
    let mut start = 0;
    for piece in text.split([' ', '\n']) {
        let kind = match piece.chars().next() {
            Some('#') => TokenKind::Hashtag,
            Some('@') => TokenKind::Mention,
            Some('😷') => TokenKind::Emoji,
            _ if piece.starts_with("https:") => TokenKind::Link,
            Some(first) if first.is_alphabetic() => TokenKind::Word,
            _ => TokenKind::Punctuation,
        };
        tokens.push(kind, start..start + piece.len(), &piece.to_lowercase().replace('’', "'"));
        start += piece.len() + 1;
    }
    tokens
}

fn tagged(text: &str) -> Tagged {
    let mut tagged = Tagged::default();
    TAGGER.tag_tokens(text, &lexed(text), &mut tagged);
    tagged
}

fn lemmas(text: &str) -> String {
    tagged(text).iter().map(|(_, lemma)| lemma).collect::<Vec<_>>().join(" ")
}

fn tags(text: &str) -> String {
    tagged(text).iter().map(|(tag, _)| tag.name()).collect::<Vec<_>>().join(" ")
}

#[test]
fn context_decides_the_tag_and_the_lemma() {
    assert_eq!(lemmas("She leaves when the leaves fall"), "she leave when the leaf fall");
    assert_eq!(tags("They test every test"), "PRON VERB DET NOUN");
}

#[test]
fn casing_does_not_change_the_lemmas() {
    let headline = "Oil Prices Fall As Food Banks Are Running Out Of Masks";
    for text in [headline, &headline.to_lowercase(), &headline.to_uppercase()] {
        assert_eq!(lemmas(text), "oil price fall as food bank be run out of mask", "{text}");
        assert_eq!(tagged(text).tag(1), Tag::Noun, "{text}");
    }
}

#[test]
fn words_that_only_look_plural_stay_whole() {
    let words = "Texas News Coronavirus Diabetes Aids Sars Data Media Measles Species Crisis NHS";
    for word in words.split(' ') {
        for frame in ["_", "#_", "we read about _ today", "_ cases rise", "the _ is here"] {
            let place = frame.split(' ').position(|piece| piece.ends_with('_')).unwrap();
            for written in [word, &word.to_lowercase(), &word.to_uppercase()] {
                let text = frame.replace('_', written);
                assert_eq!(tagged(&text).lemma(place), word.to_lowercase(), "{text}");
            }
        }
    }
}

#[test]
fn plurals_that_wordnet_lacks_are_reduced() {
    assert_eq!(lemmas("Lockdowns And Sanitizers"), "lockdown and sanitizer");
    assert_eq!(lemmas("the superspreaders and norovirus"), "the superspreader and norovirus");
    assert_eq!(lemmas("two noroviruses"), "two norovirus");
}

#[test]
fn proper_nouns_are_reduced_only_when_plural() {
    assert_eq!(lemmas("Mr Jones sent Americans to Wales"), "mr jones send american to wales");
}

#[test]
fn contractions_and_possessives_give_their_host() {
    let text = "We don’t think the children's ward won't close , I can't and it's late";
    assert_eq!(lemmas(text), "we do think the child ward will close , i can and it late");
    assert_eq!(tags("i dont know"), "PRON AUX VERB");
}

#[test]
fn every_kind_of_token_gets_a_result_in_its_place() {
    let text = "@nurses we need #masks 😷 بخار https://example.org/tests #staysafefolks";
    assert_eq!(
        lemmas(text),
        "@nurses we need mask 😷 بخار https://example.org/tests staysafefolks"
    );
    assert!(tags(text).starts_with("PROPN PRON VERB NOUN SYM X X "), "{}", tags(text));
}

#[test]
fn each_sentence_is_tagged_as_if_alone() {
    let sentences = ["Stores Close Early Across Town", "Ask Bill if we can", "Help is coming"];
    assert_eq!(tags(&sentences.join("\n")), sentences.map(tags).join(" "));
    let sentences = sentences.map(|sentence| format!("{sentence} !"));
    assert_eq!(tags(&sentences.join(" ")), sentences.map(|sentence| tags(&sentence)).join(" "));
}

#[test]
fn a_reused_buffer_holds_only_the_last_text() {
    let mut buffer = tagged("shops closed");
    TAGGER.tag_words(["queues"], &mut buffer);
    assert_eq!(buffer.iter().collect::<Vec<_>>(), [(Tag::Noun, "queue")]);
    TAGGER.tag_tokens("", &Tokens::default(), &mut buffer);
    assert!(buffer.is_empty());
}

#[test]
fn the_data_is_under_three_megabytes() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data")).unwrap();
    let bytes: u64 = files.map(|file| file.unwrap().metadata().unwrap().len()).sum();
    assert!(bytes < 3_000_000, "{bytes}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_tokens_get_one_result_each(text in "(\\PC|[ \n'’#@.]|n't|ies|ing|بخار|😷){0,40}") {
        let tokens = lexed(&text);
        let mut buffer = Tagged::default();
        // The second text is not the one that the spans refer to.
        for source in [&text, "بخار"] {
            TAGGER.tag_tokens(source, &tokens, &mut buffer);
            prop_assert_eq!(buffer.iter().count(), tokens.iter().len());
        }
    }

    #[test]
    fn an_earlier_post_changes_no_tag_or_lemma(
        posts in prop::array::uniform2("(([a-zA-Z]{1,7}|The|shelves|saw|isn't|بخار|😷|#flu|[.!]) ){0,12}"),
    ) {
        let (mut reused, mut fresh) = (Tagged::default(), Tagged::default());
        for post in &posts {
            TAGGER.tag_tokens(post, &lexed(post), &mut reused);
        }
        TAGGER.tag_tokens(&posts[1], &lexed(&posts[1]), &mut fresh);
        prop_assert!(reused.iter().eq(fresh.iter()));
    }

    #[test]
    fn every_word_has_a_lemma_in_lower_case(
        words in prop::collection::vec("[a-zA-ZÉب😷]{0,4}(s|es|ies|ed|ing|est|'s|n't|ے)", 0..10),
    ) {
        let mut buffer = Tagged::default();
        TAGGER.tag_words(words.iter().map(String::as_str), &mut buffer);
        prop_assert_eq!(buffer.len(), words.len());
        for (_, lemma) in buffer.iter() {
            prop_assert!(!lemma.is_empty() && !lemma.contains(char::is_uppercase), "{lemma:?}");
        }
    }
}
