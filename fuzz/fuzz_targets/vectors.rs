//! Any bytes as a file of word vectors, in each format.
#![no_main]

use topicmood::word_vectors::{Format, WordVectors};

const FORMATS: [Format; 3] = [Format::Word2vecText, Format::Word2vecBinary, Format::GloveText];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let told = FORMATS.map(|format| WordVectors::reader().format(format));
    for reader in told.into_iter().chain([WordVectors::reader()]) {
        let Ok(vectors) = reader.read(bytes) else { continue };
        let Some(word) = vectors.words().last() else { continue };
        check(&vectors, word);
        let kept = reader.keep([word]).read(bytes).expect("a part of a sound file is sound");
        // A word that was cut inside a character is not spelled in the file as it is here.
        assert!(kept.get(word) == vectors.get(word) || word.ends_with('\u{FFFD}'));
    }
});

fn check(vectors: &WordVectors, word: &str) {
    for (_, vector) in vectors.iter() {
        assert_eq!(vector.len(), vectors.dimension());
        assert!(vector.iter().all(|value| value.is_finite()));
    }
    for neighbour in vectors.neighbours(word, 3) {
        assert!((-1.0..=1.0).contains(&neighbour.similarity), "{neighbour:?}");
    }
    // Without a header, a first word could be the signature of another kind of file.
    for format in [Format::Word2vecText, Format::Word2vecBinary] {
        let mut file = Vec::new();
        if vectors.write(&mut file, format).is_ok() {
            let again = WordVectors::reader().format(format).read(&file[..]);
            assert!(again.expect("what was written is read").iter().eq(vectors.iter()));
        }
    }
}
