//! Reading as a caller sees it, on files and streams that the tests write.

#![cfg(test)]

mod archives;
mod collectors;
mod dates;
mod encodings;
mod json;
mod limits;
#[cfg(feature = "parquet")]
mod parquet_files;
mod properties;
mod streams;
mod tables;
mod workbooks;

use std::io::Write;

use flate2::write::GzEncoder;
use topicmood_posts::{Fault, Notice, Post, PostReader, PostsError, ReadOptions, Row};

/// What `files/pandas.xlsx` and `files/pandas.parquet` hold.
const PANDAS_CSV: &str = "id,created_at,region,text\n\
    1,2024-04-25 15:00,North,\"no beds, terrible\"\n\
    2,2024-04-03,South,پانی صاف نہیں 😷\n\
    3,,,=great care\n";

/// Everything that a reader gave.
struct Outcome {
    rows: Vec<Row>,
    notices: Vec<Notice>,
}

impl Outcome {
    fn of(mut reader: PostReader) -> Result<Self, PostsError> {
        let rows = reader.by_ref().collect::<Result<_, _>>()?;
        Ok(Self { rows, notices: reader.notices() })
    }

    fn posts(&self) -> Vec<Post> {
        self.rows.iter().map(|row| row.post.clone().unwrap()).collect()
    }

    fn texts(&self) -> Vec<Result<&str, Fault>> {
        let posts = self.rows.iter().map(|row| row.post.as_ref());
        posts.map(|post| post.map(|post| post.text.as_str()).map_err(Fault::clone)).collect()
    }
}

fn try_read(
    name: &str,
    content: impl AsRef<[u8]>,
    options: &ReadOptions,
) -> Result<Outcome, PostsError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, content).unwrap();
    Outcome::of(options.open(path)?)
}

#[track_caller]
fn read(name: &str, content: impl AsRef<[u8]>) -> Outcome {
    try_read(name, content, &ReadOptions::new()).unwrap()
}

/// Checks that the file is refused by a message that has its name and each of `phrases`.
#[track_caller]
fn assert_refused(name: &str, content: impl AsRef<[u8]>, options: &ReadOptions, phrases: &[&str]) {
    let message = try_read(name, content, options).err().expect("an error").to_string();
    for phrase in phrases.iter().chain([&name]) {
        assert!(message.contains(phrase), "`{phrase}` is not in: {message}");
    }
}

fn gzip(content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(content.as_ref()).unwrap();
    encoder.finish().unwrap()
}
