//! Files and folders that other users cannot read. On Windows, a user's own folders see to that.

use std::{
    fs::{DirBuilder, File, OpenOptions},
    io,
    path::Path,
};

pub(super) fn options() -> OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

pub(crate) fn make_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Does what it can: some volumes have no permissions.
#[cfg_attr(not(unix), expect(unused_variables))]
pub(super) fn close_to_others(path: &Path) {
    #[cfg(unix)]
    {
        use std::{fs, os::unix::fs::PermissionsExt};
        let Ok(file) = fs::metadata(path) else { return };
        let mode = file.permissions().mode();
        if mode & 0o077 != 0 {
            fs::set_permissions(path, fs::Permissions::from_mode(mode & !0o077)).ok();
        }
    }
}
