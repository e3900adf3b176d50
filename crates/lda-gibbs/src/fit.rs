//! Runs the chain: burn-in, learning of priors, the trace and averaging.

use topicmood_core::{Corpus, Monitor, Seed};

use crate::chain::Chain;
use crate::counts::{Bytes, Chunk, Ints, Shorts};
use crate::grid::{Grid, side_for};
use crate::priors::Priors;
use crate::{Lda, LdaError, TracePoint};

/// Sweeps between two looks at the state. Nearer states are too alike to add anything.
const INTERVAL: usize = 10;

/// Settings that have been checked.
pub(crate) struct Schedule<'a> {
    pub(crate) sweeps: usize,
    pub(crate) burn_in: usize,
    pub(crate) samples: usize,
    pub(crate) learn_priors: bool,
    pub(crate) keep_assignments: bool,
    pub(crate) seed: Seed,
    pub(crate) monitor: &'a Monitor,
}

type Fitted = (Lda, Vec<Vec<u16>>);

pub(crate) fn fit(
    corpus: &Corpus,
    priors: Priors,
    schedule: &Schedule<'_>,
) -> Result<Fitted, LdaError> {
    let topics = priors.alpha().len();
    if corpus.token_count() as u64 > Ints::MAX {
        return Err(LdaError::TooLarge { topics, rows: corpus.len() });
    }
    let word_counts = corpus.word_counts();
    let grid = Grid::new(corpus, &word_counts, side_for(corpus.token_count(), topics));
    let longest = corpus.documents().map(|words| words.len() as u64).max().unwrap_or(0);
    let commonest = word_counts.into_iter().max().unwrap_or(0);
    let run = match (longest, commonest) {
        (..=Bytes::MAX, ..=Shorts::MAX) => run::<Bytes, Shorts>,
        (..=Bytes::MAX, _) => run::<Bytes, Ints>,
        (..=Shorts::MAX, ..=Shorts::MAX) => run::<Shorts, Shorts>,
        (..=Shorts::MAX, _) => run::<Shorts, Ints>,
        _ => run::<Ints, Ints>,
    };
    run(corpus, grid, priors, schedule)
}

fn run<D: Chunk, W: Chunk>(
    corpus: &Corpus,
    grid: Grid,
    mut priors: Priors,
    schedule: &Schedule<'_>,
) -> Result<Fitted, LdaError> {
    let (topics, words) = (priors.alpha().len(), corpus.vocabulary_size());
    let mut counts = Vec::new();
    counts
        .try_reserve_exact(words * topics)
        .map_err(|_| LdaError::TooLarge { topics, rows: words })?;
    counts.resize(words * topics, 0.0);
    let lengths = corpus.documents().map(<[u32]>::len).collect();
    let mut chain = Chain::<D, W>::start(grid, topics, words, lengths, schedule.seed.stream(0))?;
    let mut trace = Vec::new();
    let mut samples = 0;
    for sweep in 1..=schedule.sweeps {
        chain.sweep(&priors, schedule.seed.stream(sweep as u64));
        schedule.monitor.report("Finding topics", sweep as u64, Some(schedule.sweeps as u64))?;
        // Counted from the end, so that the last state is always looked at.
        let remaining = schedule.sweeps - sweep;
        if !remaining.is_multiple_of(INTERVAL) {
            continue;
        }
        let tallies = chain.tallies();
        if sweep > schedule.burn_in {
            if schedule.learn_priors {
                priors.learn(&tallies);
            }
            if remaining / INTERVAL < schedule.samples {
                chain.add_word_counts(&mut counts);
                samples += 1;
            }
        }
        let log_likelihood = priors.log_likelihood(&tallies) / corpus.token_count() as f64;
        trace.push(TracePoint { sweep, log_likelihood });
    }
    for count in &mut counts {
        *count /= samples as f32;
    }
    let assignments =
        if schedule.keep_assignments { chain.grid.assignments(corpus) } else { Vec::new() };
    Ok((Lda::assemble(priors, counts, trace)?, assignments))
}
