//! Each rule of SentiStrength, on small tables of our own. The posts are model-written.
#![cfg(test)]

use std::io;

use topicmood_lexicon_sentiment::{
    ListError, Mood, Scorer, SentiStrength, SentiStrengthTables, Strengths, UserList,
};

const FILES: [(&str, &[u8]); 8] = [
    (
        "EmotionLookupTable.txt",
        b"good\t2\tcaf\xE9 note\r\nlove\t3\r\nhappy\t3\r\nsuperb\t4\r\nbliss\t5\r\nbad\t-2\r\nawful\t-3\r\nhate\t-4\r\n\
          mild\t1\r\nmiss\t-2\r\nmissed\t-2\r\npain*\t-3\r\npaint*\t1\r\npainless\t2\r\nna\xEFve\t-2",
    ),
    ("IdiomLookupTable.txt", b"not half bad\t3\r\ngood grief\t-2\r\ngood friday\t1"),
    ("EmoticonLookupTable.txt", b":)\t1\r\n:(\t-1\r\n(^ ^)\t1\r\n:|\t0"),
    ("BoosterWordList.txt", b"very\t1\r\nextremely\t2\r\nslightly\t-1"),
    ("NegatingWordList.txt", b"not\r\ndon't\r\nnever"),
    ("QuestionWords.txt", b"why\r\nwhy"),
    ("SlangLookupTable.txt", b"h8\thate\r\nily\ti love you"),
    ("EnglishWordList.txt", b"hello\r\nhatte\r\nward"),
];

fn tables(files: &[(&str, &[u8])]) -> Result<SentiStrengthTables, ListError> {
    SentiStrengthTables::read(|name| {
        let file = files.iter().find(|file| file.0 == name);
        file.map(|file| file.1).ok_or(io::ErrorKind::NotFound.into())
    })
}

fn small() -> SentiStrength {
    SentiStrength::with_tables(tables(&FILES).unwrap())
}

#[track_caller]
fn assert_strengths(scorer: &SentiStrength, cases: &[(&str, i8, i8)]) {
    for &(post, positive, negative) in cases {
        assert_eq!(scorer.strengths(post), Some(Strengths { positive, negative }), "{post}");
    }
}

#[test]
fn a_post_takes_its_strongest_word_of_each_sign() {
    assert_strengths(
        &small(),
        &[
            ("The ward", 1, -1),
            ("It is mild", 1, -1),
            ("GOOD food, bad beds. I love it. I hate it", 3, -4),
            ("so naïve of you", 1, -2),
        ],
    );
}

#[test]
fn a_stem_matches_unless_a_word_or_a_longer_stem_does() {
    assert_strengths(
        &small(),
        &[
            ("painful", 1, -3),
            ("pain", 1, -3),
            ("painless", 2, -1),
            ("painting", 1, -1),
            ("Spain", 1, -1),
        ],
    );
}

#[test]
fn one_letter_too_many_is_only_repaired() {
    assert_strengths(
        &small(),
        &[("haappy", 3, -1), ("goood", 2, -1), ("loove", 3, -1), ("it is hatte", 1, -1)],
    );
}

#[test]
fn two_letters_too_many_add_one() {
    assert_strengths(
        &small(),
        &[("haaaappy", 4, -1), ("looove", 4, -1), ("baaaad", 1, -3), ("paaainful", 1, -4)],
    );
}

#[test]
fn emphasis_with_no_sentiment_word_follows_the_mood() {
    for post in ["hellooo", "The ward!"] {
        assert_strengths(&small(), &[(post, 2, -1)]);
        assert_strengths(&small().mood(Mood::Neutral), &[(post, 1, -1)]);
        assert_strengths(&small().mood(Mood::Negative), &[(post, 1, -2)]);
    }
}

#[test]
fn an_idiom_overrides_its_words() {
    assert_strengths(
        &small(),
        &[
            ("not half bad", 3, -1),
            ("Good grief", 1, -2),
            ("on Good Friday", 1, -1),
            ("good. Grief", 2, -1),
        ],
    );
}

#[test]
fn one_booster_shifts_the_next_word_only() {
    assert_strengths(
        &small(),
        &[
            ("very good", 3, -1),
            ("extremely bad", 1, -4),
            ("slightly awful", 1, -2),
            ("very very good", 3, -1),
            ("extremely superb", 5, -1),
            ("very good and bad", 3, -2),
            ("veryyy good", 4, -1),
        ],
    );
}

#[test]
fn negation_flips_and_halves_a_positive_word_and_silences_a_negative_one() {
    assert_strengths(
        &small(),
        &[
            ("not good", 1, -1),
            ("I don’t love it", 1, -2),
            ("not superb", 1, -2),
            ("not bliss", 1, -3),
            ("I do not hate him", 1, -1),
        ],
    );
}

