//! A memo in Word, from what the user chose of a session. No model is asked.

mod answers;
mod changes;
mod comments;
mod findings;
mod slips;
mod table;
mod terms;

use std::collections::HashSet;
use std::sync::Arc;

use proviso_store::record::{Found, Words};
use proviso_store::{AttachmentId, SessionId};
use proviso_text::Date;

use changes::Comparisons;
use proviso_jobs::Sessions;
use proviso_library::Annotations;
use proviso_library::Slips;
use proviso_library::terms::Terms;
use proviso_redline::compose::{Cell, Composer, Paragraph, Style};
use proviso_table::Reviews;
use proviso_table::Shared;
use proviso_view::catalogue::memo::{self, Phrase};
use proviso_view::catalogue::terms::Heading;
use proviso_view::catalogue::{self, Language};
use proviso_view::error::{Error, Result};
use proviso_view::{
    Annotation, Citation, Memo, MemoEntry, MemoGroup, MemoItem, MemoSection, RegisterOf,
    ReviewTable, Session,
};
use slips::Proofs;

/// More files than this are counted under the title, and not named.
const MOST_NAMED: usize = 8;

/// All that a session holds for a memo.
pub(crate) struct Holdings<'a> {
    shared: &'a Arc<Shared>,
    language: Language,
    session: Session,
    annotations: Vec<Annotation>,
    table: ReviewTable,
    proofs: Proofs,
    comparisons: Comparisons,
}

impl<'a> Holdings<'a> {
    pub fn of(shared: &'a Arc<Shared>, id: SessionId, language: Language) -> Result<Self> {
        let session = Sessions(shared).get(id)?;
        Ok(Holdings {
            shared,
            language,
            annotations: Annotations(&shared.library).in_session(id)?,
            table: Reviews(shared).table(id)?,
            proofs: Proofs::of(&session, Slips(&shared.library))?,
            comparisons: Comparisons::of(&session, proviso_library::Library(&shared.library)),
            session,
        })
    }

    /// Sections that have nothing are left out.
    pub fn groups(&self) -> Vec<MemoGroup> {
        let groups = MemoSection::ALL.into_iter().map(|(_, section)| MemoGroup {
            section,
            heading: self.language.pick(&memo::section(section)),
            remark: self
                .proofs
                .remark
                .as_ref()
                .filter(|_| section == MemoSection::Slips)
                .map(|it| self.language.pick(it)),
            entries: self.entries(section),
        });
        groups.filter(|group| !group.entries.is_empty()).collect()
    }

    fn entries(&self, section: MemoSection) -> Vec<MemoEntry> {
        match section {
            MemoSection::Terms => terms::entries(&self.session),
            MemoSection::Findings => findings::entries(&self.table, self.language),
            MemoSection::Changes => self.comparisons.entries(self.language),
            MemoSection::Slips => self.proofs.entries(self.language),
            MemoSection::Answers => answers::entries(&self.session),
            MemoSection::Comments => comments::entries(&self.annotations, self.language),
            MemoSection::Table => table::entries(&self.table, self.language),
        }
    }

    pub fn write(&self, memo: &Memo, today: Date) -> Result<Composer> {
        let (groups, chosen) = (self.groups(), HashSet::from_iter(&memo.items));
        let held = groups.iter().flat_map(|group| &group.entries).map(|entry| &entry.item);
        if !chosen.is_subset(&held.collect()) {
            return Err(Error::MemoOutdated);
        } else if chosen.is_empty() {
            return Err(Error::EmptyMemo);
        }

        let mut writer = Writer::new(memo, &self.session, chosen, today, self.language);
        for MemoGroup { section, heading, remark, entries } in groups {
            if !entries.iter().any(|entry| writer.has(&entry.item)) {
                continue;
            }
            writer.word.section(&heading);
            remark.iter().for_each(|remark| writer.word.text(Style::Remark, remark));
            match section {
                MemoSection::Terms => {
                    let of = RegisterOf::Session(self.session.id);
                    terms::write(
                        &Terms(&self.shared.library).register(of, today)?,
                        &self.session,
                        &mut writer,
                    )
                }
                MemoSection::Findings => findings::write(&self.table, &mut writer),
                MemoSection::Changes => self.comparisons.write(&mut writer),
                MemoSection::Slips => self.proofs.write(&mut writer),
                MemoSection::Answers => answers::write(&self.session, &mut writer),
                MemoSection::Comments => comments::write(&self.annotations, &mut writer),
                MemoSection::Table => table::write(&self.table, &mut writer),
            }
        }
        Ok(writer.word)
    }
}

/// A memo under way, and what its sections have in common.
struct Writer<'a> {
    word: Composer,
    language: Language,
    chosen: HashSet<&'a MemoItem>,
    /// The session's one file, which a source need not name.
    only_file: Option<AttachmentId>,
}

