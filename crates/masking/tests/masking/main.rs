//! What is masked and what survives. Each case marks its private values «like this».

mod people;
mod tables;
mod values;

use std::ops::Range;

use proviso_masking::{Findings, Kind, Register, detect};

type Found = Vec<(Range<usize>, Kind)>;

/// One case a line, with `⏎` for a line break in it. Every value must be of this kind.
fn check(kind: Kind, cases: &str) {
    compare(cases, detect, |found| found == kind);
    // A passage is masked by what its document's findings hold, so they must find each again.
    for text in cases.lines().map(|case| case.trim().replace('⏎', "\n").replace(['«', '»'], ""))
    {
        let again = Register::new([(1, &Findings::of(&text))]).find(&text);
        for (span, _) in detect(&text) {
            let start = span.end - text[span.clone()].trim_start_matches('(').len();
            let covers = |(it, _): &(Range<usize>, _)| it.start <= start && span.end <= it.end;
            assert!(again.iter().any(covers), "{:?} in {text:?}", &text[span.clone()]);
        }
    }
}

/// Each case is a whole document, whose values are masked wherever they recur.
fn check_documents(cases: &str) {
    compare(cases, |text| Register::new([(1, &Findings::of(text))]).find(text), |_| true);
}

fn compare(cases: &str, find: impl Fn(&str) -> Found, is_wanted: impl Fn(Kind) -> bool) {
    let wrong = cases.lines().map(str::trim).filter_map(|case| {
        let case = case.replace('⏎', "\n");
        let mut text = case.replace(['«', '»'], "");
        let found = find(&text);
        for (span, _) in found.iter().rev() {
            text.insert(span.end, '»');
            text.insert(span.start, '«');
        }
        let is_right = text == case && found.iter().all(|(_, kind)| is_wanted(*kind));
        (!is_right).then(|| format!("wanted {case:?}\n   got {text:?} {found:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}
