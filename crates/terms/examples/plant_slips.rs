//! Plants slips in contracts, one at a time, and counts those that are found.
//!
//! `cargo run --release -p proviso-terms --example plant_slips -- FILE...`
//!
//! Each file gets a share of the tests' sentences, at the end of one of its clauses. Its own numbers
//! and figures are then spoiled. Misses go to standard error.

use std::collections::BTreeMap;
use std::error::Error;
use std::ops::Range;
use std::path::Path;

use proviso_documents::{Clause, Document, Style};
use proviso_formats::{Isolation, Reading, load, read};
use proviso_terms::{SlipKind, slips};
use proviso_text::{head, is_mostly_chinese, regex};

/// An English file gets every so many of the sentences. Chinese files are few, and get them all.
const STRIDE: usize = 12;
/// How many of a file's own numbers are spoiled in each way.
const SPOILED: usize = 2;

/// `with` takes the place of `span`, and a slip of this kind must start in it.
struct Plant {
    kind: String,
    span: Range<usize>,
    with: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut tallies = BTreeMap::<_, (u32, u32)>::new();
    for (nth, path) in std::env::args().skip(1).enumerate() {
        let path = Path::new(&path);
        let document = read(path, &load(path)?, &Reading::new(&Isolation::InProcess))?;
        let document = Document::from_text(&document.text.replace('\n', "\n\n"));
        let is_chinese = is_mostly_chinese(head(&document.text, 2000));
        for plant in sentences(&document, nth, is_chinese).into_iter().chain(spoiled(&document)) {
            let is_found = plant.is_found_in(&document.text);
            if !is_found {
                eprintln!("{}: {} {:?}", path.display(), plant.kind, plant.with);
            }
            let language = if is_chinese { "Chinese" } else { "English" };
            let (found, planted) = tallies.entry((language, plant.kind)).or_default();
            *found += u32::from(is_found);
            *planted += 1;
        }
    }
    for ((language, kind), (found, planted)) in tallies {
        println!("{language} {kind:16} {found:4} of {planted}");
    }
    Ok(())
}

impl Plant {
    fn is_found_in(&self, text: &str) -> bool {
        let planted = [&text[..self.span.start], &self.with, &text[self.span.end..]].concat();
        let document = Document::from_text(&planted.replace('\n', "\n\n"));
        // A slip starts a few words before a spoiled figure.
        let near = self.span.start.saturating_sub(80)..self.span.start + self.with.len() + 20;
        let mut found = slips(&document).into_iter();
        found.any(|slip| {
            format!("{:?}", slip.fault.kind()) == self.kind && near.contains(&slip.span.start)
        })
    }
}

/// `count` of `all`, evenly spaced.
fn spread<T>(all: Vec<T>, count: usize) -> impl Iterator<Item = T> {
    let step = all.len() / (count + 1) + 1;
    all.into_iter().skip(step - 1).step_by(step).take(count)
}

fn sentences(document: &Document, nth: usize, is_chinese: bool) -> Vec<Plant> {
    let ends_in_prose = |clause: &&Clause| {
        clause.number.is_some()
            && clause.span.len() > 100
            && document.clause_text(clause).ends_with(['.', '。'])
    };
    let hosts: Vec<_> = document.clauses.iter().filter(ends_in_prose).collect();
    let cases = include_str!("../tests/terms/slips.txt").split("\n\n").flat_map(|paragraph| {
        let mut lines = paragraph.lines();
        let kind = lines.next().unwrap_or_default();
        lines.map(move |case| (kind, case))
    });
    let cases = cases.filter(|(_, case)| case.contains('⟦') && case.contains('。') == is_chinese);
    let cases = cases.enumerate().filter(|(at, _)| is_chinese || (at + nth).is_multiple_of(STRIDE));
    let plant = |(at, (kind, case)): (usize, (&str, &str))| {
        let end = hosts.get(at * 7 % hosts.len().max(1))?.span.end;
        let with = format!("{}{}", if is_chinese { "" } else { " " }, case.replace(['⟦', '⟧'], ""));
        Some(Plant { kind: kind.into(), span: end..end, with })
    };
    cases.filter_map(plant).collect()
}

fn spoiled(document: &Document) -> Vec<Plant> {
    let text = &document.text;
    let plant = |kind: SlipKind, span, with| Plant { kind: format!("{kind:?}"), span, with };
    let label = |clause: &Clause| clause.span.start..clause.body;
    let style = |clause: &Clause| document.marker(clause).map(|marker| marker.style());
    let numbered: Vec<_> =
        document.clauses.iter().filter(|clause| style(clause).is_some()).collect();
    let runs = numbered.windows(3).filter(|run| {
        run.iter().all(|it| {
            it.parent == run[0].parent
                && it.kind == proviso_documents::ClauseKind::Clause
                && style(it) == style(run[0])
        })
    });
    let runs: Vec<_> = runs.collect();
    let mut plants = Vec::new();
    for run in spread(runs, SPOILED) {
        // The number above it again, and then the whole clause taken out.
        plants.push(plant(SlipKind::Numbering, label(run[1]), text[label(run[0])].into()));
        plants.push(plant(
            SlipKind::Numbering,
            run[1].span.start..run[2].span.start,
            String::new(),
        ));
    }
    let to_subclause = |(span, to): &(Range<usize>, usize)| {
        style(&document.clauses[*to]) == Some(Style::Decimal(2))
            && regex!(r"^[0-9]+\.[0-9]$").is_match(&text[span.clone()])
    };
    for (span, _) in
        spread(document.references().into_iter().filter(to_subclause).collect(), SPOILED)
    {
        plants.push(plant(SlipKind::DeadReference, span.end..span.end, "9".into()));
    }
    let figures =
        regex!(r"(?:ty|teen|ten|five|three|six|Dollars|percent) \(\$?([0-9])").captures_iter(text);
    for figure in spread(figures.filter_map(|parts| parts.get(1)).collect(), SPOILED) {
        plants.push(plant(SlipKind::FiguresDisagree, figure.end()..figure.end(), "7".into()));
    }
    plants
}
