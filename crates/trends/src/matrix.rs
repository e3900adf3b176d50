//! Each word's mean contribution at each intensity.

mod bands;

use hashbrown::HashMap;

/// Intensities run from minus this to this.
const STRONGEST: i8 = 100;

/// The weighted words of Boukobza et al. (2022): for each intensity from -100 to 100, the words of
/// the posts that have it, with what each contributed to them on average.
///
/// The paper reads contributions off its own network. Here they may come from any scorer, and a
/// word that a post repeats has one voice in it, with the mean of its uses.
///
/// ```
/// use topicmood_trends::IntensityMatrix;
///
/// let mut matrix = IntensityMatrix::default();
/// matrix.add(-0.8, [("queue", -1.0), ("clinic", 0.0)]);
/// matrix.add(-0.8, [("queue", -2.0)]);
///
/// let queue = matrix.get("queue", -80).ok_or("no such cell")?;
/// assert_eq!((queue.posts, queue.mean, matrix.posts_at(-80)), (2, -1.5, 2));
/// # Ok::<(), &str>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct IntensityMatrix {
    words: HashMap<String, Row>,
    posts: HashMap<i8, u64>,
}

/// A word's cells, in order of intensity.
type Row = Vec<(i8, Sum)>;

#[derive(Debug, Clone, Copy, Default)]
struct Sum {
    posts: u64,
    weight: f64,
}

/// One word at one intensity.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct WeightedWord<'a> {
    /// The word.
    pub word: &'a str,
    /// From -100 to 100.
    pub intensity: i8,
    /// The posts of that intensity that use it.
    pub posts: u64,
    /// Its mean contribution to them.
    pub mean: f64,
}

impl IntensityMatrix {
    /// Adds a post: its intensity from -1 to 1, and each use of a word with its contribution. A
    /// number that is not finite counts as 0.
    pub fn add<'a>(&mut self, intensity: f64, words: impl IntoIterator<Item = (&'a str, f64)>) {
        let intensity = (finite(intensity).clamp(-1.0, 1.0) * f64::from(STRONGEST)).round() as i8;
        *self.posts.entry(intensity).or_default() += 1;
        let mut words: Vec<_> = words.into_iter().collect();
        words.sort_by_key(|&(word, _)| word);
        for uses in words.chunk_by(|a, b| a.0 == b.0) {
            let row = self.words.entry_ref(uses[0].0).or_default();
            let place = place(row, intensity).unwrap_or_else(|place| {
                row.insert(place, (intensity, Sum::default()));
                place
            });
            let sum = &mut row[place].1;
            sum.posts += 1;
            sum.weight +=
                uses.iter().map(|&(_, weight)| finite(weight)).sum::<f64>() / uses.len() as f64;
        }
    }

    /// The posts that were added.
    pub fn posts(&self) -> u64 {
        self.posts.values().sum()
    }

    /// The posts of one intensity.
    pub fn posts_at(&self, intensity: i8) -> u64 {
        self.posts.get(&intensity).copied().unwrap_or(0)
    }

    /// One cell, if any post of that intensity uses the word.
    pub fn get(&self, word: &str, intensity: i8) -> Option<WeightedWord<'_>> {
        let (word, row) = self.words.get_key_value(word)?;
        Some(cell(word, row[place(row, intensity).ok()?]))
    }

    /// The words of one intensity, the largest contributions of either sign first.
    pub fn at(&self, intensity: i8) -> Vec<WeightedWord<'_>> {
        let mut cells: Vec<_> =
            self.words.keys().filter_map(|word| self.get(word, intensity)).collect();
        cells.sort_unstable_by(|a, b| {
            b.mean.abs().total_cmp(&a.mean.abs()).then(a.word.cmp(b.word))
        });
        cells
    }

    /// Every cell that is not empty, by word and then by intensity.
    pub fn cells(&self) -> impl Iterator<Item = WeightedWord<'_>> {
        let mut rows: Vec<_> = self.words.iter().collect();
        rows.sort_unstable_by_key(|&(word, _)| word);
        rows.into_iter().flat_map(|(word, row)| row.iter().map(|&entry| cell(word, entry)))
    }
}

fn place(row: &Row, intensity: i8) -> Result<usize, usize> {
    row.binary_search_by_key(&intensity, |&(intensity, _)| intensity)
}

fn cell(word: &str, (intensity, sum): (i8, Sum)) -> WeightedWord<'_> {
    WeightedWord { word, intensity, posts: sum.posts, mean: sum.weight / sum.posts as f64 }
}

fn finite(number: f64) -> f64 {
    if number.is_finite() { number } else { 0.0 }
}
