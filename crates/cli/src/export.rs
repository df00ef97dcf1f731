//! `export`: a session with its citations, as Markdown or Word, or a memo made from it.

use std::path::{Path, PathBuf};

use crate::out::Force;
use proviso_engine::view::{Memo, MemoSection};
use proviso_engine::{TranscriptFormat, today};

use crate::attach::password_for;
use crate::place::one_of;
use crate::{Place, Result, output};

#[derive(clap::Args)]
pub struct Export {
    /// The file to write: .md or .docx
    #[arg(long, value_name = "FILE", value_parser = transcript_path)]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// Write a memo in Word for a colleague, in place of the transcript
    #[arg(long)]
    memo: bool,
    /// Put only these sections in the memo
    #[arg(long, requires = "memo", value_name = "SECTION", value_delimiter = ',')]
    #[arg(value_parser = one_of(MemoSection::ALL.into()))]
    only: Vec<MemoSection>,
    /// The memo's title
    #[arg(long, requires = "memo", value_name = "TEXT")]
    title: Option<String>,
    /// Whom the memo is for
    #[arg(long, requires = "memo", value_name = "NAME")]
    to: Option<String>,
    /// Whom the memo is from
    #[arg(long, requires = "memo", value_name = "NAME")]
    from: Option<String>,
    /// Your own words, to open the memo
    #[arg(long, requires = "memo", value_name = "TEXT")]
    summary: Option<String>,
}

fn transcript_path(given: &str) -> proviso_engine::Result<PathBuf> {
    TranscriptFormat::of(Path::new(given)).map(|_| given.into())
}

impl Export {
    pub fn run(self, place: &Place) -> Result {
        let (engine, session) = place.session()?;
        let (exports, language) = (engine.exports(), output::language());
        let out = self.force.output(&engine, &self.out, &[])?;
        if self.memo {
            for (locked, error) in engine.library().unlock_all(session, password_for)? {
                output::remark(crate::attach::why_locked(&locked.name, &error));
            }
            let mut groups = exports.memo_contents(session, language)?;
            groups.retain(|group| self.only.is_empty() || self.only.contains(&group.section));
            let items = groups.into_iter().flat_map(|group| group.entries).map(|it| it.item);
            let [title, to, from, summary] =
                [self.title, self.to, self.from, self.summary].map(Option::unwrap_or_default);
            let memo = Memo { title, to, from, summary, items: items.collect() };
            exports.memo(session, &memo, today(), language, &out)?;
        } else {
            exports.session(session, language, &out)?;
        }
        output::line(format!("Wrote {}.", self.out.display()))
    }
}
