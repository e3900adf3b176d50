//! Files that are written whole or not at all, and never over an input.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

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
        fill: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let in_file = Error::in_file::<io::Error>(path);
        if path.is_dir() {
            return Err(in_file(io::ErrorKind::IsADirectory.into()));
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

    pub(crate) fn commit(self) -> Result<(), Error> {
        self.file
            .persist(&self.path)
            .map(drop)
            .map_err(|failure| Error::in_file(&self.path)(failure.error))
    }
}

/// Fails if `output` is one of the `inputs`, under any name.
pub(crate) fn ensure_not_input(
    output: &Path,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<(), Error> {
    // Only plain files are opened to compare them: opening a pipe would use it up.
    let is_output = |input: &Path| {
        input.is_file()
            && output.is_file()
            && same_file::is_same_file(input, output).unwrap_or(false)
    };
    match inputs.into_iter().any(|input| is_output(input.as_ref())) {
        true => Err(Error::WouldOverwrite(output.to_owned())),
        false => Ok(()),
    }
}
