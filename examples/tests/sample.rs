//! Each program runs on the bundled sample.
#![cfg(test)]

use std::process::Command;

/// What it printed. Every program must say what its data is worth, and draw a confusion matrix.
fn run(program: &str, figures: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let output =
        Command::new(program).args(["--out", "page.html"]).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    for figure in figures.iter().chain(&["Predicted label", "Posts in each class"]) {
        assert!(page.contains(figure), "{figure}");
    }
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(printed.contains("mean little"));
    printed
}

/// The first figure in the first row for this model.
fn score(printed: &str, model: &str) -> f64 {
    let mut rows = printed.lines().map(|line| Vec::from_iter(line.split('|').map(str::trim)));
    rows.find(|cells| cells.get(1) == Some(&model)).unwrap()[2][..5].parse().unwrap()
}

fn beats_the_majority(printed: &str, model: &str) -> bool {
    score(printed, model) > score(printed, "majority class")
}

#[test]
#[ignore = "trains networks"]
fn reddit_lstm() {
    let printed = run(env!("CARGO_BIN_EXE_reddit-lstm"), &["LSTM: Loss by epoch"]);
    assert_eq!(score(&printed, "the word list itself"), 1.0);
    assert!(beats_the_majority(&printed, "SVM") && score(&printed, "LSTM") > 0.0);
}

#[test]
#[ignore = "trains networks"]
fn hybrid() {
    let printed = run(env!("CARGO_BIN_EXE_hybrid"), &["hybrid: Accuracy by epoch"]);
    assert!(beats_the_majority(&printed, "hybrid") && printed.contains("ties the keywords on"));
}

#[test]
#[ignore = "trains networks"]
fn weighted_words() {
    let printed = run(env!("CARGO_BIN_EXE_weighted-words"), &["most negative"]);
    assert!(beats_the_majority(&printed, "CNN, width 1"));
}

#[test]
#[ignore = "trains networks"]
fn aisa_hcm() {
    let printed = run(env!("CARGO_BIN_EXE_aisa-hcm"), &["BSO in run 1", "AISA-HCM, run 5"]);
    assert!(beats_the_majority(&printed, "AISA-HCM: with both"));
}

#[test]
#[ignore = "trains networks"]
fn bilingual() {
    let printed = run(env!("CARGO_BIN_EXE_bilingual"), &["Urdu emotion"]);
    assert_eq!(printed.matches("| BiLSTM with attention, one-vs-rest |").count(), 4);
    assert!(beats_the_majority(&printed, "SVM, our features"));
}
