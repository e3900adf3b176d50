//! The word-list scorers and their options. The posts and lists are model-written.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{fail, folder_with, read, succeed};

const MIXED: &str = "The nurses are angry\nمجھے بہت غصہ ہے\nhospital bohat bura hai\n";
const NRC: &str = "angry\tnegative\t1\nangry\tpositive\t0\n";

fn column(folder: &Path, arguments: &str, key: &str) -> Value {
    let printed = String::from_utf8(succeed(folder, arguments).stdout).unwrap();
    printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[key].take()).collect()
}

#[test]
fn each_post_goes_to_a_scorer_of_its_language_or_stays_unscored() {
    let folder = folder_with(&[("posts.txt", MIXED), ("nrc.txt", NRC), ("mine.txt", "angry -1")]);
    let labels =
        |model| column(folder.path(), &format!("score posts.txt --model {model}"), "label");
    for model in [
        "vader",
        "sentistrength",
        "afinn",
        "bing",
        "vote",
        "nrc --nrc nrc.txt",
        "list --lexicon mine.txt",
    ] {
        assert_eq!(labels(model), json!(["negative", "negative", null]), "{model}");
    }
    assert_eq!(labels("sentistrength-5"), json!(["very negative", "negative", null]));
    assert_eq!(labels("ekman"), json!(["anger", "anger", null]));
    assert_eq!(labels("urdu"), json!([null, "negative", null]));
    assert_eq!(labels("vader-reference"), json!(["negative", "neutral", "neutral"]));
}

#[test]
fn a_users_list_overrides_both_languages_and_explain_shows_where() {
    let folder = folder_with(&[
        ("posts.txt", "😷 No Beds\nیہ خراب ہے\n.\n"),
        ("mine.txt", "no beds\t-3\nخراب -1\n"),
    ]);
    assert_eq!(
        column(
            folder.path(),
            "score posts.txt --model vader --lexicon mine.txt --explain",
            "words"
        ),
        json!([
            [{"text": "No Beds", "start": 5, "end": 12, "weight": -3.0}],
            [{"text": "خراب", "start": 5, "end": 13, "weight": -1.25}],
            [],
        ])
    );
}

#[test]
fn a_list_of_numbers_and_emotions_serves_a_model_that_uses_either() {
    let folder = folder_with(&[
        ("posts.txt", "A ventilator\n"),
        ("mine.txt", "ventilator -3\nventilator fear"),
    ]);
    for (model, label) in [("vader", "negative"), ("ekman", "fear")] {
        let arguments = format!("score posts.txt --lexicon mine.txt --model {model}");
        assert_eq!(column(folder.path(), &arguments, "label"), json!([label]));
    }
}

#[test]
fn the_threshold_and_a_users_tables_change_the_labels() {
    let folder =
        folder_with(&[("posts.txt", "It is fine\n"), ("EmotionLookupTable.txt", "fin*\t-2")]);
    let labels = |options| column(folder.path(), &format!("score posts.txt {options}"), "label");
    assert_eq!(labels("--model vader --threshold 0.1"), json!(["positive"]));
    assert_eq!(labels("--model vader --threshold 0.3"), json!(["neutral"]));
    assert_eq!(labels("--model sentistrength --sentistrength-tables ."), json!(["negative"]));
}

#[test]
fn an_option_that_cannot_work_is_an_error() {
    let files = [
        ("posts.txt", MIXED),
        ("nrc.txt", NRC),
        ("numbers.txt", "jab 1"),
        ("moods.txt", "jab fear"),
        ("stems.txt", "queue* -3"),
        ("bad.txt", "jab 1\nخراب"),
    ];
    let folder = folder_with(&files);
    for (options, message) in [
        ("--model afinn --threshold 0.3", "--threshold does not apply to `afinn`"),
        ("--nrc nrc.txt", "--nrc does not apply to `sentiment`, only to: nrc, vote"),
        ("--model bing --sentistrength-tables .", "--sentistrength-tables does not apply"),
        ("--model vader-reference --lexicon numbers.txt", "--lexicon with numbers does not apply"),
        ("--lexicon moods.txt", "--lexicon with emotions does not apply"),
        ("--lexicon stems.txt", "ends in `*` does not apply to `sentiment`"),
        ("--model nrc", "by --nrc"),
        ("--model list", "by --lexicon"),
        ("--model vader --threshold -0.3", "must be from 0 to 1"),
        ("--lexicon bad.txt", "bad.txt: line 2: found \"خراب\""),
        ("--lexicon absent.txt", "absent.txt: "),
        ("--model sentistrength --sentistrength-tables .", "EmotionLookupTable.txt"),
    ] {
        let printed = fail(folder.path(), &format!("score posts.txt {options}"));
        assert!(printed.contains(message), "{printed}");
    }
}

#[test]
fn analyze_scores_emotions_unless_told_not_to_and_credits_its_lists() {
    let folder = folder_with(&[
        ("posts.txt", "The jab queue is bad\nThe jab queue is long\n"),
        ("mine.txt", "queue fear"),
    ]);
    succeed(
        folder.path(),
        "analyze posts.txt --out a --sentiment vote --emotion ekman --lexicon mine.txt",
    );
    assert!(read(folder.path(), "a/posts.csv").contains(",fear,"));
    let summary = read(folder.path(), "a/summary.json");
    assert!(
        summary.contains("vote of afinn, bing and vader-words, with urdu-lists for urdu posts")
    );

    succeed(folder.path(), "analyze posts.txt --out b --emotion none");
    assert!(summary.contains("ekman") && !read(folder.path(), "b/summary.json").contains("ekman"));
    assert!(
        fail(folder.path(), "analyze posts.txt --out c --emotion none --lexicon mine.txt")
            .contains("does not apply")
    );
}

#[test]
fn results_are_never_written_over_a_list() {
    for (list, options) in [("jab,1", "--lexicon"), (NRC, "--sentiment vote --nrc")] {
        let folder = folder_with(&[("in.txt", MIXED), ("posts.csv", list)]);
        let printed = fail(folder.path(), &format!("analyze in.txt --out . {options} posts.csv"));
        assert!(printed.contains("would be written over"), "{printed}");
        assert_eq!(read(folder.path(), "posts.csv"), list);
    }
}
