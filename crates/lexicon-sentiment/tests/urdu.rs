//! The Urdu rules. The posts are model-written.
#![cfg(test)]

use std::sync::LazyLock;

use topicmood_lexicon_sentiment::{Emotion, Scorer, UrduEmotion, UrduSentiment, UserList};

static URDU: LazyLock<UrduSentiment> = LazyLock::new(UrduSentiment::new);

fn intensity(post: &str) -> f64 {
    URDU.score(post).unwrap().intensity
}

#[track_caller]
fn assert_sign(sign: f64, posts: &[&str]) {
    posts.iter().for_each(|post| assert!(intensity(post) * sign > 0.0, "{post}"));
}

#[test]
fn a_negator_reverses_the_word_before_it() {
    assert_sign(
        -1.0,
        &["کھانا اچھا نہیں", "پانی صاف نہیں 😷", "یہ اچھا کام نہیں ہے", "مجھے اچھا نہ لگا"],
    );
    assert_sign(1.0, &["کھانا اچھا ہے", "کھانا برا نہیں"]);
}

#[test]
fn a_lack_is_slightly_negative_and_blame_outweighs_equal_praise() {
    assert!((-0.3..-0.05).contains(&intensity("وارڈ میں کرسی نہیں")));
    assert_sign(-1.0, &["کرسی نہیں نہیں", "عملہ اچھا اور کھانا برا"]);
}

#[test]
fn some_negators_precede_their_word() {
    assert_sign(-1.0, &["نہ اچھا کھانا ملا", "یہ غیر محفوظ ہے"]);
}

#[test]
fn negation_stops_at_the_end_of_a_clause_and_spares_faces() {
    assert_sign(
        1.0,
        &["کھانا اچھا۔ پانی نہیں", "وہ اچھا ہے میں نہیں", "آج 😊 نہیں", "وہ اچھا\nمیں نہیں"],
    );
}

#[test]
fn a_phrase_that_holds_its_negator_is_not_negated_again() {
    let post = "آج کوئی ہلاکت نہیں ہوئی";
    let words: Vec<_> =
        URDU.explain(post).into_iter().map(|word| (&post[word.span], word.weight > 0.0)).collect();
    assert_eq!(words, [("کوئی ہلاکت نہیں", true)]);
    assert_sign(1.0, &["نہ صرف اچھا ہے"]);
}

#[test]
fn intensifiers_scale_the_next_word() {
    let scores = ["تھوڑا اچھا ہے", "اچھا ہے", "بہت اچھا ہے"].map(intensity);
    assert!(0.0 < scores[0] && scores[0] < scores[1] && scores[1] < scores[2], "{scores:?}");
    assert!(intensity("بہت برا ہے") < intensity("برا ہے"));
}

#[test]
fn what_follows_a_contrast_weighs_more() {
    assert_sign(-1.0, &["عملہ اچھا ہے لیکن کھانا برا ہے"]);
    assert_sign(1.0, &["کھانا برا ہے لیکن عملہ اچھا ہے"]);
}

#[test]
fn plurals_and_spelling_variants_are_found() {
    assert_sign(-1.0, &["ہلاکتوں کی خبر", "پابندیاں لگ گئیں", "يہ بُرا ہے"]);
    assert_eq!(intensity("جائزے کی تاریخ ہے"), 0.0);
}

#[test]
fn a_users_word_brings_its_plural_and_can_silence_ours() {
    let urdu =
        UrduSentiment::new().with_words(&UserList::default().rate("قطار", -2.0).rate("اچھا", 0.0));
    let label = |post| urdu.score(post).unwrap().label;
    assert_eq!(["قطاریں لگی ہیں", "اچھا ہے"].map(label), [0, 1]);
}

