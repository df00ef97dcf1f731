//! A question about every file gets a row for each, which three passages could not give.

mod chinese;
mod english;
mod rows;

use std::sync::Arc;

use proviso_context::{Intent, Mode, Task, remembered};
use proviso_store::{AttachmentId, SessionId};
use proviso_text::regex;

use proviso_answering::{Answering, Form, Setup};
use proviso_library::Freshness;
use proviso_library::terms::{TermQuestion, Terms};
use proviso_store::record::{Cost, Reach, Row, RowState};
use proviso_table::Batch;
use proviso_table::Reviews;
use proviso_table::Shared;
use proviso_view::Ask;
use proviso_view::catalogue::terms::Heading;
use proviso_view::error::Result;
use proviso_view::{PlanKind, Preview};

/// With no model, more files than this get the best few quotes. Each row would be a search of its
/// own, with no cost to agree to first.
const MOST_QUOTED: usize = 100;

pub(super) struct Each {
    pub files: Vec<AttachmentId>,
    pub source: Source,
    /// It looks for the files that lack something, and those lead.
    pub seeks_absence: bool,
}

pub(super) enum Source {
    /// The key terms, and for a yes or no that they cannot give, a model if there is one.
    KeyTerm(TermQuestion, Option<Rest>),
    /// One column of the session's review table.
    Cells(Batch),
}

/// How a model is asked about the contracts that do not state a term.
pub(super) struct Rest {
    question: String,
    /// `question` is put the other way round, so its yes is a no.
    pub is_turned: bool,
    budget: Option<u32>,
}

impl Rest {
    /// A row that the user settled by hand is not asked about.
    pub fn batch(&self, session: SessionId, rows: &[Row]) -> Batch {
        let corrected = Some(Heading::Corrected.words());
        let open = rows.iter().filter(|row| {
            matches!(row.state, RowState::BestMatch | RowState::NotFound) && row.note != corrected
        });
        let question = (self.question.clone(), open.map(|row| row.attachment).collect());
        Batch { budget: self.budget, ..Batch::new(session, vec![question]) }
    }
}

/// A question that speaks of all the files, taken apart.
struct Wording {
    /// The question without its "which of these contracts".
    subject: String,
    /// The question as it is put to one file. A model misreads "does it have no…?", so a question
    /// about what is lacking is put the other way round.
    of_one: String,
    is_turned: bool,
    /// It does not just say "which of these".
    names_files: bool,
}

impl Each {
    /// Reads no file, and so is quick however many there are.
    pub fn of(shared: &Shared, ask: &Ask, setup: &Setup) -> Result<Option<Each>> {
        let (Setup { session, target, .. }, mode, task) = (setup, setup.ask.mode, setup.ask.task);
        let is_plain = mode != Mode::Isolated
            && task == Task::Ask
            && ask.selection.is_none()
            && ask.changes.is_none()
            && ask.only.as_ref().is_none_or(|only| only.len() > 1);
        let question = ask.question.trim();
        let wording = english::read(question).or_else(|| chinese::read(question));
        let as_typed = || Wording {
            subject: question.into(),
            of_one: question.into(),
            is_turned: false,
            names_files: true,
        };
        let wording = match ask.intent {
            Some(Intent::Each) => Some(wording.unwrap_or_else(as_typed)),
            _ => wording.filter(|_| asks(question)),
        };
        let Some(wording) = wording.filter(|_| is_plain) else { return Ok(None) };
        let rows = shared.store.read(|db| db.files(session.id))?;
        let mut files: Vec<_> = rows.iter().map(|row| row.id).collect();
        if let Some(only) = &ask.only {
            let only: std::collections::HashSet<_> = only.iter().collect();
            files.retain(|id| only.contains(id));
        }
        if files.len() < 2 {
            return Ok(None);
        }
        if let Some(term) = TermQuestion::read(&wording.subject).filter(|_| !ask.thorough) {
            let seeks_absence = term.seeks_absence();
            let Wording { of_one: question, is_turned, .. } = wording;
            let asks_model = target.destination.is_some() && term.is_yes_or_no();
            let rest = asks_model.then_some(Rest { question, is_turned, budget: ask.budget });
            return Ok(Some(Each { files, source: Source::KeyTerm(term, rest), seeks_absence }));
        }

        let can_ask = target.destination.is_some() || (!ask.thorough && files.len() <= MOST_QUOTED);
        // "Which of these" may mean the things that the last answer listed.
        let follows_up = !wording.names_files && mode.has_session() && {
            let turns = shared.store.read(|db| db.turns(session.id))?;
            let mut earlier = turns.iter().map(|(turn, _)| turn).filter(|turn| {
                !turn.replaced && turn.id != ask.turn && Some(&turn.id) != ask.replaces.as_ref()
            });
            earlier.next_back().is_some_and(|last| last.outcome.rows.is_empty())
        };
        if !can_ask || follows_up || compares(question) {
            return Ok(None);
        }
        let batch = Batch {
            thorough: ask.thorough,
            quotes: ask.quotes,
            budget: ask.budget,
            ..Batch::new(session.id, vec![(wording.of_one, files.iter().copied().collect())])
        };
        Ok(Some(Each { files, source: Source::Cells(batch), seeks_absence: wording.is_turned }))
    }

