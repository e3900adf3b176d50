use crate::Features;

/// The training features' own copy, at half the bytes of a `sprs` matrix and with no zeros. Its lines
/// are rows, or columns once it is transposed.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Sparse {
    starts: Vec<u32>,
    entries: Vec<Entry>,
    width: usize,
}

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
}
