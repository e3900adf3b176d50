use topicmood_core::{ModelFile, ModelFileError};

use crate::Features;
use crate::features::is_usable;
use crate::model::require;

/// The training features' own copy, at half the bytes of a `sprs` matrix and with no zeros. Its lines
/// are rows, or columns once it is transposed.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Sparse {
    starts: Vec<u32>,
    entries: Vec<Entry>,
    width: usize,
}

/// How many lines are worth a call of [`Sparse::prefetch`].
pub(crate) const FETCHED_TOGETHER: usize = 32;

/// A place along a line, and the value there.
pub(crate) type Entry = (u32, f32);

impl Sparse {
    /// The rows of features that `Examples` has found small enough.
    pub(crate) fn rows_of(features: Features<'_>) -> Self {
        let mut entries = Vec::with_capacity(features.stored().len());
        let mut starts = Vec::with_capacity(features.rows() + 1);
        starts.push(0);
        for row in 0..features.rows() {
            features.row(row).for_each(|(column, value)| entries.push((column as u32, value)));
            starts.push(entries.len() as u32);
        }
        Self { starts, entries, width: features.columns() }
    }

    pub(crate) fn transposed(&self) -> Self {
        let mut starts = vec![0; self.width + 1];
        for &(place, _) in &self.entries {
            starts[place as usize + 1] += 1;
        }
        for place in 0..self.width {
            starts[place + 1] += starts[place];
        }
        let (mut next, mut entries) = (starts.clone(), vec![(0, 0.0); self.entries.len()]);
        for line in 0..self.len() {
            for &(place, value) in self.line(line) {
                entries[next[place as usize] as usize] = (line as u32, value);
                next[place as usize] += 1;
            }
        }
        Self { starts, entries, width: self.len() }
    }

    /// The number of lines.
    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of places along a line.
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub(crate) fn line(&self, line: usize) -> &[Entry] {
        &self.entries[self.starts[line] as usize..self.starts[line + 1] as usize]
    }

    /// Brings lines into the cache together. Steps that depend on each other would wait for each alone.
    pub(crate) fn prefetch(&self, lines: &[usize]) {
        let touched = lines.iter().fold(0, |touched, &line| {
            let entries = self.line(line);
            let part = |part: usize| entries.get(part * entries.len().saturating_sub(1) / 3);
            (0..4).filter_map(part).fold(touched, |touched, entry| touched ^ entry.0)
        });
        std::hint::black_box(touched);
    }

    pub(crate) fn lines_mut(&mut self) -> Vec<&mut [Entry]> {
        let mut rest = &mut self.entries[..];
        let lengths = self.starts.windows(2).map(|ends| (ends[1] - ends[0]) as usize);
        lengths.filter_map(|length| rest.split_off_mut(..length)).collect()
    }

    /// Where each line's entries start, and where the last one's end.
    pub(crate) fn into_starts(self) -> Vec<u32> {
        self.starts
    }

    pub(crate) fn store(&self, file: &mut ModelFile) {
        let (places, values): (Vec<_>, Vec<_>) = self.entries.iter().copied().unzip();
        file.put_integers("starts", &self.starts);
        file.put_integers("places", &places);
        file.put_floats("values", &values);
    }

    pub(crate) fn restore(file: &ModelFile, width: usize) -> Result<Self, ModelFileError> {
        let (starts, places) = (file.integers("starts")?, file.integers("places")?);
        let values = file.floats("values")?;
        let is_whole = matches!(starts[..], [0, .., end] if end as usize == places.len());
        require(is_whole && starts.is_sorted(), "starts", "it must rise from 0 to the last place")?;
        let fits = values.len() == places.len() && values.iter().all(|&value| is_usable(value));
        require(fits, "values", "it must hold a usable number for each place")?;
        let sparse = Self { starts, entries: places.into_iter().zip(values).collect(), width };
        let is_ordered = (0..sparse.len()).map(|line| sparse.line(line)).all(|line| {
            line.is_sorted_by(|left, right| left.0 < right.0)
                && line.last().is_none_or(|&(place, _)| (place as usize) < width)
        });
        require(is_ordered, "places", "each line must rise, and stay in range")?;
        Ok(sparse)
    }
}
