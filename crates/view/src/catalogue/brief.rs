//! The words of a brief, and the brief as Markdown.

use std::ops::Range;

use proviso_store::record::Words;

use super::{Language, terms};
use crate::brief::Heading;
use crate::markdown::literal;
use crate::{Brief, BriefPart, BriefPoint, BriefTopic, Duty, TermSource};

pub(crate) fn heading(heading: Heading) -> Words {
    match heading {
        Heading::Topic(BriefTopic::Money) => say!("Money", "金额"),
        Heading::Topic(BriefTopic::Dates) => say!("Dates and ending it", "期限与解除"),
        Heading::Topic(BriefTopic::Duty) => say!("Other duties", "其他义务"),
        Heading::Topic(BriefTopic::Risk) => say!("What could hurt you", "可能不利的条款"),
        Heading::Topic(BriefTopic::Missing) => {
            say!("Not found by the usual wording: check for these", "未按常见措辞找到，请自行核对")
        }
        Heading::Duty(Duty::Must) => say!("What you must do", "你必须做的"),
        Heading::Duty(Duty::MustNot) => say!("What you may not do", "你不得做的"),
        Heading::Duty(Duty::TheyMust) => say!("What they must do, or not do", "对方的义务"),
    }
}

/// For a clause that has neither a listed subject nor a heading.
pub fn unnamed(clause: Option<&str>) -> Words {
    terms::place(None, clause, None).unwrap_or(say!("In the text", "正文"))
}

pub fn no_such_party(party: &str) -> Words {
    say!(
        "No party is called “{party}” in it, so duties may be listed under the wrong side.",
        "文中没有名为“{party}”的一方，义务的归属可能有误。"
    )
}

/// What kind of contract it is, between whom, and from whose side it is read.
pub fn opening(brief: &Brief) -> Words {
    let parties = brief.parties.iter().map(|names| match &names[..] {
        [name, role, ..] => format!("{name} ({role})"),
        names => names.concat(),
    });
    let (parties, Words { en, zh }) = (parties.collect::<Vec<_>>().join("; "), &brief.kind_label);
    let what = if parties.is_empty() {
        say!("{en}.", "{zh}。")
    } else {
        say!("{en}: {parties}.", "{zh}：{parties}。")
    };
    let Words { en, zh } = what;
    match &brief.party {
        Some(party) => say!("{en} Read for {party}.", "{zh}以{party}的立场阅读。"),
        None => say!(
            "{en} Say which party you are, to have the duties sorted.",
            "{zh}请说明你是哪一方，以便区分义务。"
        ),
    }
}

pub fn how_made() -> Words {
    say!(
        "These clauses were picked from the whole contract by their wording, with no model. Others may matter too.",
        "以上条款按措辞从全文中选出，未使用模型。其他条款也可能很重要。"
    )
}

/// A brief as Markdown, with where each quote stands in it.
#[derive(Default)]
pub struct Written {
    pub text: String,
    pub quotes: Vec<(Range<usize>, TermSource)>,
}

impl Written {
    pub fn add(&mut self, brief: &Brief, part: BriefPart, language: Language) {
        self.block(&literal(&language.pick(&opening(brief))));
        for section in brief.sections(part) {
            self.block(&format!("### {}", language.pick(&section.heading)));
            section.points.iter().for_each(|point| self.point(brief, point, language));
        }
        brief.warnings.iter().for_each(|warning| self.block(&literal(&language.pick(warning))));
    }

    pub fn block(&mut self, markdown: &str) {
        self.text += if self.text.is_empty() { "" } else { "\n\n" };
        self.text += markdown;
    }

    fn point(&mut self, brief: &Brief, point: &BriefPoint, language: Language) {
        let label = literal(&language.pick(&point.label));
        if point.topic == BriefTopic::Missing {
            return self.block(&format!("- {label}"));
        }
        let value = point.value.as_ref().map(|it| format!(": {}", literal(&language.pick(it))));
        let place = point.source.as_ref().and_then(|TermSource { place, .. }| {
            let file = (place.attachment != brief.attachment).then_some(place.file.as_str());
            terms::place(file, place.clause.as_deref(), place.page)
        });
        let place = place.map(|it| format!(" ({})", literal(&language.pick(&it))));
        self.block(&format!(
            "**{label}**{}{}",
            value.unwrap_or_default(),
            place.unwrap_or_default()
        ));
        if let Some(source) = &point.source {
            self.block(&format!(
                "> {}",
                point.lead_in.as_ref().map(|it| literal(it) + " … ").unwrap_or_default()
            ));
            let start = self.text.len();
            self.text += &format!("“{}”", literal(&source.quote));
            self.quotes.push((start..self.text.len(), source.clone()));
        }
    }
}
