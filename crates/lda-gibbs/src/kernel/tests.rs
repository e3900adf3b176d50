//! The kernel against its plain scalar twin, at every SIMD level that this CPU has.

use fearless_simd::{Level, dispatch};
use rand::RngExt;

use super::*;
use crate::counts::{Bytes, Ints, Shorts, Table};

const ROWS: u32 = 40;

/// The textbook sampler, on plain counts.
struct Twin {
    priors: Priors,
    documents: Vec<Vec<u32>>,
    words: Vec<Vec<u32>>,
    totals: Vec<u64>,
}

impl Twin {
    /// Checks that `uniform` falls on `drawn`, and moves the token there.
    fn follow(&mut self, token: Token, old: u16, drawn: u16, uniform: f32) {
        let (document, word) =
            (&mut self.documents[token.document as usize], &mut self.words[token.word as usize]);
        document[usize::from(old)] -= 1;
        word[usize::from(old)] -= 1;
        let (alpha, beta) = (self.priors.alpha(), self.priors.beta());
        let weight = |topic: usize| {
            (f64::from(document[topic]) + alpha[topic]) * (f64::from(word[topic]) + beta)
                / (self.totals[topic] as f64 + f64::from(ROWS) * beta)
        };
        let by_lane = |topic: usize| (topic % LANES, topic / LANES);
        let drawn = usize::from(drawn);
        let total: f64 = (0..alpha.len()).map(weight).sum();
        let before: f64 =
            (0..alpha.len()).filter(|&topic| by_lane(topic) < by_lane(drawn)).map(weight).sum();
        let interval = before / total - 1e-5..(before + weight(drawn)) / total + 1e-5;
        assert!(
            interval.contains(&f64::from(uniform)),
            "{uniform} drew topic {drawn}, which has {interval:?}"
        );
        document[drawn] += 1;
        word[drawn] += 1;
    }
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[allow(unused_mut, reason = "only x86 has more levels")]
    let mut levels = vec![best, Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        best.as_avx2().map(Level::Avx2).into_iter().chain(best.as_sse4_2().map(Level::Sse4_2)),
    );
    levels
}

fn plain<C: Chunk>(table: &Table<C>, topics: usize) -> Vec<Vec<u32>> {
    let mut rows = vec![vec![0; topics]; ROWS as usize];
    table.for_each_count(Level::new(), |row, topic, count| rows[row][topic] = count);
    rows
}

fn draws_as_the_twin_does<D: Chunk, W: Chunk>(level: Level, topics: usize) {
    let mut rng = Seed::new(topics as u64).rng();
    let (mut documents, mut words) = (
        Table::<D>::zeros(ROWS as usize, topics).unwrap(),
        Table::<W>::zeros(ROWS as usize, topics).unwrap(),
    );
    let mut totals = vec![0; topics];
    let mut groups: Vec<(Vec<Token>, Vec<u16>)> = Vec::new();
    for length in (1..=GROUP as u32).cycle().take(100) {
        let (document, word) = (rng.random_range(0..ROWS), rng.random_range(0..ROWS));
        let tokens = (0..length)
            .map(|step| Token { document: (document + step) % ROWS, word: (word + step) % ROWS });
        let group: (Vec<Token>, Vec<u16>) =
            tokens.map(|token| (token, rng.random_range(0..topics as u16))).unzip();
        for (token, &topic) in group.0.iter().zip(&group.1) {
            documents.increment(token.document, topic);
            words.increment(token.word, topic);
            totals[usize::from(topic)] += 1;
        }
        groups.push(group);
    }
    let priors =
        Priors::new((0..topics).map(|_| rng.random_range(0.01..1.0)).collect(), 0.05).unwrap();
    let factors = Factors::new(&priors, ROWS as usize, totals.clone());
    let mut twin =
        Twin { priors, documents: plain(&documents, topics), words: plain(&words, topics), totals };

    for (tokens, old) in groups {
        let (mut drawn, uniforms) = (old.clone(), rng.random::<[[f32; LANES]; GROUP / LANES]>());
        dispatch!(level, simd => {
            let mut kernel = Kernel::new(simd, &mut documents.chunks, &mut words.chunks, &factors);
            kernel.redraw(&tokens, &mut drawn, &uniforms, &factors, factors.chunks.len());
        });
        for (index, &token) in tokens.iter().enumerate() {
            twin.follow(token, old[index], drawn[index], uniforms.as_flattened()[index]);
        }
    }
    assert_eq!((plain(&documents, topics), plain(&words, topics)), (twin.documents, twin.words));
}

#[test]
fn every_level_and_width_draws_as_the_scalar_twin_does() {
    for level in levels() {
        for topics in [1, 2, 14, 16, 17, 32, 100, 300] {
            draws_as_the_twin_does::<Bytes, Shorts>(level, topics);
            draws_as_the_twin_does::<Ints, Ints>(level, topics);
        }
    }
}
