//! From posts to a feature matrix, and from fitted weights back to one row for each word.

use std::collections::{BTreeMap, BTreeSet};

use sprs::CsMat;
use topicmood::classic_models::Linear;
use topicmood::lexicon_sentiment::{ContextReader, UserList};

use crate::features::{HealthWords, Key, Post, Term};
use crate::lists::Lists;
use crate::posts::Labelled;
use crate::recipe::Recipe;

/// A word, stem or pair that is used less often gets no column.
const FEWEST_USES: f32 = 2.0;
const FEWEST_GRAM_USES: f32 = 5.0;
/// The weight of the imagined posts that smooth a naive Bayes ratio.
const SMOOTHING: f32 = 10.0;

/// Columns and their values.
type Cells = Vec<(usize, f32)>;

/// The columns of a model.
pub(crate) struct Design<'a, const LABELS: usize> {
    recipe: &'a Recipe<LABELS>,
    lists: &'a Lists,
    reader: ContextReader,
    health_words: HealthWords,
    /// Each feature's column, and what its value is multiplied by there. The first columns are the
    /// sources' intercepts.
    columns: BTreeMap<Key, (usize, f32)>,
    /// The words that get a row of their own: the listed ones and those that have a column.
    terms: BTreeMap<Key, Term<'a>>,
    /// The pairs and n-grams, which are stored as they are.
    plain: BTreeSet<Key>,
    stems: BTreeSet<Key>,
}

/// How often a feature is used, and the weight of those uses in each class.
#[derive(Clone, Copy)]
struct Uses<const LABELS: usize>(f32, [f32; LABELS]);

impl<const LABELS: usize> Uses<LABELS> {
    const NONE: Self = Self(0.0, [0.0; LABELS]);

    /// A model-written post counts twice, so that each of its words gets a column.
    fn of(post: &Labelled) -> Self {
        let by_class = std::array::from_fn(|class| f32::from(class == post.label) * post.weight);
        Self(if post.is_written { 2.0 } else { 1.0 }, by_class)
    }

    fn add(&mut self, other: Self) {
        self.0 += other.0;
        add(&mut self.1, &other.1, 1.0);
    }

    /// Larger for a feature that is rare, and for one whose classes differ from those of `all`.
    fn scale(self, all: Self, bayes: f32) -> f32 {
        let total: f32 = all.1.iter().sum();
        let ratios = std::array::from_fn::<_, LABELS, _>(|class| {
            (self.1[class] * total / all.1[class] + SMOOTHING).ln()
        });
        (all.0 * 3.0 / (self.0 + 1.0)).ln() / 7.0 * (span(&ratios) + 0.2).powf(bayes)
    }
}

