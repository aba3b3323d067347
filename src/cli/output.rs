//! The file that `--out` or `--report` names.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{self, Path, PathBuf},
};

use tempfile::{Builder, TempPath};

/// A file that is there already stays whole until `flush`, so a run that fails or is stopped leaves it as
/// it was. Errors name the file.
pub(super) struct OutFile<'a> {
    path: &'a Path,
    file: Option<File>,
    /// What is being written, and the file that it will replace.
    draft: Option<(TempPath, PathBuf)>,
}

impl<'a> OutFile<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, file: None, draft: None }
    }

    /// Whether writing could destroy `input`. Standard input could come from any file.
    pub fn may_be(&self, input: &Path) -> bool {
        self.path.is_file() && (input == Path::new("-") || is_same_file(self.path, input))
    }

    /// Whether writing would destroy a file whose first bytes show it to be of another kind.
    pub fn holds_other_than(&self, is_own_kind: fn(&[u8]) -> bool) -> bool {
        let mut start = Vec::new();
        self.path.is_file()
            && File::open(self.path)
                .and_then(|file| file.take(8).read_to_end(&mut start))
                .is_ok_and(|count| count > 0)
            && !is_own_kind(&start)
    }

    fn file(&mut self) -> io::Result<&mut File> {
        let file = match self.file.take() {
            Some(file) => file,
            None if self.path.is_file() => {
                let old = fs::canonicalize(self.path)?;
                // Opening it shows whether we may write to it.
                let permissions = File::options().append(true).open(&old)?.metadata()?.permissions();
                // Ctrl-C leaves the draft behind, so its name shows what it is.
                let (folder, name) = (old.parent().unwrap_or(&old), old.with_extension(""));
                let name = name.file_name().unwrap_or_default();
                let (file, draft) =
                    Builder::new().prefix(name).suffix(".part").tempfile_in(folder)?.into_parts();
                file.set_permissions(permissions)?;
                self.draft = Some((draft, old));
                file
            }
            None => File::create(self.path)?,
        };
        Ok(self.file.insert(file))
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", self.path.display()))
    }
}

impl Write for OutFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().and_then(|file| file.write(bytes)).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        let Some(((draft, old), file)) = self.draft.take().zip(self.file.as_ref()) else { return Ok(()) };
        file.sync_all().and_then(|()| Ok(draft.persist(old)?)).map_err(|error| self.named(error))
    }
}

/// Whether two paths lead to one file, or would once it is made. Devices and pipes can be shared.
pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    let real = |path: &Path| {
        let in_its_folder = || {
            let path = path::absolute(path).ok()?;
            Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
        };
        fs::canonicalize(path).ok().or_else(in_its_folder)
    };
    (one.is_file() || !one.exists()) && real(one).is_some_and(|one| Some(one) == real(other))
}
