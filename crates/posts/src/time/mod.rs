//! A column of times, which has one order of day and month.

mod spelling;

use std::cmp::Ordering;
use std::str::FromStr;

use jiff::Timestamp;

use crate::UnknownName;
use spelling::Readings;

/// How to read a date such as `03/04/2024`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DateOrder {
    /// 3 April: `day-first` or `dmy`.
    DayFirst,
    /// 4 March: `month-first` or `mdy`.
    MonthFirst,
}

impl FromStr for DateOrder {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name.to_ascii_lowercase().as_str() {
            "day-first" | "dmy" => Ok(Self::DayFirst),
            "month-first" | "mdy" => Ok(Self::MonthFirst),
            _ => Err(UnknownName { found: name.to_owned(), expected: "day-first, month-first" }),
        }
    }
}

/// A time that has been read but for the order of its day and month.
pub(crate) struct Written(Readings);

impl Written {
    /// Reads a value, with the time of day from a column of its own if the value has none, and
    /// with twint's offset if the value names a zone.
    pub(crate) fn new(value: &str, clock: Option<&str>, offset: Option<&str>) -> Self {
        if let Some(time) = offset.and_then(|offset| Self::at_offset(value, offset)) {
            return time;
        }
        let joined = clock
            .filter(|clock| clock.contains(':') && !value.contains(':'))
            .map(|clock| spelling::read(&format!("{value} {clock}")))
            .filter(|joined| joined.day_first.or(joined.month_first).is_some());
        Self(joined.unwrap_or_else(|| spelling::read(value)))
    }

    /// twint ends a time with the system's name for its zone, such as `IST`, which many zones share.
    /// The offset beside it is that of the day of collection, so a known name that is within an
    /// hour of it is the better guide to summer time.
    fn at_offset(value: &str, offset: &str) -> Option<Self> {
        let (local, zone) = value.split_at_checked("2024-04-03 15:00:00".len())?;
        if !offset.starts_with(['+', '-']) || !zone.trim_start().starts_with(char::is_alphabetic) {
            return None;
        }
        let (by_name, by_offset) =
            (spelling::read(value), spelling::read(&format!("{local}{offset}")));
        let time = by_offset.day_first?;
        let is_near = |named: Timestamp| named.duration_since(time).as_secs().abs() <= 3600;
        Some(Self(if by_name.day_first.is_some_and(is_near) { by_name } else { by_offset }))
    }

    pub(crate) fn depends_on_order(&self) -> bool {
        self.0.day_first != self.0.month_first
    }

    /// The time, if the value is one in this order. Any order will do unless it depends on it.
    pub(crate) fn time(&self, order: Option<DateOrder>) -> Option<Timestamp> {
        match order {
            Some(DateOrder::MonthFirst) => self.0.month_first,
            _ => self.0.day_first,
        }
    }
}

/// Counts the dates that fit one order only, so that one mistyped date cannot turn a column.
#[derive(Default)]
pub(crate) struct OrderVote {
    day_first_lead: i64,
}

impl OrderVote {
    const DECISIVE_LEAD: i64 = 100;

    pub(crate) fn add(&mut self, Written(readings): &Written) {
        self.day_first_lead +=
            i64::from(readings.day_first.is_some()) - i64::from(readings.month_first.is_some());
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.day_first_lead.abs() >= Self::DECISIVE_LEAD
    }

    pub(crate) fn leader(&self) -> Option<DateOrder> {
        match self.day_first_lead.cmp(&0) {
            Ordering::Greater => Some(DateOrder::DayFirst),
            Ordering::Less => Some(DateOrder::MonthFirst),
            Ordering::Equal => None,
        }
    }
}
