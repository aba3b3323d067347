//! The one way to write a user's file: into a temporary file beside it, which is synced and then renamed over
//! it.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufWriter, ErrorKind, Write},
    path::{self, Path, PathBuf},
};

use tempfile::TempPath;

use super::{StoreError, part, retry};

/// Who owns a file, which decides whether it may be replaced and who may read it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    /// The user has named it, and it must be missing or empty.
    New,
    /// The user has named it, and lets it be replaced.
    Forced,
    /// It is in our data folder, and other users must not be able to read it.
    Private,
}

/// A file that is being written. Until [`Self::commit`], the real file stays as it was, or is not there.
pub struct Draft {
    path: PathBuf,
    claim: Claim,
    file: BufWriter<File>,
    /// The draft, and the file that it will become. A device or a pipe is written to directly.
    places: Option<(TempPath, PathBuf)>,
}

impl Draft {
    pub fn new(path: &Path, claim: Claim) -> Result<Self, StoreError> {
        check(path, claim)?;
        let (file, places) = open(path, claim).map_err(StoreError::writing(path))?;
        Ok(Self { path: path.into(), claim, file: BufWriter::new(file), places })
    }

    pub fn with(path: &Path, claim: Claim, bytes: &[u8]) -> Result<Self, StoreError> {
        let mut draft = Self::new(path, claim)?;
        draft.file.write_all(bytes).and_then(|()| draft.file.flush()).map_err(StoreError::writing(path))?;
        Ok(draft)
    }

    pub fn commit(self) -> Result<(), StoreError> {
        Self::commit_all(vec![self])
    }

    /// Commits drafts that are in one folder. This is much quicker than committing them one by one.
    pub fn commit_all(mut drafts: Vec<Self>) -> Result<(), StoreError> {
        for Self { path, file, .. } in &mut drafts {
            file.flush().and_then(|()| sync(file.get_ref())).map_err(StoreError::writing(path))?;
        }
        let mut last = None;
        for Self { path, claim, places, file } in drafts {
            let Some((mut draft, target)) = places else { continue };
            // The work may have taken hours, and the file may have appeared or been locked since.
            check(&path, claim)?;
            retry::while_held(|| fs::rename(&draft, &target)).map_err(StoreError::writing(&path))?;
            draft.disable_cleanup(true);
            // Until now, our hold on it has shown that the draft is not abandoned.
            drop(file);
            last = Some(target);
        }
        if let Some(path) = last {
            sync_folder_of(&path).map_err(StoreError::writing(&path))?;
        }
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file
            .write(bytes)
            .map_err(|cause| io::Error::new(cause.kind(), StoreError::writing(&self.path)(cause)))
    }

    /// Does nothing, since the data reaches the real file only with a commit.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn check(path: &Path, claim: Claim) -> Result<(), StoreError> {
    if claim != Claim::Private {
        refuse_if_in_use(path)?;
    }
    let holds_something = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
    if holds_something && claim == Claim::New {
        Err(StoreError::Exists { path: path.into() })
    } else {
        Ok(())
    }
}

/// A match locks its file. On Windows it lets nobody else open it for writing, which fails by itself.
pub fn refuse_if_in_use(path: &Path) -> Result<(), StoreError> {
    let is_locked = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
    let is_in_use = path.is_file() && File::open(path).is_ok_and(is_locked);
    if is_in_use { Err(StoreError::InUse { path: path.into() }) } else { Ok(()) }
}

fn open(path: &Path, claim: Claim) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    if path.exists() && !path.is_file() {
        return Ok((File::create(path)?, None));
    }
    let target = fs::canonicalize(path).or_else(|_| path::absolute(path))?;
    let folder = target.parent().filter(|folder| folder.is_dir());
    let folder = folder.ok_or_else(|| io::Error::new(ErrorKind::NotFound, "there is no such folder"))?;
    // Opening the old file shows whether we may write to it.
    let mut permissions = None;
    if claim != Claim::Private && path.exists() {
        let old = retry::while_held(|| File::options().append(true).open(path))?;
        permissions = Some(old.metadata()?.permissions());
    }
    let mut options = if claim == Claim::Private { super::private::options() } else { File::options() };
    options.write(true).create_new(true);
    if claim != Claim::Private {
        part::clear_away(folder, Some(&target));
    }
    let (file, draft) = part::create(folder, &target, &options)?;
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    Ok((file, Some((draft, target))))
}

/// Waits for the disk. A volume that cannot sync is no reason not to save.
pub(super) fn sync(file: &File) -> io::Result<()> {
    /// What macOS answers on a network volume.
    const ENOTTY_AND_ENOTSUP: [Option<i32>; 2] = [Some(25), Some(45)];
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => Ok(()),
        Err(error) if cfg!(target_vendor = "apple") && ENOTTY_AND_ENOTSUP.contains(&error.raw_os_error()) => {
            Ok(())
        }
        other => other,
    }
}

/// A new name is on the disk once its folder is. Windows cannot open a folder, and has no need to.
pub(super) fn sync_folder_of(path: &Path) -> io::Result<()> {
    match path.parent().map(File::open) {
        Some(Ok(folder)) => sync(&folder),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(target_os = "linux")]
    #[test]
    fn what_cannot_sync_is_no_error() {
        let device = File::create("/dev/null").unwrap();
        assert!(device.sync_all().is_err() && sync(&device).is_ok());
    }

    #[test]
    fn a_draft_clears_away_only_the_abandoned_drafts_of_its_own_file() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        let others = [".other.txt.a1B2c3.part", ".notes.txt.mine.part", "notes.txt.part"];
        let under_way = Draft::with(&at("notes.txt"), Claim::Forced, b"first").unwrap();
        for name in others.iter().chain(&[".notes.txt.a1B2c3.part"]) {
            fs::write(at(name), "half").unwrap();
        }
        Draft::with(&at("notes.txt"), Claim::Forced, b"second").unwrap().commit().unwrap();
        under_way.commit().unwrap();
        assert!(others.iter().all(|name| at(name).exists()));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), others.len() + 1);
    }

    #[cfg(windows)]
    #[test]
    fn a_save_waits_for_a_scanner_that_holds_the_file() {
        use std::os::windows::fs::OpenOptionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("notes.txt");
        fs::write(&path, "old").unwrap();
        let draft = Draft::with(&path, Claim::Private, b"new").unwrap();
        let scanner = File::options().read(true).share_mode(1).open(&path).unwrap();
        std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_millis(100));
            drop(scanner);
        });
        draft.commit().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }

    #[test]
    fn a_file_that_appears_during_the_work_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("notes.txt");
        let draft = Draft::with(&path, Claim::New, b"ours").unwrap();
        fs::write(&path, "theirs").unwrap();
        assert!(matches!(draft.commit(), Err(StoreError::Exists { .. })));
        assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
