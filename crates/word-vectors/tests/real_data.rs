//! Training on real tweets, and exchanging files with gensim.

use std::collections::HashMap;
use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::process::Command;
use std::{env, io};

use flate2::read::GzDecoder;
use topicmood_core::Corpus;
use topicmood_word_vectors::{Format, Glove, SkipGram, WordVectors};

fn tweets() -> Result<(Corpus, Vec<String>), Box<dyn Error>> {
    let file = File::open(Path::new(&env::var("TOPICMOOD_DATA")?).join("bench/tweets.txt.gz"))?;
    let text = io::read_to_string(GzDecoder::new(file))?;
    let mut words: Vec<_> = text.split_whitespace().collect();
    words.sort_unstable();
    words.dedup();
    let ids: HashMap<_, _> = words.iter().copied().zip(0..).collect();
    let corpus = text.lines().map(|line| line.split_whitespace().map(|word| ids[word])).collect();
    Ok((corpus, words.into_iter().map(str::to_owned).collect()))
}

fn assert_related_words_are_near(vectors: &WordVectors) {
    for (word, related) in [("oil", "crude"), ("nurses", "doctors"), ("pasta", "rice")] {
        let neighbours = vectors.neighbours(word, 10);
        assert!(neighbours.iter().any(|near| near.word == related), "{word}: {neighbours:?}");
    }
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn skip_gram_finds_related_words_alike_on_one_thread_and_three() {
    let (corpus, words) = tweets().unwrap();
    let fit = |threads| {
        let params = SkipGram::params().dimension(32).epochs(3);
        params.threads(threads).fit(&corpus, &words).unwrap()
    };
    let vectors = fit(3);
    assert_related_words_are_near(&vectors);
    assert_eq!(vectors, fit(1));
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn glove_finds_related_words() {
    let (corpus, words) = tweets().unwrap();
    assert_related_words_are_near(&Glove::params().dimension(32).fit(&corpus, &words).unwrap());
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn gensim_opens_our_files_and_we_open_its_files() {
    let (corpus, mut words) = tweets().unwrap();
    let corpus = corpus.select(0..2000);
    for (&id, odd) in corpus.document(0).iter().zip(["بخار", "😷", "no\u{A0}break", "2020"]) {
        words[id as usize] = odd.to_owned();
    }
    let vectors = SkipGram::params().min_count(1).epochs(1).fit(&corpus, &words).unwrap();
    assert!(vectors.get("no\u{A0}break").is_some());
    let folder = tempfile::tempdir().unwrap();
    let [ours, theirs] = ["ours", "theirs"].map(|name| folder.path().join(name));
    for (kind, format) in [
        ("text", Format::Word2vecText),
        ("binary", Format::Word2vecBinary),
        ("glove", Format::GloveText),
    ] {
        vectors.write(File::create(&ours).unwrap(), format).unwrap();
        let status = Command::new(env::var_os("TOPICMOOD_PYTHON").unwrap_or("python3".into()))
            .args([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/gensim_round_trip.py"), kind])
            .args([&ours, &theirs])
            .status();
        assert!(status.unwrap().success(), "{kind}");
        let returned = WordVectors::read(BufReader::new(File::open(&theirs).unwrap())).unwrap();
        assert_eq!(returned, vectors, "{kind}");
    }
}
