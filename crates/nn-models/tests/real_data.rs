//! Training on real tweets.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::Path;

use flate2::read::GzDecoder;
use topicmood_nn_models::{Architecture, Input, Network};

/// Each tweet's word ids and class. Every new word and label takes the next number.
fn read(
    split: &str,
    [words, labels]: &mut [HashMap<String, u32>; 2],
) -> io::Result<Vec<(Vec<u32>, usize)>> {
    let data = std::env::var_os("TOPICMOOD_DATA").expect("TOPICMOOD_DATA is set");
    let file = File::open(Path::new(&data).join(format!("bench/labelled-{split}.tsv.gz")))?;
    let number = |numbers: &mut HashMap<String, u32>, key: &str| {
        let next = numbers.len() as u32;
        *numbers.entry(key.to_owned()).or_insert(next)
    };
    let tweet = |(label, text): (&str, &str)| {
        (
            text.split_whitespace().map(|word| number(words, word)).collect(),
            number(labels, label) as usize,
        )
    };
    Ok(io::read_to_string(GzDecoder::new(file))?
        .lines()
        .filter_map(|line| line.split_once('\t'))
        .map(tweet)
        .collect())
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn one_epoch_on_corona_tweets_is_far_above_the_commonest_class() {
    let mut numbers = [HashMap::new(), HashMap::new()];
    let [training, test] = ["train", "test"].map(|split| read(split, &mut numbers).unwrap());
    let examples: Vec<_> =
        training.iter().map(|(words, class)| Input::new(words).labelled(*class)).collect();
    let inputs: Vec<_> = test.iter().map(|(words, _)| Input::new(words)).collect();
    for architecture in [Architecture::gru(), Architecture::weighted_words()] {
        let network = Network::params(architecture).epochs(1).fit(
            &examples,
            numbers[0].len(),
            numbers[1].len(),
        );
        let classes = network.unwrap().predict(&inputs).unwrap();
        let right = classes.iter().zip(&test).filter(|(found, (_, class))| *found == class).count();
        // The commonest class has 43%.
        assert!(right * 100 > test.len() * 65, "{right} of {}", test.len());
    }
}
