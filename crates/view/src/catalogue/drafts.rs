//! The replies that code writes: a greeting, and a letter around the words of its request.

use proviso_store::record::Words;

use super::Language;
use crate::markdown::literal;

pub fn greeting() -> Words {
    say!(
        "Ready when you are. Ask about the contract, or say “summarise this”.",
        "随时可以继续。你可以就合同提问，或者说“总结一下”。"
    )
}

pub fn draft_to_check() -> Words {
    say!("A draft. Read it before you send it.", "这是草稿，发出前请先核对。")
}

/// What is not known is left as a blank in brackets.
#[derive(Default)]
pub struct Letter {
    pub to: Option<String>,
    pub from: Option<String>,
    pub contract: Option<String>,
    /// Its place, and its words.
    pub clause: Option<(Option<Words>, String)>,
    pub request: Option<String>,
}

impl Letter {
    pub fn markdown(&self, language: Language) -> String {
        let or = |known: &Option<String>, blank: Words| {
            known.as_deref().map_or_else(|| language.pick(&blank), literal)
        };
        let to = or(&self.to, say!("[their name]", "[对方名称]"));
        let from = or(&self.from, say!("[your name]", "[你的名称]"));
        let contract = or(&self.contract, say!("Our contract", "双方签订的合同"));
        let request = or(&self.request, say!("[Say what you are asking for.]", "[写明你的要求。]"));
        let clause = self.clause.as_ref().map(|(place, words)| {
            let Words { en, zh } = match place {
                Some(Words { en, zh }) => say!(" ({en})", "（{zh}）"),
                None => say!("", ""),
            };
            let words = literal(words);
            say!("The contract says{en}:\n\n> “{words}”", "合同{zh}约定：\n\n> “{words}”")
        });
        let opening =
            say!("**Subject: {contract}**\n\nDear {to},", "**关于{contract}的函**\n\n{to}：");
        let closing = say!(
            "{request}\n\nPlease confirm in writing.\n\nYours sincerely,\n\n{from}",
            "{request}\n\n请予书面回复。\n\n{from}"
        );
        let blocks = [opening].into_iter().chain(clause).chain([closing]);
        blocks.map(|block| language.pick(&block)).collect::<Vec<_>>().join("\n\n")
    }
}
