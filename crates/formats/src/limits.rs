//! The limits on what is read. docs/reading.md states them to users.

use std::time::Duration;

use super::{Limit, ReadFault};

pub const MB: u64 = 1 << 20;
pub const FILE_BYTES: u64 = 300 * MB;
pub const UNPACKED_BYTES: u64 = 512 * MB;
pub const PAGES: usize = 10_000;
pub const IMAGE_PIXELS: u64 = 200_000_000;
/// How deep files may lie in files, and how many may lie in one attachment.
pub const NESTING: usize = 5;
pub const NESTED_FILES: usize = 200;
/// How deep elements may lie in a Word file that is to be marked up.
pub const EDITED_DEPTH: usize = 120;
/// Each thread may hold a page's picture in memory.
pub const THREADS: usize = 6;
pub const OCR_PAGE_TIME: Duration = Duration::from_secs(180);

/// What the reader may hold in memory.
pub fn memory(file_bytes: u64) -> u64 {
    2048 * MB + 8 * file_bytes
}

/// How long the reader may go without finishing a page or a step.
pub fn silence(file_bytes: u64) -> Duration {
    Duration::from_secs(60 + file_bytes / MB)
}

pub fn check_file_size(bytes: u64) -> Result<(), ReadFault> {
    match bytes {
        0 => Err(ReadFault::Empty),
        1..=FILE_BYTES => Ok(()),
        _ => Err(ReadFault::TooLarge(Limit::FileSize)),
    }
}
