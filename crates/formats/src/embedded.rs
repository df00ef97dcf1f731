//! Files inside files.

use std::cell::Cell;

use proviso_documents::{Block, Extract, PageReading, UnreadKind};

use super::compound::Compound;
use super::parts::Parts;
use super::{Reading, blocks, contained, format, limits};

thread_local! {
    /// How deep in other files this thread is, and how many it has opened since it was in none.
    static NESTING: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

/// Adds an attached file to `extract` under its name, or names it as unread.
pub fn attach(extract: &mut Extract, name: &str, bytes: &[u8], reading: &Reading) {
    let mut parts = Parts::new(reading);
    let blocks = parts.attachment(name, bytes);
    let attached = parts.finish(extract.format, blocks);
    extract.blocks.extend(attached.blocks);
    extract.tracked_changes |= attached.tracked_changes;
    extract.locked |= attached.locked;
    extract.omitted.absorb(None, attached.omitted);
}

/// Without pages, since the numbers would be taken for those of the outer file.
pub fn read(name: &str, bytes: &[u8], reading: &Reading) -> Option<Extract> {
    let (depth, opened) = NESTING.get();
    let opened = if depth == 0 { 0 } else { opened + 1 };
    if depth >= limits::NESTING || opened > limits::NESTED_FILES {
        return None;
    }
    reading.carry_on().ok()?;
    NESTING.set((depth + 1, opened));
    let unwrapped = object_file(bytes);
    let (name, bytes) = unwrapped.as_ref().map_or((name, bytes), |(name, bytes)| (name, bytes));
    let inner = contained(|| format::extract(&format::extension(name.as_ref()), bytes, reading));
    NESTING.set((depth, NESTING.get().1));

    let mut inner = inner?.ok()?;
    let pages = std::mem::take(&mut inner.pages);
    if pages.iter().any(|page| matches!(page, PageReading::Unread { .. })) {
        inner.omitted.add_named(None, UnreadKind::Attachment, name);
    }
    inner.blocks = inner.blocks.into_iter().map(|block| Block { page: None, ..block }).collect();
    if pages.contains(&PageReading::Scan) {
        inner.blocks = blocks::scanned(inner.blocks);
    }
    Some(inner)
}

/// The file that Office wrapped to make an object of it, with its name if that was kept.
fn object_file(bytes: &[u8]) -> Option<(String, Vec<u8>)> {
    let mut object = Compound::open(bytes)?;
    if let Some(file) = object.stream("Package").or_else(|| object.stream("CONTENTS")) {
        return Some((String::new(), file));
    }
    // A label and a path, eight bytes, another path, and then the file behind its length.
    let native = object.stream("\u{1}Ole10Native")?;
    let mut fields = native.get(6..)?.splitn(3, |&byte| byte == 0);
    let (label, rest) = (fields.next()?, fields.nth(1)?.get(8..)?);
    let (_, rest) = rest.split_at(rest.iter().position(|&byte| byte == 0)? + 1);
    let (length, rest) = rest.split_first_chunk()?;
    let file = rest.get(..u32::from_le_bytes(*length) as usize)?;
    Some((String::from_utf8_lossy(label).into_owned(), file.to_vec()))
}
