use std::collections::{BTreeMap, HashMap};
use std::io::{self, Read, Write};

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The format that this release writes, and the newest that it reads.
const FORMAT_VERSION: u32 = 1;

/// safetensors writes metadata in hash order, so ours has a single key.
const METADATA_KEY: &str = "topicmood";

/// A model could not be saved or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelFileError {
    /// The reader or writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The bytes are not a whole model file.
    #[error("not a topicmood model file, or one that was cut short ({0})")]
    NotAModel(String),
    /// The file was written by a later release.
    #[error(
        "the model file has format {0} and this release reads up to {FORMAT_VERSION}: upgrade topicmood"
    )]
    NewerFormat(u32),
    /// The contents do not match their checksum.
    #[error("the model file is damaged (its checksum does not match): copy it again, or refit it")]
    Checksum,
    /// The file holds another kind of model.
    #[error("expected a model of kind `{expected}`, but the file holds one of kind `{found}`")]
    WrongKind {
        /// The kind asked for.
        expected: String,
        /// The kind in the file.
        found: String,
    },
    /// A section is missing or holds values that no model could have.
    #[error("section `{section}` of the model file is invalid: {reason}")]
    Invalid {
        /// The section's name.
        section: String,
        /// What is wrong with it.
        reason: String,
    },
}

impl ModelFileError {
    /// The error for a section that fails its model's own checks.
    pub fn invalid(section: &str, reason: impl ToString) -> Self {
        Self::Invalid { section: section.to_owned(), reason: reason.to_string() }
    }
}

/// One saved model: a kind and named sections of JSON or numbers, under a version and a checksum.
///
/// On disk it is a safetensors file, so other languages can read the weights.
///
/// ```
/// use topicmood_core::ModelFile;
///
/// let mut file = ModelFile::new("demo");
/// file.put_floats("weights", &[0.5, -1.0]);
/// let mut bytes = Vec::new();
/// file.write(&mut bytes)?;
/// assert_eq!(ModelFile::read(&bytes[..], "demo")?.floats("weights")?, [0.5, -1.0]);
/// # Ok::<(), topicmood_core::ModelFileError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct ModelFile {
    kind: String,
    sections: BTreeMap<String, (Dtype, Vec<u8>)>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    kind: String,
    crc32: u32,
}

impl ModelFile {
    /// An empty file for a model of this kind.
    pub fn new(kind: &str) -> Self {
        Self { kind: kind.to_owned(), sections: BTreeMap::new() }
    }

    /// Stores a value as JSON.
    pub fn put_json(
        &mut self,
        section: &str,
        value: &impl Serialize,
    ) -> Result<(), ModelFileError> {
        let json =
            serde_json::to_vec(value).map_err(|error| ModelFileError::invalid(section, error))?;
        self.sections.insert(section.to_owned(), (Dtype::U8, json));
        Ok(())
    }

    /// Stores an array of floats.
    pub fn put_floats(&mut self, section: &str, values: &[f32]) {
        let bytes = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        self.sections.insert(section.to_owned(), (Dtype::F32, bytes));
    }

    /// Stores an array of whole numbers.
    pub fn put_integers(&mut self, section: &str, values: &[u32]) {
        let bytes = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        self.sections.insert(section.to_owned(), (Dtype::U32, bytes));
    }

    /// Stores every section of another model as `name.section`.
    pub fn put_part(&mut self, name: &str, part: Self) {
        let renamed = |(section, contents)| (format!("{name}.{section}"), contents);
        self.sections.extend(part.sections.into_iter().map(renamed));
    }

    /// The kind of model.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Whether it has this section.
    pub fn has(&self, section: &str) -> bool {
        self.sections.contains_key(section)
    }

    /// Reads back what [`put_part`](Self::put_part) stored, with `name` as its kind.
    pub fn part(&self, name: &str) -> Self {
        let prefix = format!("{name}.");
        let sections = self.sections.iter().filter_map(|(section, contents)| {
            Some((section.strip_prefix(&prefix)?.to_owned(), contents.clone()))
        });
        Self { kind: name.to_owned(), sections: sections.collect() }
    }

    /// Reads back what [`put_integers`](Self::put_integers) stored.
    pub fn integers(&self, section: &str) -> Result<Vec<u32>, ModelFileError> {
        let (values, _) = self.section(section, Dtype::U32)?.as_chunks();
        Ok(values.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect())
    }

    /// Reads back what [`put_json`](Self::put_json) stored.
    pub fn json<T: DeserializeOwned>(&self, section: &str) -> Result<T, ModelFileError> {
        serde_json::from_slice(self.section(section, Dtype::U8)?)
            .map_err(|error| ModelFileError::invalid(section, error))
    }

    /// Reads back what [`put_floats`](Self::put_floats) stored.
    pub fn floats(&self, section: &str) -> Result<Vec<f32>, ModelFileError> {
        let (values, _) = self.section(section, Dtype::F32)?.as_chunks();
        Ok(values.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect())
    }

