//! JSON that is parsed only as far as it is used, so that numbers keep their digits.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::{Fault, MAX_JSON_DEPTH};

/// More members than this are checked but not kept, so that memory stays near a record's size.
const MAX_MEMBERS: usize = 16_384;

/// The members of an object, or the items of a list under their numbers from 0.
pub(super) struct Members<'a>(Vec<(Cow<'a, str>, Value<'a>)>);

/// A valid JSON value.
#[derive(Clone, Copy)]
pub(super) struct Value<'a>(&'a str);

impl<'a> Members<'a> {
    /// Parses a line that should hold one object.
    pub(super) fn of_record(line: &'a str) -> Result<Self, Fault> {
        if !line.trim_start().starts_with('{') {
            return Err(Fault::InvalidJson("the line does not start with `{`".to_owned()));
        }
        if is_too_deep(line.as_bytes()) {
            return Err(Fault::TooDeep);
        }
        serde_json::from_str(line).map_err(|error| {
            Fault::InvalidJson(error.to_string().replace(" at line 1 column ", " at byte "))
        })
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, Value<'a>)> {
        self.0.iter().map(|(key, value)| (key.as_ref(), *value))
    }

    /// The member with this key.
    pub(super) fn get(&self, key: &str) -> Option<Value<'a>> {
        self.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// The member with this key in any case, or else the nested one that the dots lead to.
    pub(super) fn find(&self, path: &str) -> Option<Value<'a>> {
        let member = |key: &str| {
            let alike = || self.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
            self.get(key).or_else(|| Some(alike()?.1))
        };
        member(path).or_else(|| {
            let (parent, rest) = path.split_once('.')?;
            member(parent)?.members()?.find(rest)
        })
    }
}

impl<'a> Value<'a> {
    pub(super) fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub(super) fn is_string(&self) -> bool {
        self.0.starts_with('"')
    }

    pub(super) fn members(self) -> Option<Members<'a>> {
        self.0.starts_with(['{', '[']).then(|| serde_json::from_str(self.0).ok())?
    }

    /// A string's content, a number or truth value as written, or nothing for `null`. `None` for
    /// a list or an object.
    pub(super) fn text(self) -> Option<Cow<'a, str>> {
        match self.0.as_bytes().first()? {
            b'{' | b'[' => None,
            b'n' => Some(Cow::Borrowed("")),
            b'"' if self.0.contains('\\') => serde_json::from_str(self.0).ok().map(|Text(t)| t),
            b'"' => Some(Cow::Borrowed(&self.0[1..self.0.len() - 1])),
            _ => Some(Cow::Borrowed(self.0)),
        }
    }
}

/// `serde_json` limits the depth only of what it builds, not of what it passes over.
fn is_too_deep(json: &[u8]) -> bool {
    if memchr::memchr2_iter(b'{', b'[', json).nth(MAX_JSON_DEPTH).is_none() {
        return false;
    }
    let (mut depth, mut is_in_string) = (0_usize, false);
    let mut bytes = json.iter();
    while let Some(byte) = bytes.next() {
        match (byte, is_in_string) {
            (b'"', _) => is_in_string = !is_in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'{' | b'[', false) if depth == MAX_JSON_DEPTH => return true,
            (b'{' | b'[', false) => depth += 1,
            (b'}' | b']', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    false
}

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Members(Vec::with_capacity(8)))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Text(key), value)) = map.next_entry::<_, &RawValue>()? {
            if self.0.len() < MAX_MEMBERS {
                self.0.push((key, Value(value.get())));
            }
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(item) = list.next_element::<&RawValue>()? {
            if self.0.len() < MAX_MEMBERS {
                self.0.push((self.0.len().to_string().into(), Value(item.get())));
            }
        }
        Ok(self)
    }
}

/// A string in which half an emoji, cut off by a length limit, becomes U+FFFD.
struct Text<'a>(Cow<'a, str>);

impl<'de> Deserialize<'de> for Text<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Asked for a string, `serde_json` refuses a lone surrogate. As bytes, it gives WTF-8.
        deserializer.deserialize_bytes(Text(Cow::Borrowed("")))
    }
}

impl<'de> Visitor<'de> for Text<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Self, E> {
        Ok(Self(String::from_utf8_lossy(bytes)))
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self, E> {
        const SURROGATE_LEAD: u8 = 0xED;
        if let Ok(text) = str::from_utf8(bytes) {
            return Ok(Self(text.to_owned().into()));
        }
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            if chunk.invalid().first() == Some(&SURROGATE_LEAD) {
                text.push(char::REPLACEMENT_CHARACTER);
            }
        }
        Ok(Self(text.into()))
    }
}
