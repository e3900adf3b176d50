//! The built-in models `sentiment` and `emotion`. The posts are model-written.
#![cfg(test)]

use std::path::Path;
use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use topicmood::lexicon_sentiment::{Emotion, UserList};
use topicmood::{DEFAULT_EMOTION_SCORER, DEFAULT_SCORER, Error, Scorer, ScorerOptions, scorer};

static SENTIMENT: LazyLock<Arc<dyn Scorer>> = LazyLock::new(|| scorer(DEFAULT_SCORER).unwrap());
static EMOTION: LazyLock<Arc<dyn Scorer>> =
    LazyLock::new(|| scorer(DEFAULT_EMOTION_SCORER).unwrap());

const NEGATIVE: &[&str] = &[
    "The clinic isn’t safe",
    "The clinic isn\u{92}t safe",
    "Our school canteen wasn’t clean",
    "queue was not bad, food was bad",
    "ward was (dirty)",
    "guards were \"rude\"",
    "#terrible service",
    "#NotSafe",
    "service terrible!!!!!!",
    "new clinic😡😡",
    "third visit 👎🏽",
    "nobody came, no ambulance :(",
    "not this week :(",
    "we are fed up with queues",
    "they let down the whole village",
    "کھانا اچھا نہیں",
];
const POSITIVE: &[&str] =
    &["clinic today ❤️", "pharmacy👍", "❤️", "no fever :)", "over the moon about it"];
const POSITIVE_TESTS: &[&str] = &[
    "My father tested positive for dengue",
    "Ali's swab is positive",
    "We are all covid positive",
];
const NEGATIVE_TESTS: &[&str] =
    &["My test came back negative", "His scan was negative for cancer", "covid test: negative"];

fn label<'a>(scorer: &'a dyn Scorer, post: &str) -> Option<&'a str> {
    scorer.score(post).map(|score| scorer.labels()[score.label].as_str())
}

fn weights(scorer: &dyn Scorer, post: &str, word: &str) -> Vec<f64> {
    let words = scorer.explain(post).into_iter();
    words.filter(|found| &post[found.span.clone()] == word).map(|found| found.weight).collect()
}

#[test]
fn punctuation_faces_negation_and_phrases_are_read() {
    for (posts, expected) in [(NEGATIVE, "negative"), (POSITIVE, "positive")] {
        for post in posts {
            assert_eq!(label(&**SENTIMENT, post), Some(expected), "{post}");
        }
    }
    assert_eq!(SENTIMENT.score("It isn’t safe"), SENTIMENT.score("It isn't safe"));
}

#[test]
fn the_result_of_a_medical_test_is_no_opinion() {
    for (posts, wrong) in [(POSITIVE_TESTS, "positive"), (NEGATIVE_TESTS, "negative")] {
        for post in posts {
            assert!(label(&**SENTIMENT, post).is_some_and(|label| label != wrong), "{post}");
        }
    }
    assert_eq!(label(&**SENTIMENT, "A very positive visit"), Some("positive"));
}

#[test]
fn the_model_written_posts_hold_none_of_those_sentences() {
    let plain = |text: &str| text.to_lowercase().replace(['’', '\u{92}'], "'");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../builtin-models/training/posts");
    for emotion in EMOTION.labels() {
        let file = plain(&std::fs::read_to_string(folder.join(format!("{emotion}.txt"))).unwrap());
        let posts = [NEGATIVE, POSITIVE, POSITIVE_TESTS, NEGATIVE_TESTS].concat();
        for post in posts.into_iter().filter(|post| post.contains(' ')) {
            assert!(!file.contains(&plain(post)), "{post}");
        }
    }
}

#[test]
fn each_word_is_judged_at_its_own_place() {
    let found = weights(&**SENTIMENT, "queue was not bad, food was bad", "bad");
    assert!(matches!(found[..], [first, second] if first > 0.0 && second < 0.0), "{found:?}");
}

#[test]
fn health_posts_get_their_emotion() {
    for (post, emotion) in [
        ("These officials are lying about the outbreak, shame on them", "anger"),
        ("The clinic floor is filthy and the smell is revolting", "disgust"),
        ("So worried that the fever will reach our town", "fear"),
        ("Grandpa recovered, thank you nurses", "joy"),
        ("We lost her to cholera last night 😢", "sadness"),
        ("Wow, I did not expect that", "surprise"),
        ("The district reported 12 dengue cases on Monday", "neutral"),
        ("مجھے بہت غصہ ہے", "anger"),
    ] {
        assert_eq!(label(&**EMOTION, post), Some(emotion), "{post}");
    }
}

