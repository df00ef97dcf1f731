//! Walks the possible starts in order and grows the tree.

use std::sync::LazyLock;

use proviso_text::{ends_statement, head, is_wide, pattern};
use regex::Regex;

use super::heading;
use super::marker::{Marker, Rank, Style};
use super::numbering::{Fit, Level, Numbering, Placement};
use super::starts::{After, Start};
use crate::marking::is_remark;
use crate::{BlockKind, Clause, ClauseKind};

/// How many starts to look ahead for the next number.
const LOOKAHEAD: usize = 40;

/// Where the last clause ends and the signatures begin.
static CLOSING: LazyLock<Regex> = LazyLock::new(|| {
    let english = r"(?i-u:in witness whereof|\[signature pages? |signed (?:by|for and on behalf)|executed as a deed)";
    let chinese = "[（(]?(?:以下|本页)无正文|签[订署约](?:日期|时间)[:：]|(?:甲方|出租[人方]|委托[人方]|用人单位)[^。，：:]*(?:签章|盖章|签字|公章)[^。，]*$";
    pattern(&format!("^(?:{english}|{chinese})"))
});

#[derive(Default)]
struct Builder<'a> {
    text: &'a str,
    clauses: Vec<Clause>,
    numbering: Numbering,
    /// The numbering that a schedule or heading cut off, in case it goes on afterwards.
    interrupted: Numbering,
    /// Open headings without numbers: their level and clause.
    headings: Vec<(u8, usize)>,
    last_kind: Option<BlockKind>,
}

pub(super) fn build(text: &str, starts: &[Start]) -> Vec<Clause> {
    let mut builder = Builder { text, ..Builder::default() };
    for (index, start) in starts.iter().enumerate() {
        let ahead = &starts[index + 1..starts.len().min(index + 1 + LOOKAHEAD)];
        if !builder.numbered(start, ahead) && start.after == After::LineBreak {
            builder.unnumbered(start, ahead);
        }
        builder.last_kind = Some(start.kind);
    }
    builder.close(text.len());
    builder.clauses
}

fn next_numbered<'a>(ahead: &'a [Start]) -> Option<(&'a Start<'a>, &'a Marker)> {
    ahead
        .iter()
        .filter(|start| start.after == After::LineBreak)
        .find_map(|start| Some((start, start.marker.as_ref()?)))
}

