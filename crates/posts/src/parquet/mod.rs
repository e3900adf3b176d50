//! Parquet files, of which only the columns that are used are read.

mod column;

use std::fmt::Display;
use std::fs::File;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parquet::file::reader::{FileReader, Length, SerializedFileReader};

use crate::columns::{Role, Selection};
use crate::contain::contain;
use crate::notice::Notices;
use crate::record::{Fields, Record, Records, Values};
use crate::{Columns, ErrorKind, Format, ReadOptions, table};
use column::Column;

pub(crate) struct Parquet {
    file: SerializedFileReader<File>,
    columns: Columns,
    /// The leaf of the schema that serves each role.
    leaves: Vec<(Role, usize)>,
    waiting_groups: Range<usize>,
    /// A reader for each of `leaves`, in the current group of rows.
    readers: Vec<Column>,
    left_in_group: u64,
    line: u64,
    /// Progress is told in bytes, so each row is given an equal share of the file.
    bytes_a_row: f64,
    consumed: Arc<AtomicU64>,
}

impl Parquet {
    pub(crate) fn new(
        file: File,
        consumed: Arc<AtomicU64>,
        options: &ReadOptions,
    ) -> Result<Self, ErrorKind> {
        let size = file.len();
        let file = contain(Format::Parquet, || SerializedFileReader::new(file).map_err(damaged))?;
        let metadata = file.metadata().file_metadata();
        let all = metadata.schema_descr().columns().iter().enumerate();
        let outside_lists = all.filter(|(_, column)| column.max_rep_level() == 0);
        let (leaves, names): (Vec<_>, Vec<_>) =
            outside_lists.map(|(leaf, column)| (leaf, column.path().string())).unzip();
        let selection = Selection::new(&names, options, table::locate)?;
        if selection.get(Role::Text).is_none() {
            return Err(ErrorKind::NoTextField(names));
        }
        let leaf = |role| Some((role, leaves[selection.get(role)?]));
        Ok(Self {
            columns: selection.columns(&names),
            leaves: Role::ALL.into_iter().filter_map(leaf).collect(),
            waiting_groups: 0..file.num_row_groups(),
            readers: Vec::new(),
            left_in_group: 0,
            line: 0,
            bytes_a_row: size as f64 / metadata.num_rows().max(1) as f64,
            consumed,
            file,
        })
    }

    fn read_record(&mut self, notices: &mut Notices) -> Result<Option<Record>, ErrorKind> {
        while self.left_in_group == 0 {
            // A count of rows that is too low would drop the others in silence.
            for reader in &mut self.readers {
                if reader.next(self.line, notices)?.is_some() {
                    return Err(damaged("a column has more rows than its group"));
                }
            }
            let Some(index) = self.waiting_groups.next() else { return Ok(None) };
            let group = self.file.get_row_group(index).map_err(damaged)?;
            self.left_in_group = group.metadata().num_rows().try_into().map_err(damaged)?;
            let readers = self.leaves.iter().map(|&(_, leaf)| Column::new(&*group, leaf));
            self.readers = readers.collect::<Result<_, _>>()?;
        }
        self.left_in_group -= 1;
        self.line += 1;
        self.consumed.store((self.line as f64 * self.bytes_a_row) as u64, Ordering::Relaxed);
        let mut values = Values::default();
        for (&(role, _), reader) in self.leaves.iter().zip(&mut self.readers) {
            let value = reader.next(self.line, notices)?;
            values[role as usize] = value.ok_or_else(|| damaged("a column ends too early"))?;
        }
        Ok(Some(Record { line: self.line, fields: Fields::of_values(values, self.line, notices) }))
    }
}

impl Records for Parquet {
    fn columns(&self) -> Columns {
        self.columns.clone()
    }

    fn next_record(&mut self, notices: &mut Notices) -> Result<Option<Record>, ErrorKind> {
        contain(Format::Parquet, || self.read_record(notices))
    }
}

fn damaged(cause: impl Display) -> ErrorKind {
    ErrorKind::damaged(Format::Parquet, cause)
}
