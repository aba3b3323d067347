//! The file that `--out` names.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

/// It is replaced only when there is something to write, and its errors name it.
pub(super) struct OutFile<'a> {
    path: &'a Path,
    file: Option<File>,
}

impl<'a> OutFile<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, file: None }
    }

    /// Whether writing could destroy `input`. Standard input could come from any file.
    pub fn may_be(&self, input: &Path) -> bool {
        let is_input =
            |out| input == Path::new("-") || fs::canonicalize(input).is_ok_and(|input| input == out);
        self.path.is_file() && fs::canonicalize(self.path).is_ok_and(is_input)
    }
}

impl Write for OutFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.file {
            Some(file) => file.write(bytes),
            None => File::create(self.path).and_then(|file| self.file.insert(file).write(bytes)),
        };
        written.map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", self.path.display()))
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
