//! Every place where a clause might start: each line, and each number inside one.

use std::collections::HashMap;

use proviso_text::{ends_sentence, ends_statement, head, is_han, is_wide, numeral, regex, tail};

use super::lines::Line;
use super::marker::{Marker, Rank, Style};
use super::numbering::Fit;
use super::{heading, terms};
use crate::BlockKind;
use crate::marking::not_in_force;

/// What comes before a possible start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum After {
    LineBreak,
    Sentence,
    /// A colon or semicolon.
    Pause,
    /// A heading, a page number or another clause number.
    Label,
    /// An ordinary word: the full stop is missing, or an address came last.
    Word,
    /// A comma, "and" or "or", where a full stop was misread or the items of a list run on.
    Joint,
}

pub(super) struct Start<'a> {
    pub at: usize,
    pub after: After,
    pub kind: BlockKind,
    pub marker: Option<Marker>,
    /// The rest of the line, past the marker.
    pub body: &'a str,
    pub body_at: usize,
    pub heading: Option<&'a str>,
    /// The text before it stops in the middle of a sentence.
    pub interrupts: bool,
    /// The line above ends in a word that a reference would follow.
    pub is_referred_to: bool,
}

pub(super) fn find<'a>(text: &'a str, lines: &[Line]) -> Vec<Start<'a>> {
    let mut starts = Vec::new();
    let mut above = "";
    for line in lines {
        let words = &text[line.span.clone()];
        let start = |offset: usize, after: After, marker: Option<Marker>| {
            let body =
                words[offset + marker.as_ref().map_or(0, |marker| marker.len)..].trim_start();
            let heading = match (&marker, line.kind) {
                (Some(marker), _) if marker.style() == Style::Definition => None,
                (_, BlockKind::Heading { .. }) if offset == 0 && body.len() < 200 => {
                    Some(body).filter(|b| !b.is_empty())
                }
                (Some(marker), _) => {
                    let own = before_first_subclause(body.trim_start_matches(['|', ' ']), marker);
                    heading::leading(own, marker.is_bracketed())
                }
                (None, _) => None,
            };
            let interrupts =
                above.len() > 60 && !ends_statement(above) && !heading::is_capitals(above);
            let (at, body_at) = (line.span.start + offset, line.span.end - body.len());
            let is_referred_to = offset == 0
                && [" in", " of", " to", " under", " see", " this", "U.S.C."]
                    .iter()
                    .any(|word| above.ends_with(word));
            let kind = line.kind;
            Start { at, after, kind, marker, body, body_at, heading, interrupts, is_referred_to }
        };
        starts.push(start(0, After::LineBreak, opening_marker(words, line.kind)));
        if matches!(
            line.kind,
            BlockKind::Paragraph | BlockKind::Continuation | BlockKind::Numbered { .. }
        ) {
            starts.extend(
                inner_markers(words)
                    .map(|(offset, after, marker)| start(offset, after, Some(marker))),
            );
        }
        above = words;
    }
    drop_listed_schedules(&mut starts);
    starts
}

/// `Fleet Size`, of `8. Fleet Size 8.1 The fleet...`.
fn before_first_subclause<'a>(body: &'a str, marker: &Marker) -> &'a str {
    let first = || head(body, 100).find(&format!(" {}.1 ", marker.label));
    let cut = (marker.style() == Style::Decimal(1)).then(first).flatten();
    cut.map(|at| &body[..at]).filter(|own| heading::is_title_case(own)).unwrap_or(body)
}

fn opening_marker(line: &str, kind: BlockKind) -> Option<Marker> {
    match kind {
        BlockKind::Contents | BlockKind::Footnote => None,
        BlockKind::Numbered { level, label_len } => {
            let label =
                line.get(..label_len).filter(|label| label.contains(char::is_alphanumeric))?;
            let known =
                Marker::parse(&format!("{label} ")).filter(|marker| marker.len >= label.len());
            let other = || {
                Marker::new(
                    Style::Automatic(level),
                    Vec::new(),
                    label.trim_end_matches('.').into(),
                    0,
                )
            };
            Some(Marker { len: label_len, ..known.unwrap_or_else(other) })
        }
        _ => Marker::parse(line).or_else(|| definition(line)),
    }
}

fn definition(text: &str) -> Option<Marker> {
    terms::opens_definition(text)
        .then(|| Marker::new(Style::Definition, Vec::new(), String::new(), 0))
}

