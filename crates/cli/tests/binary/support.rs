//! Runs the binary.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/data/sample.csv");

pub(crate) fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_topicmood"));
    command
        .current_dir(folder)
        .args(arguments.split(' ').map(|word| if word == "SAMPLE" { SAMPLE } else { word }));
    command
}

pub(crate) fn succeed(folder: &Path, arguments: &str) -> Output {
    let output = command(folder, arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output
}

/// The message of a run that must fail cleanly.
pub(crate) fn fail(folder: &Path, arguments: &str) -> String {
    let output = command(folder, arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

pub(crate) fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

pub(crate) fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

/// The feeling hangs on one word, among others that say nothing.
pub(crate) fn labelled() -> String {
    let feelings = [
        ("awful", "Negative"),
        ("dirty", "Very negative"),
        ("lovely", "Positive"),
        ("clean", "positive"),
    ];
    let places = ["ward", "clinic", "pharmacy", "school", "kitchen"];
    let row = |n: usize| {
        format!(
            "The {} in room {} is {},{}\n",
            places[n % 5],
            n / 20,
            feelings[n % 4].0,
            feelings[n % 4].1
        )
    };
    ["text,label\n".to_owned()].into_iter().chain((0..160).map(row)).collect()
}

pub(crate) fn scores(folder: &Path, options: &str) -> Vec<Value> {
    lines(folder, &format!("score new.txt {options}"))
}

/// The lines of JSON that a run prints.
pub(crate) fn lines(folder: &Path, arguments: &str) -> Vec<Value> {
    let output = succeed(folder, arguments);
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

pub(crate) fn labelled_folder() -> tempfile::TempDir {
    let new = "The market is awful\nThe bus is lovely\nوارڈ بہت صاف ہے\nhttps://example.org\n";
    folder_with(&[("posts.csv", &labelled()), ("new.txt", new)])
}
