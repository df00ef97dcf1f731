//! The words that differ within a row, less the differences that only renumbering or layout made.

use std::cell::OnceCell;
use std::ops::Range;

use proviso_text::{ends_statement, narrow, tail};
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices_by_key};

use super::group::Group;
use super::version::{Token, Version, spelling};
use super::{
    ChangeFlag, ChangeKind, ClauseVersion, ComparedClause, RedlineSegment, flags, numbers,
};
use crate::{Format, Marker};

pub(super) fn differences(old: &[Token], new: &[Token]) -> Vec<DiffOp> {
    if old.iter().map(|token| token.key).eq(new.iter().map(|token| token.key)) {
        return Vec::new();
    }
    let mut ops = capture_diff_slices_by_key(Algorithm::Myers, old, new, |token| token.key);
    ops.retain(|op| op.tag() != DiffTag::Equal);
    ops
}

pub(super) struct Redline<'a> {
    old: Side<'a>,
    new: Side<'a>,
}

struct Side<'a> {
    version: &'a Version<'a>,
    /// For each clause, the row that it is in, and its place there.
    rows: Vec<Option<(usize, usize)>>,
    parties: OnceCell<Vec<String>>,
}

/// Tokens of one version that the other lacks. There may be none.
struct Hunk<'a> {
    side: &'a Side<'a>,
    units: &'a Range<usize>,
    tokens: &'a [Token],
    /// Of the text; for no tokens, the place just after the token before.
    span: Range<usize>,
}

impl<'a> Redline<'a> {
    pub fn new(old: &'a Version, new: &'a Version, groups: &[Group]) -> Self {
        Redline {
            old: Side::new(old, groups.iter().map(|group| &group.old)),
            new: Side::new(new, groups.iter().map(|group| &group.new)),
        }
    }

    pub fn row(&self, group: &Group) -> ComparedClause {
        let (mut deleted, mut inserted) = (Vec::new(), Vec::new());
        // Formats differ in the blank cells that they keep, so only like rows are held to them.
        let has_columns = self.old.version.borders(group.old.clone())
            == self.new.version.borders(group.new.clone());
        for op in differences(
            self.old.version.tokens(group.old.clone()),
            self.new.version.tokens(group.new.clone()),
        ) {
            let (old, new) = (
                self.old.hunk(&group.old, op.old_range()),
                self.new.hunk(&group.new, op.new_range()),
            );
            if group.old.is_empty()
                || group.new.is_empty()
                || !is_immaterial(&old, &new, has_columns)
            {
                deleted.extend(Some(old.span).filter(|span| !span.is_empty()));
                inserted.extend(Some(new.span).filter(|span| !span.is_empty()));
            }
        }
        let is_about_law = self.old.touches_law(&deleted) || self.new.touches_law(&inserted);
        let renumbered = self.renumbered(group);
        if renumbered.is_some() {
            deleted.splice(..0, self.old.label(&group.old));
            inserted.splice(..0, self.new.label(&group.new));
        }
        let kind = match group {
            Group { moved: true, .. } => ChangeKind::Moved,
            _ if deleted.is_empty() && inserted.is_empty() => ChangeKind::Same,
            _ if group.old.is_empty() => ChangeKind::Added,
            _ if group.new.is_empty() => ChangeKind::Removed,
            _ => ChangeKind::Changed,
        };
        let flagged = matches!(kind, ChangeKind::Changed | ChangeKind::Moved);
        let old = self.old.show(&group.old, &deleted, flagged);
        let new = self.new.show(&group.new, &inserted, flagged);
        let mut flags: Vec<_> = old
            .iter()
            .chain(&new)
            .flat_map(|side| &side.segments)
            .filter_map(|segment| segment.flag)
            .chain(renumbered)
            .chain(is_about_law.then_some(ChangeFlag::Law))
            .collect();
        flags.sort_unstable();
        flags.dedup();
        ComparedClause { kind, old, new, flags, links: Vec::new() }
    }

