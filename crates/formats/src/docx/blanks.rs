//! The line that a form leaves to write on, which Word draws by underlining spaces or a tab.

use super::Xml;
use crate::xml::{self, Element};

pub const BLANK: &str = "____";
/// In spaces. Fewer are the gap between two words.
const NARROWEST: usize = 3;

/// Whether `run` starts such a line. Underlined spaces beside an underlined word only pad it.
pub fn starts_at(run: Xml) -> bool {
    let before = || run.prev_siblings().skip(1).flat_map(|node| runs_in(node).rev());
    let after = || run.next_siblings().flat_map(runs_in);
    if !is_underlined(&run) || before().next().is_some_and(|it| is_underlined(&it)) {
        return false;
    }
    let width: Option<usize> = after().take_while(is_underlined).map(|run| space_in(&run)).sum();
    // A paragraph that holds nothing else is a rule.
    width.is_some_and(|width| width >= NARROWEST)
        && before().chain(after()).any(|it| space_in(&it).is_none())
}

/// A value may have been typed on the line as a tracked insertion, or into a content control.
fn runs_in(node: Xml) -> impl DoubleEndedIterator<Item = Xml> {
    let is_kept = matches!(node.name(), "r" | "ins" | "sdt" | "hyperlink" | "smartTag");
    is_kept.then(|| node.descendants()).into_iter().flatten().filter(|it| it.name() == "r")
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
