//! Finds a file that has been renamed or moved.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use parking_lot::Mutex;
use proviso_store::ContractRow;
use proviso_store::record::Stamp;
use walkdir::WalkDir;

use crate::folders::{MOST_IN_A_FOLDER, is_listed};
use crate::reading::content_hash;

/// Where files that have moved may be. Each folder is listed once, however many have left it.
#[derive(Default)]
pub(crate) struct Nearby<'a> {
    by_folder: Mutex<HashMap<PathBuf, ByStamp>>,
    /// The files of the attached folders, if they have been listed.
    others: Option<(&'a [PathBuf], OnceLock<ByStamp>)>,
    lost: OnceLock<Vec<ContractRow>>,
}

type ByStamp = HashMap<Option<Stamp>, Vec<PathBuf>>;

impl<'a> Nearby<'a> {
    pub fn among(paths: &'a [PathBuf]) -> Nearby<'a> {
        Nearby { others: Some((paths, OnceLock::new())), ..Nearby::default() }
    }

    /// Those of the `contracts` whose files are gone. They are looked for once.
    pub fn lost<E>(
        &self,
        contracts: impl FnOnce() -> Result<Vec<ContractRow>, E>,
    ) -> Result<&[ContractRow], E> {
        if let Some(lost) = self.lost.get() {
            return Ok(lost);
        }
        let lost = contracts()?.into_iter().filter(|contract| !contract.path.exists()).collect();
        Ok(self.lost.get_or_init(|| lost))
    }

    /// Where the file that was at `path` is now, if it was renamed or filed into a folder beside
    /// it, or its own folder was renamed.
    pub fn find(&self, path: &Path, stamp: Stamp, hash: &str) -> Option<PathBuf> {
        let folder = path.ancestors().skip(1).take(2).find(|folder| folder.exists())?;
        let mut by_folder = self.by_folder.lock();
        let beside = by_folder.entry(folder.to_owned()).or_insert_with_key(|folder| {
            let entries =
                WalkDir::new(folder).max_depth(2).into_iter().filter_entry(is_listed).flatten();
            by_stamp(entries.take(MOST_IN_A_FOLDER).map(|entry| entry.into_path()))
        });
        let others = (self.others.iter())
            .map(|(paths, sorted)| sorted.get_or_init(|| by_stamp(paths.iter().cloned())));
        // Moving keeps a file's time, so a mere copy is not mistaken for it.
        let alike = [&*beside].into_iter().chain(others).filter_map(|it| it.get(&Some(stamp)));
        let is_same = |path: &&PathBuf| {
            proviso_formats::load(path).is_ok_and(|bytes| content_hash(path, &bytes) == hash)
        };
        alike.flatten().find(is_same).cloned()
    }
}

fn by_stamp(paths: impl Iterator<Item = PathBuf>) -> ByStamp {
    let mut sorted = ByStamp::new();
    paths.for_each(|path| sorted.entry(Stamp::of(&path)).or_default().push(path));
    sorted
}
