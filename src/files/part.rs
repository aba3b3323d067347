//! The hidden file of a draft. Its writer locks it, so one that is not locked was left by a killed program.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, ErrorKind},
    path::Path,
};

use tempfile::{Builder, TempPath};

const RANDOM_LETTERS: usize = 6;
const SUFFIX: &str = ".part";

/// Makes `.NAME.XXXXXX.part` in the folder of `target`.
pub(super) fn create(folder: &Path, target: &Path, options: &OpenOptions) -> io::Result<(File, TempPath)> {
    let open = |path: &Path| {
        let file = options.open(path)?;
        // Some network file systems have no locks, and nothing is cleared away there.
        if cfg!(unix) && file.lock().is_ok() && !path.exists() {
            // It was cleared away before we held it. This error asks for another name.
            return Err(ErrorKind::AlreadyExists.into());
        }
        Ok(file)
    };
    let made = Builder::new()
        .prefix(&prefix(target))
        .rand_bytes(RANDOM_LETTERS)
        .suffix(SUFFIX)
        .make_in(folder, open);
    Ok(made?.into_parts())
}

fn prefix(target: &Path) -> String {
    let name: String = target.file_name().unwrap_or_default().to_string_lossy().chars().take(40).collect();
    format!(".{name}.")
}

/// Removes the abandoned drafts of `target`, or of every file if the folder is ours.
pub(super) fn clear_away(folder: &Path, target: Option<&Path>) {
    let wanted = target.map(prefix);
    let Ok(files) = fs::read_dir(folder) else { return };
    for file in files.flatten() {
        let name = file.file_name();
        let Some(found) = name.to_str().and_then(prefix_in) else { continue };
        if wanted.as_ref().is_none_or(|wanted| wanted == found) {
            remove_if_abandoned(&file.path());
        }
    }
}

pub(super) fn is_draft(name: &str) -> bool {
    prefix_in(name).is_some()
}

fn prefix_in(name: &str) -> Option<&str> {
    let stem = name.strip_suffix(SUFFIX)?;
    let (prefix, letters) = stem.split_at_checked(stem.len().checked_sub(RANDOM_LETTERS)?)?;
    let is_random = letters.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_random && prefix.len() > 2 && prefix.starts_with('.') && prefix.ends_with('.')).then_some(prefix)
}

/// Does what it can, since a draft that stays does no harm to the work in hand.
pub(super) fn remove_if_abandoned(path: &Path) {
    if !path.is_file() {
        return;
    }
    let mut options = File::options();
    options.write(true);
    // Windows refuses this while the writer has the file open.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, /* FILE_SHARE_DELETE */ 4);
    if let Ok(file) = options.open(path)
        && file.try_lock().is_ok()
    {
        fs::remove_file(path).ok();
    }
}
