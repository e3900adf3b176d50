//! Summed lists, the vote, and the files that users bring. The posts and lists are model-written.
#![cfg(test)]

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use topicmood_lexicon_sentiment::{
    ByLanguage, Emotion, Language, Nrc, Scorer, SentiStrength, SummedList, Threshold, UrduEmotion,
    UrduSentiment, UserList, Vader, Vote,
};

fn label<'a>(scorer: &'a dyn Scorer, post: &str) -> Option<&'a str> {
    scorer.score(post).map(|score| scorer.labels()[score.label].as_str())
}

fn words<'a>(scorer: &dyn Scorer, post: &'a str) -> Vec<(&'a str, f64)> {
    scorer.explain(post).into_iter().map(|word| (&post[word.span], word.weight)).collect()
}

fn list(file: &str) -> UserList {
    UserList::read(file.as_bytes()).unwrap()
}

static SCORERS: LazyLock<[Box<dyn Scorer>; 6]> = LazyLock::new(|| {
    [
        Box::new(SummedList::afinn()),
        Box::new(SummedList::bing()),
        Box::new(Vote::new(SummedList::vader_words())),
        Box::new(SentiStrength::new()),
        Box::new(UrduSentiment::new()),
        Box::new(UrduEmotion::new()),
    ]
});

#[test]
fn a_sum_is_explained_by_its_words_and_phrases() {
    assert_eq!(
        words(&SummedList::afinn(), "😷 #Great staff, but we are FED  UP"),
        [("#Great", 3.0), ("FED  UP", -3.0)]
    );
}

#[test]
fn afinn_finds_a_word_in_a_contraction_unless_the_user_says_not_to() {
    assert_eq!(SummedList::afinn().sum("It won't open"), Some(3.0));
    assert_eq!(SummedList::afinn().with_words(&list("won't 0")).sum("It won’t open"), Some(0.0));
}

#[test]
fn what_a_scorer_cannot_read_is_not_neutral() {
    for scorer in &*SCORERS {
        for post in [
            "",
            "https://example.org/great",
            "[deleted]",
            "🦟",
            "hospital bohat bura hai, very bad",
        ] {
            assert_eq!(
                (scorer.score(post), scorer.explain(post)),
                (None, vec![]),
                "{} {post}",
                scorer.name()
            );
        }
    }
    assert!(SCORERS[..4].iter().all(|scorer| scorer.score("بہت برا 😡").is_none()));
}

#[test]
fn two_votes_win_and_three_different_ones_give_no_label() {
    let third = [("great", -1.0), ("ward", 1.0), ("crowded", 1.0)];
    let vote = Vote::new(SummedList::new("third", Language::English, third));
    assert_eq!(label(&vote, "It is great"), Some("positive"));
    assert_eq!(words(&vote, "It is great"), [("great", 4.0)]);
    assert_eq!(label(&vote, "The ward"), Some("neutral"));
    // AFINN lacks the word, and Bing has it as negative.
    assert_eq!((label(&vote, "It is crowded"), words(&vote, "It is crowded")), (None, vec![]));
}

#[test]
fn a_user_list_is_read_as_people_write_it() {
    let expected = UserList::default()
        .rate("no beds", -2.5)
        .rate("خراب", -2.0)
        .assign("ventilator", Some(Emotion::Fear));
    for file in [
        "no beds\t-2.5\tnote\nخراب\t-2\nventilator\tfear",
        "# mine\n\nno beds -2.5\r\nخراب \u{200E}−2\r\nventilator  Fear\r\n",
        "\u{FEFF}word,score\n\"no beds\",\"-2,5\"\nخراب, -2\nventilator,fear,\n,,\n",
        "score,note,word\n-2.5,a,no beds\n-2,,خراب\nfear,\"b, c\",ventilator",
        "Word;Value\rno beds;-2,5\rخراب;-2\rventilator;fear",
    ] {
        assert_eq!(list(file), expected, "{file}");
    }
    let utf16: Vec<u8> = "\u{FEFF}خراب -2".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(UserList::read(&utf16[..]).unwrap(), list("خراب -2"));
}

#[test]
fn a_line_that_cannot_be_used_is_an_error_with_its_number() {
    for line in [
        &b"bad"[..],
        b"bad -20",
        b"bad NaN",
        b"bad\tvery",
        b"-2",
        b"bad,-2,1",
        b"caf\xE9 1",
        b"bad 2-",
        b"queue,noun,-2",
        b"queue; noun; -2",
        b"\"queue\",\"noun\",-2",
        b"queue\t-2\tfear",
        b"queue -2 fear",
        b"queue* fear",
    ] {
        let error = UserList::read(&[b"good 2\n", line].concat()[..]).unwrap_err();
        assert!(error.to_string().starts_with("line 2: found"), "{error}");
    }
    assert_eq!(
        UserList::read(&b"# nothing\n"[..]).unwrap_err().to_string(),
        "the list has no entries"
    );
}