    /// For a clause that kept its place in the text, and has another level or number.
    fn renumbered(&self, group: &Group) -> Option<ChangeFlag> {
        let (old, new) = match (self.old.opened(&group.old), self.new.opened(&group.new)) {
            (Some(old), Some(new)) => (old, new),
            (None, None) => return None,
            _ => {
                let is_sure = |side: &Side, units| {
                    side.opened(units).is_some() || side.is_plainly_unnumbered(units)
                };
                let is_word = [&self.old, &self.new]
                    .iter()
                    .all(|side| side.version.document.format == Format::Docx);
                let is_one = group.old.len() == group.new.len() && !group.moved;
                return (is_word
                    && is_one
                    && is_sure(&self.old, &group.old)
                    && is_sure(&self.new, &group.new))
                .then_some(ChangeFlag::Number);
            }
        };
        let [old_parent, new_parent] =
            [(&self.old, old), (&self.new, new)].map(|(side, clause)| {
                numbers::parent(side.version.document, clause).map(|it| side.rows[it])
            });
        let [old, new] = [(self.old.version.document, old), (self.new.version.document, new)];
        match group.moved {
            true => None,
            false if old_parent != new_parent && numbers::is_other_level(old, new) => {
                Some(ChangeFlag::Level)
            }
            false => numbers::is_other_number(old, new).then_some(ChangeFlag::Number),
        }
    }
}

fn is_immaterial(old: &Hunk, new: &Hunk, has_columns: bool) -> bool {
    let [before, after] =
        [old, new].map(|hunk| hunk.spelling().replace(|c| c == '|' && !has_columns, ""));
    // A heading that one format sets in capitals.
    let recased = before.eq_ignore_ascii_case(&after) && (old.in_heading() || new.in_heading());
    let same_target = old.target().is_some_and(|target| new.target() == Some(target));
    before == after
        || recased
        || same_target
        || (old.is_item_label() && new.is_item_label())
        || (after.is_empty() && new.has_number(&before))
        || (before.is_empty() && old.has_number(&after))
}

impl<'a> Side<'a> {
    fn new<'g>(version: &'a Version, groups: impl Iterator<Item = &'g Range<usize>>) -> Self {
        let mut rows = vec![None; version.document.clauses.len()];
        for (row, units) in groups.enumerate() {
            for (place, unit) in
                version.units[units.clone()].iter().filter(|unit| unit.opens_clause).enumerate()
            {
                rows[unit.clause] = Some((row, place));
            }
        }
        Side { version, rows, parties: OnceCell::new() }
    }

    /// The numbered clause that these units open with.
    fn opened(&self, units: &Range<usize>) -> Option<usize> {
        let first = self.version.units[units.clone()].first().filter(|unit| unit.opens_clause)?;
        self.version.document.clauses[first.clause].number.as_ref().map(|_| first.clause)
    }

    /// Not even with a number that was taken for text.
    fn is_plainly_unnumbered(&self, units: &Range<usize>) -> bool {
        let first = self.version.units[units.clone()].first();
        first.is_some_and(|unit| {
            Marker::parse(&self.version.document.text[unit.span.clone()]).is_none()
        })
    }

    /// Where that clause's number is printed.
    fn label(&self, units: &Range<usize>) -> Option<Range<usize>> {
        let document = self.version.document;
        let clause = &document.clauses[self.opened(units)?];
        let length = document.text[clause.span.start..clause.body].trim_end().len();
        Some(clause.span.start..clause.span.start + length)
    }

    fn touches_law(&self, changes: &[Range<usize>]) -> bool {
        changes.iter().any(|change| flags::is_about_law(&self.version.document.text, change))
    }

    fn hunk(&'a self, units: &'a Range<usize>, range: Range<usize>) -> Hunk<'a> {
        let all = self.version.tokens(units.clone());
        let end = all[..range.end].last().map_or(0, |token| token.span.end);
        let tokens = &all[range];
        Hunk {
            side: self,
            units,
            tokens,
            span: tokens.first().map_or(end, |token| token.span.start)..end,
        }
    }

    fn show(
        &self,
        units: &Range<usize>,
        changes: &[Range<usize>],
        flagged: bool,
    ) -> Option<ClauseVersion> {
        let document = self.version.document;
        let units = &self.version.units[units.clone()];
        let (index, span) =
            (units.first()?.clause, units.first()?.span.start..units.last()?.span.end);
        let notable = if flagged && !changes.is_empty() {
            flags::notable(
                &document.text,
                // A clause's own number is no amount.
                span.start.max(document.clauses[index].body).min(span.end)..span.end,
                self.parties.get_or_init(|| flags::parties(document)),
            )
        } else {
            Vec::new()
        };

        let mut segments = Vec::new();
        let mut push = |span: Range<usize>, changed, flag| {
            if !span.is_empty() {
                segments.push(RedlineSegment {
                    text: document.text[span].to_owned(),
                    changed,
                    flag,
                });
            }
        };
        let mut at = span.start;
        for change in changes {
            push(at..change.start, false, None);
            at = change.start;
            let first = notable.partition_point(|(span, _)| span.end <= change.start);
            for (span, flag) in
                notable[first..].iter().take_while(|(span, _)| span.start < change.end)
            {
                let span = span.start.max(at)..span.end.min(change.end);
                push(at..span.start, true, None);
                at = span.end;
                push(span, true, Some(*flag));
            }
            push(at..change.end, true, None);
            at = change.end;
        }
        push(at..span.end, false, None);
        Some(ClauseVersion {
            clause: index as u32,
            start: span.start,
            number: document.number_at(span.start).map(str::to_owned),
            heading: document.clauses[index].heading.clone(),
            page: document.page_at(span.start),
            segments,
        })
    }
}

