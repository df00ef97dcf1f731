//! The line that a form leaves to write on, which Word draws by underlining spaces or a tab.

use super::Xml;
use crate::read::xml::{self, Element};

pub const BLANK: &str = "____";
/// In spaces. Fewer are the gap between two words.
const NARROWEST: usize = 3;

/// Whether `run` starts such a line. Underlined spaces beside an underlined word only pad it.
pub fn starts_at(run: Xml) -> bool {
    let is_run = |node: &Xml| node.name() == "r";
    if !is_underlined(&run)
        || run.prev_siblings().skip(1).find(is_run).is_some_and(|it| is_underlined(&it))
    {
        return false;
    }
    let line = run.next_siblings().filter(is_run).take_while(is_underlined);
    let width: Option<usize> = line.map(|run| space_in(&run)).sum();
    // A paragraph that holds nothing else is a rule.
    let mut others = run.prev_siblings().chain(run.next_siblings()).filter(is_run);
    width.is_some_and(|width| width >= NARROWEST) && others.any(|it| space_in(&it).is_none())
}

fn is_underlined(run: &Xml) -> bool {
    let underline = run.child("rPr").and_then(|it| it.child("u"));
    underline.is_some_and(|it| !matches!(it.get("val"), Some("none" | "words")))
}

/// How wide a run is, if it holds only space.
fn space_in(run: &Xml) -> Option<usize> {
    let width = |node: Xml| match node.name() {
        "t" => {
            let text = xml::text(node);
            let width = |c: char| if c == '\u{3000}' { 2 } else { 1 };
            text.trim().is_empty().then(|| text.chars().map(width).sum())
        }
        "tab" => Some(NARROWEST),
        "" | "rPr" | "lastRenderedPageBreak" => Some(0),
        _ => None,
    };
    run.children().map(width).sum()
}
