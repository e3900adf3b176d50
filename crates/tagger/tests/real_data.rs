//! Accuracy on the English Web Treebank, with its own tokens and sentences.

use std::error::Error;
use std::fs::File;
use std::path::Path;
use std::{env, io};

use flate2::read::GzDecoder;
use topicmood_tagger::train::parse_treebank;
use topicmood_tagger::{Tagged, Tagger};

/// The shares of right tags and right lemmas, over all words and punctuation.
///
/// A lemma comes from our own tag, and is right if it equals the treebank's in lower case. Nothing
/// is left out: where the treebank mends a typo or expands an abbreviation, we count as wrong.
fn accuracy(split: &str, recase: fn(&str) -> String) -> Result<(f64, f64), Box<dyn Error>> {
    let folder = Path::new(&env::var("TOPICMOOD_DATA")?).join("ud-english-ewt");
    let file = File::open(folder.join(format!("{split}.conllu.gz")))?;
    let (tagger, mut tagged) = (Tagger::new(), Tagged::default());
    let (mut words, mut tags, mut lemmas) = (0.0, 0.0, 0.0);
    for sentence in parse_treebank(&io::read_to_string(GzDecoder::new(file))?)? {
        tagger.tag_words(sentence.words.iter().map(|word| recase(&word.form)), &mut tagged);
        assert_eq!(tagged.len(), sentence.words.len());
        for (word, (tag, lemma)) in sentence.words.iter().zip(tagged.iter()) {
            words += 1.0;
            tags += f64::from(tag == word.tag);
            lemmas += f64::from(lemma == word.lemma.to_lowercase());
        }
    }
    Ok((tags / words, lemmas / words))
}

fn capitalised(word: &str) -> String {
    let mut rest = word.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn the_test_split_gets_93_percent_of_tags_and_95_of_lemmas() {
    let (tags, lemmas) = accuracy("test", str::to_owned).unwrap();
    println!("test: tags {tags:.4}, lemmas {lemmas:.4}");
    assert!(tags >= 0.93 && lemmas >= 0.95, "tags {tags}, lemmas {lemmas}");
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn the_dev_split_is_tagged_well_in_any_casing() {
    for (casing, recase) in [
        ("as written", str::to_owned as fn(&str) -> String),
        ("lower case", str::to_lowercase),
        ("capitals", str::to_uppercase),
        ("headline", capitalised),
    ] {
        let (tags, lemmas) = accuracy("dev", recase).unwrap();
        println!("dev, {casing}: tags {tags:.4}, lemmas {lemmas:.4}");
        assert!(tags >= 0.92 && lemmas >= 0.95, "{casing}: tags {tags}, lemmas {lemmas}");
    }
}
