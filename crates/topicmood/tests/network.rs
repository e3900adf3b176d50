//! Networks on text, through the library.
#![cfg(test)]
#![cfg(feature = "nn")]

use topicmood::nn_models::{Architecture, Device};
use topicmood::{
    Input, Labelled, Scorer, Scoring, StartingVectors, TextNetwork, TextNetworkParams, Units,
};

fn fit(params: TextNetworkParams) -> TextNetwork {
    let feelings = [
        ("This ward is awful", "negative"),
        ("This ward is lovely", "positive"),
        ("یہ وارڈ گندا ہے", "negative"),
        ("یہ وارڈ صاف ہے", "positive"),
    ];
    // Each text comes twice.
    let posts =
        (0..160).map(|n| (format!("{} {} 😷", feelings[n % 4].0, n / 8), feelings[n % 4].1));
    params
        .trainer(|trainer| trainer.epochs(8).batch_size(8).learning_rate(0.003))
        .fit(&Labelled::pairs(posts).unwrap())
        .unwrap()
}

#[test]
fn the_deciding_word_has_the_largest_contribution_in_both_languages() {
    for (architecture, units) in [
        (Architecture::weighted_words(), Units::Words),
        (Architecture::cnn(), Units::Subwords(200)),
    ] {
        let mut architecture = architecture;
        if let topicmood::nn_models::Encoder::Convolution { widths, .. } =
            &mut architecture.words.encoder
        {
            *widths = vec![1];
        }
        let model = fit(TextNetwork::params(architecture).units(units));
        for (text, word, sign) in
            [("@a This ward is AWFUL 😷", "AWFUL", -1.0), ("یہ وارڈ صاف ہے", "صاف", 1.0)]
        {
            let strongest = model
                .explain(text)
                .into_iter()
                .max_by(|a, b| (a.weight * sign).total_cmp(&(b.weight * sign)))
                .unwrap();
            let score = model.score(text).unwrap();
            assert_eq!(&text[strongest.span], word);
            assert!(
                score.intensity * sign > 0.5
                    && (score.intensity - (score.by_label[1] - score.by_label[0])).abs() < 1e-12
            );
        }
    }
}

#[test]
fn a_saved_model_scores_a_post_the_same_alone_and_in_a_batch() {
    let model = fit(TextNetwork::params(Architecture::hybrid()));
    assert_eq!(model.networks()[0].history().validation_posts, 16);
    let mut bytes = Vec::new();
    model.save(&mut bytes).unwrap();
    let loaded = std::sync::Arc::new(TextNetwork::load(&bytes[..], Device::Cpu).unwrap());
    assert!(topicmood::TopicModel::load(&bytes[..]).is_err());

    let long = "This ward is lovely ".repeat(500);
    let texts = ["awful", "", &long, "zzz qqq", "This ward is lovely"];
    let mut in_batch = Vec::new();
    let keep = |rows: Vec<topicmood::ScoredRow<'_>>| {
        in_batch.extend(rows.iter().map(|row| row.score));
        Ok(())
    };
    Scoring::new(loaded).for_each(Input::texts(texts), keep).unwrap();
    assert_eq!(
        in_batch.iter().map(Option::is_some).collect::<Vec<_>>(),
        [true, false, true, false, true]
    );
    for (text, batched) in texts.iter().zip(in_batch) {
        assert!(
            (model.score(text).map_or(0.0, |score| score.intensity) - batched.unwrap_or(0.0)).abs()
                < 1e-5
        );
    }
}

#[test]
fn pretrained_vectors_set_the_size_and_stay_as_they_are_when_frozen() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), "awful -1 0.25 0\nlovely 1 0.5 0\nunused 9 9 9\n").unwrap();
    let model = fit(TextNetwork::params(Architecture::cnn())
        .vectors(StartingVectors::File(file.path().into()))
        .trainer(|trainer| trainer.freeze_embeddings(true)));
    let rows: Vec<&[f32]> = model.networks()[0].embeddings().chunks(3).collect();
    assert!(rows.contains(&&[-1.0, 0.25, 0.0][..]) && !rows.contains(&&[9.0; 3][..]));
    assert_eq!(rows.len(), model.networks()[0].vocabulary_size());
}

#[test]
fn one_network_for_each_label_starts_from_glove_and_is_saved_whole() {
    let params = TextNetwork::params(Architecture::cnn()).vectors(StartingVectors::Glove);
    let model = fit(params.one_vs_rest(true));
    let mut bytes = Vec::new();
    model.save(&mut bytes).unwrap();
    let loaded = TextNetwork::load(&bytes[..], Device::Cpu).unwrap();
    assert_eq!((loaded.networks().len(), loaded.accuracy()[0].value), (2, 1.0));
    assert_eq!(loaded.score("awful ward"), model.score("awful ward"));
    assert!(loaded.score("awful ward").unwrap().intensity < -0.5);
    assert!(loaded.explain("awful ward")[0].weight < 0.0);
}