#[test]
fn every_column_under_a_header_is_used_or_known_to_be_of_no_use() {
    for (file, same) in [
        ("id,keyword,score\n1,queue,-2", "queue -2"),
        ("word,score,emotion\nqueue,-2,anger\njab,1,", "queue -2\nqueue anger\njab 1"),
        ("English Word,Urdu Word,score\nqueue,قطار,-2", "queue -2\nقطار -2"),
        ("word,label,score\nqueue,negative,-2", "queue -2"),
        ("word score\nno beds -2", "no beds -2"),
        ("\"no, thanks\",-2", "no, thanks -2"),
    ] {
        assert_eq!(list(file), list(same), "{file}");
    }
    for (file, place) in [
        ("serial,item,score\n1,queue,-2", "line 1:"),
        ("word,score,mood\nqueue,-2,anger", "line 1:"),
        ("word,score,weight\nqueue,-2,1", "line 2:"),
        ("word,score,emotion\nqueue,-2,calm", "line 2:"),
    ] {
        let error = UserList::read(file.as_bytes()).unwrap_err();
        assert!(error.to_string().starts_with(place), "{file}: {error}");
    }
}

#[test]
fn a_name_with_marks_in_it_is_found_beside_any_punctuation() {
    let vader = Vader::new_with_words(&list("A&E -2"));
    for post in ["The ward (A&E)", "The \"A&E\" ward", "A&E: the ward"] {
        assert_eq!(words(&vader, post).first().map(|word| word.0), Some("A&E"), "{post}");
    }
}

#[test]
fn plain_words_of_feeling_have_a_valence_but_not_in_the_reference() {
    let post = "I am very afraid of the virus";
    let labels = [Vader::new(), Vader::reference()].map(|vader| vader.score(post).unwrap().label);
    assert_eq!(labels, [0, 1]);
}

#[test]
fn our_sentistrength_tables_know_test_results_and_common_complaints() {
    let posts = [
        "My covid test was positive",
        "The results are negative",
        "The clinic isn’t safe",
        "The clinic is safe",
    ];
    assert_eq!(
        posts.map(|post| label(&*SCORERS[3], post).unwrap()),
        ["neutral", "neutral", "negative", "positive"]
    );
}

#[test]
fn user_entries_join_every_list_and_are_normalised_as_text_is() {
    let mine = list("Great -3\nISN’T OPEN -3\n🦟 -3");
    let scorers: [&dyn Scorer; 4] = [
        &Vader::new_with_words(&mine),
        &SummedList::bing().with_words(&mine),
        &Vote::new(SummedList::vader_words()).with_words(&mine),
        &SentiStrength::new().with_words(&mine),
    ];
    for scorer in scorers {
        for post in ["It is great", "It isn't open", "🦟"] {
            assert_eq!(label(scorer, post), Some("negative"), "{} {post}", scorer.name());
        }
    }
}

#[test]
fn vaders_threshold_can_be_set() {
    let at = |value| Vader::new().threshold(Threshold::new(value).unwrap());
    assert_eq!(
        [label(&at(0.05), "It is fine"), label(&at(0.3), "It is fine")],
        [Some("positive"), Some("neutral")]
    );
    assert_eq!(label(&at(0.0), "The ward"), Some("neutral"));
    assert!([-0.1, 1.1, f64::NAN].into_iter().all(|value| Threshold::new(value).is_err()));
}

const NRC_HEADER: &str =
    "anger\tanticipation\tdisgust\tfear\tjoy\tnegative\tpositive\tsadness\tsurprise\ttrust";

fn nrc_table(language: &str, rows: &[(&str, u8, u8, &str)]) -> String {
    let row = |(word, negative, positive, translation): &(_, _, _, _)| {
        format!("{word}\t0\t0\t0\t0\t0\t{negative}\t{positive}\t0\t0\t0\t{translation}\n")
    };
    format!("English Word\t{NRC_HEADER}\t{language} Word\n")
        + &rows.iter().map(row).collect::<String>()
}

#[test]
fn nrc_is_read_as_lines_of_word_and_category() {
    let file = "Terms of use, in a line.\n\nqueue\tanger\t1\nqueue\tnegative\t1\nqueue\tpositive\t0\nnurse\tpositive\t1\njab\tpositive\t1\njab\tnegative\t1\n";
    let nrc = Nrc::read(file.as_bytes()).unwrap();
    assert_eq!(
        words(&nrc.english.unwrap(), "A queue for the nurse's jab, nurse"),
        [("queue", -1.0), ("nurse", 1.0)]
    );
    assert!(nrc.urdu.is_none());
}

