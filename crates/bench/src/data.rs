//! The jobs' inputs.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use topicmood::Corpus;
use topicmood::posts::ReadOptions;

use crate::{Arguments, Result};

pub(crate) const SENTIMENTS: [&str; 3] = ["negative", "neutral", "positive"];

pub(crate) fn read_text(path: &Path) -> Result<String> {
    let is_gzip = path.extension().is_some_and(|extension| extension == "gz");
    let text = File::open(path).and_then(|file| {
        if is_gzip {
            io::read_to_string(MultiGzDecoder::new(file))
        } else {
            io::read_to_string(file)
        }
    });
    Ok(text.map_err(|error| format!("{}: {error}", path.display()))?)
}

impl Arguments {
    pub(crate) fn data_file(&self, name: &str) -> Result<PathBuf> {
        Ok(self.data.as_ref().ok_or("set TOPICMOOD_DATA to the folder of the corpora")?.join(name))
    }

    /// The documents, and the word of each id. Ids go by first use.
    pub(crate) fn corpus(&self) -> Result<(Corpus, Vec<String>)> {
        let text = read_text(
            &self.corpus.clone().map_or_else(|| self.data_file("bench/tweets.txt.gz"), Ok)?,
        )?;
        let (mut corpus, mut ids, mut words) = (Corpus::default(), HashMap::new(), Vec::new());
        for line in text.lines() {
            corpus.push(line.split_whitespace().map(|word| {
                *ids.entry(word).or_insert_with(|| {
                    words.push(word.to_owned());
                    words.len() as u32 - 1
                })
            }));
        }
        Ok((corpus, words))
    }

    pub(crate) fn corona_tweets(&self) -> Result<Vec<String>> {
        self.texts("corona/train.csv.gz")
    }

    pub(crate) fn texts(&self, name: &str) -> Result<Vec<String>> {
        let rows = ReadOptions::new().times(false).open(self.data_file(name)?)?;
        rows.map(|row| Ok(row?.post?.text)).collect()
    }

    /// The texts of a split of `tweeteval-sentiment`, and their classes from negative to positive.
    pub(crate) fn sentiment_tweets(&self, split: &str) -> Result<(Vec<String>, Vec<usize>)> {
        let path = self.data_file(&format!("tweeteval-sentiment/{split}.jsonl.gz"))?;
        let rows = ReadOptions::new().times(false).label_column("label").open(path)?;
        rows.map(|row| {
            let post = row?.post?;
            let label = post.label.unwrap_or_default();
            let class = SENTIMENTS.iter().position(|&name| name == label);
            Ok((post.text, class.ok_or_else(|| format!("`{label}` is not a sentiment"))?))
        })
        .collect()
    }
}
