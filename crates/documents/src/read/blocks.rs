//! What every reader needs to put its blocks together.

use crate::{Block, Extract, Format};

impl Extract {
    pub(super) fn of(format: Format, blocks: Vec<Block>) -> Extract {
        Extract { format, blocks, pages: Vec::new(), tracked_changes: false, locked: false }
    }
}

/// Blank cells keep their place, so that each value stays under its heading.
pub fn row(cells: &[String]) -> String {
    cells.iter().map(|cell| cell.trim()).collect::<Vec<_>>().join(" | ")
}