impl Hunk<'_> {
    fn text(&self) -> &str {
        &self.side.version.document.text
    }

    /// Spaces and the hyphens of broken words aside.
    fn spelling(&self) -> String {
        let mut spelled = String::new();
        for token in self.tokens {
            let word = &self.text()[token.span.clone()];
            let (before, after) =
                (&self.text()[..token.span.start], &self.text()[token.span.end..]);
            let breaks_word = word == "-"
                && before.ends_with(char::is_alphabetic)
                && after.trim_start().starts_with(char::is_alphabetic);
            if !breaks_word {
                spelled.extend(spelling(word));
            }
        }
        spelled
    }

    fn in_heading(&self) -> bool {
        let document = self.side.version.document;
        let clause = document.clause_at(self.span.start).map(|index| &document.clauses[index]);
        clause.is_some_and(|clause| {
            clause
                .heading
                .as_ref()
                .is_some_and(|heading| self.span.end <= clause.body + heading.len() + 1)
        })
    }

    /// The clause that the cross-reference around this hunk points to, and what it names inside.
    fn target(&self) -> Option<((usize, usize), String)> {
        let version = self.side.version;
        let mention = version
            .mentions
            .get(version.mentions.partition_point(|mention| mention.span.end < self.span.end))?;
        if mention.span.start > self.span.start + 1 {
            return None;
        }
        let brackets = |text: &str| text.chars().filter(|c| narrow(*c) == '(').count();
        let known = brackets(version.document.clauses[mention.to].number.as_deref()?);
        let inner = self.text()[mention.span.clone()].split('(').skip(1 + known).collect();
        Some((self.side.rows[mention.to]?, inner))
    }

    /// The `b` of a `; (b)` that runs on inside a sentence.
    fn is_item_label(&self) -> bool {
        let before = tail(&self.text()[..self.span.start], 16);
        let Some(lead) = before.strip_suffix(['(', '（']) else { return false };
        let from = self.span.start - (before.len() - lead.len());
        self.tokens.len() == 1
            && (ends_statement(lead) || lead.ends_with(", "))
            && !self.text()[self.span.clone()].starts_with(char::is_numeric)
            && Marker::parse(&self.text()[from..]).is_some()
    }

    /// Whether the row has a clause with this printed number, which the other version's reader
    /// took for text.
    fn has_number(&self, spelled: &str) -> bool {
        let version = self.side.version;
        let letters =
            |text: &str| spelling(text).filter(|c| c.is_alphanumeric()).collect::<String>();
        let wanted = letters(spelled);
        version.units[self.units.clone()]
            .iter()
            .map(|unit| &version.document.clauses[unit.clause])
            .any(|clause| {
                let here = clause.span.start.abs_diff(self.span.start) <= 4 || self.span.start == 0;
                here && !wanted.is_empty()
                    && letters(&self.text()[clause.span.start..clause.body]) == wanted
            })
    }
}
