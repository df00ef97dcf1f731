//! The gate. Only this module can build a [`Request`], the one type that an endpoint accepts.

use proviso_masking::{Origin, Vault};

use crate::{Item, Message, Payload, Tokenizer, render, tokens};

#[derive(Debug, Clone, PartialEq)]
pub struct Request {
    messages: Vec<Message>,
    tokens: u32,
    shows_people: bool,
}

impl Request {
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    /// Our count of the prompt.
    pub fn tokens(&self) -> u32 {
        self.tokens
    }

    /// Whether it was built for a model inside Proviso, and so must not be sent anywhere.
    pub fn shows_people(&self) -> bool {
        self.shows_people
    }

    /// The least that the prompt could come to in any common tokenizer.
    pub fn least_tokens(&self) -> u32 {
        self.messages.iter().map(|message| tokens::least(&message.content)).sum()
    }
}

/// Masks the items and renders them. Returns them as the manifest records them too.
pub(crate) fn request(
    items: &[&Item],
    vault: &mut Vault,
    tokenizer: Tokenizer,
) -> (Request, Vec<Item>) {
    // The words that mark a value as private may sit in the item before it.
    for message in render::messages(items.iter().copied()) {
        vault.learn_from(&message.content);
    }
    // Masking one item can teach the vault a value that an earlier item holds.
    let recorded = loop {
        let known = vault.entries().len();
        let masked: Vec<_> = items.iter().map(|item| mask(item, vault)).collect();
        if vault.entries().len() == known {
            break masked;
        }
    };
    let shows_people = vault.shows_people();
    let messages = if shows_people {
        render::messages(&items.iter().map(|item| as_sent(item, vault)).collect::<Vec<_>>())
    } else {
        render::messages(&recorded)
    };
    (Request { tokens: tokenizer.count_messages(&messages), messages, shows_people }, recorded)
}

/// An item as a manifest records it.
pub(crate) fn mask(item: &Item, vault: &mut Vault) -> Item {
    masked(item, vault, false)
}

pub(crate) fn as_sent(item: &Item, vault: &mut Vault) -> Item {
    masked(item, vault, vault.shows_people())
}

/// Words of Proviso's own, as a request would hold them.
pub(crate) fn frame_as_sent(text: &str, vault: &mut Vault) -> String {
    vault.mask(text, Origin::Frame, vault.shows_people())
}

fn masked(item: &Item, vault: &mut Vault, shows_people: bool) -> Item {
    let origin = match &item.payload {
        Payload::Instructions | Payload::TaskInstructions => Origin::Frame,
        Payload::DocumentPassage { excerpt } => Origin::Document(excerpt.attachment),
        Payload::DocumentCard { attachment, .. } => Origin::Document(*attachment),
        _ => Origin::Conversation,
    };
    let mut mask = |text: &str, origin| vault.mask(text, origin, shows_people);
    let mut payload = item.payload.clone();
    if let Some(label) = payload.label_mut() {
        *label = mask(label, Origin::Frame);
    }
    if let Payload::DocumentPassage { excerpt } = &mut payload {
        excerpt.under = excerpt.under.as_deref().map(|words| mask(words, origin));
    }
    Item { payload, text: mask(&item.text, origin), ..*item }
}