impl<'a> Writer<'a> {
    /// Writes all that stands above the first section.
    fn new(
        memo: &Memo,
        session: &Session,
        chosen: HashSet<&'a MemoItem>,
        today: Date,
        language: Language,
    ) -> Writer<'a> {
        let say = |phrase: Phrase| language.pick(&phrase.words());
        let title = Some(memo.title.trim()).filter(|title| !title.is_empty());
        let title = title.map_or_else(|| say(Phrase::Memo), str::to_owned);
        let files = &session.attachments;
        let mut names: Vec<_> = files.iter().take(MOST_NAMED).map(|it| it.name.clone()).collect();
        let more = files.len() - names.len();
        names.extend((more > 0).then(|| say(Phrase::MoreFiles(more))));

        let mut word = crate::word::new(&title, language);
        word.text(Style::Title, &title);
        for (label, value) in [
            (Phrase::To, memo.to.trim()),
            (Phrase::From, memo.from.trim()),
            (Phrase::Date, &language.pick(&catalogue::terms::date(today))),
            (Phrase::Documents, &names.join("\n")),
        ] {
            if !value.is_empty() {
                word.add(Paragraph::labelled(Style::Particulars, &(say(label) + "\t"), value));
            }
        }
        if !memo.summary.trim().is_empty() {
            word.section(&say(Phrase::Summary));
            let paragraphs = memo.summary.lines().filter(|line| !line.trim().is_empty());
            paragraphs.for_each(|line| word.text(Style::Body, line));
        }
        let only_file = files.first().filter(|_| files.len() == 1).map(|file| file.id);
        Writer { word, language, chosen, only_file }
    }

    fn has(&self, item: &MemoItem) -> bool {
        self.chosen.contains(item)
    }

    fn say(&self, words: &Words) -> String {
        self.language.pick(words)
    }

    /// Heads what is said of one file, where there are several.
    fn file(&mut self, name: &str) {
        if self.only_file.is_none() {
            self.word.subsection(name);
        }
    }

    /// A paragraph that opens with `label` in bold.
    fn lead(&mut self, label: &Words, text: &str) {
        let label = self.say(&Phrase::Lead(&self.say(label)).words());
        self.word.add(Paragraph::labelled(Style::Body, &label, text));
    }

    /// Such as `clause 4.2, p. 3, from a scan, check the page`. The file is named unless it is
    /// the one that the passage is `about`.
    fn source(
        &self,
        found: Option<&Found>,
        caveat: Option<&Words>,
        about: Option<AttachmentId>,
    ) -> String {
        let place = found.and_then(|found| {
            let file = (Some(found.attachment) != about).then_some(found.file.as_str());
            catalogue::terms::place(file, found.clause.as_deref(), found.page)
        });
        self.say(&catalogue::listed(place.into_iter().chain(caveat.cloned())))
    }

    fn quote(&mut self, words: &str, source: &str) {
        self.word.text(Style::Quote, &format!("“{words}”"));
        if !source.is_empty() {
            self.word.text(Style::Source, source);
        }
    }

    /// A table's cell with a quote from the file that its row is `about`.
    fn cited(&self, citation: &Citation, about: AttachmentId, remark: Option<Words>) -> Cell {
        let caveat = catalogue::listed(citation.caveat.iter().cloned().chain(remark));
        let caveat = Some(&caveat).filter(|caveat| !caveat.en.is_empty());
        let source = self.source(citation.found.as_ref(), caveat, Some(about));
        cell(&format!("“{}”", citation.quote), [source])
    }

    /// Each row has a name, an answer and its quotes.
    fn answers(&mut self, [name, answer]: [Words; 2], rows: Vec<[Cell; 3]>) {
        self.table([(name, 5), (answer, 5), (Heading::Sources.words(), 10)], rows);
    }

    fn table<const N: usize>(&mut self, columns: [(Words, usize); N], rows: Vec<[Cell; N]>) {
        let columns = columns.map(|(heading, share)| {
            (vec![Paragraph::new(Style::TableHeading, &self.say(&heading))], share)
        });
        self.word.table(columns.into(), rows.into_iter().map(Vec::from).collect());
    }
}

/// A table's cell: some text, and remarks under it. Those that are empty are left out.
fn cell(text: &str, remarks: impl IntoIterator<Item = String>) -> Cell {
    let text = (!text.is_empty()).then(|| Paragraph::new(Style::TableText, text));
    let remarks = remarks.into_iter().filter(|remark| !remark.is_empty());
    text.into_iter()
        .chain(remarks.map(|remark| Paragraph::new(Style::TableRemark, &remark)))
        .collect()
}
