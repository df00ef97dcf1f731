//! Naming files, and telling when two names are one file.

use std::path::{Path, PathBuf};

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// One spelling for each place, whether or not the file is still there.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    // The file itself may be a link: its name is the one the user knows, and its target may change.
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().filter(|_| path.is_dir()).or_else(in_real_folder).unwrap_or(path)
}

/// As [`resolved`], but a link gives its target.
pub(crate) fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| resolved(path))
}

/// Through links of either kind, and in any letter case where the disk ignores that.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let both_exist = a.is_file() && b.is_file();
    if both_exist { same_file::is_same_file(a, b).unwrap_or(false) } else { real(a) == real(b) }
}