impl Builder<'_> {
    /// Opens a clause here if the start has a number that holds up.
    fn numbered(&mut self, start: &Start, ahead: &[Start]) -> bool {
        let Some(marker) = &start.marker else { return false };
        if marker.style() == Style::Definition && self.awaits_definition(start) {
            return false;
        }
        if self.is_page_number(start, marker) {
            return false;
        }
        let headed = start.heading.is_some();
        let next = match start.after {
            After::LineBreak => next_numbered(ahead).map(|(_, marker)| marker),
            _ => ahead.iter().find_map(|start| start.marker.as_ref()),
        };
        let Some(mut placement) = self.numbering.place(marker, headed, next) else { return false };
        let resumed = self.interrupted.place(marker, headed, next).filter(|resumed| {
            resumed.fit == Fit::Follows && placement.fit < Fit::Opens && !marker.is_schedule()
        });
        let resumes = resumed.is_some();
        placement = resumed.unwrap_or(placement);
        let inline_list =
            self.numbering.levels.get(placement.depth).is_some_and(|level| level.inline);
        if !start.is_clause(marker, placement.fit, inline_list) {
            return false;
        }
        if resumes {
            self.numbering = std::mem::take(&mut self.interrupted);
        }
        if marker.is_schedule() {
            let open = self.numbering.levels.first().map(|level| &self.clauses[level.clause]);
            match open.filter(|open| open.kind == ClauseKind::Schedule) {
                // A running header on the schedule's later pages.
                Some(open) if open.number.as_ref() == Some(&marker.label) => return false,
                Some(_) => self.numbering = Numbering::default(),
                None => self.interrupt(),
            }
            self.headings.clear();
        }
        self.open_numbered(start, marker, placement);
        true
    }

    /// A figure with no stop before running text, where the clauses' own numbers have one.
    fn is_page_number(&self, start: &Start, marker: &Marker) -> bool {
        let has_stop = |level: &Level| {
            let clause = &self.clauses[level.clause];
            self.text[clause.span.start..clause.body].trim_end().ends_with('.')
        };
        let open =
            self.numbering.levels.iter().find(|level| level.count.style == Style::Decimal(1));
        marker.bare
            && marker.style() == Style::Decimal(1)
            && start.kind == BlockKind::Paragraph
            && start.body.len() > 80
            && open.is_some_and(has_stop)
    }

    /// Whether the open clause is so far only a heading that names the term defined here.
    fn awaits_definition(&self, start: &Start) -> bool {
        self.clauses.last().is_some_and(|last| {
            let so_far =
                self.text[last.body.min(start.at)..start.at].trim_end_matches(['.', ' ', '\n']);
            so_far.len() < 80
                && start
                    .body
                    .trim_start_matches(['"', '“'])
                    .starts_with(so_far.split(" or ").next().unwrap_or(so_far))
        })
    }

    fn open_numbered(&mut self, start: &Start, marker: &Marker, placement: Placement) {
        let listed_at = match start.kind {
            BlockKind::Numbered { level, .. } if start.after == After::LineBreak => Some(level),
            _ => None,
        };
        let depth = match listed_at {
            Some(at) => self.numbering.depth_in_list(&placement, at),
            None => self.depth_of_first_item(start, marker, &placement).unwrap_or(placement.depth),
        };
        let count = placement.count;
        let kind = match count.style {
            Style::Division(Rank::Schedule) => ClauseKind::Schedule,
            Style::Definition => ClauseKind::Paragraph,
            _ => ClauseKind::Clause,
        };
        if depth == 0 {
            match start.kind {
                BlockKind::Heading { level } => self.headings.retain(|(open, _)| *open < level),
                // A guessed heading such as RECITALS does not own the clauses after its own text.
                _ if matches!(count.style, Style::Division(_)) || start.heading.is_some() => {
                    self.headings.retain(|(level, _)| *level != u8::MAX);
                }
                _ => {}
            }
        }
        let number = (kind != ClauseKind::Paragraph).then(|| self.cite(marker, count.style, depth));
        let clause = self.open(start, kind, self.parent_at(depth));
        self.clauses[clause].number = number;
        self.clauses[clause].body = start.body_at;
        self.clauses[clause].heading = start.heading.map(str::to_owned);
        let level = Level {
            count,
            clause,
            headed: start.heading.is_some(),
            inline: start.after != After::LineBreak,
            listed_at,
        };
        self.numbering.enter(depth, level);
    }

    /// A `(b)` belongs to the clause whose own words hold the `(a)`, and not to a list after that.
    fn depth_of_first_item(
        &self,
        start: &Start,
        marker: &Marker,
        placement: &Placement,
    ) -> Option<usize> {
        let levels = &self.numbering.levels;
        if marker.label != "(b)" || placement.fit != Fit::Stray || placement.depth < levels.len() {
            return None;
        }
        let holds_first = |level: &Level| {
            let end = self.clauses.get(level.clause + 1).map_or(start.at, |next| next.span.start);
            head(&self.text[self.clauses[level.clause].span.start..end], 2000).contains("(a) ")
        };
        levels.iter().rposition(holds_first).map(|at| at + 1)
    }

    /// The whole number of a clause, given the levels above it.
    fn cite(&self, marker: &Marker, style: Style, depth: usize) -> String {
        let label = &marker.label;
        let whole = matches!(style, Style::Division(_) | Style::Decimal(2..) | Style::Automatic(_));
        let owner =
            self.numbering.levels.iter().take(depth).rev().find(|level| match level.count.style {
                Style::Division(Rank::Schedule) => true,
                Style::Division(rank) if rank < Rank::Article => {
                    !whole && style != Style::Decimal(1)
                }
                Style::Definition => false,
                _ => !whole,
            });
        let Some((owner, above)) =
            owner.and_then(|o| Some((o, self.clauses[o.clause].number.as_ref()?)))
        else {
            return label.clone();
        };
        match owner.count.style {
            _ if marker.is_bracketed() || above.ends_with('、') => format!("{above}{label}"),
            Style::Division(Rank::Schedule) if !above.starts_with(is_wide) => {
                format!("{above}, {label}")
            }
            Style::Division(Rank::Schedule) => format!("{above} {label}"),
            _ if marker.worded => format!("{above}, Section {label}"),
            _ if label.starts_with(is_wide) => format!("{above} {label}"),
            _ => format!("{above}({label})"),
        }
    }

    fn unnumbered(&mut self, start: &Start, ahead: &[Start]) {
        let line = &self.text[start.at..start.body_at + start.body.len()];
        let last = self.clauses.last();
        if start.kind == BlockKind::Contents {
            if last.is_none_or(|last| last.kind != ClauseKind::Contents) {
                self.open(start, ClauseKind::Contents, None);
            }
            return;
        }
        let so_far = last.map(|last| self.text[last.body.min(start.at)..start.at].trim_end());
        let styled = matches!(start.kind, BlockKind::Heading { .. });
        if so_far == Some("") && !matches!(start.kind, BlockKind::Row | BlockKind::Footnote) {
            // The number stood on a line of its own.
            let heading = if styled { Some(line) } else { heading::leading(line, false) };
            if let (Some(last), Some(level)) =
                (self.clauses.last_mut(), self.numbering.levels.last_mut())
            {
                last.heading = heading.map(str::to_owned);
                last.body = start.at;
                level.headed = heading.is_some();
            }
            return;
        }
        if CLOSING.is_match(head(line, 200)) {
            let schedule =
                self.numbering.depth_of(|count| count.style == Style::Division(Rank::Schedule));
            self.numbering.levels.truncate(schedule);
            self.headings.clear();
            self.open(start, ClauseKind::Paragraph, self.parent_at(schedule));
            return;
        }
        let only_heading = last
            .and_then(|last| last.heading.as_ref())
            .zip(so_far)
            .is_some_and(|(h, text)| text.len() <= h.len() + 3);
        let next = next_numbered(ahead)
            .and_then(|(next, marker)| self.numbering.place(marker, next.heading.is_some(), None));
        let below = ahead.iter().find(|next| next.after == After::LineBreak);
        let introduces = below.is_some_and(|below| {
            below.marker.is_some() || below.body.len() > 80 || below.body.ends_with('。')
        });
        let guessed = start.kind == BlockKind::Paragraph
            && introduces
            && !start.interrupts
            && heading::stands_alone(line);
        let top = self.numbering.levels.len();
        // A short line inside a numbered clause is more often an address or a table's cell.
        let inside = top > 0 && (only_heading || !heading::is_capitals(line));
        match start.kind {
            BlockKind::Heading { level } => self.open_heading(start, line, level, next),
            _ if guessed && !inside => self.open_heading(start, line, u8::MAX, next),
            BlockKind::Footnote if is_remark(line) => self.paragraph(start, false, next),
            BlockKind::Footnote => drop(self.open(start, ClauseKind::Paragraph, None)),
            BlockKind::Row if self.last_kind == Some(BlockKind::Row) => {}
            _ if only_heading => {}
            _ => self.paragraph(start, so_far.is_some_and(ends_statement), next),
        }
    }

    /// Text that goes on after a clause's first paragraph stays in that clause, unless it closes a list.
    fn paragraph(&mut self, start: &Start, after_statement: bool, next: Option<Placement>) {
        let top = self.numbering.levels.len();
        let open =
            self.numbering.levels.last().filter(|level| level.clause + 1 == self.clauses.len());
        let parent = match open.map(|level| (level.count.style, level.headed)) {
            Some((Style::Item { bracketed: true, .. }, false))
                if after_statement
                    && next.is_none_or(|next| next.depth + 1 < top || next.fit != Fit::Follows) =>
            {
                self.parent_at(top - 1)
            }
            Some((Style::Division(Rank::Schedule), _)) => self.parent_at(top),
            Some(_) => return,
            None => match self.clauses.last() {
                Some(last) if last.kind == ClauseKind::Clause => Some(self.clauses.len() - 1),
                last => last.and_then(|last| last.parent),
            },
        };
        self.open(start, ClauseKind::Paragraph, parent);
    }

    fn open_heading(&mut self, start: &Start, line: &str, level: u8, next: Option<Placement>) {
        let schedule =
            self.numbering.depth_of(|count| count.style == Style::Division(Rank::Schedule));
        // Such as the parties, which the recitals are no part of.
        let is_only_a_list = (self.numbering.levels.iter())
            .all(|open| matches!(open.count.style, Style::Item { bracketed: true, .. }));
        let depth = match next {
            Some(next)
                if next.fit == Fit::Follows || matches!(next.count.style, Style::Decimal(2..)) =>
            {
                next.depth.max(schedule)
            }
            Some(next)
                if level == u8::MAX
                    && !is_only_a_list
                    && matches!(next.count.style, Style::Item { .. }) =>
            {
                next.depth.max(schedule)
            }
            _ if schedule > 0 => {
                self.numbering.levels.truncate(schedule);
                schedule
            }
            _ => {
                self.interrupt();
                0
            }
        };
        if depth == 0 {
            self.headings.retain(|(open, _)| *open < level);
        }
        let clause = self.open(start, ClauseKind::Clause, self.parent_at(depth));
        self.clauses[clause].heading = Some(line.trim_end_matches([':', '：']).to_owned());
        // The title is nobody's parent.
        if depth == 0 && level > 0 {
            self.headings.push((level, clause));
        }
    }

    fn interrupt(&mut self) {
        if !self.numbering.levels.is_empty() {
            self.interrupted = std::mem::take(&mut self.numbering);
        }
    }

    fn parent_at(&self, depth: usize) -> Option<usize> {
        let numbered =
            self.numbering.levels.iter().take(depth).next_back().map(|level| level.clause);
        numbered.or(self.headings.last().map(|(_, clause)| *clause))
    }

    fn open(&mut self, start: &Start, kind: ClauseKind, parent: Option<usize>) -> usize {
        self.close(start.at);
        let span = start.at..start.at;
        self.clauses.push(Clause {
            number: None,
            heading: None,
            kind,
            parent,
            span,
            body: start.at,
            references: Vec::new(),
        });
        self.clauses.len() - 1
    }

    fn close(&mut self, end: usize) {
        if let Some(last) = self.clauses.last_mut() {
            last.span.end = self.text[..end].trim_end().len();
            last.body = last.body.min(last.span.end);
            // A heading read from the whole line may have run into the next clause.
            if let Some(heading) =
                last.heading.as_mut().filter(|heading| heading.len() > last.span.end - last.body)
            {
                *heading = self.text[last.body..last.span.end].to_owned();
            }
            last.heading.take_if(|heading| heading.is_empty());
            let own = &self.text[last.body..last.span.end];
            if last.heading.is_none()
                && last.number.as_ref().is_some_and(|number| !number.ends_with(')'))
                && own.len() < 80
                && heading::is_title_case(own)
                && !ends_statement(own)
            {
                last.heading = Some(own.to_owned());
            }
        }
    }
}
