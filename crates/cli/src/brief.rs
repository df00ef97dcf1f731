//! `brief`: one page on a contract, from one side.

use std::path::PathBuf;

use proviso_engine::catalogue::brief::{how_made, opening};
use proviso_engine::catalogue::terms::place as clause_and_page;
use proviso_engine::today;
use proviso_engine::view::{Brief as Page, BriefPart, BriefPoint};
use serde_json::{Value, json};

use crate::out::Force;
use crate::output::worded;
use crate::{Fault, Place, Result, attach, output};

#[derive(clap::Args)]
pub struct Brief {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Which party you are: a name or a role. A session remembers it for the contract
    #[arg(long = "for", value_name = "PARTY")]
    party: Option<String>,
    /// Ask no chat model. That is the default
    #[arg(long)]
    quotes: bool,
    /// Also write it as a Word file
    #[arg(long, value_name = "FILE.docx")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    file: PathBuf,
}

impl Brief {
    pub fn run(self, place: &Place) -> Result {
        if self.file.is_dir() {
            return Err(Fault::Other("A brief is of one contract. Name one file.".into()));
        }
        let (engine, session) = place.session_or_one_off()?;
        attach::attach(&engine, session, std::slice::from_ref(&self.file))?;
        let files = engine.library().attachments_at(session, &self.file)?;
        let [file] = files[..] else {
            return Err(proviso_engine::Error::NotAttached(self.file).into());
        };
        if self.party.is_some() {
            engine.briefs().set_party(file, self.party.as_deref())?;
        }
        let brief = engine.briefs().of(file, today())?;
        if let Some(out) = &self.out {
            engine.exports().brief(
                &brief,
                output::language(),
                &self.force.output(&engine, out, &[])?,
            )?;
            output::remark(format!("Wrote {}.", out.display()));
        }
        if self.json { output::json(&as_json(&brief)) } else { output::line(as_text(&brief)) }
    }
}

fn as_json(brief: &Page) -> Value {
    let points = brief.points.iter().filter(|point| point.is_main).map(|point| {
        let source = point.source.as_ref();
        json!({
            "topic": point.topic,
            "label": worded(&point.label),
            "text": point.value.as_ref().map(worded),
            "quote": source.map(|it| &it.quote),
            "lead_in": point.lead_in,
            "clause": source.and_then(|it| it.place.clause.as_ref()),
            "page": source.and_then(|it| it.place.page),
            "duty": point.duty,
        })
    });
    json!({
        "kind": brief.kind,
        "for": brief.party,
        "parties": brief.parties,
        "points": Vec::from_iter(points),
        "warnings": Vec::from_iter(brief.warnings.iter().map(worded)),
    })
}

fn as_text(brief: &Page) -> String {
    let mut lines =
        vec![brief.title.clone().unwrap_or(brief.file.clone()), worded(&opening(brief))];
    for section in brief.sections(BriefPart::Page) {
        lines.push(format!("\n{}", worded(&section.heading).to_uppercase()));
        lines.extend(section.points.iter().map(point_as_text));
    }
    lines.push(String::new());
    lines.extend(brief.warnings.iter().chain([&how_made()]).map(worded));
    lines.join("\n")
}

fn point_as_text(point: &BriefPoint) -> String {
    let mut text = format!("  {}", worded(&point.label));
    text.extend(point.value.as_ref().map(|value| format!(": {}", worded(value))));
    if let Some(source) = &point.source {
        let place = clause_and_page(None, source.place.clause.as_deref(), source.place.page);
        let lead_in = point.lead_in.as_ref().map(|words| format!("{words} … ")).unwrap_or_default();
        text += &format!("\n    {lead_in}“{}”", source.quote);
        text.extend(place.map(|place| format!(" ({})", worded(&place))));
    }
    text
}