    /// Writes the file. Equal contents give equal bytes.
    pub fn write(&self, mut writer: impl Write) -> Result<(), ModelFileError> {
        let header =
            Header { format: FORMAT_VERSION, kind: self.kind.clone(), crc32: self.checksum() };
        let header = serde_json::to_string(&header).map_err(io::Error::other)?;
        let mut views = Vec::new();
        for (name, (dtype, bytes)) in &self.sections {
            let shape = vec![bytes.len() * 8 / dtype.bitsize()];
            views.push((name, TensorView::new(*dtype, shape, bytes).map_err(io::Error::other)?));
        }
        let metadata = HashMap::from([(METADATA_KEY.to_owned(), header)]);
        let bytes = safetensors::serialize(views, Some(metadata)).map_err(io::Error::other)?;
        Ok(writer.write_all(&bytes)?)
    }

    /// Reads a file, and checks its version, its checksum and that it holds a model of this kind.
    pub fn read(reader: impl Read, kind: &str) -> Result<Self, ModelFileError> {
        let file = Self::read_any(reader)?;
        if file.kind == kind {
            Ok(file)
        } else {
            Err(ModelFileError::WrongKind { expected: kind.to_owned(), found: file.kind })
        }
    }

    /// The same for a model of any [`kind`](Self::kind).
    pub fn read_any(mut reader: impl Read) -> Result<Self, ModelFileError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes)?;
        let (_, metadata) = SafeTensors::read_metadata(&bytes).map_err(not_a_model)?;
        let header = metadata.metadata().as_ref().and_then(|entries| entries.get(METADATA_KEY));
        let header = header.ok_or_else(|| not_a_model("another program's safetensors file"))?;
        let header: Header = serde_json::from_str(header).map_err(not_a_model)?;
        match header.format {
            FORMAT_VERSION => {}
            0 => return Err(not_a_model("format 0")),
            newer => return Err(ModelFileError::NewerFormat(newer)),
        }
        let tensors = SafeTensors::deserialize(&bytes).map_err(not_a_model)?;
        let sections = tensors
            .iter()
            .map(|(name, view)| (name.to_owned(), (view.dtype(), view.data().to_vec())));
        let file = Self { kind: header.kind, sections: sections.collect() };
        if file.checksum() == header.crc32 { Ok(file) } else { Err(ModelFileError::Checksum) }
    }

    fn section(&self, section: &str, expected: Dtype) -> Result<&[u8], ModelFileError> {
        match self.sections.get(section) {
            Some((dtype, bytes)) if *dtype == expected => Ok(bytes),
            Some((dtype, _)) => {
                Err(ModelFileError::invalid(section, format!("it holds {dtype}, not {expected}")))
            }
            None => Err(ModelFileError::invalid(section, "it is missing")),
        }
    }

    fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(self.kind.as_bytes());
        for (name, (dtype, bytes)) in &self.sections {
            hasher.update(name.as_bytes());
            hasher.update(dtype.to_string().as_bytes());
            hasher.update(bytes);
        }
        hasher.finalize()
    }
}

fn not_a_model(cause: impl ToString) -> ModelFileError {
    ModelFileError::NotAModel(cause.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saved() -> Vec<u8> {
        let mut file = ModelFile::new("topics");
        file.put_json("words", &["fever", "بخار"]).unwrap();
        file.put_floats("weights", &[1.5, 0.0, -2.0]);
        let mut bytes = Vec::new();
        file.write(&mut bytes).unwrap();
        bytes
    }

    #[test]
    fn sections_come_back_unchanged() {
        let file = ModelFile::read(&saved()[..], "topics").unwrap();
        assert_eq!(file.json::<Vec<String>>("words").unwrap(), ["fever", "بخار"]);
        assert_eq!(file.floats("weights").unwrap(), [1.5, 0.0, -2.0]);
        assert!(matches!(file.floats("words"), Err(ModelFileError::Invalid { .. })));
        assert!(matches!(file.floats("absent"), Err(ModelFileError::Invalid { .. })));
    }

    #[test]
    fn a_part_keeps_its_sections_apart() {
        let (mut whole, mut part) = (ModelFile::new("whole"), ModelFile::new("tree"));
        whole.put_integers("nodes", &[1]);
        part.put_integers("nodes", &[u32::MAX, 7]);
        whole.put_part("tree", part.clone());
        assert_eq!((whole.part("tree"), whole.integers("nodes").unwrap()), (part, vec![1]));
    }

    #[test]
    fn every_cut_and_every_flipped_bit_is_an_error() {
        let bytes = saved();
        for position in 0..bytes.len() {
            assert!(ModelFile::read(&bytes[..position], "topics").is_err(), "cut at {position}");
            for bit in 0..8 {
                let mut damaged = bytes.clone();
                damaged[position] ^= 1 << bit;
                assert!(
                    ModelFile::read(&damaged[..], "topics").is_err(),
                    "bit {bit} of {position}"
                );
            }
        }
    }

    #[test]
    fn another_kind_is_named() {
        let error = ModelFile::read(&saved()[..], "network").unwrap_err();
        assert!(matches!(error, ModelFileError::WrongKind { found, .. } if found == "topics"));
    }

    #[test]
    fn a_newer_format_says_so() {
        let mut bytes = saved();
        let key = br#"format\":"#;
        let digit = bytes.windows(key.len()).position(|window| window == key).unwrap() + key.len();
        bytes[digit] = b'9';
        assert!(matches!(
            ModelFile::read(&bytes[..], "topics"),
            Err(ModelFileError::NewerFormat(9))
        ));
    }
}
