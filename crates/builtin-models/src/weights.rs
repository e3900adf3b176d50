//! A table from a feature's key to its weight for each label.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{Read, Write};

use topicmood_core::{ModelFile, ModelFileError};

const KIND: &str = "built-in-weights";
/// Weights are kept as 16-bit multiples of this, which covers -64 to 64.
const STEP: f32 = 1.0 / 512.0;
/// A key's first bits choose its bucket. There are about as many buckets as keys.
const BUCKET_BITS: u32 = 18;

/// The weights of a linear model with `LABELS` labels, by the keys of its features.
///
/// Keys should be hashes. They are stored in order, so loading inserts nothing: it only counts the
/// keys of each bucket.
#[derive(Clone, PartialEq, Eq)]
pub struct Weights<const LABELS: usize> {
    rows: Vec<(u32, [i16; LABELS])>,
    /// Where each bucket's rows start.
    starts: Vec<u32>,
}

impl<const LABELS: usize> Weights<LABELS> {
    /// A table of these weights, each rounded to 1/512 and kept within -64 to 64.
    pub fn new(weights: &BTreeMap<u32, [f32; LABELS]>) -> Self {
        let round = |weight: f32| (weight / STEP).round() as i16;
        Self::of_sorted(weights.iter().map(|(&key, row)| (key, row.map(round))).collect())
    }

    fn of_sorted(rows: Vec<(u32, [i16; LABELS])>) -> Self {
        let mut starts = vec![0; 1 << BUCKET_BITS];
        rows.iter().for_each(|&(key, _)| starts[bucket(key)] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += std::mem::replace(start, total);
        }
        Self { rows, starts }
    }

    /// Brings the rows of these keys into the cache. Their waits for memory then overlap, which
    /// those of one look-up after another do not.
    #[inline]
    pub fn prefetch(&self, keys: impl Iterator<Item = u32>) {
        let first_rows = keys.filter_map(|key| self.rows.get(self.starts[bucket(key)] as usize));
        std::hint::black_box(first_rows.fold(0, |bits, row| bits ^ row.0));
    }

    /// The first row whose key is no lower than this one.
    #[inline(always)]
    fn seek(&self, key: u32) -> Option<&(u32, [i16; LABELS])> {
        let is_lower = |at| self.rows.get(at).is_some_and(|row: &(u32, _)| row.0 < key);
        let mut at = self.starts[bucket(key)] as usize;
        // Two steps are nearly always enough, and these take no branch that could be mispredicted.
        at += usize::from(is_lower(at));
        at += usize::from(is_lower(at));
        while is_lower(at) {
            at += 1;
        }
        self.rows.get(at)
    }

    /// A feature's weight for each label.
    #[inline(always)]
    pub fn get(&self, key: u32) -> Option<[f32; LABELS]> {
        let (_, row) = self.seek(key).filter(|row| row.0 == key)?;
        Some(row.map(|steps| f32::from(steps) * STEP))
    }

    /// The same with zeros for an unknown feature. It is quicker where many are unknown.
    #[inline(always)]
    pub fn get_or_zeros(&self, key: u32) -> [f32; LABELS] {
        let Some((found, row)) = self.seek(key) else { return [0.0; LABELS] };
        let mask = -i16::from(*found == key);
        row.map(|steps| f32::from(steps & mask) * STEP)
    }

    /// Writes a model file, with two weights to a number.
    pub fn save(&self, writer: impl Write) -> Result<(), ModelFileError> {
        let pack = |pair: &[i16]| {
            pair.iter().rfold(0, |bits, steps| bits << 16 | u32::from(steps.cast_unsigned()))
        };
        let numbers = (self.rows.iter())
            .flat_map(|(key, row)| std::iter::once(*key).chain(row.chunks(2).map(pack)));
        let mut file = ModelFile::new(KIND);
        file.put_integers("labels", &[LABELS as u32]);
        file.put_integers("rows", &numbers.collect::<Vec<_>>());
        file.write(writer)
    }

    /// Reads what [`save`](Self::save) wrote.
    pub fn load(reader: impl Read) -> Result<Self, ModelFileError> {
        let file = ModelFile::read(reader, KIND)?;
        let (numbers, width) = (file.integers("rows")?, 1 + LABELS.div_ceil(2));
        if file.integers("labels")? != [LABELS as u32] || numbers.len() % width != 0 {
            return Err(ModelFileError::invalid("rows", format!("expected {LABELS} labels")));
        }
        let unpack = |row: &[u32]| {
            (row[0], std::array::from_fn(|label| (row[1 + label / 2] >> (label % 2 * 16)) as i16))
        };
        let rows: Vec<_> = numbers.chunks_exact(width).map(unpack).collect();
        if !rows.is_sorted_by(|a, b| a.0 < b.0) {
            return Err(ModelFileError::invalid("rows", "the keys are out of order"));
        }
        Ok(Self::of_sorted(rows))
    }
}

fn bucket(key: u32) -> usize {
    (key >> (u32::BITS - BUCKET_BITS)) as usize
}

impl<const LABELS: usize> fmt::Debug for Weights<LABELS> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Weights").field("features", &self.rows.len()).finish()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read_rows(numbers: &[u32]) -> Result<Weights<2>, ModelFileError> {
        let (mut file, mut bytes) = (ModelFile::new(KIND), Vec::new());
        file.put_integers("labels", &[2]);
        file.put_integers("rows", numbers);
        file.write(&mut bytes).unwrap();
        Weights::load(&bytes[..])
    }

    #[test]
    fn rows_that_are_cut_or_out_of_order_are_refused() {
        assert!(read_rows(&[1, 0, 2, 0]).is_ok());
        for numbers in [&[1, 0, 2][..], &[2, 0, 1, 0], &[1, 0, 1, 0]] {
            assert!(matches!(read_rows(numbers), Err(ModelFileError::Invalid { .. })));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 32,
            rng_seed: proptest::test_runner::RngSeed::Fixed(7),
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_saved_table_gives_each_weight_to_half_a_step_and_no_others(
            weights in prop::collection::btree_map(
                prop_oneof![0..50_u32, any::<u32>(), Just(u32::MAX)],
                prop::array::uniform3(-60.0..60.0_f32),
                0..100,
            ),
        ) {
            let mut bytes = Vec::new();
            Weights::new(&weights).save(&mut bytes).unwrap();
            prop_assert!(Weights::<4>::load(&bytes[..]).is_err());
            let table = Weights::<3>::load(&bytes[..]).unwrap();
            for (&key, row) in &weights {
                let found = table.get(key).unwrap();
                prop_assert!(row.iter().zip(found).all(|(a, b)| (a - b).abs() <= STEP / 2.0));
                prop_assert_eq!(table.get(key ^ 1).is_some(), weights.contains_key(&(key ^ 1)));
                for key in [key, key ^ 1] {
                    prop_assert_eq!(table.get_or_zeros(key), table.get(key).unwrap_or_default());
                }
            }
        }
    }
}
