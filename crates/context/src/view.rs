//! What each mode may see. A view holds only its mode's layers, so no code can read another.

use crate::{Item, Memory, Mode, Reason};

pub enum View<'a> {
    Isolated(Typed),
    TurnOnly(Typed, TurnLayer),
    SessionAware(Typed, TurnLayer, SessionLayer<'a>),
    PersistentAware(Typed, TurnLayer, SessionLayer<'a>, ProjectLayer),
}

/// What the user typed and selected.
#[derive(Debug, Clone)]
pub struct Typed {
    pub question: String,
    pub selection: Option<Item>,
}

#[derive(Debug, Clone, Default)]
pub struct TurnLayer {
    /// The user's preferences for this task.
    pub preferences: Vec<Item>,
    /// Best first.
    pub evidence: Vec<Candidate>,
    /// All the text of the documents in question. It replaces `evidence` when it fits.
    pub whole: Vec<Item>,
    pub files: Files,
    /// For a question about a deadline: today's date, then the dates worked out, nearest first.
    pub deadlines: Vec<Item>,
}

/// A request whose passages come from fewer files than the question is about says so.
#[derive(Debug, Clone, Copy, Default)]
pub struct Files {
    pub attached: u32,
    pub in_question: u32,
    /// No page or part of those in question went unread, so their text is all that they say.
    pub are_legible: bool,
}

pub struct SessionLayer<'a> {
    /// One whose reason is not [`Reason::Pinned`] is listed but not sent.
    pub pins: Vec<Candidate>,
    pub cards: Vec<CardForms>,
    pub memory: &'a Memory,
}

#[derive(Debug, Clone, Default)]
pub struct ProjectLayer {
    pub notes: Vec<Item>,
}

/// An item with the reason for sending it, or for leaving it out.
#[derive(Debug, Clone, PartialEq)]
pub struct Candidate {
    pub item: Item,
    pub reason: Reason,
}

/// A document's card, and the text that stands in when the budget is tight.
#[derive(Debug, Clone)]
pub struct CardForms {
    pub full: Item,
    pub brief: String,
}

impl View<'_> {
    pub fn mode(&self) -> Mode {
        match self {
            View::Isolated(..) => Mode::Isolated,
            View::TurnOnly(..) => Mode::TurnOnly,
            View::SessionAware(..) => Mode::SessionAware,
            View::PersistentAware(..) => Mode::PersistentAware,
        }
    }
}
