//! One page on a contract: its key terms, and the clauses that its reader should see first. No
//! model is asked.

use std::sync::Arc;

use proviso_store::AttachmentId;
use proviso_store::record::Words;
use proviso_terms::Bilingual;
use proviso_terms::brief::{self, BriefPlace, Label, Point};
use proviso_terms::position::Side;
use proviso_text::{Certainty, Date};
use proviso_view::catalogue::{self, verbatim};
use proviso_view::error::Result;
use proviso_view::{Brief, BriefPoint, BriefTopic, Event, KeyTerm, RegisterOf, TermSource};

use crate::terms::Terms;
use crate::{Freshness, Library, Open, Shared};

/// A page has this many points, beside those that were not found.
const ON_THE_PAGE: usize = 20;
/// A key term that is only shown may be on the wrong clause, and so matters this much less.
const ONLY_SHOWN: f32 = 2.5;

#[derive(Clone, Copy)]
pub struct Briefs<'a>(pub &'a Arc<Shared>);

impl Briefs<'_> {
    /// Says whom "I" and "we" mean in this contract, for its brief, its questions and its checks.
    pub fn set_party(self, file: AttachmentId, party: Option<&str>) -> Result<()> {
        let party = party.map(str::trim).filter(|party| !party.is_empty());
        let session = self
            .0
            .store
            .write(|db| db.set_party(file, party).and_then(|()| db.file(file)))?
            .session;
        self.0.emit(Event::Attachments { session });
        Ok(())
    }

    /// Its key terms take in the user's corrections, and the amendments in its session.
    pub fn of(self, file: AttachmentId, today: Date) -> Result<Brief> {
        let open = Library(self.0).open(file, Freshness::Stamp, None)?;
        let (session, party) =
            self.0.store.read(|db| Ok((db.file(file)?.session, db.party(file)?)))?;
        let register = Terms(self.0).register(RegisterOf::Session(session), today)?;
        let row = register.contracts.into_iter().find(|row| row.attachment == file);
        let (terms, mut warnings) = row.map(|row| (row.terms, row.warnings)).unwrap_or_default();

        let (document, facts) = (open.document(), &open.stated().facts);
        let side = party.as_deref().map(|party| {
            Side::find(document, &facts.parties, party).unwrap_or_else(|| {
                warnings.push(catalogue::brief::no_such_party(party));
                Side::called(party)
            })
        });
        let (mut points, absent): (Vec<_>, Vec<_>) = terms
            .iter()
            .filter_map(of_term)
            .partition(|(_, point)| point.topic != BriefTopic::Missing);
        share_clauses(&mut points);
        let own = points
            .iter()
            .filter_map(|(_, point)| point.source.as_ref())
            .filter(|it| it.place.attachment == file);
        let shown: Vec<_> = own.map(|source| source.place.span.bytes(&document.text)).collect();
        let found = brief::points(document, open.hash(), facts.kind, side.as_ref(), &shown);
        points.extend(found.found.into_iter().map(|point| of_clause(&open, point)));
        points.sort_by(|a, b| b.0.total_cmp(&a.0));

        let points = (0..)
            .zip(points)
            .map(|(nth, (_, point))| BriefPoint { is_main: nth < ON_THE_PAGE, ..point });
        let absent = absent.into_iter().map(|(_, point)| point);
        let absent = absent
            .chain(found.missing.into_iter().map(|label| bare(BriefTopic::Missing, words(label))));
        Ok(Brief {
            attachment: file,
            file: open.name.clone(),
            title: facts.title.clone(),
            kind: facts.kind.name().to_owned(),
            kind_label: words(facts.kind.label()),
            parties: Side::all(document, &facts.parties),
            party,
            points: points.chain(absent).collect(),
            warnings,
        })
    }
}

/// With how much it matters.
fn of_term(term: &KeyTerm) -> Option<(f32, BriefPoint)> {
    let BriefPlace { topic, weight, warns: is_warning, optional } = BriefPlace::of(term.kind)?;
    let point = BriefPoint {
        term: Some(term.kind),
        source: term.source().cloned(),
        is_warning,
        ..bare(topic, term.label.clone())
    };
    match &term.certainty {
        Certainty::Stated(value) => {
            Some((weight, BriefPoint { value: Some(value.shown.clone()), ..point }))
        }
        Certainty::Shown(_) => Some((weight - ONLY_SHOWN, point)),
        Certainty::NotFound if !term.is_usual || term.corrected || optional => None,
        Certainty::NotFound => Some((weight, BriefPoint { topic: BriefTopic::Missing, ..point })),
    }
}

/// A clause that several key terms show is quoted once, under all their names.
fn share_clauses(points: &mut Vec<(f32, BriefPoint)>) {
    points.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (weight, point) in std::mem::take(points) {
        let is_same = |other: &BriefPoint| {
            other.value.is_none() && point.value.is_none() && other.source == point.source
        };
        match points.iter_mut().find(|(_, other)| is_same(other)) {
            Some((_, first)) => {
                first.label = catalogue::listed([first.label.clone(), point.label]);
                first.is_warning |= point.is_warning;
            }
            None => points.push((weight, point)),
        }
    }
}

fn of_clause(open: &Open, point: Point) -> (f32, BriefPoint) {
    let Point { topic, label, duty, warns, source, lead_in, importance } = point;
    let label = match label {
        Label::Subject(label) => words(label),
        Label::Heading(Some(heading)) => verbatim(&heading),
        Label::Heading(None) => catalogue::brief::unnamed(source.clause.as_deref()),
    };
    let source =
        Some(TermSource { place: open.found(&source.quote, &source.span), quote: source.quote });
    (importance, BriefPoint { source, lead_in, duty, is_warning: warns, ..bare(topic, label) })
}

fn bare(topic: BriefTopic, label: Words) -> BriefPoint {
    let (term, value, source, lead_in, duty, is_warning) = Default::default();
    BriefPoint { topic, label, term, value, source, lead_in, duty, is_warning, is_main: true }
}

fn words(Bilingual { en, zh }: &Bilingual) -> Words {
    Words { en: en.clone(), zh: zh.clone() }
}
