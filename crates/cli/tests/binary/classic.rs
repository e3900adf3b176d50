//! `train` with the classic models, and `compare`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{fail, folder_with, labelled, labelled_folder, scores, succeed};

const MERGE: &str = "--merge-labels very\tnegative=negative";

fn printed(folder: &Path, arguments: &str) -> String {
    String::from_utf8(succeed(folder, arguments).stdout).unwrap()
}

#[test]
fn every_algorithm_learns_and_writes_the_same_file_on_any_threads() {
    let folder = labelled_folder();
    let algorithms = "naive-bayes logistic svm knn tree forest extra-trees boosting elm".split(' ');
    for arch in algorithms
        .chain(["svm --one-vs-rest --balanced"])
        .chain(cfg!(feature = "nn").then_some("aisa-hcm"))
    {
        let [one, three] = [1, 3].map(|threads| {
            succeed(
                folder.path(),
                &format!("train posts.csv {MERGE} --out model --threads {threads} --arch {arch}"),
            );
            fs::read(folder.path().join("model")).unwrap()
        });
        assert!(one == three, "{arch}");
        let lines = scores(folder.path(), "--model model --explain");
        let labels = Vec::from_iter(lines.iter().map(|line| line["label"].clone()));
        assert_eq!(
            labels,
            [json!("negative"), json!("positive"), json!(null), json!(null)],
            "{arch}"
        );
    }
}

#[test]
fn the_search_is_shown_and_a_single_value_fixes_a_setting() {
    let folder = labelled_folder();
    let train = |grid: &str| {
        printed(folder.path(), &format!("train posts.csv --arch knn --out model --grid {grid}"))
    };
    // 128 neighbours are all the posts of a fold, so they always give the majority.
    let table = train("neighbours=128,9");
    let settings = table.lines().filter_map(|line| Some(line.split_once(" neighbours=")?.1));
    assert_eq!(Vec::from_iter(settings), ["9", "128"]);
    assert_eq!(train("neighbours=128 --grid neighbours=9"), table);
    assert!(!train("neighbours=1").contains("set aside"));
}

#[test]
fn compare_warns_that_a_model_file_may_know_the_test_posts() {
    let folder = labelled_folder();
    succeed(folder.path(), "train posts.csv --arch tree --out model");
    let output = succeed(folder.path(), "compare posts.csv --arch tree --model model --quiet");
    assert!(String::from_utf8_lossy(&output.stderr).contains("ranks too high"));
}

#[test]
fn a_word_list_can_give_the_labels() {
    let posts: String = labelled()
        .lines()
        .skip(1)
        .map(|row| row.split(',').next().unwrap().to_owned() + "\n")
        .collect();
    let folder = folder_with(&[("posts.txt", &posts), ("new.txt", "awful\nlovely\n")]);
    let train = |options: &str| {
        printed(
            folder.path(),
            &format!("train posts.txt --arch svm --out model --label-with vader{options}"),
        )
    };
    assert!(train(" --threshold 0.5").contains(" neutral"));
    assert!(train("").contains(": 80 negative, 80 positive."));
    assert_eq!(scores(folder.path(), "--model model")[0]["label"], "negative");
}

#[test]
fn merges_reach_a_ready_model_and_never_move_a_trained_models_labels_twice() {
    let folder = labelled_folder();
    let results = |arguments: String| -> Value {
        serde_json::from_str(&printed(folder.path(), &format!("{arguments} --json"))).unwrap()
    };
    let ranked = results(String::from(
        "compare posts.csv --merge-labels negative=bad,very\tnegative=bad --arch tree --model vader",
    ));
    assert_eq!(ranked["models"][1]["accuracy"]["mean"], 1.0);

    let swap = "--merge-labels very\tnegative=positive,negative=positive,positive=negative";
    succeed(folder.path(), &format!("train posts.csv {swap} --arch svm --out model"));
    assert_eq!(results(format!("evaluate posts.csv {swap} --model model"))["accuracy"], 1.0);
}

#[test]
fn a_swap_of_labels_reaches_a_model_that_was_not_trained_with_it() {
    let folder = labelled_folder();
    succeed(folder.path(), &format!("train posts.csv {MERGE} --arch svm --out model"));
    let swap = "--merge-labels very\tnegative=positive,negative=positive,positive=negative";
    let results =
        printed(folder.path(), &format!("evaluate posts.csv {swap} --model model --json"));
    assert_eq!(serde_json::from_str::<Value>(&results).unwrap()["accuracy"], 1.0);
}

