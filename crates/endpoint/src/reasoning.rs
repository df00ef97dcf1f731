//! Parts an answer from the reasoning that a model writes into it, however the tags are chunked.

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

#[derive(Default)]
pub(crate) struct Splitter {
    answer: String,
    /// Text that may turn out to be the start of a tag.
    held: String,
    /// Inside reasoning, the tag that ends it.
    closing: Option<&'static str>,
    has_closed: bool,
}

impl Splitter {
    pub fn push(&mut self, chunk: &str, on: &mut dyn FnMut(Delta)) {
        let text = std::mem::take(&mut self.held) + chunk;
        let mut done = 0;
        for (at, _) in text.match_indices(['<', '[', '◁']) {
            if at < done {
                continue;
            }
            let rest = &text[at..];
            if let Some(tag) = self.awaited().find(|tag| rest.starts_with(tag)) {
                self.emit(&text[done..at], on);
                self.cross(tag, on);
                done = at + tag.len();
            } else if self.awaited().any(|tag| tag.starts_with(rest)) {
                self.emit(&text[done..at], on);
                self.held = rest.to_owned();
                return;
            }
        }
        self.emit(&text[done..], on);
    }

    /// Releases what was held back, once no more can come.
    pub fn flush(&mut self, on: &mut dyn FnMut(Delta)) {
        let held = std::mem::take(&mut self.held);
        self.emit(&held, on);
    }

    pub fn answer(&self) -> &str {
        self.answer.trim_end()
    }

    pub fn is_reasoning(&self) -> bool {
        self.closing.is_some()
    }

    fn awaited(&self) -> impl Iterator<Item = &'static str> + use<> {
        let closing = self.closing;
        let tags = TAGS.iter().flat_map(|&(open, close)| [open, close]);
        tags.filter(move |tag| closing.is_none_or(|closing| closing == *tag))
    }

    fn cross(&mut self, tag: &str, on: &mut dyn FnMut(Delta)) {
        let opened = TAGS.iter().find(|(open, _)| *open == tag).map(|&(_, close)| close);
        // Some chat templates write the opening tag themselves, so only the closing one arrives.
        let is_lone = opened.is_none() && !self.is_reasoning() && !self.has_closed;
        if is_lone && !self.answer.is_empty() {
            self.answer.clear();
            on(Delta::TextWasReasoning);
        }
        self.has_closed |= opened.is_none();
        self.closing = opened;
    }

    fn emit(&mut self, text: &str, on: &mut dyn FnMut(Delta)) {
        let starts_answer = self.answer.is_empty() && !self.is_reasoning();
        let text = if starts_answer { text.trim_start() } else { text };
        if text.is_empty() {
            return;
        }
        if self.is_reasoning() {
            on(Delta::Reasoning(text.to_owned()));
        } else {
            self.answer.push_str(text);
            on(Delta::Text(text.to_owned()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The answer as a listener builds it, which must be the splitter's own.
    fn answer(chunks: &[&str]) -> String {
        let (mut splitter, mut shown) = (Splitter::default(), String::new());
        let mut on = |delta| match delta {
            Delta::Text(text) => shown.push_str(&text),
            Delta::TextWasReasoning => shown.clear(),
            _ => {}
        };
        chunks.iter().for_each(|chunk| splitter.push(chunk, &mut on));
        splitter.flush(&mut on);
        assert_eq!(shown, splitter.answer());
        shown
    }

    #[test]
    fn every_tag_is_removed_wherever_the_chunks_break() {
        let wanted = "上限 is < 5% [PHONE_1] <th";
        for (open, close) in TAGS {
            for text in [format!("\n{open}想 a<b{close}\n\n{wanted}"), format!("想{close}{wanted}")]
            {
                for (at, _) in text.char_indices() {
                    assert_eq!(answer(&[&text[..at], &text[at..]]), wanted);
                }
                assert_eq!(answer(&text.split_inclusive(|_| true).collect::<Vec<_>>()), wanted);
            }
        }
    }

    #[test]
    fn a_later_block_or_stray_tag_leaves_the_answer_standing() {
        assert_eq!(answer(&["<think>a</think>Yes.<think>b</think> No.</think>"]), "Yes. No.");
    }
}
