//! The one way to append to a user's file. It keeps other runs out, cuts off a half-written last item, and
//! adds again what is lost when the user saves the file from an editor.

use std::{
    fs::{self, File, Metadata},
    io::{self, BufWriter, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, bail};

use super::{Claim, Draft, draft::sync};

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// We take an editor's save to be finished once the file has not changed for this long.
const QUIET: Duration = Duration::from_millis(500);
/// The same for an empty or missing file. An editor empties or removes a file before it writes, and may be held up
/// in between.
const QUIET_WHILE_EMPTY: Duration = Duration::from_secs(5);
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// What a [`GrowingFile`] holds. It keeps a copy of every item, since an editor may save the file as it was an
/// hour ago.
pub trait Contents {
    /// What a message calls the job that writes such a file, as in "another match is writing to it".
    const JOB_NAME: &'static str;
    /// What a message calls its items.
    const ITEMS: &'static str;
    const EXTENSION: &'static str;

    /// Reads the file from its start. After an error the file is left as it is.
    fn read(&mut self, file: &File) -> anyhow::Result<AppendPoint>;

    /// Writes the items that the file lacked when it was last read.
    fn write_missing(&mut self, to: &mut dyn Write) -> io::Result<()>;

    /// Writes all the items in their proper order, whether or not the file has them.
    fn write_every_item(&mut self, to: &mut dyn Write) -> io::Result<()>;
}

/// Where the next item goes.
pub struct AppendPoint {
    /// The length of the file without a half-written last item, which is cut off.
    pub length: u64,
    /// What must come before another item, such as the end of a line.
    pub separator: Vec<u8>,
}

/// A file to which a match or an analysis appends its items as they come.
pub struct GrowingFile {
    path: PathBuf,
    file: File,
    /// The state in which we last left the file. It is `None` for a device or a pipe.
    last_state: Option<FileState>,
    separator: Vec<u8>,
}

/// What shows that a file has been saved by another program. The default is that of a missing file.
#[derive(Clone, Copy, Default, PartialEq)]
struct FileState {
    length: u64,
    /// These two stay 0 on Windows, where nobody can replace a file or write to it while we hold it.
    inode: u64,
    modified: (i64, i64),
}

impl FileState {
    #[cfg(unix)]
    fn of(metadata: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self {
            length: metadata.len(),
            inode: metadata.ino(),
            modified: (metadata.mtime(), metadata.mtime_nsec()),
        }
    }

    #[cfg(not(unix))]
    fn of(metadata: &Metadata) -> Self {
        Self { length: metadata.len(), ..Self::default() }
    }

    fn at(path: &Path) -> Self {
        fs::metadata(path).map(|metadata| Self::of(&metadata)).unwrap_or_default()
    }
}

impl GrowingFile {
    /// Opens the file to append to it, and reads the items that it already has into `contents`.
    pub fn open<C: Contents>(path: &Path, contents: &mut C) -> anyhow::Result<Self> {
        let mut file = Self::hold(path, C::JOB_NAME)?;
        if path.is_file() {
            file.load(contents)?;
        }
        Ok(file)
    }

    /// Opens the file and empties it.
    pub fn afresh<C: Contents>(path: &Path, contents: &mut C) -> anyhow::Result<Self> {
        let mut file = Self::hold(path, C::JOB_NAME)?;
        if path.is_file() {
            file.file.set_len(0)?;
            file.load(contents)?;
        }
        Ok(file)
    }

    fn hold(path: &Path, job_name: &str) -> anyhow::Result<Self> {
        Ok(Self {
            path: path.into(),
            file: open_as_only_writer(path, job_name)?,
            last_state: None,
            separator: Vec::new(),
        })
    }

    /// Appends an item. The caller must have added it to `contents` first.
    pub fn append<C: Contents>(&mut self, item: &[u8], contents: &mut C) -> anyhow::Result<()> {
        if self.was_edited() {
            // This writes all that the file lacks, and so the new item too.
            return self.mend(contents);
        }
        self.extend(&mut |to| to.write_all(item)).with_context(|| self.write_failure::<C>())
    }

    pub fn close<C: Contents>(mut self, contents: &mut C) -> anyhow::Result<()> {
        self.mend(contents)?;
        sync(&self.file).with_context(|| self.write_failure::<C>())
    }

    /// Closes the file with its items in order. They were appended as they came, so this replaces the file with
    /// what [`Contents::write_every_item`] gives.
    pub fn rewrite<C: Contents>(mut self, contents: &mut C) -> anyhow::Result<()> {
        self.mend(contents)?;
        // Our own hold on the file would keep it from being replaced.
        drop(self.file);
        let mut draft = Draft::new(&self.path, Claim::Forced)?;
        contents.write_every_item(&mut draft)?;
        if self.last_state == Some(FileState::at(&self.path)) {
            return Ok(draft.commit()?);
        }
        // The user has saved the file meanwhile. Replacing it would lose their changes, so it stays out of order.
        self.file = open_as_only_writer(&self.path, C::JOB_NAME)?;
        self.close(contents)
    }

    fn was_edited(&self) -> bool {
        self.last_state.is_some_and(|state| state != FileState::at(&self.path))
    }

    /// After a save, adds again what the file lacks. If it can no longer be read, all goes into a file beside it.
    fn mend<C: Contents>(&mut self, contents: &mut C) -> anyhow::Result<()> {
        if !self.was_edited() {
            return Ok(());
        }
        let Err(error) = self.add_missing(contents) else { return Ok(()) };
        let rescue = self.rescue(contents).with_context(|| self.write_failure::<C>())?;
        bail!(
            "{} was changed, and {error:#}. All its {} are in {}",
            self.path.display(),
            C::ITEMS,
            rescue.display()
        )
    }

    fn add_missing<C: Contents>(&mut self, contents: &mut C) -> anyhow::Result<()> {
        let began = Instant::now();
        while self.was_edited() {
            self.wait_for_quiet(began)?;
            if FileState::of(&self.file.metadata()?).inode != FileState::at(&self.path).inode {
                self.file = open_as_only_writer(&self.path, C::JOB_NAME)?;
            }
            self.load(contents)?;
            self.extend(&mut |to| contents.write_missing(to))?;
        }
        Ok(())
    }

    /// Waits until an editor has finished saving. If we wrote sooner, our bytes would be mixed with its own.
    fn wait_for_quiet(&self, began: Instant) -> anyhow::Result<()> {
        let mut seen = FileState::at(&self.path);
        let mut since = Instant::now();
        while since.elapsed() < if seen.length == 0 { QUIET_WHILE_EMPTY } else { QUIET } {
            if began.elapsed() > LONGEST_WAIT {
                bail!("another program keeps writing to it");
            }
            thread::sleep(POLL_INTERVAL);
            let now = FileState::at(&self.path);
            if now != seen {
                seen = now;
                since = Instant::now();
            }
        }
        Ok(())
    }

    /// Reads the file into `contents`, cuts off a half-written last item, and notes the state of the file.
    fn load(&mut self, contents: &mut impl Contents) -> anyhow::Result<()> {
        let mut state = FileState::of(&self.file.metadata()?);
        self.file.rewind()?;
        let append_point = contents.read(&self.file)?;
        let is_as_read = state == FileState::of(&self.file.metadata()?);
        if append_point.length < state.length && is_as_read {
            self.file.set_len(append_point.length)?;
            state = FileState::of(&self.file.metadata()?);
        }
        self.last_state = Some(state);
        self.separator = append_point.separator;
        Ok(())
    }

    /// Appends what `write` writes. A write that fails halfway is taken back.
    fn extend(&mut self, write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let Some(before) = self.last_state else { return write(&mut self.file) };
        if self.was_edited() {
            // A save has just begun. Nothing is lost: `Contents` has the items, and the next check adds them.
            return Ok(());
        }
        self.file.seek(SeekFrom::End(0))?;
        let mut to = CountingWriter { file: &self.file, bytes: 0 };
        let written = to.write_all(&self.separator).and_then(|()| write(&mut to));
        let length = before.length + to.bytes;
        if written.is_err() {
            self.file.set_len(before.length).ok();
            return written;
        }
        // We note the length that the file should have, so that a save during our write shows at the next check.
        self.last_state = Some(FileState { length, ..FileState::of(&self.file.metadata()?) });
        self.separator.clear();
        Ok(())
    }

    /// Writes all the items to a new file beside this one, and returns its path.
    fn rescue<C: Contents>(&self, contents: &mut C) -> io::Result<PathBuf> {
        let name = self.path.with_extension("rescued-");
        let (file, path) = tempfile::Builder::new()
            .prefix(name.file_name().unwrap_or_default())
            .suffix(C::EXTENSION)
            .tempfile_in(name.parent().unwrap_or(&name))?
            .keep()?;
        let mut to = BufWriter::new(&file);
        contents.write_every_item(&mut to)?;
        to.flush()?;
        sync(&file)?;
        Ok(path)
    }

    fn write_failure<C: Contents>(&self) -> String {
        let path = self.path.display();
        format!("cannot write to {path} (the same command goes on from the {} that it holds)", C::ITEMS)
    }
}

struct CountingWriter<'a> {
    file: &'a File,
    bytes: u64,
}