#[test]
fn compare_gives_an_option_to_the_models_that_take_it() {
    let folder = labelled_folder();
    let compare =
        format!("compare posts.csv {MERGE} --arch tree --json --threshold 0.9 --model afinn");
    assert!(fail(folder.path(), &compare).contains("--threshold does not apply to `afinn`"));
    let results = printed(folder.path(), &format!("{compare} --model vader"));
    let results: Value = serde_json::from_str(&results).unwrap();
    let accuracy = |name: &str| {
        let mut models = results["models"].as_array().unwrap().iter();
        models.find(|model| model["model"] == name).unwrap()["accuracy"]["mean"].as_f64()
    };
    assert_eq!([accuracy("afinn"), accuracy("vader")], [Some(1.0), Some(0.0)]);
}

#[test]
fn compare_ranks_the_models_above_the_majority() {
    let folder = labelled_folder();
    let arguments = format!("compare posts.csv {MERGE} --arch tree,svm --model afinn --repeats 3");
    let results: Value =
        serde_json::from_str(&printed(folder.path(), &format!("{arguments} --json"))).unwrap();
    let models = results["models"].as_array().unwrap();
    assert_eq!((models.len(), &models[3]["model"]), (4, &json!("majority")));
    assert_eq!(models[0]["macro_f1"], json!({"mean": 1.0, "deviation": 0.0}));
    assert_eq!(models[3]["accuracy"]["mean"], 0.5);
    let [one, three] =
        [1, 3].map(|threads| printed(folder.path(), &format!("{arguments} --threads {threads}")));
    assert!(one == three && one.ends_with("0.333 ± 0.000\n"), "{one}");
}

#[test]
fn a_model_of_three_classes_is_not_ranked_beside_models_of_five() {
    let message = fail(labelled_folder().path(), "compare posts.csv --arch tree --model vader");
    assert!(message.contains("`very negative`") && message.contains("--merge-labels"), "{message}");
}

#[test]
fn copies_of_a_text_do_not_reward_learning_by_heart() {
    // Labels that nothing predicts, with each text posted again in three other forms.
    let word =
        |n: u32| String::from_iter([n / 26, n % 26].map(|digit| char::from(b'a' + digit as u8)));
    let rows = (0..200_u32).flat_map(|n| {
        let (text, label) =
            (format!("the ward {}", word(n).repeat(3)), n.wrapping_mul(2_654_435_761) >> 20 & 1);
        [text.to_uppercase(), format!("RT @a: {text}"), format!("{text}! https://t.co/{n}"), text]
            .map(|copy| format!("{copy},{label}\n"))
    });
    let folder =
        folder_with(&[("posts.csv", &format!("text,label\n{}", rows.collect::<String>()))]);
    let results: Value =
        serde_json::from_str(&printed(folder.path(), "compare posts.csv --arch tree --json"))
            .unwrap();
    assert!(results["models"][0]["accuracy"]["mean"].as_f64().unwrap() < 0.65, "{results}");
}

#[test]
fn what_cannot_work_says_why_and_writes_no_file() {
    let folder = folder_with(&[
        ("one.csv", "text,label\ngood,a\nfine,A\n"),
        ("two.csv", "text,label\ngood,a\nbad,b\n"),
        ("links.csv", "text,label\nhttps://example.org,a\n@b,b\n"),
        ("marks.csv", "text,label\n...,a\n!!!,b\n"),
        ("stop.csv", "text,label\nthe and,a\nof the,b\n"),
    ]);
    for (arguments, cause) in [
        ("train one.csv --arch svm --out model", "one class"),
        ("train links.csv --arch svm --out model", "no words"),
        ("train marks.csv --arch svm --out model", "no words"),
        ("train stop.csv --arch svm --out model --cleaning hybrid", "no words"),
        ("train links.csv --arch svm --out model --label-with vader", "scored none"),
        ("train two.csv --arch bert --out model", "extra-trees"),
        ("train two.csv --arch svm --out two.csv", "written over"),
        ("train two.csv --arch svm --out model --epochs 3", "--epochs"),
        ("train two.csv --arch svm --out model --threshold 0.3", "--label-with"),
        ("train two.csv --arch svm --out model --grid trees=3", "it has [c]"),
        ("train two.csv --arch svm --out model --grid c=-1", "-1"),
        ("train two.csv --arch knn --out model --grid neighbours=2.5", "whole number"),
        ("compare two.csv", "set aside"),
        ("compare two.csv --test-share 1", "below 1"),
    ] {
        let message = fail(folder.path(), arguments);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
}
