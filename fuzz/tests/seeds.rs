//! Each target builds, and passes on its seeds.

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn each_target_passes_on_its_seeds() {
    for (target, program) in [
        ("lists", env!("CARGO_BIN_EXE_lists")),
        ("models", env!("CARGO_BIN_EXE_models")),
        ("posts", env!("CARGO_BIN_EXE_posts")),
        ("text", env!("CARGO_BIN_EXE_text")),
        ("vectors", env!("CARGO_BIN_EXE_vectors")),
    ] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(target);
        let seeds = Vec::from_iter(fs::read_dir(folder).unwrap().map(|seed| seed.unwrap().path()));
        // Given files, libFuzzer runs each once. Given none, it would not stop.
        assert!(!seeds.is_empty(), "{target}");
        let output = Command::new(program).args(&seeds).output().unwrap();
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{target}: {log}");
        assert_eq!(log.matches("\nExecuted ").count(), seeds.len(), "{target}: {log}");
    }
}