#[test]
fn nrc_is_read_as_a_table_whose_repeated_translations_are_averaged() {
    let rows = [("queue", 1, 0, "لمبی قطار"), ("line", 0, 0, "لمبی قطار"), ("nurse", 0, 1, "نرس")];
    let table = nrc_table("Urdu", &rows);
    let nrc = Nrc::read(table.as_bytes()).unwrap();
    assert_eq!(nrc.english.unwrap().sum("A line and a queue"), Some(-1.0));
    assert_eq!(
        words(&nrc.urdu.unwrap(), "نرس کی لمبی قطار ہے"),
        [("نرس", 1.0), ("لمبی قطار", -0.5)]
    );

    let only_urdu: Vec<_> = table.lines().map(|line| line.split_once('\t').unwrap().1).collect();
    let nrc = Nrc::read(only_urdu.join("\n").as_bytes()).unwrap();
    assert!(nrc.english.is_none() && nrc.urdu.is_some());
}

#[test]
fn a_faulty_nrc_file_is_refused() {
    let message = |file: &str| Nrc::read(file.as_bytes()).unwrap_err().to_string();
    assert!(message("queue\tnegative\t1\nqueue\tpositive\t7").starts_with("line 2:"));
    assert!(message("queue\tnegative\t1\nqueue\tcalm\t1").starts_with("line 2:"));
    assert!(message(&nrc_table("Urdu", &[("", 0, 1, "نرس")])).starts_with("line 2:"));
    assert!(message("queue\t-2").starts_with("line 1:"));
    assert!(message(&nrc_table("French", &[("bread", 0, 1, "pain")])).contains("French Word"));
    assert!(message(&nrc_table("Arabic", &[("sick", 1, 0, "مريض")])).contains("Arabic Word"));
    assert!(message("الحكومة\tnegative\t1").contains("neither English nor Urdu"));
}

#[test]
fn nrc_lines_in_urdu_are_the_urdu_list() {
    let nrc = Nrc::read("قطار\tnegative\t1\nاچھا\tpositive\t1".as_bytes()).unwrap();
    assert!(nrc.english.is_none());
    assert_eq!(nrc.urdu.unwrap().sum("لمبی قطار ہے"), Some(-1.0));
}

#[test]
fn each_language_goes_to_its_scorer_alone_or_in_a_batch() {
    let five = Arc::new(SentiStrength::new().five_classes());
    let both =
        ByLanguage::new(five.clone(), Language::Urdu, Arc::new(UrduSentiment::new())).unwrap();
    let posts = ["بہت اچھا ہے", "I hate it", "bohat bura hai", "یہ برا ہے"];
    assert_eq!(
        posts.map(|post| label(&both, post)),
        [Some("positive"), Some("very negative"), None, Some("negative")]
    );
    assert_eq!(both.score(posts[0]).unwrap().by_label, [0.0, 0.0, 0.0, 1.0, 0.0]);
    assert_eq!(words(&both, posts[3])[0].0, "برا");

    let mut tokens = posts.map(|_| topicmood_textprep::Tokens::default());
    posts.iter().zip(&mut tokens).for_each(|(post, tokens)| topicmood_textprep::lex(post, tokens));
    let batch: Vec<_> = posts.into_iter().zip(&tokens).collect();
    assert_eq!(both.score_batch(&batch).unwrap(), posts.map(|post| both.score(post)));
    assert!(ByLanguage::new(five, Language::Urdu, Arc::new(UrduEmotion::new())).is_err());
}

proptest! {
    #[test]
    fn any_post_gives_a_score_in_range_and_spans_in_order(
        post in r"( |!|\.|not |very |baaad|love|won't|miss|:\)|😡|#|_|اچھا|نہیں|بہت|ڈر|نہ|لیکن|وں|\PC){0,24}",
    ) {
        for scorer in &*SCORERS {
            let words = scorer.explain(&post);
            prop_assert!(scorer.score(&post).map_or(words.is_empty(), |score| score.intensity.abs() <= 1.0));
            prop_assert!(words.iter().all(|word| post.get(word.span.clone()).is_some()));
            prop_assert!(words.is_sorted_by_key(|word| word.span.start));
        }
    }

    #[test]
    fn no_file_makes_a_reader_panic(file in "(positive|negative|joy|خراب|good|[01*#\t\n\r,;\" -]){0,30}") {
        if let Ok(words) = UserList::read(file.as_bytes()) {
            prop_assert!(words.ratings().all(|(_, rating)| rating.abs() <= 5.0));
        }
        prop_assert!(Nrc::read(file.as_bytes()).map_or(true, |nrc| nrc.english.or(nrc.urdu).is_some()));
    }
}
