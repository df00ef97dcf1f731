//! Parts an answer from the reasoning that a model writes into it, however the tags are chunked.
//!
//! A tag can also be words of the answer, as when it quotes a document that holds one.

use proviso_context::Request;

use crate::Delta;

const TAGS: &[(&str, &str)] = &[
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("<seed:think>", "</seed:think>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|channel>thought", "<channel|>"),
    ("<|channel|>analysis<|message|>", "<|channel|>final<|message|>"),
];

pub(crate) struct Splitter {
    answer: String,
    /// Text that may turn out to be a tag, or a tag whose meaning depends on what follows.
    held: String,
    state: State,
    /// Reasoning has come already, so no closing tag can end more of it.
    has_reasoned: bool,
    /// The tags that the request holds.
    quotable: Vec<&'static str>,
}

enum State {
    Answer,
    Reasoning {
        closing: &'static str,
    },
    /// After an opening tag in mid-line. It is reasoning only if the closing tag comes.
    Undecided {
        opening: &'static str,
        closing: &'static str,
        text: String,
    },
}

impl Splitter {
    pub fn new(request: &Request) -> Splitter {
        let is_sent = |tag: &&str| request.messages().iter().any(|it| it.content.contains(tag));
        Splitter {
            answer: String::new(),
            held: String::new(),
            state: State::Answer,
            has_reasoned: false,
            quotable: tags().filter(is_sent).collect(),
        }
    }

    pub fn push(&mut self, chunk: &str, on: &mut dyn FnMut(Delta)) {
        let text = std::mem::take(&mut self.held) + chunk;
        self.split(&text, false, on);
    }

    /// Releases what was held back, once no more can come.
    pub fn flush(&mut self, on: &mut dyn FnMut(Delta)) {
        let held = std::mem::take(&mut self.held);
        self.split(&held, true, on);
        if let State::Undecided { opening, text, .. } = &self.state {
            let words = format!("{opening}{text}");
            self.state = State::Answer;
            self.emit(&words, on);
        }
    }

    /// The server sent reasoning in a field of its own.
    pub fn note_reasoning(&mut self) {
        self.has_reasoned = true;
    }

    pub fn answer(&self) -> &str {
        self.answer.trim_end()
    }

    pub fn is_reasoning(&self) -> bool {
        matches!(self.state, State::Reasoning { .. })
    }

    fn split(&mut self, text: &str, is_last: bool, on: &mut dyn FnMut(Delta)) {
        let mut done = 0;
        for (at, _) in text.match_indices(['<', '[', '◁']) {
            if at < done {
                continue;
            }
            let rest = &text[at..];
            let tag = self.awaited().find(|tag| rest.starts_with(tag));
            let is_unfinished = !is_last && self.awaited().any(|tag| tag.starts_with(rest));
            if is_unfinished {
                self.emit(&text[done..at], on);
                self.held = rest.to_owned();
                return;
            } else if let Some(tag) = tag {
                self.emit(&text[done..at], on);
                self.cross(tag, rest[tag.len()..].chars().next(), on);
                done = at + tag.len();
            }
        }
        self.emit(&text[done..], on);
    }

    fn awaited(&self) -> impl Iterator<Item = &'static str> + use<> {
        let closing = match self.state {
            State::Answer => None,
            State::Reasoning { closing } | State::Undecided { closing, .. } => Some(closing),
        };
        tags().filter(move |tag| closing.is_none_or(|closing| closing == *tag))
    }

    fn cross(&mut self, tag: &'static str, next: Option<char>, on: &mut dyn FnMut(Delta)) {
        match std::mem::replace(&mut self.state, State::Answer) {
            State::Reasoning { .. } => self.has_reasoned = true,
            State::Undecided { text, .. } => on(Delta::Reasoning(text)),
            State::Answer => match TAGS.iter().find(|(opening, _)| *opening == tag) {
                Some(&(_, closing)) => self.open(tag, closing, on),
                None => self.close_unopened(tag, next, on),
            },
        }
    }

    fn open(&mut self, opening: &'static str, closing: &'static str, on: &mut dyn FnMut(Delta)) {
        if self.answer.is_empty() {
            self.state = State::Reasoning { closing };
        } else if self.is_quoted(opening) {
            self.has_reasoned = true;
            self.quotable.push(closing);
            self.emit(opening, on);
        } else if self.answer.ends_with('\n') {
            self.state = State::Reasoning { closing };
        } else {
            self.state = State::Undecided { opening, closing, text: String::new() };
        }
    }

    /// Some chat templates write the opening tag themselves, so only the closing one arrives. It
    /// then ends a line or a sentence. Anywhere else, the words before it are the answer's.
    fn close_unopened(&mut self, tag: &'static str, next: Option<char>, on: &mut dyn FnMut(Delta)) {
        let (starts_line, ends_line) =
            (self.answer.ends_with('\n'), matches!(next, Some('\n' | '\r')));
        let joins_sentences = self.answer.ends_with(['.', '!', '?', '。', '！', '？'])
            && next.is_some_and(|next| !next.is_whitespace());
        let is_control = tag.contains('|');
        let is_boundary = match self.is_quoted(tag) {
            true => starts_line && ends_line,
            false => starts_line || ends_line || joins_sentences || is_control,
        };
        if self.answer.is_empty() {
            self.has_reasoned = true;
        } else if is_boundary && !self.has_reasoned {
            self.answer.clear();
            self.has_reasoned = true;
            on(Delta::TextWasReasoning);
        } else if self.is_quoted(tag) || !is_boundary && next.is_some() {
            self.emit(tag, on);
        }
    }

    fn is_quoted(&self, tag: &str) -> bool {
        self.quotable.contains(&tag) || self.answer.ends_with(['`', '"', '“', '‘', '「'])
    }

    fn emit(&mut self, text: &str, on: &mut dyn FnMut(Delta)) {
        match &mut self.state {
            _ if text.is_empty() => {}
            State::Reasoning { .. } => on(Delta::Reasoning(text.to_owned())),
            State::Undecided { text: so_far, .. } => so_far.push_str(text),
            State::Answer => {
                let text = if self.answer.is_empty() { text.trim_start() } else { text };
                if !text.is_empty() {
                    self.answer.push_str(text);
                    on(Delta::Text(text.to_owned()));
                }
            }
        }
    }
}

fn tags() -> impl Iterator<Item = &'static str> {
    TAGS.iter().flat_map(|&(opening, closing)| [opening, closing])
}
