//! The gate. Only this module can build a [`Request`], the one type that an endpoint accepts.

mod detect;
mod kind;
mod restore;
mod vault;

pub use detect::detect;
pub use kind::Kind;
pub use restore::Restorer;
pub use vault::{Masked, Vault};

use crate::{Item, Message, Tokenizer, render, tokens};

#[derive(Debug, Clone, PartialEq)]
pub struct Request {
    messages: Vec<Message>,
    tokens: u32,
}

impl Request {
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    /// Our count of the prompt.
    pub fn tokens(&self) -> u32 {
        self.tokens
    }

    /// The least that the prompt could come to in any common tokenizer.
    pub fn least_tokens(&self) -> u32 {
        self.messages.iter().map(|message| tokens::least(&message.content)).sum()
    }
}

/// Masks the items and renders them. Returns the masked items too, for the manifest.
pub(crate) fn gate(
    items: &[&Item],
    vault: &mut Vault,
    tokenizer: Tokenizer,
) -> (Request, Vec<Item>) {
    // The words that mark a value as private may sit in the item before it.
    for message in render::messages(items.iter().copied()) {
        vault.learn(&message.content);
    }
    // Masking one item can teach the vault a value that an earlier item holds.
    let masked = loop {
        let known = vault.entries().len();
        let masked: Vec<_> = items.iter().map(|item| mask(item, vault)).collect();
        if vault.entries().len() == known {
            break masked;
        }
    };
    let messages = render::messages(&masked);
    (Request { tokens: tokenizer.count_messages(&messages), messages }, masked)
}

pub(crate) fn mask(item: &Item, vault: &mut Vault) -> Item {
    let mut payload = item.payload.clone();
    if let Some(label) = payload.label_mut() {
        *label = vault.mask(label);
    }
    Item { payload, text: vault.mask(&item.text), ..*item }
}