impl<'a, const LABELS: usize> Design<'a, LABELS> {
    pub(crate) fn new(recipe: &'a Recipe<LABELS>, lists: &'a Lists, posts: &'a [Labelled]) -> Self {
        let mut design = Self {
            recipe,
            lists,
            reader: ContextReader::new(&UserList::default()),
            health_words: HealthWords::new(),
            columns: BTreeMap::new(),
            terms: BTreeMap::new(),
            plain: BTreeSet::new(),
            stems: BTreeSet::new(),
        };
        let [mut words, mut pairs, mut stems, mut grams] = [const { BTreeMap::new() }; 4];
        let count = |counts: &mut BTreeMap<Key, Uses<LABELS>>, key, uses| {
            counts.entry(key).or_insert(Uses::NONE).add(uses);
        };
        let mut all = Uses::NONE;
        for labelled in posts {
            all.add(Uses::of(labelled));
            let post = design.read(labelled);
            post.pairs.iter().for_each(|pair| count(&mut pairs, pair.key, Uses::of(labelled)));
            for word in post.words {
                design.terms.entry(word.key).or_insert(word.term);
                count(&mut words, word.key, Uses::of(labelled));
            }
        }
        for (term, &uses) in design.terms.values().zip(words.values()) {
            count(&mut stems, term.stem_key(), uses);
            for &gram in term.grams(&mut [Key::BIAS; _]).keys {
                count(&mut grams, gram, uses);
            }
        }
        design.terms.retain(|key, _| words[key].0 >= FEWEST_USES);
        design.plain.extend(pairs.keys().chain(grams.keys()));
        design.stems.extend(stems.keys());

        let scales = &recipe.scales;
        for (counts, fewest, scale) in [
            (words, FEWEST_USES, 1.0),
            (pairs, FEWEST_USES, scales.pair),
            (stems, FEWEST_USES, scales.stem),
            (grams, FEWEST_GRAM_USES, scales.gram),
        ] {
            for (key, uses) in counts.into_iter().filter(|(_, uses)| uses.0 >= fewest) {
                design.add_column(key, scale * uses.scale(all, scales.bayes));
            }
        }
        for form in &lists.words {
            for term in [false, true].map(|is_negated| Term { form, is_negated }) {
                design.terms.entry(term.key()).or_insert(term);
                design.stems.insert(term.stem_key());
                for (key, _) in lists.of(term.key()).chain(lists.of(term.stem_key())) {
                    design.add_twins(key, scales.list);
                }
            }
        }
        Key::totals().into_iter().for_each(|key| design.add_twins(key, scales.total));
        design
    }

    fn width(&self) -> usize {
        self.recipe.sources.len() + self.columns.len()
    }

    fn add_column(&mut self, key: Key, scale: f32) {
        let column = self.width();
        self.columns.entry(key).or_insert((column, scale));
    }

    fn add_twins(&mut self, key: Key, scale: f32) {
        self.add_column(key, scale);
        self.add_column(key.in_health(), scale * self.recipe.scales.health);
    }

    /// A post that is not scored has no words.
    pub(crate) fn read<'p>(&self, post: &'p Labelled) -> Post<'p> {
        let words = self.reader.read(&post.text, &post.tokens).unwrap_or_default();
        let mut read = Post::new(words, &self.health_words);
        read.is_about_health |= self.recipe.sources[post.source].is_about_health;
        read
    }

    fn cell(&self, key: Key, value: f32) -> Option<(usize, f32)> {
        self.columns.get(&key).map(|&(column, scale)| (column, value * scale))
    }

    /// The cells of a word or stem alone: those of every post, and those added in posts on health.
    fn own_cells(&self, key: Key) -> [Cells; 2] {
        let listed = || self.lists.of(key);
        let general = listed().chain([(key, 1.0)]).filter_map(|(key, value)| self.cell(key, value));
        let health = listed().filter_map(|(key, value)| self.cell(key.in_health(), value));
        [general.collect(), health.collect()]
    }

    /// The same for a word with its stem and n-grams.
    fn term_cells(&self, term: Term) -> [Cells; 2] {
        let mut cells = self.own_cells(term.key());
        cells.iter_mut().zip(self.own_cells(term.stem_key())).for_each(|(a, b)| a.extend(b));
        let mut room = [Key::BIAS; _];
        let grams = term.grams(&mut room);
        cells[0].extend(grams.keys.iter().filter_map(|&gram| self.cell(gram, grams.value)));
        cells
    }

    /// One row for each post.
    pub(crate) fn matrix(&self, posts: &[Labelled]) -> CsMat<f32> {
        let (mut starts, mut columns, mut values) = (vec![0], Vec::new(), Vec::new());
        let mut known = BTreeMap::new();
        for labelled in posts {
            let (post, mut row) = (self.read(labelled), Cells::new());
            if self.recipe.sources[labelled.source].intercept_share.is_some() {
                row.push((labelled.source, 1.0));
            }
            for (key, value) in Key::totals().into_iter().zip(post.totals([0.0; 4])) {
                row.extend(self.cell(key, value));
                row.extend(self.cell(key.in_health(), value).filter(|_| post.is_about_health));
            }
            for word in &post.words {
                let cells = known.entry(word.key).or_insert_with(|| self.term_cells(word.term));
                let cells = cells[..1 + usize::from(post.is_about_health)].iter().flatten();
                row.extend(cells.map(|&(column, value)| (column, value * post.scale)));
            }
            row.extend(post.pairs.iter().filter_map(|pair| self.cell(pair.key, post.scale)));
            row.sort_by_key(|&(column, _)| column);
            for cells in row.chunk_by(|a, b| a.0 == b.0) {
                columns.push(cells[0].0);
                values.push(cells.iter().map(|&(_, value)| value).sum());
            }
            starts.push(columns.len());
        }
        CsMat::new((posts.len(), self.width()), starts, columns, values)
    }

    /// Takes the fitted weights, and moves the intercepts and priors into those of the whole post.
    pub(crate) fn fitted(&self, linear: &Linear) -> Fitted<'_, LABELS> {
        let row = |column| std::array::from_fn(|label| linear.weights(column)[label]);
        let mut weights: Vec<[f32; LABELS]> = (0..self.width()).map(row).collect();
        let mut bias = self.recipe.prior;
        add(&mut bias, linear.intercepts(), 1.0);
        for (source, own) in self.recipe.sources.iter().zip(&weights) {
            add(&mut bias, own, source.intercept_share.unwrap_or(0.0));
        }
        let (offset, waived) = (self.recipe.peak_offset, 1.0 - self.recipe.peak_offset_in_health);
        for (key, extra, factor) in [
            (Key::BIAS, bias, 1.0),
            (Key::LONG, self.recipe.long_prior, 1.0),
            (Key::BIAS.in_health(), self.recipe.health_prior, 1.0),
            (Key::BIAS, offset, 1.0),
            (Key::LONG, offset, -1.0),
            (Key::BIAS.in_health(), offset, -waived),
            (Key::LONG.in_health(), offset, waived),
        ] {
            let (column, scale) = self.columns[&key];
            add(&mut weights[column], &extra, factor / scale);
        }
        Fitted { design: self, weights }
    }
}

