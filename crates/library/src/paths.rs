//! Naming files, and telling when two names are one file.

use std::fs;
use std::path::{Path, PathBuf};

use proviso_view::error::{Error, Result};

pub fn file_name(path: &Path) -> String {
    proviso_store::shown(path.file_name().map_or(path, Path::new))
}

/// One spelling for each place, whether or not the file is still there.
pub fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    // The file itself may be a link: its name is the one the user knows, and its target may change.
    let in_real_folder = || Some(canonical(path.parent()?)?.join(path.file_name()?));
    let whole = canonical(&path).filter(|_| path.is_dir() || !path.is_symlink());
    whole.or_else(in_real_folder).unwrap_or(path)
}

/// As [`resolved`], but a link gives its target.
pub fn real(path: &Path) -> PathBuf {
    canonical(path).unwrap_or_else(|| resolved(path))
}

/// With no links, and in the letter case that the disk has. Windows' `\\?\` is taken off, since
/// nobody types it, and the standard library puts it back where a path is long.
fn canonical(path: &Path) -> Option<PathBuf> {
    let path = path.canonicalize().ok()?;
    let Some(rest) = path.to_str().and_then(|path| path.strip_prefix(r"\\?\")) else {
        return Some(path);
    };
    Some(match rest.strip_prefix(r"UNC\") {
        Some(share) => format!(r"\\{share}").into(),
        None if rest.get(1..2) == Some(":") => rest.into(),
        None => path,
    })
}

/// Through links of either kind, and in any letter case where the disk ignores that.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let both_exist = a.is_file() && b.is_file();
    if both_exist { same_file::is_same_file(a, b).unwrap_or(false) } else { real(a) == real(b) }
}

/// Makes a folder for this user alone. Windows gives that to everything under the user's profile.
pub(crate) fn make_private(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(Error::at(folder))?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        // A sticky folder, such as the system's temporary one, is shared on purpose.
        let mode = folder.metadata().map_err(Error::at(folder))?.permissions().mode();
        if mode & 0o077 != 0 && mode & 0o1000 == 0 {
            fs::set_permissions(folder, fs::Permissions::from_mode(0o700))
                .map_err(Error::at(folder))?;
        }
    }
    Ok(())
}
