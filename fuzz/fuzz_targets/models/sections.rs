//! A model file taken apart, so that its values can be edited and its checksum made right again.

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use serde_json::Value;
use topicmood_core::ModelFile;

const FLOATS: [f32; 10] =
    [0.0, -0.0, 1.0, -1.0, 1e-45, 1e19, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN];
const INTEGERS: [u32; 8] = [0, 1, 2, 3, 0xFFFF, 1 << 20, 1 << 31, u32::MAX];
const JSON: &str = r#"null true false [] {} "" "a" 0 1 2 3 -1 0.5 4096 1000000 4294967295
    18446744073709551615 1e-320 1e308 -1e308"#;

#[derive(Clone)]
pub(crate) struct Sections {
    pub(crate) kind: String,
    sections: Vec<(String, Section)>,
}

#[derive(Clone)]
enum Section {
    Json(Value),
    Floats(Vec<f32>),
    Integers(Vec<u32>),
}

impl Sections {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        let file = ModelFile::read_any(bytes).expect("the file is sound");
        // The sections' names are the keys of the JSON that follows its length.
        let header = serde_json::Deserializer::from_slice(&bytes[8..]).into_iter().next();
        let Some(Ok(Value::Object(header))) = header else { panic!("the file has no header") };
        let sections = header.into_iter().filter_map(|(name, _)| {
            let section = (file.json(&name).map(Section::Json))
                .or_else(|_| file.floats(&name).map(Section::Floats))
                .or_else(|_| file.integers(&name).map(Section::Integers));
            Some((name, section.ok()?))
        });
        Self { kind: file.kind().to_owned(), sections: sections.collect() }
    }

    pub(crate) fn file(&self) -> Vec<u8> {
        let (mut file, mut bytes) = (ModelFile::new(&self.kind), Vec::new());
        for (name, section) in &self.sections {
            match section {
                Section::Json(value) => file.put_json(name, value).expect("it is JSON"),
                Section::Floats(values) => file.put_floats(name, values),
                Section::Integers(values) => file.put_integers(name, values),
            }
        }
        file.write(&mut bytes).expect("memory takes it");
        bytes
    }

    pub(crate) fn edit(&mut self, input: &mut Unstructured<'_>) -> Result<()> {
        let index = input.choose_index(self.sections.len())?;
        match &mut self.sections[index].1 {
            Section::Json(value) => edit_json(value, input),
            Section::Floats(values) => {
                let value = *FLOATS.get(input.choose_index(12)?).unwrap_or(&input.arbitrary()?);
                edit_list(values, value, input)
            }
            Section::Integers(values) => {
                let value = *INTEGERS.get(input.choose_index(12)?).unwrap_or(&input.arbitrary()?);
                edit_list(values, value, input)
            }
        }
    }
}

fn edit_list<T: Clone>(list: &mut Vec<T>, value: T, input: &mut Unstructured<'_>) -> Result<()> {
    let [at, other] = [input.choose_index(list.len())?, input.choose_index(list.len())?];
    match input.choose_index(8)? {
        0 => list[at] = value,
        1 => list[at] = list[other].clone(),
        2 => list.swap(at, other),
        3 => list[at.min(other)..=at.max(other)].fill(value),
        4 => list.fill(value),
        5 => list.truncate(at),
        6 => list.insert(at, list[other].clone()),
        _ => _ = list.remove(at),
    }
    Ok(())
}

/// Walks down to a value, and changes it.
fn edit_json(value: &mut Value, input: &mut Unstructured<'_>) -> Result<()> {
    match (input.choose_index(8)?, value) {
        (0, value) => *value = any_json(input)?,
        (1, Value::Array(list)) => edit_list(list, any_json(input)?, input)?,
        (_, Value::Array(list)) => {
            let at = input.choose_index(list.len())?;
            edit_json(&mut list[at], input)?;
        }
        (choice, Value::Object(map)) => {
            let key = input.choose_iter(map.keys())?.clone();
            if choice > 1 {
                edit_json(&mut map[&key], input)?;
            } else if let Some(moved) = map.remove(&key) {
                map.insert(any_text(input)?, moved);
            }
        }
        (_, Value::String(text)) => *text = any_text(input)?,
        (_, Value::Bool(flag)) => *flag ^= true,
        (1..=3, value) => *value = input.arbitrary::<u8>()?.into(),
        (_, value) => *value = any_json(input)?,
    }
    Ok(())
}

/// A value at a limit, or else JSON that the input spells.
fn any_json(input: &mut Unstructured<'_>) -> Result<Value> {
    let text = match JSON.split_whitespace().nth(input.choose_index(24)?) {
        Some(text) => text.to_owned(),
        None => any_text(input)?,
    };
    Ok(serde_json::from_str(&text).unwrap_or(Value::String(text)))
}

/// The input up to its next line feed, so that a dictionary's words fit in whole.
fn any_text(input: &mut Unstructured<'_>) -> Result<String> {
    let rest = input.peek_bytes(input.len()).unwrap_or_default();
    let line = rest.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    Ok(String::from_utf8_lossy(input.bytes(line.len())?).trim_end_matches('\n').to_owned())
}
