//! A copy of a Word file that holds the draft as it shows, and nothing that was not meant to be sent.
//!
//! `content` goes through the parts that hold text. `parts` then keeps only the parts that the
//! document still needs, so that a kind of part which nobody here has heard of is left out too.

mod content;
mod parts;

use std::collections::{BTreeSet, HashMap};

use proviso_formats::ooxml::{Element, parse};
use proviso_formats::{Origins, ReadFault};
use roxmltree::NodeId;

use self::content::Cleaner;
use crate::source::part_sources;
use crate::{LeftOut, Xml};

/// `origins` are those of `docx`. Only the comments of the authors in `keep` stay.
pub fn copy(
    docx: &[u8],
    origins: &Origins,
    keep: &[String],
) -> Result<(Vec<u8>, Vec<LeftOut>), ReadFault> {
    let sources = part_sources(docx, origins)?;
    let trees = sources.iter().map(|xml| parse(xml)).collect::<Result<Vec<_>, _>>()?;
    let roots: Vec<Xml> = trees.iter().map(|tree| tree.root_element()).collect();

    let mut cleaner = Cleaner::new(&roots);
    for hidden in &origins.hidden {
        let node = trees.get(hidden.part).and_then(|tree| tree.get_node(NodeId::new(hidden.node)));
        node.into_iter().for_each(|node| cleaner.remove_hidden(node, hidden.how));
    }
    cleaner.remove_withdrawn();
    cleaner.remove_comments(keep);
    cleaner.remove_unreferenced_notes();
    cleaner.remove_private_settings();

    let mut texts = HashMap::new();
    for ((name, source), root) in origins.parts.iter().zip(&sources).zip(&roots) {
        let is_margin = matches!(root.name(), "hdr" | "ftr");
        let xml = cleaner.written(*root).unwrap_or_else(|| source.clone());
        texts.insert(name.clone(), parts::TextPart { xml, needs_link: is_margin });
    }
    let mut left_out: BTreeSet<_> = cleaner.left_out.clone();
    let copy = parts::needed(docx, texts, &cleaner, &mut left_out)?;
    Ok((copy, left_out.into_iter().collect()))
}