#[test]
fn a_trouble_that_does_not_ease_is_still_a_trouble() {
    assert_sign(
        -1.0,
        &[
            "درد کم نہیں ہوا",
            "درد ختم نہیں ہو رہا",
            "درد برداشت نہیں ہوتا",
            "اموات رک نہیں رہیں",
            "مہنگائی کم نہیں ہو رہی",
            "اموات نہیں رک رہیں",
            "درد ابھی تک ختم نہیں ہوا",
            "درد دور نہیں ہوا",
            "درد ختم ہونے کا نام نہیں لیتا",
            "مہنگائی کم کرو",
            "امید ختم ہو گئی",
        ],
    );
    assert_sign(1.0, &["درد ختم ہو گیا", "درد اب کم ہے", "درد نہیں ہے", "امید ختم نہیں ہوئی"]);
    let emotions = UrduEmotion::new();
    let emotion = |post| emotions.score(post).map(|score| Emotion::ALL[score.label]);
    assert_eq!(["درد ختم ہو گیا", "درد ختم نہیں ہوا"].map(emotion), [None, Some(Emotion::Sadness)]);
}

#[test]
fn english_words_count_and_obey_the_negators_of_both_languages() {
    assert_sign(
        -1.0,
        &[
            "Terrible service at میو ہسپتال",
            "ڈینگی وارڈ is dirty and unsafe",
            "میو ہسپتال is terrible, worst staff",
            "میو ہسپتال is not good",
            "ڈاکٹر nice نہیں ہیں",
            "میو ہسپتال #NotSafe",
        ],
    );
    assert_sign(1.0, &["ڈاکٹر بہت nice ہیں"]);
}

#[test]
fn the_outcome_of_a_test_is_not_a_feeling() {
    for post in [
        "کورونا کے 500 کیس مثبت",
        "میرا ٹیسٹ پھر سے مثبت ہے",
        "میرا ٹیسٹ پھر سے منفی ہے",
        "میرا ٹیسٹ positive ہے",
        "میرا test مثبت ہے",
    ] {
        assert_eq!(intensity(post), 0.0, "{post}");
    }
    assert_sign(
        1.0,
        &["ان کا جواب مثبت ہے", "ٹیسٹ کا تجربہ بہت مثبت رہا", "کورونا میں مثبت سوچ رکھیں"],
    );
}

#[test]
fn stretched_letters_and_a_missing_space_hide_no_word() {
    assert_eq!(intensity("کھانا خرااااب ہے"), intensity("کھانا خراب ہے"));
    assert_eq!(intensity("کھانا اچھانہیں"), intensity("کھانا اچھا نہیں"));
    assert_eq!(intensity("اچھا انہیں ملا"), intensity("اچھا ملا"));
}

#[test]
fn an_override_reaches_the_listed_forms_that_the_user_did_not_rate() {
    let labels = |words: UserList| {
        let urdu = UrduSentiment::new().with_words(&words.rate("اچھا", -2.0));
        ["اچھا ہے", "اچھی ہے", "اچھے ہیں"].map(|post| urdu.score(post).unwrap().label)
    };
    assert_eq!(labels(UserList::default()), [0, 0, 0]);
    assert_eq!(labels(UserList::default().rate("اچھی", 0.0)), [0, 1, 0]);
}

#[test]
fn the_commonest_emotion_wins_and_a_tie_or_a_negated_word_gives_none() {
    let urdu = UrduEmotion::new();
    let emotion = |post| urdu.score(post).map(|score| Emotion::ALL[score.label]);
    assert_eq!(emotion("خوف اور ڈر ہے اور غصہ بھی"), Some(Emotion::Fear));
    assert_eq!(["خوف ہے اور غصہ بھی", "میں خوش نہیں ہوں", "آج پیر ہے"].map(emotion), [None; 3]);
}

#[test]
fn every_line_of_the_lists_has_a_known_value() {
    let values = |file: &'static str| {
        let lines = file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.map(|line| line.split_once('\t').unwrap().1).collect::<Vec<_>>()
    };
    let valences = values(include_str!("../data/urdu/sentiment.tsv"));
    assert!(
        valences.len() >= 2000
            && valences.iter().all(|value| value.parse::<f64>().unwrap().abs() <= 4.0)
    );
    assert!(
        values(include_str!("../data/urdu/emotion.tsv"))
            .into_iter()
            .all(|name| Emotion::from_name(name).is_some())
    );
    let roles = "booster dampener negator-after negator-before contrast clause-end not-negator easing bearing outcome clinical";
    assert!(
        values(include_str!("../data/urdu/modifiers.tsv"))
            .into_iter()
            .all(|role| roles.split(' ').any(|known| known == role))
    );
}