#[test]
fn an_urdu_post_with_no_emotion_is_neutral_unless_the_scorer_has_no_such_label() {
    let post = "کلینک صبح نو بجے کھلتا ہے";
    let score = EMOTION.score(post).unwrap();
    assert_eq!((&*EMOTION.labels()[score.label], score.by_label[score.label]), ("neutral", 1.0));
    assert_eq!(EMOTION.explain(post), []);
    assert_eq!(scorer("ekman").unwrap().score(post), None);
    assert_eq!(label(&**EMOTION, "مجھے بہت ڈر لگ رہا ہے"), Some("fear"));
}

#[test]
fn an_emotions_words_carry_its_sign_and_a_neutral_post_has_none() {
    let post = "I am terrified of this virus, good luck";
    assert!(weights(&**EMOTION, post, "terrified")[0] < 0.0);
    assert!(weights(&**EMOTION, post, "good").is_empty());
    assert!(weights(&**EMOTION, "So happy today", "happy")[0] > 0.0);
    assert_eq!(EMOTION.explain("The bus leaves at nine"), []);
}

#[test]
fn a_post_with_nothing_to_read_or_in_a_third_language_gets_no_label() {
    let french = "Je suis très content de la nouvelle clinique et des médecins";
    for post in ["", " ", "https://example.org/a", "@user 12", "[deleted]", french, "医院很好"]
    {
        for model in [&SENTIMENT, &EMOTION] {
            assert_eq!((model.score(post), model.explain(post)), (None, vec![]), "{post}");
        }
    }
}

#[test]
fn an_unknown_word_scores_the_same_whatever_came_before() {
    let stretched = format!("horrif{}yingest", "i".repeat(50));
    let posts = ["horrifiiyingest", "not horrifiiyingest", "horrifiiyingest covid", &stretched];
    let shared = topicmood::scorer("sentiment").unwrap();
    for post in posts.iter().chain(&posts) {
        assert_eq!(shared.score(post), topicmood::scorer("sentiment").unwrap().score(post));
    }
}

#[test]
fn a_long_posts_score_settles_as_it_grows() {
    let post = "The bus to the hospital was late again, though the driver was polite. ";
    let [long, longer] = [100, 1000].map(|copies| SENTIMENT.score(&post.repeat(copies)).unwrap());
    assert!((long.intensity - longer.intensity).abs() < 0.02);
    let sobs = "😭".repeat(100_000);
    assert_eq!(label(&**SENTIMENT, &sobs), Some("negative"));
    assert_eq!(EMOTION.explain(&sobs).len(), 100_000);
}

#[test]
fn a_users_entries_replace_what_the_models_learned() {
    let words = UserList::default()
        .rate("load shedding", -3.0)
        .rate("sick", 3.0)
        .rate("great", 0.0)
        .assign("red zone", Some(Emotion::Fear))
        .assign("angry", None);
    let [sentiment, emotion] =
        ScorerOptions::default().words(words).open_pair("sentiment", "emotion").unwrap();
    for (plain, changed, post, before, after) in [
        (&SENTIMENT, &sentiment, "Load shedding at the lab today", "neutral", "negative"),
        (&SENTIMENT, &sentiment, "That was sick", "negative", "positive"),
        (&SENTIMENT, &sentiment, "The great hall opens at six", "positive", "neutral"),
        (&EMOTION, &emotion, "Our street is in the red zone", "neutral", "fear"),
        (&EMOTION, &emotion, "The rash is angry", "anger", "neutral"),
    ] {
        let found = [label(&***plain, post), label(&**changed, post)];
        assert_eq!(found, [Some(before), Some(after)], "{post}");
    }
    assert!(weights(&*sentiment, "Load shedding again", "Load shedding")[0] < 0.0);
    assert!(sentiment.accuracy()[0].posts.ends_with("with the default words and settings"));
}

#[test]
fn a_threshold_is_refused() {
    let refusal = ScorerOptions::default().threshold(0.3).open("sentiment").err();
    assert!(matches!(refusal, Some(Error::OptionDoesNotApply { option: "--threshold", .. })));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_post_gets_probabilities_and_ordered_spans(
        post in "(the |not |good|#Not|Safe|#é|İ|😡|❤️|:\\(|tested positive |fed up|[ -~]|\\PC){0,30}",
    ) {
        let tokens = topicmood::textprep::lexed(&post);
        prop_assume!(tokens.language() != Some(topicmood::textprep::Language::Urdu));
        for model in [&SENTIMENT, &EMOTION] {
            if let Some(score) = model.score(&post) {
                prop_assert!((score.by_label.iter().sum::<f64>() - 1.0).abs() < 1e-9);
                prop_assert!(score.by_label.iter().all(|&p| p <= score.by_label[score.label]));
                prop_assert!(score.intensity.abs() <= 1.0);
            }
            let words = model.explain(&post);
            prop_assert!(words.iter().all(|word| post.get(word.span.clone()).is_some()));
            prop_assert!(words.is_sorted_by(|a, b| a.span.end <= b.span.start));
        }
    }
}
