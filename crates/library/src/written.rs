//! Which files Proviso wrote itself, by their content. So it knows one under any name, and stops
//! knowing it once it is edited. Each is an empty file named by a size and a hash, and so tells
//! nothing of a name or a text.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use proviso_view::error::{Error, Result};

use crate::paths::make_private;

pub struct Written(PathBuf);

impl Written {
    pub(crate) fn in_folder(home: &Path) -> Written {
        Written(home.join("written"))
    }

    pub fn add(&self, bytes: &[u8]) -> Result<()> {
        let of_size = self.of_size(bytes.len() as u64);
        self.0.parent().map(make_private).transpose()?;
        let entry = of_size.join(blake3::hash(bytes).to_string());
        fs::create_dir_all(&of_size)
            .and_then(|()| File::create(&entry))
            .map(drop)
            .map_err(Error::at(&entry))
    }

    /// Reads the file only if one of its size was written.
    pub fn has(&self, path: &Path) -> bool {
        let of_size =
            path.metadata().map(|file| self.of_size(file.len())).ok().filter(|it| it.is_dir());
        of_size.is_some_and(|of_size| {
            fs::read(path)
                .is_ok_and(|bytes| of_size.join(blake3::hash(&bytes).to_string()).exists())
        })
    }

    fn of_size(&self, bytes: u64) -> PathBuf {
        self.0.join(bytes.to_string())
    }
}