fn inner_markers(line: &str) -> impl Iterator<Item = (usize, After, Marker)> {
    let marked = not_in_force(line);
    line.match_indices([' ', '。', '；', '：']).filter_map(move |(at, gap)| {
        let offset = at + gap.len();
        // A clause that began inside struck words would be shown without their mark.
        let span = marked.get(marked.partition_point(|(span, _)| span.end <= at));
        if span.is_some_and(|(span, _)| span.contains(&at)) {
            return None;
        }
        let rest = &line[offset..];
        if rest.starts_with(char::is_lowercase) && !head(rest, 5).contains(['.', ')']) {
            return None;
        }
        let before = tail(&line[..offset], 24).trim_end();
        let word = before.rsplit(' ').next()?;
        let is_page_number = offset <= 4 && numeral::arabic(before).is_some();
        if let Some(marker) = is_page_number.then(|| Marker::parse(rest)).flatten()
            && (marker.is_schedule()
                || !marker.bare && (marker.len == rest.len() || heading::is_capitals(rest)))
        {
            return Some((offset, After::LineBreak, marker));
        }
        let after = if ends_sentence(before) {
            After::Sentence
        } else if ends_statement(before) || word.ends_with(":-") {
            After::Pause
        } else if regex!("[a-z]{3}(?:,|,? and|,? or)$").is_match(before) {
            After::Joint
        } else if word.ends_with(',') || is_reference_word(word) {
            return None;
        } else if word.starts_with(char::is_lowercase) {
            After::Word
        } else {
            After::Label
        };
        let quoted =
            matches!(after, After::Sentence | After::Pause) && rest.starts_with(['"', '“']);
        Some((offset, after, if quoted { definition(rest) } else { Marker::parse(rest) }?))
    })
}

