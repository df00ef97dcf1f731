//! What changed between versions: a table for each comparison, with the flagged changes first.

use proviso_documents::{ChangeKind, ClauseVersion, Format};
use proviso_library::Library;
use proviso_redline::compose::{Cell, Emphasis, Paragraph, Style};
use proviso_store::record::{Versions, Words};
use proviso_view::catalogue::memo::Phrase;
use proviso_view::catalogue::terms::place;
use proviso_view::catalogue::{Language, changes, listed};
use proviso_view::{AttachmentState, ComparedRow, MemoEntry, MemoItem, Session};

use super::{Writer, cell};

/// Comparing takes the whole of both texts, and is done before the user has chosen anything.
const MOST_COMPARISONS: usize = 20;

struct Comparison {
    versions: Versions,
    title: Words,
    changes: Vec<ComparedRow>,
    gaps: Vec<Words>,
}

pub(super) struct Comparisons(Vec<Comparison>);

impl Comparisons {
    /// Two files that are versions of one contract, each file that has changed, and each file's
    /// own tracked changes. One that cannot be compared now is not offered.
    pub fn of(session: &Session, library: Library) -> Comparisons {
        let ready = Vec::from_iter(
            session.attachments.iter().filter(|it| it.state == AttachmentState::Ready),
        );
        let mut wanted = Vec::new();
        if let [old, new] = ready[..] {
            wanted.push((
                Versions::Attachments { old: old.id, new: new.id },
                Phrase::Versions(&old.name, &new.name),
            ));
        }
        for file in &ready {
            let (attachment, name) = (file.id, &file.name);
            let is_tracked = file
                .facts
                .as_ref()
                .is_some_and(|it| it.format == Format::Docx && it.tracked_changes);
            wanted.extend(
                file.changed
                    .then_some((Versions::Previous { attachment }, Phrase::SinceAttached(name))),
            );
            wanted.extend(
                is_tracked.then_some((Versions::Tracked { attachment }, Phrase::TrackedIn(name))),
            );
        }
        let compared = |(versions, title): (Versions, Phrase)| {
            let rows = library.compare(session.id, versions).ok()?;
            let paired =
                rows.iter().filter(|row| row.change.old.is_some() && row.change.new.is_some());
            let is_one_contract = 2 * paired.count() > rows.len()
                || !matches!(versions, Versions::Attachments { .. });
            let mut changes =
                Vec::from_iter(rows.into_iter().filter(|row| row.change.kind != ChangeKind::Same));
            changes.sort_by_key(|row| (!row.untracked, row.change.flags.is_empty()));
            let gaps = library.comparison_gaps(session.id, versions).ok()?;
            (is_one_contract && !changes.is_empty()).then(|| Comparison {
                versions,
                title: title.words(),
                changes,
                gaps,
            })
        };
        Comparisons(wanted.into_iter().take(MOST_COMPARISONS).filter_map(compared).collect())
    }

    pub fn entries(&self, language: Language) -> Vec<MemoEntry> {
        let entry = |it: &Comparison| MemoEntry {
            item: MemoItem::Changes(it.versions),
            label: language.pick(&it.title),
            detail: language.pick(&changes::total(it.changes.len())),
        };
        self.0.iter().map(entry).collect()
    }

    pub fn write(&self, memo: &mut Writer) {
        for comparison in &self.0 {
            if !memo.has(&MemoItem::Changes(comparison.versions)) {
                continue;
            }
            memo.word.subsection(&memo.say(&comparison.title));
            let rows = comparison
                .changes
                .iter()
                .map(|row| [heading(row, memo), wording(row, memo)])
                .collect();
            memo.table([(Phrase::Change.words(), 1), (Phrase::Wording.words(), 3)], rows);
            comparison.gaps.iter().for_each(|gap| memo.word.text(Style::Remark, &memo.say(gap)));
        }
    }
}

fn heading(ComparedRow { change, untracked, .. }: &ComparedRow, memo: &Writer) -> Cell {
    let side = change.new.as_ref().or(change.old.as_ref());
    let place = side.and_then(|side| place(None, side.number.as_deref(), side.page));
    let flags = change
        .flags
        .iter()
        .copied()
        .map(changes::flag)
        .chain(untracked.then(|| Phrase::NotTracked.words()));
    let remarks = place.into_iter().chain([listed(flags)]).map(|it| memo.say(&it));
    cell(&memo.say(&changes::kind(change.kind)), remarks)
}

/// The old words with their deletions struck through, above the new with their insertions underlined.
fn wording(ComparedRow { change, .. }: &ComparedRow, memo: &Writer) -> Cell {
    let marked = |side: &ClauseVersion, is_old: bool| {
        side.runs().fold(Paragraph::new(Style::TableText, ""), |paragraph, (text, changed)| {
            paragraph.with(
                &text,
                Emphasis {
                    struck: changed && is_old,
                    underlined: changed && !is_old,
                    ..Emphasis::default()
                },
            )
        })
    };
    let sides = change
        .old
        .iter()
        .map(|old| marked(old, true))
        .chain(change.new.iter().map(|new| marked(new, false)));
    sides.chain(cell("", change.links.iter().map(|link| memo.say(&changes::link(link))))).collect()
}
