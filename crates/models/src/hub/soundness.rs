//! Whether the files in the cache are still the ones that were pinned.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use super::{Hub, Pinned, Source};

/// How far to go in checking a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scrutiny {
    /// Read it only if it has been written to since it was last checked.
    IfChanged,
    Always,
}

impl Hub {
    /// The name of a file of `source` in `folder` that is cut or altered, if there is one.
    pub fn damaged_file(
        &self,
        source: &Source,
        folder: &Path,
        scrutiny: Scrutiny,
    ) -> io::Result<Option<&'static str>> {
        for file in source.files {
            let sound = self.note(source, file, folder)?;
            let damaged = sound.with_extension("damaged");
            if scrutiny == Scrutiny::Always || !sound.exists() && !damaged.exists() {
                let is_sound = file.is_at(&folder.join(file.name))?;
                let (true_note, false_note) =
                    if is_sound { (&sound, &damaged) } else { (&damaged, &sound) };
                let _ = fs::remove_file(false_note);
                write_note(true_note);
                if !is_sound {
                    return Ok(Some(file.name));
                }
            } else if damaged.exists() {
                return Ok(Some(file.name));
            }
        }
        Ok(None)
    }

    pub(super) fn note_sound(&self, source: &Source, file: &Pinned, folder: &Path) {
        self.note(source, file, folder).iter().for_each(|note| write_note(note));
    }

    pub(super) fn notes(&self, source: &Source) -> PathBuf {
        self.root(source).join("verified")
    }

    /// An empty file, whose name says which state of which file was found sound.
    fn note(&self, source: &Source, file: &Pinned, folder: &Path) -> io::Result<PathBuf> {
        let facts = folder.join(file.name).metadata()?;
        let written = facts.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        let name = format!("{}-{}-{}", file.sha256, facts.len(), written.as_nanos());
        Ok(self.notes(source).join(name))
    }
}

/// In a cache that cannot be written to, the file is only read again next time.
fn write_note(note: &Path) {
    let _ = note.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(note, ""));
}