#[test]
fn negation_reaches_past_boosters_and_commas_only() {
    assert_strengths(
        &small(),
        &[
            ("not very good", 1, -2),
            ("not, happy", 1, -2),
            ("never not happy", 1, -2),
            ("not that happy", 3, -1),
            ("I am not. Happy", 3, -1),
        ],
    );
}

#[test]
fn an_exclamation_is_positive_unless_its_sentence_is_negative() {
    assert_strengths(&small(), &[("It is bad!", 1, -2), ("It is bad. Go!", 2, -2)]);
}

#[test]
fn repeated_punctuation_with_an_exclamation_mark_strengthens_the_latest_word() {
    assert_strengths(&small().lone_exclamation_strengthens(true), &[("I love it!", 4, -1)]);
    assert_strengths(
        &small(),
        &[
            ("I love it!", 3, -1),
            ("I love it!!!", 4, -1),
            ("good but bad?!", 2, -3),
            ("I love it??", 3, -1),
        ],
    );
}

#[test]
fn the_second_of_two_strong_words_gains_one() {
    assert_strengths(
        &small(),
        &[
            ("happy love", 4, -1),
            ("awful hate", 1, -5),
            ("good love", 3, -1),
            ("happy and love", 3, -1),
            ("awful love", 3, -3),
        ],
    );
}

#[test]
fn an_emoticon_is_worth_two_wherever_it_stands() {
    assert_strengths(
        &small(),
        &[
            (":)", 2, -1),
            ("I love :(", 3, -2),
            ("I hate :(", 1, -4),
            ("not :)", 2, -1),
            ("home (^ ^)", 2, -1),
            ("home :|", 1, -1),
        ],
    );
}

#[test]
fn miss_is_both_positive_and_negative() {
    assert_strengths(
        &small(),
        &[("I miss you", 2, -2), ("I missed you", 1, -2), ("I don't miss you", 1, -1)],
    );
}

#[test]
fn slang_stands_for_its_expansion() {
    assert_strengths(&small(), &[("I h8 it", 1, -4), ("ily", 3, -1)]);
}

#[test]
fn questions_and_capitals_count_only_when_asked_to() {
    assert_strengths(&small(), &[("Is it awful?", 1, -3), ("It is GOOD", 2, -1)]);
    assert_strengths(
        &small().questions_soften(true),
        &[("Is it awful?", 1, -2), ("why is it awful", 1, -2), ("It is awful. Why?", 1, -3)],
    );
    assert_strengths(
        &small().capitals_strengthen(true),
        &[("It is GOOD", 3, -1), ("It is Good", 2, -1)],
    );
}

#[test]
fn the_lead_of_the_stronger_side_gives_the_class() {
    let (three, five) = (small(), small().five_classes());
    for (post, of_three, of_five, intensity) in [
        ("I hate it", "negative", "very negative", -0.75),
        ("good and awful", "negative", "negative", -0.25),
        ("love and awful", "neutral", "neutral", 0.0),
        ("good", "positive", "positive", 0.25),
        ("love", "positive", "very positive", 0.5),
    ] {
        for (scorer, label) in [(&three, of_three), (&five, of_five)] {
            let score = scorer.score(post).unwrap();
            assert_eq!(
                (scorer.labels()[score.label].as_str(), score.intensity),
                (label, intensity)
            );
        }
    }
}

#[test]
fn our_tables_need_no_files() {
    assert_strengths(
        &SentiStrength::new(),
        &[
            ("I love it", 3, -1),
            ("I do not hate him", 1, -1),
            ("new clinic😡", 1, -2),
            ("hahahaha", 2, -1),
            ("My father tested positive", 1, -1),
            ("I really love it", 4, -1),
        ],
    );
}

#[test]
fn a_user_overrides_words_and_adds_stems() {
    let words = UserList::default().rate("love", 0.0).rate("overcrowd*", -3.0).rate("very", -2.0);
    assert_strengths(
        &small().with_words(&words),
        &[("love", 1, -1), ("overcrowding", 1, -3), ("very good", 2, -2)],
    );
}

#[test]
fn the_later_editions_file_name_is_enough() {
    let later =
        SentiStrength::with_tables(tables(&[("SentimentLookupTable.txt", b"calm\t2")]).unwrap());
    assert_strengths(&later, &[("very calm", 2, -1)]);
}

#[test]
fn a_faulty_folder_is_refused_with_the_file_and_line() {
    let message = |files| tables(files).unwrap_err().to_string();
    assert!(message(&FILES[1..]).contains("EmotionLookupTable.txt"));
    let faulty = [FILES[0], ("BoosterWordList.txt", b"very\t1\r\nmost\tnine")];
    assert!(message(&faulty).starts_with(r#"BoosterWordList.txt: line 2: found "most\tnine""#));
    assert!(message(&[("EmotionLookupTable.txt", b"")]).ends_with("no entries"));
}
