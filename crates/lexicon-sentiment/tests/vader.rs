//! What each rule set makes of small posts.

use std::sync::LazyLock;

use proptest::prelude::*;
use topicmood_lexicon_sentiment::{Polarity, Scorer, Vader};
use topicmood_textprep::{Tokens, lex};

// Being statics, these also show that a scorer is `Send + Sync`.
static VADER: LazyLock<Vader> = LazyLock::new(Vader::new);
static REFERENCE: LazyLock<Vader> = LazyLock::new(Vader::reference);

fn assert_all(label: Option<&str>, posts: &[&str]) {
    for post in posts {
        let found = VADER.score(post).map(|score| VADER.labels()[score.label].as_str());
        assert_eq!(found, label, "{post}: {:?}", weights(&VADER, post));
    }
}

fn compound(post: &str) -> f64 {
    VADER.polarity(post).map_or(f64::NAN, |polarity| polarity.compound)
}

/// What `explain` gives, with weights to two decimals.
fn weights<'a>(vader: &Vader, post: &'a str) -> Vec<(&'a str, f64)> {
    let found = vader.explain(post).into_iter();
    found.map(|part| (&post[part.span], (part.weight * 100.0).round() / 100.0)).collect()
}

const NEGATIVE: Option<&str> = Some("negative");
const NEUTRAL: Option<&str> = Some("neutral");
const POSITIVE: Option<&str> = Some("positive");

#[test]
fn every_apostrophe_negates_alike() {
    assert_all(NEGATIVE, &["The clinic isn't safe"]);
    for word in ["isn’t", "isn\u{92}t", "isn`t", "isn&#39;t", "isn‚Äôt", "isnt", "isn t", "is not"]
    {
        assert_eq!(
            compound(&format!("The clinic {word} safe")),
            compound("The clinic isn't safe"),
            "{word}"
        );
    }
}

#[test]
fn each_word_is_judged_at_its_own_position() {
    assert_eq!(weights(&VADER, "queue was not bad, food was bad"), [("bad", 1.85), ("bad", -2.5)]);
    assert_eq!(weights(&VADER, "good staff but good food"), [("good", 0.95), ("good", 2.85)]);
    // Half of the first valence is the second, which misleads the original.
    assert_eq!(weights(&VADER, "love it but ty"), [("love", 1.6), ("ty", 2.4)]);
    assert_eq!(weights(&REFERENCE, "love it but ty"), [("love", 0.8), ("ty", 1.6)]);
}

#[test]
fn negation_ends_with_its_clause() {
    assert_all(
        POSITIVE,
        &[
            "not today. Great staff",
            "not now, great staff",
            "not yet\ngreat staff",
            "not me - great staff",
            "not big but great",
        ],
    );
    assert_all(
        NEGATIVE,
        &["not very \"safe\"", "not at all good", "no good", "nobody helped", "not #safe"],
    );
    assert_all(
        POSITIVE,
        &["no real problem", "not only safe", "without doubt good", "never so happy"],
    );
}

#[test]
fn punctuation_and_spelling_hide_no_word() {
    assert_all(
        NEGATIVE,
        &[
            "ward was (dirty)",
            "#terrible service",
            "service terrible!!!!!!",
            "service...terrible…",
            "ward:“dirty”/cold",
            "**_terrible_**",
            "dirty-2 days",
            "#TerribleService #ward",
            "#NotSafe",
            "#so_sad",
            "𝐭𝐞𝐫𝐫𝐢𝐛𝐥𝐞",
            "baaaad",
            "this pain's endless",
        ],
    );
    assert_eq!(compound("goooood"), compound("good"));
}

#[test]
fn emphasis_strengthens_and_hedges_weaken() {
    let posts = [
        "ward is kind of bad",
        "ward is bad",
        "ward is very bad",
        "ward is very BAD",
        "ward is very BAD!!",
    ];
    assert!(posts.map(compound).is_sorted_by(|weaker, stronger| weaker > stronger));
    assert_eq!(compound("WARD IS BAD 😷"), compound("ward is bad 😷"));
    assert_eq!(compound("bad https://a.org/?a?b!c"), compound("bad"));
}

#[test]
fn emoji_count_as_whole_clusters() {
    assert_all(POSITIVE, &["clinic today ❤️", "clinic today❤", "clinic👍🏽", "😊"]);
    assert_all(NEGATIVE, &["new clinic😡😡", "👎🏿clinic", "💔", "clinic 🤦🏽‍♀️"]);
    assert_all(NEUTRAL, &["clinic 👩‍⚕️🇵🇰✋"]);
    assert_eq!(weights(&VADER, "new😡😡"), [("😡", -2.9), ("😡", -2.9)]);
}

#[test]
fn negation_never_flips_a_face() {
    assert_all(
        NEGATIVE,
        &["nobody came, no ambulance :(", "not today :(", "never again😡", "not now :-((("],
    );
    assert_all(POSITIVE, &["not today :)", "not now :D", "didn't queue <3", "not yet ❤️"]);
}

#[test]
fn ordinary_punctuation_and_numbers_are_not_faces_or_codes() {
    assert_all(
        NEUTRAL,
        &["cases (up 5%) today", "187 new cases", "vitamin D: one a week", "smallpox exposure"],
    );
}

