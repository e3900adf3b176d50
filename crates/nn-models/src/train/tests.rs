use super::host::OnHost;
use super::*;
use crate::{Architecture, Branch, Cell, Encoder, Input, Pooling};

const POSTS: [&[u32]; 4] = [&[1, 2, 3, 1], &[], &[4], &[0, 3]];

fn loss(trainer: &OnHost<'_>, batch: &[Example<'_>]) -> f64 {
    let mut tally = Tally::new(&[1.0; 3]);
    let inputs: Vec<_> = batch.iter().map(|example| example.input).collect();
    let (architecture, tables) = (trainer.params.architecture.clone(), trainer.tables.clone());
    let weights = trainer.weights.iter().flatten().copied();
    let network = Network::new(architecture, 3, tables, weights, crate::Device::Cpu).unwrap();
    tally.add(batch, &network.scores(&inputs).unwrap());
    tally.performance().unwrap().loss
}

/// The loss's slope along the weight that `pick` chooses.
fn slope(
    trainer: &mut OnHost<'_>,
    batch: &[Example<'_>],
    pick: impl for<'t> Fn(&'t mut OnHost<'_>) -> &'t mut f32,
) -> f32 {
    const STEP: f32 = 1e-3;
    let original = *pick(trainer);
    let [above, below] = [STEP, -STEP].map(|step| {
        *pick(trainer) = original + step;
        loss(trainer, batch)
    });
    *pick(trainer) = original;
    (above - below) as f32 / (2.0 * STEP)
}

#[test]
fn every_gradient_matches_finite_differences() {
    let recurrent = |cell, layers, bidirectional, pooling| Branch {
        encoder: Encoder::Recurrent { cell, units: 3, layers, bidirectional },
        pooling,
    };
    let convolution = Encoder::Convolution { widths: vec![1, 3], filters: 2 };
    let shapes = [
        (recurrent(Cell::Simple, 2, true, Pooling::Max), None, None),
        (recurrent(Cell::Lstm, 2, false, Pooling::Mean), None, None),
        (recurrent(Cell::Simple, 1, true, Pooling::Attention(2)), None, None),
        (
            recurrent(Cell::Lstm, 1, true, Pooling::Mean),
            Some(recurrent(Cell::Gru, 1, false, Pooling::Mean)),
            None,
        ),
        (Branch { encoder: convolution, pooling: Pooling::Max }, None, Some(4)),
    ];
    let example =
        |post: usize| Input { words: POSTS[post], terms: POSTS[3 - post] }.labelled(post % 3);
    let batch = [0, 1, 2, 3].map(example);
    for (words, terms, dense) in shapes {
        let architecture = Architecture { words, terms, dense, ..Architecture::rnn() };
        let params = Network::params(architecture.clone())
            .embeddings(uniform(5 * 2, 1.0, Seed::new(5)), 2)
            .dropout(0.0)
            .embedding_dropout(0.0);
        let mut trainer =
            OnHost::new(&params, Start::new(&params, 5, 3, Device::flex().autodiff())).unwrap();
        // A zero bias would leave the empty post on a ReLU's corner.
        for (stream, weights) in (0..).zip(&mut trainer.weights) {
            *weights = uniform(weights.len(), 1.0, Seed::new(stream));
        }
        let mut weights = trainer.weights.clone().into_iter();
        trainer.classifier =
            trainer.classifier.with_weights(&trainer.recording, |_| weights.next().unwrap());
        assert_eq!(params.architecture.check(5, 3).unwrap(), trainer.weights.concat().len());

        let gradient = trainer.gradient(&batch, 1, &mut Tally::new(&[1.0; 3])).unwrap();
        let mut pairs = Vec::new();
        for (parameter, values) in gradient.of_weights.iter().enumerate() {
            assert!(values.iter().any(|value| value.abs() > 5e-4), "{architecture:?} {parameter}");
            for (index, &found) in values.iter().enumerate() {
                pairs.push((
                    found,
                    slope(&mut trainer, &batch, |trainer| &mut trainer.weights[parameter][index]),
                ));
            }
        }
        for (branch, values) in gradient.of_rows.iter().enumerate() {
            assert_eq!((&gradient.words[branch][..], values.len()), (&[0, 1, 2, 3, 4][..], 10));
            for (index, &found) in values.iter().enumerate() {
                pairs.push((
                    found,
                    slope(&mut trainer, &batch, |trainer| &mut trainer.tables[branch][index]),
                ));
            }
        }
        for (found, expected) in pairs {
            assert!((found - expected).abs() < 2e-4, "{architecture:?}: {found}, not {expected}");
        }
    }
}
