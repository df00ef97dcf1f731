//! What an attached file is called: its name, with as many folders as tell it from the others.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// For each path, the shortest end that no other has.
pub(crate) fn distinct_names(paths: &[&Path]) -> Vec<String> {
    let mut sorted: Vec<_> = paths.iter().map(|path| Vec::from_iter(path.iter().rev())).collect();
    let own = sorted.clone();
    sorted.sort_unstable();
    sorted.dedup();
    // The path that shares the longest end with another is next to it in this order.
    let mut shared = HashMap::<_, usize>::new();
    for pair in sorted.windows(2) {
        let parts = pair[0].iter().zip(&pair[1]).take_while(|(a, b)| a == b).count();
        for path in pair.iter().filter(|_| parts > 0) {
            shared.entry(path).and_modify(|most| *most = parts.max(*most)).or_insert(parts);
        }
    }
    let name = |parts: &Vec<_>| {
        let needed = shared.get(parts).map_or(1, |shared| shared + 1);
        shown(&parts.iter().take(needed).rev().collect::<PathBuf>())
    };
    own.iter().map(name).collect()
}

/// A path as text that can neither start a line of its own nor turn the words around it.
pub fn shown(path: &Path) -> String {
    path.to_string_lossy().replace(|c: char| c.is_control() || turns_text(c), "\u{fffd}")
}

/// A control that reverses the order in which the text after it is shown.
pub fn turns_text(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Sorts as the path's parts do from last to first.
pub(crate) fn reversed(path: &str) -> String {
    Path::new(path).iter().rev().map(|part| format!("{}\u{1}", part.display())).collect()
}
