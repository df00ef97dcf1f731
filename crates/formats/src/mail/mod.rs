//! Saved e-mail with its attachments, and web archives (MHTML), which are e-mail without an envelope.

mod mime;
mod outlook;

use std::sync::LazyLock;

use proviso_documents::{Block, BlockKind, Extract, Format};
use regex::bytes::Regex;

use super::compound::Compound;
use super::parts::Parts;
use super::{ReadFault, Reading, html};

/// Nothing but headers, up to one that only MIME has.
static MIME: LazyLock<Regex> = LazyLock::new(|| {
    let source = r"(?i-u)^(?:\xef\xbb\xbf)?\s*(?:(?:[a-z0-9-]+:|[ \t]).*\n)*?(?:mime-version:|content-type:\s*multipart/)";
    Regex::new(source).expect("a valid pattern")
});

#[derive(Default)]
struct Mail {
    subject: String,
    /// Such as `From`, each with its value. A web archive has none.
    envelope: Vec<(&'static str, String)>,
    bodies: Vec<Body>,
    files: Vec<File>,
    /// Messages that Outlook keeps inside this one, and not as files.
    forwarded: Vec<Mail>,
}

enum Body {
    Html(String),
    Text(String),
}

struct File {
    name: String,
    bytes: Vec<u8>,
    /// By which a body may refer to it.
    addresses: Vec<String>,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Attached,
    /// A picture that is shown in the message.
    Picture,
    /// A style sheet, a font or the like, which shows only through a page that uses it.
    Resource,
}

pub fn is_mime(bytes: &[u8]) -> bool {
    MIME.is_match(&bytes[..bytes.len().min(4096)])
}

pub fn extract(bytes: &[u8], reading: &Reading) -> Result<Extract, ReadFault> {
    let mail = match Compound::open(bytes) {
        Some(mut file) => outlook::parse(&mut file),
        None => mime::parse(bytes),
    };
    let mail = mail.ok_or_else(|| ReadFault::broken("it is not an e-mail or a web archive"))?;
    let format = if mail.envelope.is_empty() { Format::Html } else { Format::Email };
    let mut parts = Parts::new(reading);
    let blocks = mail.blocks(&mut parts);
    Ok(parts.finish(format, blocks))
}

impl Mail {
    fn blocks(mut self, parts: &mut Parts) -> Vec<Block> {
        let mut blocks = Vec::new();
        if !self.subject.is_empty() {
            blocks.push(Block::new(
                format!("Subject: {}", self.subject),
                BlockKind::Heading { level: 0 },
            ));
        }
        let envelope = self.envelope.iter().filter(|(_, value)| !value.is_empty());
        blocks.extend(
            envelope.map(|(name, value)| Block::new(format!("{name}: {value}"), BlockKind::Row)),
        );

        let mut saved = |address: &str| {
            let address = address.trim_start_matches("cid:");
            let names =
                |known: &String| known == address || known.ends_with(&format!("/{address}"));
            let file = self.files.iter_mut().find(|file| file.addresses.iter().any(names))?;
            file.role = Role::Resource;
            Some(file.bytes.clone())
        };
        for body in &self.bodies {
            blocks.extend(match body {
                Body::Html(page) => html::read(page, &mut saved, parts),
                Body::Text(text) => Extract::from_text(&text.replace('\u{c}', "\n")).blocks,
            });
        }
        for File { name, bytes, role, .. } in &self.files {
            match role {
                Role::Attached => blocks.extend(parts.attachment(name, bytes)),
                Role::Picture => blocks.extend(parts.picture(Some(bytes), None)),
                Role::Resource => {}
            }
        }
        blocks.extend(self.forwarded.into_iter().flat_map(|mail| mail.blocks(parts)));
        blocks
    }
}

fn person(name: Option<&str>, address: Option<&str>) -> String {
    match (name, address) {
        (Some(name), Some(address)) if name != address => format!("{name} <{address}>"),
        _ => name.or(address).unwrap_or_default().into(),
    }
}
