//! Changes to stretches of a part's XML. All the rest is copied as it was written.

use std::cmp::Reverse;
use std::ops::Range;

use crate::Xml;
use crate::write::xml::{self, DECLARATION};

#[derive(Default)]
pub struct Splices(Vec<(Range<usize>, String)>);

impl Splices {
    pub fn replace(&mut self, range: Range<usize>, with: impl Into<String>) {
        self.0.push((range, with.into()));
    }

    pub fn remove(&mut self, node: Xml) {
        self.replace(node.range(), "");
    }

    /// Puts other XML in the place of an element's tags, and keeps what they hold.
    pub fn retag(&mut self, node: Xml, start: &str, end: &str) {
        let whole = node.range();
        match xml::source(node).rfind('<').filter(|at| *at > 0) {
            Some(end_tag) => {
                self.replace(whole.start..whole.start + xml::start_tag(node).len(), start);
                self.replace(whole.start + end_tag..whole.end, end);
            }
            None => self.replace(whole, [start, end].concat()),
        }
    }

    /// The whole part, or `None` if nothing changes. A change within another is passed over.
    pub fn applied(mut self, root: Xml) -> Option<String> {
        if self.0.is_empty() {
            return None;
        }
        self.0.sort_by_key(|(range, _)| (range.start, Reverse(range.end)));
        let (source, mut reached) = (root.document().input_text(), root.range().start);
        let mut written = DECLARATION.to_owned();
        for (range, with) in &self.0 {
            if range.start >= reached {
                written.extend([&source[reached..range.start], with]);
                reached = range.end;
            }
        }
        Some(written + &source[reached..root.range().end])
    }
}