/// Whether a number after this word is part of the sentence.
fn is_reference_word(word: &str) -> bool {
    const WORDS: &str = "section sections subsection article articles clause clauses paragraph paragraphs exhibit schedule § §§ version release \
        and or in of this to under by with see the at from than through per";
    let word = word.trim_start_matches('(');
    WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Unmarks the entries of a list of schedules, which would otherwise own all the text after it.
fn drop_listed_schedules(starts: &mut [Start]) {
    let label = |start: &Start| {
        let marker = start
            .marker
            .as_ref()
            .filter(|marker| marker.is_schedule() && start.after == After::LineBreak)?;
        Some(marker.label.clone())
    };
    let labels: Vec<Option<String>> = starts.iter().map(label).collect();
    let last_seen: HashMap<&String, usize> =
        labels.iter().zip(0..).filter_map(|(label, at)| Some((label.as_ref()?, at))).collect();
    let mut in_body = false;
    for (at, start) in starts.iter_mut().enumerate() {
        let Some(label) = &labels[at] else {
            in_body |=
                start.marker.as_ref().is_some_and(|marker| !marker.bare && !marker.is_schedule());
            continue;
        };
        let listed =
            labels[at.saturating_sub(1)..labels.len().min(at + 2)].iter().flatten().count() > 1;
        let recurs = last_seen[label] > at;
        // `Exhibit 10.1` above the first clause names the whole file.
        let names_file = start.at < 400 || label.contains('.');
        if (listed && recurs) || (!in_body && (listed || recurs || names_file)) {
            start.marker = None;
        }
    }
}

impl Start<'_> {
    fn is_before_unit(&self, fit: Fit) -> bool {
        const UNITS: [&str; 9] =
            ["%", "％", "per ", "percent", "times ", "million", "billion", "days", "months"];
        // Ordinary words begin with the Chinese units too: 日常, 年度, 个人.
        let is_in_its_place = fit >= Fit::Opens
            && !self.interrupts
            && matches!(self.after, After::LineBreak | After::Sentence);
        UNITS.iter().any(|unit| self.body.starts_with(unit))
            || self.body.starts_with(|c| "万亿元倍米年月日个".contains(c)) && !is_in_its_place
    }

    /// Whether the marker is a clause's number, and not a figure or a reference that happens to
    /// stand here. The less the layout says so, the better the number must fit.
    pub fn is_clause(&self, marker: &Marker, fit: Fit, in_inline_list: bool) -> bool {
        let style = marker.style();
        let first = self.body.chars().next();
        let capital = first.is_none_or(|c| c.is_uppercase() || is_wide(c) || "\"“[(".contains(c));
        let headed = self.heading.is_some();
        let figure = matches!(style, Style::Decimal(_)) && !headed && self.is_before_unit(fit);
        if self.after == After::LineBreak && matches!(self.kind, BlockKind::Numbered { .. }) {
            return true;
        }
        let is_page_number =
            marker.bare && Marker::parse(self.body).is_some_and(|it| it.is_schedule());
        // `Article 1 ("Definitions"), Section 3`.
        let is_listed = || regex!(r"^\([^()]*\)(?:,| and | or | shall )").is_match(self.body);
        if figure
            || is_page_number
            || (marker.worded && (!capital || self.is_referred_to || is_listed()))
        {
            return false;
        }
        match (self.after, style) {
            (_, Style::Definition) => self.kind != BlockKind::Row,
            (After::LineBreak, _) if matches!(self.kind, BlockKind::Heading { .. }) => {
                !marker.bare || fit > Fit::Stray
            }
            (After::LineBreak, Style::Division(Rank::Schedule)) => {
                self.kind != BlockKind::Row
                    && (headed
                        || self.body.is_empty()
                        || self.body.starts_with(['(', '（', '《'])
                        || heading::is_capitals(head(self.body, 12)))
            }
            (_, Style::Division(Rank::Schedule)) => false,
            _ if self.kind == BlockKind::Row => {
                fit >= Fit::Opens
                    && matches!(style, Style::Decimal(2..) | Style::Division(_))
                    && self.body.len() > 40
            }
            (After::LineBreak, Style::Decimal(_)) if marker.bare => {
                headed
                    && (fit >= Fit::Opens || (fit == Fit::Skips && heading::is_capitals(self.body)))
            }
            (_, Style::Decimal(_)) if marker.bare => false,
            (After::LineBreak, _) if marker.bare => {
                let is_reference = self.interrupts
                    || regex!("^(?:[的第、至和及或中所]|[规约]定|项下)").is_match(self.body);
                fit >= Fit::Opens || (fit == Fit::Skips && (headed || !is_reference))
            }
            (After::LineBreak, Style::Division(_)) => true,
            // No figure has three parts, so one mistyped number does not lose the rest of its list.
            (After::LineBreak, Style::Decimal(parts @ 2..)) => {
                fit > Fit::Stray || first.is_some() && (capital || parts > 2 && !self.interrupts)
            }
            (After::LineBreak, Style::Decimal(_)) => {
                fit > Fit::Stray || headed || (capital && !self.interrupts && first.is_some())
            }
            (After::LineBreak, _) => {
                fit >= Fit::Opens
                    || (!self.interrupts
                        && (marker.is_bracketed()
                            || fit == Fit::Skips
                            || first.is_some_and(is_han)))
            }
            // No figure has three parts, and a reference would be followed by other words.
            (After::Word | After::Joint | After::Label | After::Pause, Style::Decimal(3..))
                if !capital && fit >= Fit::Opens && !marker.worded =>
            {
                !regex!(
                    "^(?:[^a-z]|(?:of|and|or|above|below|here[a-z]+|shall|will|is|are|to)(?-u:\\b))"
                )
                .is_match(self.body)
            }
            (After::Joint, Style::Decimal(2..)) => fit == Fit::Follows && headed && !marker.worded,
            (After::Joint, _) | (After::Word, Style::Item { .. }) => false,
            (After::Word, Style::Decimal(2..)) => {
                fit >= Fit::Opens && capital && self.body.len() > 8
            }
            (After::Word, _) => fit == Fit::Follows && headed && !marker.bare,
            (After::Label, Style::Item { .. }) => {
                let is_initial = marker.label.starts_with(char::is_uppercase);
                fit == Fit::Opens && !is_initial && headed && self.body.len() > 40
            }
            (After::Label, Style::Decimal(1)) => fit >= Fit::Opens && headed,
            (After::Label, Style::Decimal(_)) => {
                fit >= Fit::Opens
                    && capital
                    && (headed || self.body.len() > 24 || self.body.ends_with(':'))
            }
            (After::Label, _) => fit >= Fit::Opens && !marker.bare && headed,
            (After::Pause, Style::Item { .. }) => {
                fit == Fit::Follows && in_inline_list
                    || (fit >= Fit::Opens
                        && marker.is_bracketed()
                        && (headed || terms::opens_definition(self.body)))
            }
            (_, Style::Item { .. }) => {
                fit >= Fit::Opens
                    && capital
                    && (marker.is_bracketed()
                        || headed
                        || fit == Fit::Follows
                        || first.is_some_and(is_han))
            }
            _ if marker.bare => fit == Fit::Follows && self.after == After::Sentence,
            _ => capital && first.is_some() && (fit >= Fit::Opens || (fit == Fit::Skips && headed)),
        }
    }
}