    /// The first open cell's request stands for them all.
    pub fn preview(&self, shared: &Arc<Shared>, ask: &Ask, check: Freshness) -> Result<Preview> {
        let (answering, reviews) = (Answering(&shared.answering), Reviews(shared));
        let rest = match &self.source {
            Source::KeyTerm(question, Some(rest)) => {
                let session = shared.store.read(|db| db.session(ask.session))?;
                let names = self.files.iter().map(|id| (*id, String::new())).collect();
                let (rows, _) =
                    Terms(&shared.library).rows(&session, question, &self.files, &names)?;
                Some(rest.batch(session.id, &rows)).filter(|batch| !batch.is_empty())
            }
            _ => None,
        };
        let batch =
            if let Source::Cells(batch) = &self.source { Some(batch) } else { rest.as_ref() };
        let quotes = ask.quotes || batch.is_none();
        let of_no_file = Ask { only: Some(Vec::new()), thorough: false, quotes, ..ask.clone() };
        let files = self.files.len() as u32;
        let mut preview = Preview {
            kind: PlanKind::EachDocument,
            plan: Cost::default(),
            scope: Reach { files, read: files },
            ..answering.preview(&of_no_file, Form::Chat, check)?
        };
        if let Some(batch) = batch {
            let queue = reviews.queue(batch, check)?;
            preview.plan = reviews.cost(&queue, check);
            if let Some(first) = queue.cells.first() {
                Preview { manifest: preview.manifest, masked: preview.masked, .. } =
                    answering.preview(&first.ask, Form::Cell, check)?;
            }
        }
        Ok(preview)
    }
}

/// "I have attached all the contracts" and "redraft each agreement" want no rows.
fn asks(question: &str) -> bool {
    let asks = regex!(concat!(
        r"(?i-u:^(?:please )?(?:wh[a-z]+|how|do|does|is|are|can|has|have|list|show|find|tell|give|confirm|check)\b)|",
        "[?？吗哪谁几]|什么|多少|多久|是否|有没有|如何|列出",
    ));
    asks.is_match(question) && remembered(question).is_none()
}

/// No file can say by itself which is the longest, or which prevails.
fn compares(question: &str) -> bool {
    regex!(concat!(
        r"(?i-u:\b(?:the (?:high|low|long|short|larg|small|bigg|earli|lat|new|old|cheap|strict)est|the (?:best|worst|least)|",
        r"the most (?:risk|exp|onerous|recent|favou?rable)[a-z]*|prevails?|differs?|differences?|compare[sd]?|",
        r"the same|each other|one another|in common|changed|in total|altogether|combined)\b)|",
        r"(?:哪|谁)[^，]*最[高低长短大小早晚新贵好差]|为准|区别|差异|不同|相同|一致吗|相比|比较|一共|总共|改了|变化|变动",
    ))
    .is_match(question)
}
