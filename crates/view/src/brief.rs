use proviso_store::AttachmentId;
use proviso_store::record::Words;
pub use proviso_terms::brief::{BriefTopic, Duty};
use serde::Serialize;
use specta::Type;

use crate::{TermKind, TermSource};

/// One page on a contract, from one side.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Brief {
    pub attachment: AttachmentId,
    pub file: String,
    pub title: Option<String>,
    /// Such as `lease`.
    pub kind: String,
    pub kind_label: Words,
    /// Each party's names, to choose a side from.
    pub parties: Vec<Vec<String>>,
    /// Whose side it is from. Without one, no duty is given to anybody.
    pub party: Option<String>,
    /// The most important first, and then what was not found.
    pub points: Vec<BriefPoint>,
    /// Why a point may be missing, such as a page that could not be read.
    pub warnings: Vec<Words>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct BriefPoint {
    pub topic: BriefTopic,
    pub label: Words,
    /// The key term that it is, if any.
    pub term: Option<TermKind>,
    /// Only a key term that is stated has one. Any other point shows its clause, or was not found.
    pub value: Option<Words>,
    pub source: Option<TermSource>,
    /// The words that open the list in which the quote is an item.
    pub lead_in: Option<String>,
    pub duty: Option<Duty>,
    /// It could hurt the reader, though it is listed under money or dates.
    pub is_warning: bool,
    /// It is on the page. The rest are for those who ask for more.
    pub is_main: bool,
}

/// A part of the page.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct BriefSection {
    pub heading: Words,
    pub points: Vec<BriefPoint>,
}

/// What of a brief is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BriefPart {
    Page,
    Risks,
    Obligations,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Heading {
    Topic(BriefTopic),
    Duty(Duty),
}

impl Brief {
    /// Those that have any points, in reading order.
    pub fn sections(&self, part: BriefPart) -> Vec<BriefSection> {
        use BriefTopic::*;
        let duties = [
            Heading::Duty(self::Duty::Must),
            Heading::Duty(self::Duty::MustNot),
            Heading::Duty(self::Duty::TheyMust),
        ];
        let order = [Money, Dates]
            .map(Heading::Topic)
            .into_iter()
            .chain(duties)
            .chain([Duty, Risk, Missing].map(Heading::Topic));
        let sections = order.map(|heading| BriefSection {
            heading: crate::catalogue::brief::heading(heading),
            points: self
                .points
                .iter()
                .filter(|point| point.heading(part) == Some(heading))
                .cloned()
                .collect(),
        });
        sections.filter(|section| !section.points.is_empty()).collect()
    }
}

impl BriefPoint {
    fn heading(&self, part: BriefPart) -> Option<Heading> {
        let by_duty = self.duty.map(Heading::Duty);
        let by_topic = Some(Heading::Topic(self.topic));
        match (part, self.topic) {
            (BriefPart::Page, BriefTopic::Duty) => by_duty.or(by_topic).filter(|_| self.is_main),
            (BriefPart::Page, _) => by_topic.filter(|_| self.is_main),
            (BriefPart::Risks, BriefTopic::Risk | BriefTopic::Missing) => {
                by_topic.filter(|_| self.is_main)
            }
            (BriefPart::Risks, _) => {
                Some(Heading::Topic(BriefTopic::Risk)).filter(|_| self.is_main && self.is_warning)
            }
            // What is to be paid is a duty, however the sentence is built.
            (BriefPart::Obligations, BriefTopic::Money | BriefTopic::Duty) => {
                by_duty.or(by_topic.filter(|_| self.is_main))
            }
            (BriefPart::Obligations, _) => by_duty,
        }
    }
}