impl Write for CountingWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.file.write(bytes)?;
        self.bytes += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(not(windows))]
fn open_as_only_writer(path: &Path, job_name: &str) -> anyhow::Result<File> {
    // A pipe that we held open for reading too would never tell that its reader has gone.
    let is_stream = path.exists() && !path.is_file();
    let file = File::options().read(!is_stream).append(true).create(true).open(path)?;
    // Some network file systems have no locks, which is no reason not to work.
    if !is_stream && matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        bail!("another {job_name} is writing to it");
    }
    Ok(file)
}

/// Windows cannot shorten a file that is open for appending, and its locks would keep readers out too.
#[cfg(windows)]
fn open_as_only_writer(path: &Path, job_name: &str) -> anyhow::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false).share_mode(FILE_SHARE_READ);
    match super::retry::while_held(|| options.open(path)) {
        Err(error) if error.raw_os_error() == Some(super::retry::ERROR_SHARING_VIOLATION) => {
            bail!("another {job_name} is writing to it, or another program holds it")
        }
        opened => Ok(opened?),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use super::*;

    /// Lines of digits.
    #[derive(Default)]
    struct Numbers {
        all: Vec<String>,
        in_file: String,
    }

    impl Contents for Numbers {
        const JOB_NAME: &'static str = "count";
        const ITEMS: &'static str = "numbers";
        const EXTENSION: &'static str = ".txt";

        fn read(&mut self, mut file: &File) -> anyhow::Result<AppendPoint> {
            self.in_file.clear();
            let length = file.read_to_string(&mut self.in_file)? as u64;
            Ok(AppendPoint { length, separator: Vec::new() })
        }

        fn write_missing(&mut self, to: &mut dyn Write) -> io::Result<()> {
            for line in self.all.iter().filter(|line| !self.in_file.contains(*line)) {
                to.write_all(line.as_bytes())?;
            }
            Ok(())
        }

        fn write_every_item(&mut self, to: &mut dyn Write) -> io::Result<()> {
            to.write_all(self.all.concat().as_bytes())
        }
    }

    #[test]
    fn a_save_that_keeps_the_length_is_noticed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("numbers");
        let mut numbers = Numbers::default();
        let mut file = GrowingFile::open(&path, &mut numbers).unwrap();
        numbers.all.push("1\n".into());
        file.append(b"1\n", &mut numbers).unwrap();
        fs::write(&path, "7\n").unwrap();
        File::open(&path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        file.close(&mut numbers).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "7\n1\n");
    }
}
