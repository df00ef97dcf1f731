//! Naming files, and telling when two names are one file.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use proviso_store::FileRow;
use proviso_view::error::{Error, Result};

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// One spelling for each place, whether or not the file is still there.
pub fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    // The file itself may be a link: its name is the one the user knows, and its target may change.
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().filter(|_| path.is_dir()).or_else(in_real_folder).unwrap_or(path)
}

/// As [`resolved`], but a link gives its target.
pub fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| resolved(path))
}

/// Through links of either kind, and in any letter case where the disk ignores that.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let both_exist = a.is_file() && b.is_file();
    if both_exist { same_file::is_same_file(a, b).unwrap_or(false) } else { real(a) == real(b) }
}

/// Makes the data folder and the store's file, for this user alone. Windows gives that to
/// everything under the user's profile.
pub(crate) fn make_private(home: &Path, store: &Path) -> Result<()> {
    fs::create_dir_all(home).map_err(Error::at(home))?;
    let mut file = fs::OpenOptions::new();
    #[cfg(unix)]
    {
        use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
        // A sticky folder, such as the system's temporary one, is shared on purpose.
        let mode = home.metadata().map_err(Error::at(home))?.permissions().mode();
        if mode & 0o077 != 0 && mode & 0o1000 == 0 {
            fs::set_permissions(home, fs::Permissions::from_mode(0o700))
                .map_err(Error::at(home))?;
        }
        file.mode(0o600);
    }
    // An existing store is not opened here: closing it would drop this process's locks on it.
    match file.write(true).create_new(true).open(store) {
        Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => {
            Err(Error::at(store)(error))
        }
        _ => Ok(()),
    }
}

/// For each file, the shortest end of its path that no other has.
pub fn distinct_names(files: &[FileRow]) -> Vec<String> {
    let mut sharing = HashMap::<_, u32>::new();
    for end in files.iter().flat_map(|file| ends(&file.path)) {
        *sharing.entry(end).or_default() += 1;
    }
    let name = |file: &FileRow| {
        let end = ends(&file.path).find(|end| sharing.get(end) == Some(&1));
        end.as_ref().unwrap_or(&file.path).display().to_string()
    };
    files.iter().map(name).collect()
}

/// Shortest first.
fn ends(path: &Path) -> impl Iterator<Item = PathBuf> {
    let parts: Vec<_> = path.components().collect();
    (0..parts.len()).rev().map(move |from| parts[from..].iter().collect())
}
