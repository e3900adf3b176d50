//! The values of one column, spelled as a table of text would have them.
//!
//! The library's row reader is not used: it reads whole structs, ends at the first invalid byte of
//! a text, and takes nanosecond times, which pandas writes, for plain numbers.

use jiff::civil::Time;
use jiff::{SignedDuration, Timestamp};
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::file::reader::RowGroupReader;
use parquet::schema::types::ColumnDescriptor;

use super::damaged;
use crate::notice::Notices;
use crate::record::{Value, number};
use crate::{ErrorKind, MAX_RECORD_BYTES};

const MILLISECOND: i128 = 1_000_000;
const MICROSECOND: i128 = 1000;
const DAY: i128 = 86_400_000 * MILLISECOND;

pub(super) struct Column {
    reader: ColumnReader,
    meaning: Meaning,
    levels: Vec<i16>,
}

/// What the stored integers or bytes stand for. Units are in nanoseconds.
#[derive(Clone, Copy)]
enum Meaning {
    Plain,
    Unsigned,
    Decimal { scale: i32 },
    Uuid,
    Date,
    Moment { unit: i128 },
    Clock { unit: i128 },
}

impl Column {
    pub(super) fn new(group: &dyn RowGroupReader, leaf: usize) -> Result<Self, ErrorKind> {
        let reader = group.get_column_reader(leaf).map_err(damaged)?;
        let meaning = Meaning::of(group.metadata().column(leaf).column_descr());
        Ok(Self { reader, meaning, levels: Vec::new() })
    }

    /// The next value, which is empty for a null. `None` at the end of the group.
    pub(super) fn next(
        &mut self,
        line: u64,
        notices: &mut Notices,
    ) -> Result<Option<Value<'static>>, ErrorKind> {
        let Self { reader, meaning, levels } = self;
        let meaning = *meaning;
        match reader {
            ColumnReader::BoolColumnReader(reader) => {
                read(reader, levels, |flag| flag.to_string().into())
            }
            ColumnReader::Int32ColumnReader(reader) => {
                read(reader, levels, |value| meaning.integer(value.into(), i32::BITS))
            }
            ColumnReader::Int64ColumnReader(reader) => {
                read(reader, levels, |value| meaning.integer(value.into(), i64::BITS))
            }
            ColumnReader::Int96ColumnReader(reader) => read(reader, levels, |value| {
                Meaning::Moment { unit: MICROSECOND }.integer(value.to_micros().into(), i64::BITS)
            }),
            ColumnReader::FloatColumnReader(reader) => {
                read(reader, levels, |value| number(value.into()))
            }
            ColumnReader::DoubleColumnReader(reader) => read(reader, levels, number),
            ColumnReader::ByteArrayColumnReader(reader) => {
                read(reader, levels, |bytes| meaning.bytes(bytes.data(), line, notices))
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                read(reader, levels, |bytes| meaning.bytes(bytes.data(), line, notices))
            }
        }
    }
}

/// Reads one value, and not a batch, because each value keeps its whole page in memory.
fn read<T: DataType>(
    reader: &mut ColumnReaderImpl<T>,
    levels: &mut Vec<i16>,
    spell: impl FnOnce(T::T) -> Value<'static>,
) -> Result<Option<Value<'static>>, ErrorKind> {
    let mut values = Vec::new();
    levels.clear();
    let (rows, ..) = reader.read_records(1, Some(levels), None, &mut values).map_err(damaged)?;
    Ok((rows > 0).then(|| values.pop().map(spell).unwrap_or_default()))
}

impl Meaning {
    fn of(column: &ColumnDescriptor) -> Self {
        use ConvertedType as Converted;
        // The library fills in the older, converted type for every logical type that has one.
        match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Uuid), _) => Self::Uuid,
            (Some(LogicalType::Timestamp(time)), _) => Self::Moment { unit: length(time.unit) },
            (Some(LogicalType::Time(time)), _) => Self::Clock { unit: length(time.unit) },
            (_, Converted::TIMESTAMP_MILLIS) => Self::Moment { unit: MILLISECOND },
            (_, Converted::TIMESTAMP_MICROS) => Self::Moment { unit: MICROSECOND },
            (_, Converted::TIME_MILLIS) => Self::Clock { unit: MILLISECOND },
            (_, Converted::TIME_MICROS) => Self::Clock { unit: MICROSECOND },
            (_, Converted::DATE) => Self::Date,
            (_, Converted::DECIMAL) => Self::Decimal { scale: column.type_scale() },
            (_, Converted::UINT_32 | Converted::UINT_64) => Self::Unsigned,
            _ => Self::Plain,
        }
    }

    fn integer(self, value: i128, bits: u32) -> Value<'static> {
        let since_1970 = |unit| {
            let span = SignedDuration::try_from_nanos_i128(value.checked_mul(unit)?)?;
            Timestamp::from_duration(span).ok()
        };
        let spelled = match self {
            Self::Decimal { scale: scale @ 1.. } => {
                return number(value as f64 / 10_f64.powi(scale));
            }
            Self::Unsigned => Some(value.rem_euclid(1 << bits).to_string()),
            Self::Date => since_1970(DAY).map(|day| day.strftime("%F").to_string()),
            Self::Moment { unit } => since_1970(unit).map(|time| time.to_string()),
            Self::Clock { unit } => since_1970(unit)
                .map(|time| Time::midnight().wrapping_add(time.as_duration()).to_string()),
            _ => None,
        };
        spelled.unwrap_or_else(|| value.to_string()).into()
    }

    fn bytes(self, bytes: &[u8], line: u64, notices: &mut Notices) -> Value<'static> {
        match (self, bytes) {
            (Self::Decimal { .. }, [first, rest @ ..]) if bytes.len() <= size_of::<i128>() => {
                let push = |high: i128, &byte: &u8| high << 8 | i128::from(byte);
                self.integer(rest.iter().fold(first.cast_signed().into(), push), i128::BITS)
            }
            (Self::Uuid, _) if bytes.len() == 16 => {
                let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
                [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-").into()
            }
            // One byte over the limit is enough for the row to be refused.
            _ => notices
                .text(&bytes[..bytes.len().min(MAX_RECORD_BYTES + 1)], line)
                .into_owned()
                .into(),
        }
    }
}

fn length(unit: TimeUnit) -> i128 {
    match unit {
        TimeUnit::MILLIS => MILLISECOND,
        TimeUnit::MICROS => MICROSECOND,
        TimeUnit::NANOS => 1,
    }
}
