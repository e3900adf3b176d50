use std::ops::Range;

/// A set of window numbers, a bit each, that is filled and probed by runs.
pub(crate) struct WindowSet(Vec<u64>);

impl WindowSet {
    /// An empty set for numbers below `windows`.
    pub(crate) fn new(windows: usize) -> Self {
        Self(vec![0; windows.div_ceil(64)])
    }

    /// Adds the windows of a run that is not empty, or removes them if they were added.
    pub(crate) fn toggle(&mut self, run: &Range<usize>) {
        for_each_block(run, |block, mask| self.0[block] ^= mask);
    }

    /// How many windows of a run that is not empty are in the set.
    pub(crate) fn overlap(&self, run: &Range<usize>) -> u64 {
        // A post is mostly a single window.
        if run.len() == 1 {
            return self.0[run.start / 64] >> (run.start % 64) & 1;
        }
        let mut count = 0;
        for_each_block(run, |block, mask| count += u64::from((self.0[block] & mask).count_ones()));
        count
    }
}

#[inline]
fn for_each_block(run: &Range<usize>, mut visit: impl FnMut(usize, u64)) {
    let last = run.end - 1;
    let mut mask = u64::MAX << (run.start % 64);
    for block in run.start / 64..last / 64 {
        visit(block, mask);
        mask = u64::MAX;
    }
    visit(last / 64, mask & (u64::MAX >> (63 - last % 64)));
}
