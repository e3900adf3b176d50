//! `train`, and its model in the other commands.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{fail, folder_with, labelled, labelled_folder, read, scores, succeed};

fn train(folder: &Path, options: &str) -> String {
    let arguments = format!(
        "train posts.csv --merge-labels very\tnegative=negative --batch-size 8 --learning-rate 0.003 {options}"
    );
    String::from_utf8(succeed(folder, &arguments).stdout).unwrap()
}

#[test]
fn every_architecture_learns_and_its_file_scores_new_posts() {
    let folder = labelled_folder();
    for arch in [
        "rnn",
        "gru",
        "lstm",
        "bilstm",
        "attention",
        "cnn",
        "hybrid",
        "lstm --layers 2",
        "cnn --widths 1,4 --subwords 80",
        "cnn --glove --one-vs-rest",
    ] {
        assert!(
            train(folder.path(), &format!("--out model --epochs 6 --arch {arch}"))
                .contains("80 negative, 80 positive. 0 rows left out.\n\n144 posts")
        );
        let labels: Vec<Value> = scores(folder.path(), "--model model")
            .iter()
            .map(|line| line["label"].clone())
            .collect();
        assert_eq!(
            labels,
            [json!("negative"), json!("positive"), json!(null), json!(null)],
            "{arch}"
        );
    }
    let evaluation: Value = serde_json::from_slice(
        &succeed(folder.path(), "evaluate posts.csv --model model --json").stdout,
    )
    .unwrap();
    assert_eq!(evaluation["accuracy"], 1.0);
    succeed(folder.path(), "analyze new.txt --sentiment model --out out");
    let summary: Value = serde_json::from_str(&read(folder.path(), "out/summary.json")).unwrap();
    assert_eq!(
        (&summary["method"]["sentiment_model"], &summary["sentiment"]["scored"]),
        (&json!("cnn"), &json!(2))
    );
}

#[test]
fn the_model_file_is_the_same_on_any_threads_and_cut_posts_are_counted() {
    let folder = labelled_folder();
    let [one, eight] = [1, 8].map(|threads| {
        assert!(
            train(
                folder.path(),
                &format!("--out model --epochs 1 --arch hybrid --max-length 5 --threads {threads}")
            )
            .contains("160 cut")
        );
        fs::read(folder.path().join("model")).unwrap()
    });
    assert!(one == eight);
    let output = succeed(folder.path(), "score posts.csv --model model");
    assert!(String::from_utf8_lossy(&output.stderr).contains("160 long posts"));
}

#[test]
fn training_that_cannot_work_says_why_and_writes_no_file() {
    let folder = folder_with(&[
        ("one.csv", "text,label\ngood,a\nfine,A\n"),
        ("links.csv", "text,label\nhttps://example.org,a\n@b,b\n"),
        ("bare.txt", "good\n"),
        ("posts.csv", &labelled()),
    ]);
    for (arguments, cause) in [
        ("one.csv --arch cnn --out model", "one class"),
        ("links.csv --arch cnn --out model", "no words"),
        ("bare.txt --arch cnn --out model", "--label-column"),
        ("posts.csv --arch cnn --out new/", "folder"),
        ("posts.csv --arch cnn --out model --layers 2", "--layers"),
        ("posts.csv --arch cnn --out model --grid c=1", "--grid"),
        ("posts.csv --arch cnn --out posts.csv", "written over"),
        ("posts.csv --arch cnn --out missing/model", "missing"),
        ("posts.csv --arch cnn --out model --tokenizer bare.txt", "bare.txt"),
        ("posts.csv --arch cnn --out model --dropout 1.5", "dropout"),
    ] {
        let message = fail(folder.path(), &format!("train {arguments}"));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
}

#[test]
#[cfg(all(feature = "wgpu", feature = "ndarray"))]
fn a_model_from_one_device_gives_the_same_scores_on_the_others() {
    let folder = labelled_folder();
    train(folder.path(), "--out model --epochs 1 --arch weighted-words --device software-gpu");
    let on = |device: &str| {
        scores(folder.path(), &format!("--model model --device {device}"))[0]["score"]
            .as_f64()
            .unwrap()
    };
    let on_cpu = on("cpu");
    for device in ["auto", "software-gpu", "ndarray"] {
        assert!((on(device) - on_cpu).abs() < 1e-4, "{device}");
    }
}
