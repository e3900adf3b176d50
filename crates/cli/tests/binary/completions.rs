//! `topicmood completions`.

use crate::support::{folder_with, succeed};

#[test]
fn every_shell_gets_a_script_that_knows_the_options() {
    let folder = folder_with(&[]);
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = succeed(folder.path(), &format!("completions {shell}")).stdout;
        assert!(String::from_utf8(script).unwrap().contains("topic-model"), "{shell}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_options_names_and_paths() {
    let folder = folder_with(&[("topics.tmood", "")]);
    let script = succeed(folder.path(), "completions bash").stdout;
    std::fs::write(folder.path().join("script"), script).unwrap();
    // What bash does at a tab, at the end of the line.
    let tab = r#"source ./script; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _topicmood "$1" "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
        echo "${COMPREPLY[@]}""#;
    for (line, expected) in [
        ("ana", "analyze"),
        ("analyze posts.csv --topic-", "--topic-model --topic-edits"),
        ("analyze posts.csv --emotion no", "none"),
        ("analyze posts.csv --topic-model to", "topics.tmood"),
        ("analyze posts.csv --text-column to", "to"),
        ("score - --model vad", "vader vader-reference"),
        ("score - --format js", "jsonl json"),
        ("train posts.csv --arch l", "logistic lstm"),
    ] {
        let mut bash = std::process::Command::new("bash");
        bash.current_dir(&folder).args(["-c", tab, "bash", "topicmood"]).args(line.split(' '));
        let offered = String::from_utf8(bash.output().unwrap().stdout).unwrap();
        assert_eq!(offered.trim(), expected, "{line}");
    }
}
