//! Builds the files that the crate embeds from `data/`. The same sources always give the same bytes.
//!
//! `cargo run --release -p topicmood-tagger --example train -- TREEBANK_FOLDER WORDNET_FOLDER OUT_FOLDER`

use std::error::Error;
use std::fs::{self, File};
use std::path::PathBuf;
use std::{env, io};

use flate2::read::GzDecoder;
use topicmood_tagger::train;

fn main() -> Result<(), Box<dyn Error>> {
    let folders: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [treebank, wordnet, out] = &folders[..] else {
        return Err(
            "expected three folders: that of train.conllu.gz, WordNet's, and one to write into"
                .into(),
        );
    };
    let path = treebank.join("train.conllu.gz");
    let file = File::open(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let sentences = train::parse_treebank(&io::read_to_string(GzDecoder::new(file))?)?;
    for (name, bytes) in train::build(&sentences, |name| fs::read_to_string(wordnet.join(name)))? {
        fs::write(out.join(name), bytes)?;
    }
    Ok(())
}
