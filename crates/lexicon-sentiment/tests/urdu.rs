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
    let roles = "booster dampener negator-after negator-before contrast clause-end not-negator";
    assert!(
        values(include_str!("../data/urdu/modifiers.tsv"))
            .into_iter()
            .all(|role| roles.split(' ').any(|known| known == role))
    );
}
