//! The choices for a file that goes to the other side: as the options say, or as the user answers.

use std::io::{IsTerminal, stderr, stdin};

use proviso_engine::Engine;
use proviso_engine::catalogue::sending as words;
use proviso_engine::view::{CommentsBy, Sending};

use crate::output::worded;
use crate::{Fault, Result, output, place};

#[derive(clap::Args)]
pub struct SendingOptions {
    /// The name on the tracked changes, in place of the one that `config` shows
    #[arg(long, value_name = "NAME", requires = "out")]
    author: Option<String>,
    /// Keep this author's comments in the Word file. A terminal asks; a script leaves all out
    #[arg(long, value_name = "AUTHOR", requires = "out")]
    keep_comments: Vec<String>,
}

impl SendingOptions {
    /// `comments` are those of the draft.
    pub fn choose(&self, engine: &Engine, comments: Vec<CommentsBy>) -> Result<Sending> {
        let mut keep_comments_of = self.keep_comments.clone();
        if keep_comments_of.is_empty() && !comments.is_empty() && !can_ask() {
            output::remark(worded(&words::how_to_keep()));
        }
        for CommentsBy { author, count } in
            comments.into_iter().filter(|_| self.keep_comments.is_empty() && can_ask())
        {
            let answer = ask(&worded(&words::ask_to_keep(&author, count)))?;
            keep_comments_of
                .extend(matches!(&*answer.to_lowercase(), "y" | "yes").then_some(author));
        }
        Ok(Sending { author: self.author(engine)?, keep_comments_of })
    }

    fn author(&self, engine: &Engine) -> Result<Option<String>> {
        let known = self.author.clone().or(engine.settings().author()?);
        if known.is_some() {
            return Ok(known);
        } else if !can_ask() {
            output::remark(worded(&words::how_to_sign()));
            return Ok(None);
        }
        let name = ask(&worded(&words::ask_author()))?;
        // The engine of this run may be one that stores nothing.
        place::engine()?.settings().set_author(&name)?;
        Ok(Some(name))
    }
}

pub fn can_ask() -> bool {
    stdin().is_terminal() && stderr().is_terminal()
}

pub fn ask(question: &str) -> Result<String> {
    output::remark(question);
    let line = stdin().lines().next().transpose()?;
    line.map(|line| line.trim().to_owned()).ok_or(Fault::Other("Nothing was written.".into()))
}