/// A weight for each column and label.
pub(crate) struct Fitted<'a, const LABELS: usize> {
    design: &'a Design<'a, LABELS>,
    weights: Vec<[f32; LABELS]>,
}

impl<const LABELS: usize> Fitted<'_, LABELS> {
    fn sum(&self, cells: impl IntoIterator<Item = (usize, f32)>) -> [f32; LABELS] {
        let mut sums = [0.0; LABELS];
        cells.into_iter().for_each(|(column, value)| add(&mut sums, &self.weights[column], value));
        sums
    }

    /// The table that the scorer reads, in which a known word costs one look-up.
    pub(crate) fn folded(&self, sharpness: f32) -> BTreeMap<u32, [f32; LABELS]> {
        let (design, mut table) = (self.design, BTreeMap::new());
        let mut put = |key: Key, [general, health]: [Cells; 2], smallest: f32| {
            let rows = [self.sum(general), self.sum(health)];
            if rows.iter().any(|row| span(row) >= smallest) {
                table.insert(key.id(), rows[0].map(|weight| weight * sharpness));
            }
            if span(&rows[1]) > smallest {
                table.insert(key.in_health().id(), rows[1].map(|weight| weight * sharpness));
            }
        };
        // Where two keys have one id the later wins, so the features that matter most come last.
        for &key in design.plain.iter().chain(&design.stems) {
            put(key, design.own_cells(key), design.recipe.smallest);
        }
        design.terms.iter().for_each(|(&key, &term)| put(key, design.term_cells(term), 0.0));
        for key in Key::totals() {
            put(key, [key, key.in_health()].map(|key| Vec::from_iter(design.cell(key, 1.0))), 0.0);
        }
        table
    }
}

fn add(sums: &mut [f32], values: &[f32], factor: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * factor);
}

/// The largest value less the smallest.
fn span(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MIN, f32::max)
        - values.iter().copied().fold(f32::MAX, f32::min)
}