#[test]
fn the_longest_phrase_wins() {
    assert_all(
        NEGATIVE,
        &[
            "we are fed up with queues",
            "FED-UP",
            "#FedUp",
            "I can’t stand it",
            "a cover-up",
            "heart attack",
        ],
    );
    assert_all(POSITIVE, &["she is cancer free", "can't wait", "not fed up"]);
    assert_eq!(weights(&VADER, "they screwed  up"), [("screwed  up", -1.5)]);
}

#[test]
fn phrases_are_found_at_any_place_in_a_long_post() {
    for words in 0..200 {
        let post = format!("{}fed up", "ward ".repeat(words));
        assert_eq!(weights(&VADER, &post), [("fed up", -1.8)]);
    }
}

#[test]
fn the_outcome_of_a_test_is_not_a_feeling() {
    assert_all(
        NEUTRAL,
        &[
            "My father tested positive for dengue",
            "My test came back negative",
            "the swab that they took at the clinic last week was negative",
            "Got tested yesterday. Negative!",
            "he was positive for malaria",
            "she is HIV-positive",
            "3 more positive cases",
            "results are negative",
            "did not test positive",
            "my cancer test was negative",
            "tested negative for the flu",
            "a false positive",
            "#TestedPositive",
            "no fever, no new cases",
            "he is in intensive care",
        ],
    );
}

#[test]
fn positive_and_negative_are_still_feelings_elsewhere() {
    assert_all(
        POSITIVE,
        &[
            "stay positive during covid",
            "a positive experience at the test centre",
            "the test staff were very positive",
        ],
    );
    assert_all(
        NEGATIVE,
        &[
            "covid has a negative impact",
            "why is everyone so negative",
            "tested positive and I am scared",
        ],
    );
}

#[test]
fn a_short_cut_word_is_not_read_as_another_word() {
    assert_all(NEUTRAL, &["RT @a: ring the clinic for ass…"]);
    assert_all(NEGATIVE, &["RT @a: the clinic is terrible…"]);
}

#[test]
fn only_the_reference_scores_what_it_cannot_read() {
    let posts = [
        "",
        " \n",
        "https://t.co/good",
        "@love 12 ...",
        "[deleted]",
        "پانی صاف نہیں 😡",
        "el servicio es terrible",
        "doctor acha nahi hai",
    ];
    assert_all(None, &posts);
    assert!(
        posts.iter().all(|post| VADER.explain(post).is_empty() && REFERENCE.score(post).is_some())
    );
}

/// The expected values are vaderSentiment 3.3.2's.
#[test]
fn the_reference_keeps_the_originals_numbers_and_faults() {
    for (post, [negative, neutral, positive, compound]) in [
        ("", [0.0, 0.0, 0.0, 0.0]),
        ("The clinic isn’t safe", [0.0, 0.508, 0.492, 0.4404]),
        ("The clinic isn't VERY safe!!", [0.484, 0.516, 0.0, -0.5788]),
        ("My father tested positive for dengue", [0.0, 0.581, 0.419, 0.5574]),
        ("nobody came, no ambulance :(", [0.289, 0.394, 0.316, 0.0531]),
        ("we are fed up with queues", [0.0, 1.0, 0.0, 0.0]),
        ("the ward was kind of bad but staff were good", [0.168, 0.562, 0.27, 0.3514]),
        ("پانی صاف نہیں 😭", [0.383, 0.617, 0.0, -0.4767]),
    ] {
        assert_eq!(
            REFERENCE.polarity(post),
            Some(Polarity { negative, neutral, positive, compound }),
            "{post}"
        );
    }
    assert_eq!(weights(&REFERENCE, "(dirty) ward😭"), [("dirty", -1.9), ("😭", -2.1)]);
}

#[test]
fn scorers_have_their_names_and_labels() {
    assert_eq!((VADER.name(), REFERENCE.name()), ("vader", "vader-reference"));
    assert_eq!(VADER.labels(), ["negative", "neutral", "positive"]);
    let score = VADER.score("the ward was good").unwrap();
    assert_eq!(
        (score.label, score.intensity, score.by_label),
        (2, 0.4404, vec![0.0, 0.508, 0.492])
    );
}

/// Quadratic time would make these run for hours.
#[test]
fn very_long_posts_are_scored() {
    for post in [
        "😭".repeat(100_000),
        "bad but ".repeat(100_000),
        format!("#{} sad", "SadDay".repeat(100_000)),
    ] {
        assert!(compound(&post) < -0.99);
        assert!(REFERENCE.polarity(&post).unwrap().compound < -0.4);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(3000))]

    #[test]
    fn any_post_gets_bounded_scores_and_ordered_spans(
        post in r"(\PC|[ -~]|#[A-Za-zéİ]{1,6}| (no|not|but|so|GOOD|baaad|fed up|test|positive|kind of) |:\(|😭|بخار|&amp;|\n){0,30}",
    ) {
        let mut tokens = Tokens::default();
        lex(&post, &mut tokens);
        for vader in [&*VADER, &*REFERENCE] {
            let score = vader.score(&post);
            prop_assert_eq!(&score, &vader.score_lexed(&post, &tokens));
            prop_assert!(score.is_none_or(|score| score.intensity.abs() <= 1.0));
            let mut end = 0;
            for part in vader.explain(&post) {
                prop_assert!(part.span.start >= end && post.get(part.span.clone()).is_some());
                end = part.span.end;
            }
        }
    }
}
