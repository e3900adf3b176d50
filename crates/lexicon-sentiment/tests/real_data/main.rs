//! The scorers against the original programs, and against people's labels.
#![cfg(test)]

mod afinn;
mod sentistrength;
mod urdu;
mod vader;

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;

use flate2::read::GzDecoder;
use serde_json::Value;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn read(name: &str) -> Outcome<String> {
    let folder = std::env::var("TOPICMOOD_DATA").map_err(|_| "TOPICMOOD_DATA is not set")?;
    let mut bytes = Vec::new();
    GzDecoder::new(File::open(Path::new(&folder).join(name))?).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn rows(name: &str) -> Outcome<Vec<Value>> {
    Ok(read(name)?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

fn text(row: &Value) -> &str {
    row["text"].as_str().or(row["body"].as_str()).unwrap_or_default()
}

/// What a script beside this file prints: a line for each post.
fn python(script: &str, posts: &[String]) -> Outcome<String> {
    let mut file = tempfile::NamedTempFile::new()?;
    let lines: Vec<_> = posts.iter().map(serde_json::to_string).collect::<Result<_, _>>()?;
    file.write_all(lines.join("\n").as_bytes())?;
    let python = std::env::var_os("TOPICMOOD_PYTHON").unwrap_or("python3".into());
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/real_data").join(script);
    let output = Command::new(python).arg(script).arg(file.path()).output()?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout)?;
    assert_eq!(printed.lines().count(), posts.len());
    Ok(printed)
}

/// Pearson's r.
fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let [a, b] = [a, b].map(|values| {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        values.iter().map(|value| value - mean).collect::<Vec<_>>()
    });
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}
