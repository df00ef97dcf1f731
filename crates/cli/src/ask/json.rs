//! `ask --json`. Scripts rely on these names.

use proviso_engine::context::Manifest;
use proviso_engine::view::{Citation, Coverage, Preview, Remark, Row, Span, Turn};
use serde_json::{Value, json};

use crate::{Result, output};

pub fn preview(preview: &Preview, show_masked: bool) -> Result {
    let mut report = request(Some(&preview.manifest), &preview.coverage, &preview.notices);
    report["intent"] = json!(preview.intent);
    report["destination"] = json!(preview.destination);
    report["plan"] = json!(preview.plan);
    report["scope"] = json!(preview.scope);
    if show_masked {
        report["masked_values"] = json!(preview.masked);
    }
    output::json(&report)
}

pub fn answer(turn: &Turn, manifest: Option<&Manifest>) -> Result {
    let mut report = request(manifest, &turn.coverage, &turn.notices);
    // What arrived of a failed answer must not pass for an answer.
    report[if turn.state.is_answered() { "answer" } else { "partial" }] = json!(turn.answer);
    report["answered"] = json!(turn.answered);
    report["plan"] = json!(turn.plan);
    report["scope"] = json!(turn.scope);
    let units: Vec<_> = turn.answer.encode_utf16().collect();
    let words = |span: &Span| {
        units.get(span.start as usize..span.end as usize).map(String::from_utf16_lossy)
    };
    report["unsupported"] = turn.unsupported.iter().filter_map(words).collect();
    report["proposals"] = turn.proposals.iter().filter_map(words).collect();
    report["intent"] = json!(turn.intent);
    report["kind"] = json!(turn.kind);
    report["turn"] = json!(turn.id);
    report["state"] = json!(turn.state);
    report["destination"] = json!(turn.destination);
    report["citations"] = turn.citations.iter().map(citation).collect();
    if !turn.nearest.is_empty() {
        report["nearest"] = turn.nearest.iter().map(citation).collect();
    }
    if !turn.rows.is_empty() {
        report["rows"] = turn.rows.iter().map(row).collect();
    }
    if let Some(verdict) = turn.verdict {
        report["verdict"] = json!(verdict);
    }
    output::json(&report)
}

fn request(manifest: Option<&Manifest>, coverage: &[Coverage], notices: &[Remark]) -> Value {
    let items = manifest.iter().flat_map(|manifest| &manifest.entries).map(|entry| {
        json!({
            "source": entry.source,
            "layer": entry.layer,
            "tokens": entry.tokens,
            "included": entry.included,
            "reason": entry.reason.describe(),
            "clause": entry.item.excerpt().and_then(|excerpt| excerpt.clause.as_ref()),
            "more": entry.more,
        })
    });
    let coverage = coverage.iter().map(|coverage| {
        let read = (f64::from(coverage.read) * 10_000.0).floor() / 10_000.0;
        json!({ "file": coverage.file, "read": read, "unread_pages": coverage.unread_pages, "unread_parts": crate::read::unread_report(&coverage.unread_parts) })
    });
    json!({
        "answer": null,
        "mode": manifest.map(|manifest| manifest.mode),
        "task": manifest.map(|manifest| manifest.task),
        "messages": manifest.map_or(&[][..], |manifest| &manifest.messages),
        "tokens": {
            "prompt": manifest.map_or(0, |manifest| manifest.tokens),
            "budget": manifest.map(|manifest| manifest.budget),
            "exact": manifest.is_none_or(|manifest| manifest.exact),
        },
        "items": items.collect::<Value>(),
        "masked": manifest.map_or(&[][..], |manifest| &manifest.masked),
        "citations": [],
        "coverage": coverage.collect::<Value>(),
        "notices": notices,
    })
}

fn row(row: &Row) -> Value {
    json!({
        "file": row.file,
        "state": row.state,
        "value": Some(&row.value).filter(|value| !value.is_empty()),
        "citation": row.citation.as_ref().map(citation),
        "note": row.note.as_ref().map(|words| &words.en),
    })
}

fn citation(citation: &Citation) -> Value {
    let found = citation.found.as_ref();
    json!({
        "file": found.map(|found| &found.file),
        "clause": found.and_then(|found| found.clause.as_ref()),
        "page": found.and_then(|found| found.page),
        "quote": citation.quote,
        "verified": citation.verified,
        "support": citation.support,
        "under": citation.under,
        "caveat": citation.caveat.as_ref().map(|words| &words.en),
        "standing": found.map(|found| found.standing),
        "from_scan": found.is_some_and(|found| found.from_scan),
    })
}
