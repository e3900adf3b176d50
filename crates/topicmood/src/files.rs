//! Files that are written whole or not at all, and never over an input.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::Error;

/// A file that is complete on disk, but not yet under its name. Dropping it removes it.
pub(crate) struct StagedFile {
    file: NamedTempFile,
    path: PathBuf,
}

impl StagedFile {
    pub(crate) fn write(
        path: &Path,
        fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let in_file = Error::in_file::<io::Error>(path);
        // A link stays a link, and its target gets the new contents.
        let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if path.exists() && !path.is_file()
            || path.to_string_lossy().ends_with(std::path::is_separator)
        {
            return Err(in_file(io::Error::other("it is a folder or a device, not a file")));
        }
        // An ordinary new file gets the user's usual permissions, which a temporary one does not.
        let file = tempfile::Builder::new()
            .make_in(path.parent().unwrap_or(Path::new(".")), |path| {
                std::fs::File::create_new(path)
            });
        let file = file.map_err(&in_file)?;
        let mut writer = BufWriter::with_capacity(1 << 16, file.as_file());
        fill(&mut writer)?;
        writer.flush().and_then(|()| file.as_file().sync_all()).map_err(&in_file)?;
        drop(writer);
        Ok(Self { file, path: path.to_owned() })
    }

    /// Fails if the file could not be written, and leaves nothing behind.
    pub(crate) fn try_out(path: &Path) -> Result<(), Error> {
        Self::write(path, |_| Ok(())).map(drop)
    }

    pub(crate) fn commit(self) -> Result<(), Error> {
        self.file
            .persist(&self.path)
            .map(drop)
            .map_err(|failure| Error::in_file(&self.path)(failure.error))
    }
}

/// Fails if `output` is one of the `inputs` under any name, or is what standard input comes from.
pub(crate) fn ensure_not_input(
    output: &Path,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<(), Error> {
    // Only plain files are opened to compare them: opening a pipe would use it up.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let Some(target) = handle(output) else { return Ok(()) };
    let mut inputs =
        inputs.into_iter().filter_map(|input| handle(input.as_ref())).chain(Handle::stdin());
    match inputs.any(|input| input == target) {
        true => Err(Error::WouldOverwrite(output.to_owned())),
        false => Ok(()),
    }
}

/// A place for a file, such as a model, that is checked before the work that fills it.
///
/// ```
/// use topicmood::{Algorithm, Destination, Labelled, TextClassifier};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("model.tmood");
///
/// let posts = Labelled::pairs([("awful", "negative"), ("lovely", "positive")])?;
/// let destination = Destination::new(&path, posts.files())?;
/// let model = TextClassifier::params(Algorithm::Svm).fit(&posts)?;
/// destination.write(|file| model.save(file))?;
/// assert_eq!(topicmood::scorer(&path)?.name(), "svm");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Destination(PathBuf);

impl Destination {
    /// Refuses a path that cannot be written, or that is one of the `inputs` under any name.
    pub fn new(
        path: impl Into<PathBuf>,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Self, Error> {
        let path = path.into();
        ensure_not_input(&path, inputs)?;
        StagedFile::try_out(&path).map(|()| Self(path))
    }

    /// Writes the file whole, or leaves what was there.
    pub fn write(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<(), Error> {
        StagedFile::write(&self.0, |file| fill(file).map_err(|error| error.about_file(&self.0)))?
            .commit()
    }
}
