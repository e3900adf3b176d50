//! A model file of any released format still opens, and gives the answers that it gave then. The
//! file holds three planted topics over ten word ids, and must never be made again.

use approx::assert_abs_diff_eq;
use topicmood_core::{ModelFile, ModelFileError};
use topicmood_lda_gibbs::Lda;

const FORMAT_1: &[u8] = include_bytes!("format-1/lda.tmood");

#[test]
fn a_model_of_format_1_gives_the_shares_that_it_gave() {
    let lda = Lda::load(FORMAT_1).unwrap();
    assert_eq!((lda.topic_count(), lda.vocabulary_size(), lda.trace().len()), (3, 10, 5));
    assert!(lda.top_words(0, 3).iter().map(|top| top.word).eq([7, 6, 8]));
    for (words, shares) in [
        (&[0, 1, 9][..], [0.00319, 0.00629, 0.99052]),
        (&[4, 4, 7], [0.24293, 0.74992, 0.00715]),
        (&[8, 99], [0.95895, 0.01719, 0.02386]),
    ] {
        assert_abs_diff_eq!(lda.topic_shares(words)[..], shares[..], epsilon = 1e-4);
    }
}

#[test]
fn a_file_that_is_cut_flipped_foreign_or_unsound_has_its_own_error() -> Result<(), ModelFileError> {
    let half = &FORMAT_1[..FORMAT_1.len() / 2];
    assert!(matches!(Lda::load(half), Err(ModelFileError::NotAModel(_))));

    let mut flipped = FORMAT_1.to_vec();
    flipped[FORMAT_1.len() - 1] ^= 0xFF;
    assert!(matches!(Lda::load(&flipped[..]), Err(ModelFileError::Checksum)));

    let mut foreign = Vec::new();
    ModelFile::new("network").write(&mut foreign)?;
    assert!(matches!(Lda::load(&foreign[..]), Err(ModelFileError::WrongKind { .. })));

    let mut unsound = ModelFile::read_any(FORMAT_1)?;
    unsound.put_floats("lda.counts", &[1.0, -1.0, 1.0]);
    assert!(matches!(Lda::restore(&unsound), Err(ModelFileError::Invalid { .. })));
    Ok(())
}
